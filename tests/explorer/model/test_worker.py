"""Long work leaves the window live, tells its progress, and can be cancelled."""

from dataclasses import replace
from threading import Event

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton
from user import LEFT

from gradient_core import Sentence, load, parse, save_project, set_values
from gradient_core.files import project
from gradient_core.work import as_work, in_thread
from gradient_explorer.model.worker import Worker
from gradient_explorer.model.workspace import LONG_TEXT, MANY_NODES
from gradient_explorer.window import project_files
from gradient_explorer.window.exporter import Exporter

CHAIN = "v0 = 0\n" + "\n".join(f"v{i + 1} = v{i} + 1" for i in range(MANY_NODES))


@pytest.fixture
def held(monkeypatch):
    """Wraps a function so that it waits until the event is set, which only the window can do."""
    monkeypatch.setattr("gradient_explorer.model.worker.SECONDS_BEFORE_PROGRESS", 0)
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
    assert any(
        worker.is_busy and not worker.is_unhurried for worker in user.window.findChildren(Worker)
    )
    user.window.close()
    assert not any(worker.is_busy for worker in user.window.findChildren(Worker))


def test_a_worker_tells_progress_from_another_thread_and_then_the_result(qtbot):
    worker, go, results = Worker(None), Event(), []

    def work():
        yield 0.25
        go.wait(20)
        return "whole"

    with qtbot.waitSignal(worker.progressed) as heard:
        worker.start(in_thread(work()), results.append)
    assert (heard.args, results) == ([0.25], [])
    go.set()
    qtbot.waitUntil(lambda: results == ["whole"])
    assert not worker.is_busy


def test_newer_work_cancels_the_older_and_stops_its_thread(qtbot):
    worker, stopped, results = Worker(None), Event(), []

    def endless():
        try:
            while True:
                yield
        finally:
            stopped.set()

    worker.start(in_thread(endless()), results.append)
    worker.start_after(5, as_work(lambda: "newer"), results.append)
    assert stopped.wait(20)
    qtbot.waitUntil(lambda: results == ["newer"])


def test_bad_input_on_another_thread_is_reported(qtbot):
    worker = Worker(None)
    with qtbot.waitSignal(worker.failed) as heard:
        worker.start(in_thread(as_work(lambda: parse("y = (1 +"))))
    assert "line 1" in heard.args[0]
    assert not worker.is_busy


def test_an_edit_during_an_autosave_is_saved_too_and_saving_removes_the_copy(
    use, held, monkeypatch, qtbot, tmp_path
):
    user, (go, slowed), begun = use("y = 1"), held, Event()
    slow = slowed(project.project_bytes)
    monkeypatch.setattr("gradient_explorer.model.home_folder.DELAY_MILLISECONDS", 1)
    monkeypatch.setattr(project, "project_bytes", lambda d: (begun.set(), slow(d))[1])
    user.workspace.edit("Set", lambda d: set_values(d, {"y": 2}))
    qtbot.waitUntil(begun.is_set)
    user.workspace.edit("Set", lambda d: set_values(d, {"y": 3}))
    go.set()

    def copies():
        return [load(path).run().loss for path in tmp_path.glob("home/recovery/*.gxp")]

    qtbot.waitUntil(lambda: copies() == [3])
    user.workspace.history.setClean()
    qtbot.waitUntil(lambda: not any(tmp_path.glob("home/recovery/*.gxp")))
