"""The Snapshots pane and the Export menu, by mouse and keyboard."""

import json

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication, QCheckBox, QLineEdit, QMessageBox, QProgressDialog

from gradient_core import load, parse, set_values
from gradient_core.export import export
from gradient_core.training.api import train

MODEL = "x = 4\nw = param(2)\ny = w * x ** 3"


@pytest.fixture
def user(use):
    return use(MODEL)


def captured(user, qtbot):
    pane = user.window.docks.panes["snapshots"]
    user.press("Ctrl+T")
    qtbot.waitUntil(lambda: not pane.worker.is_busy)
    user.settle()
    return pane


def saving_as(path):
    def answer(dialog):
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    return answer


def test_capture_edit_and_reopen(user, qtbot, tmp_path):
    user.press("Right", "Right", "Right")
    pane = captured(user, qtbot)
    user.enter(pane.note, "<b>before</b>")
    pane.list.setFocus()
    user.press("F2")
    user.type("first\n")
    user.workspace.edit("Set", lambda document: set_values(document, {"x": 1}))
    user.workspace.go_to(0)
    user.click(pane.reopen_button)
    assert (user.run.loss, user.workspace.cursor) == (128, 3)
    export(user.workspace.document, tmp_path / "a.gxp")
    (kept,) = load(tmp_path / "a.gxp").snapshots
    assert (kept.name, kept.note) == ("first", "<b>before</b>")
    user.click(pane.delete_button)
    assert pane.list.count() == 0
    user.workspace.undo()
    user.workspace.undo()
    user.settle()
    assert (user.run.loss, pane.list.count()) == (2, 1)


def test_differences_follow_edits_in_the_table_and_on_the_graph(user, qtbot):
    pane = captured(user, qtbot)
    user.click(pane.compare, QPoint(8, 8))
    table = pane.comparison.table
    qtbot.waitUntil(lambda: "No differences" in pane.comparison.summary.text())
    user.workspace.edit("Set", lambda document: set_values(document, {"w": 3}))
    qtbot.waitUntil(lambda: table.topLevelItemCount() == 3)
    assert {key: text for key, (_, text) in user.workspace.marks.items()} == {
        "x": "Δ∂ 48",
        "w": "Δ 1",
        "y": "Δ 64",
    }
    header = table.header()
    user.click(header.viewport(), QPoint(header.sectionPosition(2) + 12, 8))
    assert [table.topLevelItem(row).text(2) for row in range(3)] in (
        ["1", "48", "64"],
        ["64", "48", "1"],
    )
    user.click(table.viewport(), table.visualItemRect(table.topLevelItem(1)).center())
    assert user.workspace.selection == {"x"}
    user.click(pane.compare, QPoint(8, 8))
    assert not user.workspace.marks


def test_a_snapshot_from_elsewhere_opens_at_its_step_with_its_numbers(user, tmp_path):
    export(parse(MODEL), path := tmp_path / "a.json", step=4)
    stored = json.loads(path.read_text())
    stored["gradients"]["x"] = theirs = np.nextafter(96, 100)
    path.write_text(json.dumps(stored))
    user.window.files.open(path)
    user.settle()
    assert (user.workspace.cursor, user.run.gradients["x"]) == (4, theirs)
    user.workspace.edit("Set", lambda document: set_values(document, {"w": 1}))
    assert user.run.gradients["x"] == 48


@pytest.mark.parametrize(
    ("letter", "name", "start"),
    [
        ("S", "a.npz", b"PK"),
        ("G", "a.svg", b"<?xml"),
        ("H", "a.html", b"<!doc"),
        ("M", "a.py", b'"""The model'),
    ],
)
def test_the_menu_writes_files(user, qtbot, tmp_path, letter, name, start):
    with user.answering(saving_as(tmp_path / name)):
        user.press("Ctrl+E", letter)
    qtbot.waitUntil(lambda: f"Exported {name}." in user.said)
    assert (tmp_path / name).read_bytes().startswith(start)


def test_what_cannot_be_exported_is_said_before_any_dialog(user):
    user.press("Ctrl+E", "C", "Ctrl+E", "T")
    assert user.said[-2:] == ["There are no training curves yet.", "This model has no timeline."]


def test_the_curves_are_those_of_the_training_pane(use, qtbot, tmp_path):
    user = use(train(load("window-basic"), [load("rnn").sentence], epochs=3))
    plot = user.pane("training").plot
    with user.answering(saving_as(tmp_path / "a.svg")):
        user.press("Ctrl+E", "C")
    qtbot.waitUntil(lambda: "Exported a.svg." in user.said)
    picture = (tmp_path / "a.svg").read_text("utf-8")
    assert plot.accessibleName() in picture
    assert plot.curves[0].name in picture


def test_the_clipboard_takes_pictures_and_tensors(user, qtbot):
    user.press("Ctrl+Shift+C", "G")
    qtbot.waitUntil(lambda: QApplication.clipboard().image().width() > 1000)
    user.press("Ctrl+Shift+C", "N")
    user.type("gradient of x\n")
    assert QApplication.clipboard().text() == "np.array(96.0)"


def test_too_large_offers_the_part_in_view_and_cancel_writes_nothing(use, qtbot, tmp_path):
    user = use("x = sequence(shape=2000)\ny[t] = tanh(x[t]) * x[t]")
    with user.answering(saving_as(tmp_path / "a.html"), QMessageBox.StandardButton.Yes):
        user.press("Ctrl+E", "H")
        qtbot.waitUntil(lambda: "Exported a.html." in user.said)
    assert (tmp_path / "a.html").read_text("utf-8").count('"phase"') == 100
    with user.answering(saving_as(tmp_path / "a.json")):
        user.press("Ctrl+E", "S")
    progress = user.window.findChildren(QProgressDialog)[-1]
    progress.show()
    progress.close()
    qtbot.waitUntil(lambda: not user.window.findChildren(QProgressDialog))
    assert not (tmp_path / "a.json").exists()


@pytest.mark.parametrize("is_own", [True, False])
def test_a_worksheet_has_the_numbers_on_show_unless_told_otherwise(use, qtbot, tmp_path, is_own):
    user = use("w = param(7)\ny = w ** 2")

    def choose(dialog):
        if not is_own:
            dialog.findChild(QCheckBox).click()
        dialog.accept()

    with user.answering(choose, saving_as(path := tmp_path / "sheet.tex")):
        user.press("Ctrl+E", "W")
    qtbot.waitUntil(path.exists)
    assert (r"\formula{w = 7}" in path.read_text("utf-8")) == is_own
