"""Slow edits and files leave the window live, and can be cancelled."""

from dataclasses import replace
from threading import Event

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton
from user import LEFT

from gradient_core import Sentence, load, parse, save_project, set_values
from gradient_core.files import project
from gradient_explorer.model import waiting
from gradient_explorer.model.jobs import Job
from gradient_explorer.model.workspace import LONG_TEXT, MANY_NODES
from gradient_explorer.window import project_files
from gradient_explorer.window.exporter import Exporter

CHAIN = "v0 = 0\n" + "\n".join(f"v{i + 1} = v{i} + 1" for i in range(MANY_NODES))


@pytest.fixture
def held(monkeypatch):
    """Wraps a function so that it waits until the event is set, which only the window can do."""
    monkeypatch.setattr(waiting, "SECONDS_BEFORE_PROGRESS", 0)
    go = Event()

    def slowed(function):
        return lambda *args: (go.wait(20), function(*args))[1]

    yield go, slowed
    go.set()


def cancel(dialog):
    QTest.mouseClick(dialog.findChild(QPushButton), LEFT)


def test_a_slow_edit_shows_progress_and_then_applies(use, held):
    user, (go, slowed) = use(CHAIN), held
    with user.answering(lambda dialog: go.set()):
        assert user.workspace.edit("Set", slowed(lambda d: set_values(d, {"v0": 5})))
    assert user.run.loss == MANY_NODES + 5


def test_a_cancelled_edit_changes_nothing(use, held):
    user, (_, slowed) = use(CHAIN), held
    with user.answering(cancel):
        assert not user.workspace.edit("Set", slowed(lambda d: set_values(d, {"v0": 5})))
    assert (user.text, user.workspace.history.count()) == (CHAIN, 0)


def test_an_edit_that_arrives_during_the_wait_is_not_lost(use, held):
    user, (go, slowed) = use(CHAIN), held

    def meanwhile():
        user.workspace.edit("Type", lambda d: replace(d, sentence=Sentence.of("new words")))
        go.set()

    QTimer.singleShot(0, meanwhile)
    user.workspace.edit("Set", slowed(lambda d: set_values(d, {"v0": 5})))
    user.settle()
    assert (user.run.loss, user.workspace.document.sentence.text) == (MANY_NODES + 5, "new words")


def test_cancelling_an_open_keeps_the_document(use, held, monkeypatch, tmp_path):
    user, (_, slowed) = use("y = 1"), held
    save_project(parse("z = 2"), tmp_path / "other.gxp")
    monkeypatch.setattr(project_files, "load", slowed(load))
    with user.answering(cancel):
        user.window.files.open(tmp_path / "other.gxp")
    assert user.text == "y = 1"


def test_cancelling_a_save_keeps_the_old_file_and_the_changes(use, held, monkeypatch, tmp_path):
    save_project(parse("y = 1"), path := tmp_path / "mine.gxp")
    user, (_, slowed) = use(load(path)), held
    user.workspace.edit("Set", lambda d: set_values(d, {"y": 2}))
    monkeypatch.setattr(project, "project_bytes", slowed(project.project_bytes))
    with user.answering(cancel):
        user.press("Ctrl+S")
    assert (load(path).text, user.window.files.is_modified) == ("y = 1", True)


def test_a_long_text_is_read_while_typing_goes_on_and_its_error_is_placed(use, qtbot):
    user = use(CHAIN)
    pane = user.pane("equations")
    assert len(CHAIN) > LONG_TEXT
    pane.editor.setFocus()
    user.press("Ctrl+End")
    user.type(" +")
    qtbot.waitUntil(lambda: pane.problem.text().startswith(f"Line {MANY_NODES + 1}: syntax"))
    user.type(" 7")
    qtbot.waitUntil(lambda: user.run.loss == MANY_NODES + 7)
    assert not pane.problem.isVisible()


def test_no_dialog_breaks_into_typing_or_a_drag(use, held):
    user, (go, slowed) = use(CHAIN), held
    seen = []
    QTimer.singleShot(100, lambda: (seen.append(QApplication.activeModalWidget()), go.set()))
    assert user.workspace.edit("Drag", slowed(lambda d: set_values(d, {"v0": 5})), gesture="drag")
    assert seen == [None]


def test_a_space_or_an_enter_does_not_cancel(use, held):
    user, (go, slowed) = use(CHAIN), held

    def type_on(dialog):
        for key in (Qt.Key.Key_Space, Qt.Key.Key_Return):
            QTest.keyClick(dialog.windowHandle(), key)
        go.set()

    with user.answering(type_on):
        assert user.workspace.edit("Set", slowed(lambda d: set_values(d, {"v0": 5})))


def test_closing_the_window_drops_an_export_under_way(use, tmp_path):
    user = use("lstm")
    Exporter(user.window).write(tmp_path / "steps.pdf", "steps")
    assert any(job.is_busy for job in user.window.findChildren(Job))
    user.window.close()
    assert not any(job.is_busy for job in user.window.findChildren(Job))
