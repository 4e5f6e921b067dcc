import os

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def own_home(tmp_path, monkeypatch):
    """No test sees the user's preferences, recovery files or downloads."""
    monkeypatch.setenv("GRADIENT_EXPLORER_HOME", str(tmp_path / "home"))


@pytest.fixture
def open_window(qtbot):
    """Opens a lesson's name, equations or a document in a window of a laptop's size."""
    from PySide6.QtWidgets import QApplication

    from gradient_core import lessons, load, parse
    from gradient_explorer.window.main_window import MainWindow

    windows = []

    def opened(model="window-basic"):
        if isinstance(model, str):
            model = load(model) if model in lessons() else parse(model)
        windows.append(window := MainWindow(model))
        window.resize(1366, 740)
        window.docks.reset()
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        return window

    yield opened
    for each in QApplication.topLevelWidgets():
        if isinstance(each, MainWindow):  # Also a landed update's, or closing it asks and waits.
            each.workspace.collecting.emit()
            each.workspace.history.setClean()
    for window in windows:
        window.close()
        window.deleteLater()
