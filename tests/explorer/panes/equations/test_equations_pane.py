from functools import partial

from PySide6.QtCore import QPointF
from PySide6.QtGui import QTextCharFormat

from gradient_core import set_values
from gradient_explorer.model.workspace import MANY_NODES
from gradient_explorer.paint.placement import arrange

TEXT = "W = param(shape=(2, 2))\nx = [1, 2]\nh = tanh(W @ x)\nJ = sum(h)"


def at_end(user):
    editor = user.pane("equations").editor
    user.click(editor.viewport())
    user.press("Ctrl+End")
    return editor


def marked(editor):
    return [mark.cursor.selectedText() for mark in editor.extraSelections()]


def test_typing_updates_the_canvas_and_keeps_places_and_weights(use):
    user = use(TEXT)
    user.select("x")
    user.press("Alt+Down", "Ctrl+U")
    places, weights = dict(user.workspace.positions), user.run.value("W")
    at_end(user)
    user.type("\n손실 = J * 2")
    assert user.run.output == "손실"
    assert user.card("손실")
    assert places.items() <= user.workspace.positions.items()
    assert (user.run.value("W") == weights).all()


def test_text_that_does_not_parse_is_kept_and_underlined_while_the_graph_stays(use):
    user = use(TEXT)
    editor = at_end(user)
    user.type(" + )")
    pane = user.pane("equations")
    assert pane.problem.text().startswith("Line 4:")
    assert editor.text == TEXT + " + )"
    assert user.run.is_complete
    waves = [mark.format.underlineStyle() for mark in editor.extraSelections()]
    assert QTextCharFormat.UnderlineStyle.WaveUnderline in waves
    user.press("Ctrl+Z")
    assert (editor.text, pane.problem.isVisible()) == (TEXT, False)


def test_tab_completes_and_enter_only_ends_the_line(use):
    user = use(TEXT)
    editor = at_end(user)
    user.type("\np = sigm")
    user.press("Tab")
    user.type("J)\nq = si\n")
    assert editor.text == TEXT + "\np = sigmoid(J)\nq = si\n"


def test_selection_and_the_current_step_show_in_both_views(use):
    user = use(TEXT)
    editor = user.pane("equations").editor
    user.select("h")
    assert "tanh(W @ x)" in "".join(marked(editor))
    user.press("Right")
    assert "W @ x" in marked(editor)
    at_end(user)
    user.press("Ctrl+Home", "Down", "Right")
    assert user.workspace.selection == {"x"}


def test_a_network_typed_from_nothing_stays_tidy_until_a_card_is_moved(use):
    user = use("")
    at_end(user)
    for letter in "x = 1\nw = 2\nb = 3\nz = w * x + b\nh = sin(z)\ns = w * h":
        user.type(letter)
    assert user.workspace.positions == arrange(user.workspace.diagram)
    assert user.canvas.camera.visible.contains(user.card("s").rect)
    user.drag(user.canvas, user.title_of("b"), user.title_of("b") + QPointF(0, 40))
    moved = dict(user.workspace.positions)
    at_end(user)
    for letter in "\nq = s * h + z":
        user.type(letter)
    assert moved.items() <= user.workspace.positions.items()
    assert user.card("q").rect.left() > user.card("s").rect.right()


def test_a_model_left_behind_by_a_slip_is_marked_and_not_exported(use):
    user = use("W = 2\nx = 3\nz = 1")
    at_end(user)
    user.press("Backspace")
    for letter in "Wx":
        user.type(letter)
    assert "last model that could be read" in user.canvas.notice.text()
    assert user.canvas.notice.isVisible()
    for keys in (("Ctrl+E", "N"), ("Ctrl+Shift+C", "G")):
        user.said.clear()
        user.press(*keys)
        assert "before you export" in user.said[-1]
    user.press("Backspace")
    assert not user.canvas.notice.isVisible()


def test_a_large_graph_shows_the_last_of_several_quick_edits(use, qtbot):
    lines = (f"v{i + 1} = v{i} + 1" for i in range(MANY_NODES))
    user = use("v0 = 0\n" + "\n".join(lines))
    for start in (1, 2, 3):
        user.workspace.edit("Set", partial(set_values, values={"v0": start}))
    assert user.workspace.worker.is_busy
    user.settle()
    assert user.run.loss == MANY_NODES + 3
    user.press("Ctrl+Z")
    assert user.run.loss == MANY_NODES + 2
    view = user.pane("derivation").view
    qtbot.waitUntil(lambda: view.derivation is not None, timeout=30_000)
    assert view.derivation.run is user.run
