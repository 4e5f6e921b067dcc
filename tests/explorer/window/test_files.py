import errno
import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QLineEdit
from user import LEFT, NONE, contents

from gradient_core import load
from gradient_explorer.model.home_folder import abandoned
from gradient_explorer.widgets.controls import Button
from gradient_explorer.window.launch import report_exceptions
from support import command

EDITS_AND_WAITS = """
import sys
from PySide6.QtCore import QTimer
from gradient_core import load
from gradient_explorer.window.launch import application
from gradient_explorer.window.main_window import MainWindow

running = application()
window = MainWindow(load(sys.argv[1]))
window.show()
window.docks.panes["equations"].editor.appendPlainText("typed = y * 2")
sys.exit(running.exec())
"""


def naming(path):
    def answer(dialog):
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    return answer


def reading(texts):
    def answer(box):
        texts.append(box.text())
        box.accept()

    return answer


def edit(user):
    user.select("x")
    user.press("Ctrl+D")
    assert user.window.isWindowModified()


def drop(user, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    at = user.canvas.mapTo(user.window, QPoint(20, 20))
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(at, Qt.DropAction.CopyAction, data, LEFT, NONE)
        QApplication.sendEvent(user.window.windowHandle(), event)
    user.settle()


def test_a_lesson_is_saved_as_a_copy_and_opened_again(use, tmp_path):
    user = use()
    edit(user)
    user.press("Ctrl+U", "Ctrl+G")
    saved = contents(user.workspace.document)
    with user.answering(naming(tmp_path / "내 모델")):
        user.press("Ctrl+S")
    assert not user.window.isWindowModified()
    user.press("Ctrl+N")
    assert not user.text
    with user.answering(naming(tmp_path / "내 모델.gxp")):
        user.press("Ctrl+O")
    assert contents(user.workspace.document) == saved
    user.press("Ctrl+N", "Ctrl+K")
    user.type(f"{tmp_path}\n")
    assert contents(user.workspace.document) == saved, "by way of the recent files"


def test_closing_asks_and_each_answer_does_what_it_says(use, tmp_path):
    user = use("slope")
    edit(user)
    with user.answering(Button.Cancel):
        user.press("Ctrl+Q")
    with user.answering(Button.Save, lambda dialog: dialog.reject()):
        user.press("Ctrl+Q")
    assert user.window.isVisible()
    with user.answering(Button.Save, naming(tmp_path / "kept.gxp")):
        user.press("Ctrl+Q")
    assert not user.window.isVisible()
    assert load(tmp_path / "kept.gxp").text == user.text
    assert not abandoned()


def test_a_dropped_file_is_opened(use, tmp_path):
    user = use("slope")
    (path := tmp_path / "mine.grad").write_text("a = 2\nb = a * a")
    drop(user, path)
    assert user.run.gradient("a") == 4


@pytest.mark.parametrize(
    ("name", "content"), [("cut.gxp", b"PK\x03\x04\x14\x00"), ("code.grad", b"import os")]
)
def test_a_bad_file_is_named_and_the_document_stays(use, tmp_path, name, content):
    user, texts = use("slope"), []
    edit(user)
    before = user.workspace.document
    (path := tmp_path / name).write_bytes(content)
    with user.answering(reading(texts)):
        drop(user, path)
    assert name in texts[0]
    assert user.workspace.document is before
    assert user.window.isWindowModified()


def test_a_full_disk_leaves_the_document_and_the_old_file(use, tmp_path, monkeypatch):
    user, texts, path = use("slope"), [], tmp_path / "old.gxp"
    with user.answering(naming(path)):
        user.press("Ctrl+S")
    old = path.read_bytes()
    edit(user)

    def full(descriptor):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    with user.answering(reading(texts)):
        user.press("Ctrl+S")
    assert "not saved" in texts[0]
    assert path.read_bytes() == old
    assert user.window.isWindowModified()


def test_the_work_of_a_killed_process_is_recovered(use, qtbot, tmp_path):
    process = subprocess.Popen([sys.executable, "-c", EDITS_AND_WAITS, "slope"])
    try:
        qtbot.waitUntil(lambda: any(tmp_path.glob("home/recovery/*.gxp")), timeout=30_000)
        assert not abandoned(), "a live window's copy is not on offer"
    finally:
        process.kill()
        process.wait()
    user = use()
    with user.answering(Button.Cancel, Button.Open):
        user.window.files.offer_recovery()
        user.window.files.offer_recovery()
    assert user.run.output == "typed"
    assert user.window.isWindowModified()
    assert not abandoned()


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_shows_a_dialog_once_and_keeps_the_document(use, monkeypatch):
    user, texts = use("slope"), []
    edit(user)
    before = user.workspace.document
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    report_exceptions(user.window)
    with user.answering(reading(texts)):
        for _ in range(2):
            QTimer.singleShot(0, lambda: 1 / 0)
        user.settle()
    assert "ZeroDivisionError" in texts[0]
    assert QApplication.activeModalWidget() is None
    assert user.workspace.document is before


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
@pytest.mark.parametrize("screen", [{}, {"DISPLAY": "not a display"}])
def test_without_a_display_the_command_says_what_to_do(screen):
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "XDG_SESSION_TYPE")
    done = command(env={k: v for k, v in os.environ.items() if k not in names} | screen)
    assert done.returncode == 2
    assert "need no display" in done.stderr or "make run" in done.stderr
    assert "Traceback" not in done.stderr
