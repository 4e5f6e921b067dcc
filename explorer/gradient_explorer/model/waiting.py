"""For slow calls that must end before the user goes on, such as opening a file."""

from collections.abc import Callable
from concurrent.futures import wait
from math import inf
from time import perf_counter
from typing import TypeVar

from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtWidgets import QApplication, QProgressDialog, QPushButton, QWidget

from gradient_core.errors import InputError
from gradient_explorer.model.background import PAUSE_SECONDS, started
from gradient_explorer.paint.translation import tr

T = TypeVar("T")

#: A call that ends this soon is simply waited for.
UNNOTICED_SECONDS = 0.05
#: Until then the window paints, and keeps keys and clicks for later. Then it shows progress.
SECONDS_BEFORE_PROGRESS = 0.4


class Cancelled(InputError):
    def __init__(self) -> None:
        super().__init__(tr("Cancelled."))


def progress_dialog(text: str, parent: QWidget | None) -> QProgressDialog:
    dialog = QProgressDialog(text, tr("Cancel"), 0, 0, parent)
    dialog.setWindowTitle("Gradient Explorer")
    for button in dialog.findChildren(QPushButton):  # Whoever is typing does not mean to cancel.
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.setAutoDefault(False)
    return dialog


def wait_until(text: str | None, is_done: Callable[[], object]) -> bool:
    """False if the user cancels. Timers go on, so what was read before may be out of date after.

    With no `text` there is no dialog, which would break into typing or a drag.
    """
    deadline = perf_counter() + (inf if text is None else SECONDS_BEFORE_PROGRESS)
    if not is_done():
        QApplication.setOverrideCursor(Qt.CursorShape.BusyCursor)
        while not is_done() and perf_counter() < deadline:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        QApplication.restoreOverrideCursor()
    if text is None or is_done():
        return True
    dialog = progress_dialog(text, QApplication.activeWindow())
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    dialog.show()
    while dialog.isVisible() and not is_done():
        QApplication.processEvents()
    is_wanted = dialog.isVisible()
    dialog.reset()
    dialog.deleteLater()
    return is_wanted


def awaited(text: str | None, call: Callable[[], T]) -> T:
    """Raises Cancelled. The call must touch no widget, and leave nothing but its answer."""
    future = started(call)
    wait([future], UNNOTICED_SECONDS)
    if not wait_until(text, lambda: wait([future], PAUSE_SECONDS).done):
        raise Cancelled
    return future.result()
