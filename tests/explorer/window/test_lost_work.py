"""Typing, training, saving and exporting lose nothing without a word."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtWidgets import QLineEdit, QListView

import gradient_core as gx
from gradient_core.document.training_setup import NumericData, Options, Training
from gradient_explorer.widgets.controls import Button
from support import DATA, command_in_process

PATIENCE = 60_000
P = "param(shape=2)"
LINE = "x = 1\ny = 1\nw = param(0.5)\nJ = (w * x + param(shape=1) - y) ** 2\n"
ROWS = NumericData(
    ("x", "y"), tuple((i / 4, 3 * i / 4 + 2) for i in range(8)), {"x": (0,), "y": (1,)}
)


def naming(path):
    def answer(dialog):
        dialog.setOption(dialog.Option.DontConfirmOverwrite)
        dialog.findChild(QListView, "listView").clearSelection()
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    return answer


def reading(texts):
    def answer(box):
        texts.append(box.text())
        box.accept()

    return answer


def caret_after(user, text):
    editor = user.pane("equations").editor
    user.click(editor.viewport())
    cursor = editor.textCursor()
    cursor.setPosition(editor.text.index(text) + len(text))
    editor.setTextCursor(cursor)


def type_slowly(user, text):
    for letter in text:
        user.type(letter)


def shown(user):
    return user.window.status.message.text()


def with_weights(text, **weights):
    return replace(gx.parse(text), weights={k: np.float32(v) for k, v in weights.items()})


def test_retyping_a_scale_keeps_the_weights_and_says_so(use):
    user = use(with_weights("W = param(shape=2, scale=0.3)\nJ = sum(W)", W=[7, 8]))
    caret_after(user, "0.3")
    user.press("Backspace")
    user.type("5")
    assert user.run.values["W"].tolist() == [7, 8]
    assert "W are kept" in shown(user)


def test_an_unnamed_parameter_keeps_its_weights_while_another_is_typed_before_it(use):
    user = use(with_weights(f"x = [1, 1]\ny = {P} * x", **{"y#param1": [7, 8]}))
    caret_after(user, "y = ")
    type_slowly(user, f"{P} * 0 + ")
    assert user.run.values["y"].tolist() == [7, 8]


def test_a_line_that_is_commented_out_gets_its_weights_back(use):
    user = use(with_weights(f"x = [1, 1]\ny = {P} * x", **{"y#param1": [7, 8]}))
    caret_after(user, "1]\n")
    user.type("#")
    assert "a parameter in y are no longer in use" in shown(user)
    user.press("Backspace")
    assert user.run.values["y"].tolist() == [7, 8]
    assert "are back" in shown(user)


def test_deleting_a_trained_card_is_told_and_undone(use):
    user = use(with_weights(f"W = {P}\nJ = sum(W)", W=[7, 8]))
    user.select("W")
    user.press("Delete")
    assert "W are no longer in use. Undo" in shown(user)
    user.press("Ctrl+Z")
    assert user.run.loss == 15


def test_weights_that_do_not_fit_are_told_of_at_once_and_on_opening(use, tmp_path):
    user = use(with_weights(f"W = {P}\nJ = sum(W)", W=[7, 8]))
    caret_after(user, "shape=2")
    user.type("0")
    assert "W no longer fit" in shown(user)
    with user.answering(naming(tmp_path / "a.gxp")):
        user.press("Ctrl+S")
    user = use(gx.load(tmp_path / "a.gxp"))
    assert "W no longer fit" in shown(user)
    caret_after(user, "shape=20")
    user.press("Backspace")
    assert user.run.loss == 15


@pytest.fixture
def running(use, qtbot):
    """A user whose run has found the line, and goes on."""
    options = Options(epochs=10**5, rate=0.05)
    user = use(replace(gx.parse(LINE), training=Training(numeric=ROWS, options=options)))
    user.press("Ctrl+Return")
    session = user.window.session
    qtbot.waitUntil(
        lambda: bool(session.report and len(session.report.history.losses) > 500), timeout=PATIENCE
    )
    yield user
    session.close()


def paused(user, qtbot):
    user.press("Ctrl+Return")
    qtbot.waitUntil(lambda: user.window.session.state == "paused", timeout=PATIENCE)
    user.settle()


def fitted(document):
    """The slope and the intercept that a model of the line has."""
    at_0, at_1 = (gx.set_values(document, {"x": x, "y": -10}).run().loss ** 0.5 for x in (0, 1))
    return pytest.approx((at_1 - at_0, at_0 - 10), abs=0.2)


def test_typing_during_training_keeps_the_typing_and_the_trained_values(running, qtbot):
    user = running
    caret_after(user, "J = (")
    type_slowly(user, "0 * param(shape=1) + ")
    caret_after(user, "** 2\n")
    user.type("loss = (J")
    paused(user, qtbot)
    user.type(")")
    assert user.run.output == "loss"
    assert "0 * param(shape=1) + " in user.text
    assert fitted(user.workspace.document) == (3, 2)

    user.press("Ctrl+Return")
    qtbot.waitUntil(lambda: user.window.session.state == "running", timeout=PATIENCE)
    caret_after(user, "w = param(")
    user.type("10")
    paused(user, qtbot)
    assert user.run.values["w"] > 100
    assert "trained values of w. Undo" in shown(user)
    user.press("Ctrl+Z")
    assert fitted(user.workspace.document) == (3, 2)


def test_weights_are_autosaved_while_the_run_goes_on(running, qtbot, tmp_path):
    user = running
    qtbot.waitUntil(lambda: any(tmp_path.glob("home/recovery/*.gxp")), timeout=PATIENCE)
    assert user.window.session.state == "running"
    assert user.window.isWindowModified()
    recovered = gx.load(next(tmp_path.glob("home/recovery/*.gxp")))
    assert fitted(recovered) == (3, 2)
    assert recovered.training.numeric == ROWS


def test_the_form_offers_only_options_that_work(use):
    user = use("window-basic")
    user.press("Ctrl+R")
    form = user.pane("training").form
    for field in (form.numbers["truncate"], form.dropout, form.switches["resume"]):
        assert not field.isEnabled()
        assert "Not available" in field.toolTip()
    user = use(replace(gx.load("window-basic"), training=Training(options=Options(truncate=3))))
    user.press("Ctrl+Return")
    pane = user.pane("training")
    assert "“chunks” does not apply" in pane.problem.text()
    assert pane.form.numbers["truncate"].isEnabled()
    user = use(gx.set_values(gx.load("window"), {"hidden": 9}))
    user.press("Ctrl+Return")
    assert "do not fit the new sizes" in user.pane("training").problem.text()
    assert user.window.session.state == "idle"


def edit(user):
    user.select("x")
    user.press("Ctrl+D")


def test_a_change_on_disk_is_noticed_before_saving(use, tmp_path):
    gx.save_project(gx.load("slope"), path := tmp_path / "a.gxp")
    first, second = use(gx.load(path)), use(gx.load(path))
    for _ in range(2):
        edit(second)
        second.press("Ctrl+S")
    theirs = path.read_bytes()
    assert list(tmp_path.glob("*.gxp")) == [path]
    first.window.activateWindow()
    edit(first)
    with first.answering(Button.Cancel):
        first.press("Ctrl+S")
    assert (path.read_bytes(), first.window.isWindowModified()) == (theirs, True)
    with first.answering(Button.Yes):
        first.press("Ctrl+S")
    assert gx.load(path).text == first.text
    assert (tmp_path / "a.old-1.gxp").read_bytes() == theirs
    assert "kept as a.old-1.gxp" in shown(first)

    command_in_process("export", "neuron", path)
    with first.answering(Button.Save, naming(tmp_path / "mine.gxp")):
        first.press("Ctrl+S")
    assert gx.load(path).text == gx.load("neuron").text
    assert gx.load(tmp_path / "mine.gxp").text == first.text


def test_save_as_keeps_the_project_that_it_replaces(use, tmp_path):
    old = (DATA / "format-1-trained.gxp").read_bytes()
    (tmp_path / "a.gxp").write_bytes(old)
    user = use("slope")
    with user.answering(naming(tmp_path / "a.gxp")):
        user.press("Ctrl+Shift+S")
    assert (tmp_path / "a.old-1.gxp").read_bytes() == old
    assert "kept as a.old-1.gxp" in shown(user)


def test_an_export_does_not_replace_the_data_in_use(use, tmp_path):
    (path := tmp_path / "rows.csv").write_text("x,y\n1,2\n")
    user, texts = use(LINE), []
    user.press("Ctrl+R")
    user.pane("data").import_file(path)
    with user.answering(naming(path), reading(texts)):
        user.press("Ctrl+E", "V")
    assert "not overwritten" in texts[0]
    assert path.read_text() == "x,y\n1,2\n"


def test_a_snapshot_of_a_line_that_is_now_refused_reopens_with_the_line_marked(use):
    user = use(gx.load(DATA / "format-1-refused-line.gxp"))
    pane = user.pane("snapshots")
    user.click(pane.list.viewport(), pane.list.visualItemRect(pane.list.item(0)).center())
    user.click(pane.reopen_button)
    assert "no longer allowed" in shown(user)
    assert user.pane("equations").problem.text().startswith("Line 2")
