import pytest
from PySide6.QtCore import QPointF

from gradient_core.explain.step_order import BACKWARD, FORWARD, SEED, START, UPDATE
from gradient_explorer.canvas.camera import GLIDE_MILLISECONDS
from gradient_explorer.canvas.scene_painter import lights_of
from gradient_explorer.paint.theme import theme


def test_keys_and_buttons_step_both_ways(use):
    user = use()
    workspace, buttons = user.workspace, user.window.toolbar.buttons
    user.press("Right", "Right", "Left")
    user.click(buttons["step"])
    assert workspace.cursor == 2
    user.press("End", "Right")
    assert workspace.step.phase == UPDATE
    user.click(buttons["back"])
    assert workspace.step.phase == BACKWARD
    user.click(buttons["start"])
    user.press("Left")
    assert workspace.step.phase == START


def test_arrows_move_the_caret_in_an_editor_and_function_keys_still_step(use):
    user = use("slope")
    user.click(user.pane("equations").editor.viewport())
    user.press("Right", "End", "F10")
    assert user.workspace.cursor == 1
    user.press("Ctrl+Shift+G", "Right")
    assert user.workspace.cursor == 2


def test_a_backward_step_lights_its_wires_in_their_colours(use):
    user = use("chain-rule")
    user.press("End")
    lights = lights_of(user.workspace, user.canvas.scene)
    lit = {(wire.source.key, wire.target.key): code for wire, (code, _) in lights.wires.items()}
    assert lit == {("x", "y"): theme().downstream, ("y", "z"): theme().upstream}


def test_a_gradient_reads_not_yet_until_it_arrives(use):
    user = use("slope")
    assert user.canvas.card_painter.arrays(user.card("x"))[:2] == (4, None)
    user.press("End")
    assert user.canvas.card_painter.arrays(user.card("x"))[:2] == (4, 48)


def test_playing_stops_at_a_breakpoint_and_then_at_the_end(use, qtbot):
    user = use("fan-out")
    player, output = user.window.player, user.run.output
    user.select(output)
    user.press("B", "]", "]", "]", "]", "Space")
    qtbot.waitUntil(lambda: not player.is_playing)
    assert (user.workspace.step.phase, user.workspace.step.node) == (FORWARD, output)
    user.press("F5")
    assert user.workspace.step.phase == SEED
    user.press("B", "Space")
    qtbot.waitUntil(lambda: not player.is_playing)
    assert user.workspace.cursor == len(user.workspace.trace) - 1


@pytest.mark.parametrize(
    ("text", "phase"),
    [("x = -1\ny = log(x)\nz = 2 * y", FORWARD), ("x = 0\ny = sqrt(x)\nz = 2 * y", BACKWARD)],
)
def test_running_stops_at_the_first_number_that_is_not_finite(use, text, phase):
    user = use(text)
    user.press("F5")
    assert (user.workspace.step.phase, user.workspace.step.node) == (phase, "y")
    assert "infinite or undefined" in user.said[-1]
    user.press("Home", "Shift+F9", "F5")
    assert user.workspace.cursor == len(user.workspace.trace) - 1


def test_a_double_click_runs_to_a_node_forward_and_then_backward(use):
    user = use()
    for phase in (FORWARD, BACKWARD):
        user.double_click(user.canvas, user.title_of("h"))
        assert (user.workspace.step.phase, user.workspace.step.node) == (phase, "h")
        assert user.window.docks.panes["step"].isVisible()


def test_the_scrubber_covers_all_three_phases(use):
    user = use()
    scrubber = user.window.toolbar.scrubber
    bars = [bar for *_, bar in scrubber.parts()]
    for bar, phase in zip(bars, (FORWARD, BACKWARD, UPDATE), strict=True):
        user.click(scrubber, bar.center())
        assert user.workspace.step.phase == phase
    user.drag(scrubber, bars[2].center(), QPointF(0, 20))
    assert user.workspace.cursor == 0


def test_the_view_follows_the_step(use, qtbot):
    user = use("v0 = 1\n" + "\n".join(f"v{i + 1} = sin(v{i})" for i in range(60)))
    for key, node in (("Right", "v1"), ("End", "v1"), ("Home", "v1")):
        user.press(key)
        rect = user.card(node).rect
        qtbot.waitUntil(lambda rect=rect: user.canvas.camera.visible.contains(rect))
    assert not user.canvas.camera.visible.contains(user.card("v60").rect)


def test_following_a_card_at_the_edge_wastes_no_room(use, qtbot):
    user = use("rnn")
    camera = user.canvas.camera
    user.press("Right", "Right")
    qtbot.wait(2 * GLIDE_MILLISECONDS)
    view, graph = camera.visible, user.canvas.scene.bounds
    assert view.contains(user.card(user.workspace.step.node).rect)
    shown = view & graph
    assert shown.height() == pytest.approx(min(view.height(), graph.height()), abs=15)
    assert shown.width() == pytest.approx(min(view.width(), graph.width()), abs=15)


def test_the_graph_follows_the_sentence_the_centre_and_the_radius(use):
    user = use()
    pane = user.pane("sentence")

    def window():
        return [user.run.feed.lexicon.words[int(number)] for number in user.run.value("ids")]

    assert window() == ["museums", "in", "paris", "are", "amazing"]
    user.enter(pane.entry, "we flew to 서울 today")
    user.click(pane.chips, pane.chips.rect_of(3).topLeft() + QPointF(12, 10))
    user.enter(pane.radius, "1")
    assert window() == ["to", "서울", "today"]
    assert user.run.gradient("W").shape == (3, 6)


def test_kept_images_never_show_the_numbers_of_another_step(use):
    user = use(
        "x = sequence([1, 2])\nw = param(0.5)\ns[0] = 1\ns[t] = w * s[t-1] * x[t]\nJ = sum(s)"
    )
    views = user.canvas, user.pane("timeline").columns
    user.canvas.follows_step = False
    user.canvas.camera.look_at(user.card("w").rect.center(), 0.7)
    for _ in range(40):  # The formulas are set in idle moments.
        user.settle()
    for _ in user.workspace.trace:
        user.press("Right")
        kept = [view.grab().toImage() for view in views]
        user.workspace.changed.emit()
        assert kept == [view.grab().toImage() for view in views], user.workspace.step
