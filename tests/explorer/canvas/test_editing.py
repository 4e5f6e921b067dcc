import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from user import LEFT, NONE, SHIFT, contents

from gradient_core import Document
from gradient_explorer.canvas.camera import GLIDE_MILLISECONDS
from gradient_explorer.canvas.card_painter import cell_rects

NEURON = """w = param([1, -2])
x = [0.5, 0.1]  # the input
z = w @ x
h = tanh(z)
"""


def test_the_window_score_is_built_from_nothing(use):
    user = use(Document())
    user.add("W = param([[0.1, 0.5], [-0.3, 0.8]])", 130, 80)
    user.add("x = [0.2, 0.4]", 130, 300)
    user.press("Ctrl+-", "Ctrl+-", "Ctrl+-")
    product = user.add("@", 380, 170)
    user.add("b = param([0.3, -0.1])", 380, 300)
    total = user.add("+", 560, 230)
    hidden = user.add("tanh", 200, 480)
    user.add("u = param([2, -1])", 200, 570)
    score = user.add("@", 420, 520)
    for wire in [
        ("W", product, 0), ("x", product, 1), (product, total, 0), ("b", total, 1),
        (total, hidden, 0), ("u", score, 0), (hidden, score, 1),
    ]:  # fmt: skip
        user.wire(*wire)
    user.select(score)
    user.press("F2")
    user.type("s\n")

    W, x, u = np.array([[0.1, 0.5], [-0.3, 0.8]]), np.array([0.2, 0.4]), np.array([2, -1])
    h = np.tanh(W @ x + [0.3, -0.1])
    delta = u * (1 - h**2)
    assert (user.run.output, user.run.loss) == ("s", pytest.approx(u @ h))
    for name, gradient in {"b": delta, "W": np.outer(delta, x), "x": W.T @ delta, "u": h}.items():
        np.testing.assert_allclose(user.run.gradient(name), gradient)
    assert user.window.docks.panes["equations"].editor.text == user.text


def test_a_half_built_graph_names_its_problem_and_computes_the_rest(use):
    user = use(NEURON)
    user.click(user.canvas, user.middle_of_wire("h", 0))
    user.press("Del")
    assert user.run.value("z") == pytest.approx(0.3)
    assert list(user.run.plan.problems) == ["h"]
    assert user.run.plan.problems["h"][:15] in user.hover(user.canvas, user.title_of("h"))
    user.select("h")
    user.press("W")
    user.type("z\n")
    assert user.text == NEURON


def test_a_wire_is_moved_by_its_end_and_removed_by_dropping_it(use):
    user = use("a = 2\nb = 3\nc = a - ...")
    user.drag(user.canvas, user.port_of("c", 0), user.port_of("c", 1))
    user.wire("b", "c", 0)
    assert user.run.loss == 1
    user.drag(user.canvas, user.port_of("c", 0), QPoint(30, 30))
    assert "c = ... - a" in user.text


def test_ports_that_fit_stand_out_while_a_wire_is_dragged(use):
    user = use("A = [[1, 2]]\nB = [[1, 2, 3]]\nx = [1, 1]\np = A @ ...\nq = B @ ...")

    def beside_ports():
        picture = user.canvas.grab().toImage()
        return [picture.pixel(user.port_of(key, 1).toPoint() + QPoint(-7, 3)) for key in "pq"]

    before = beside_ports()
    with user.dragging(user.canvas, user.output_of("x"), user.output_of("x") + QPointF(9, 9)):
        during = beside_ports()
    assert (during[0] != before[0], during[1] != before[1]) == (True, False)


def test_a_free_node_dropped_on_a_wire_goes_into_it(use):
    user = use(NEURON)
    new = user.add("exp", 400, 520)
    user.drag(user.canvas, user.title_of(new), user.middle_of_wire("h", 0))
    assert user.run.loss == pytest.approx(np.tanh(np.exp(0.3)))
    assert "# the input" in user.text


def test_an_operation_is_dragged_from_the_palette_onto_a_wire(use):
    user = use(NEURON)
    tree = user.pane("operations").tree
    data = tree.mimeData(tree.findItems("exp", Qt.MatchFlag.MatchRecursive))
    at = user.middle_of_wire("h", 0).toPoint()
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(user.canvas, kind(at, Qt.DropAction.CopyAction, data, LEFT, NONE))
    assert user.run.loss == pytest.approx(np.tanh(np.exp(0.3)))


def test_a_wire_that_closes_a_loop_becomes_a_delay(use):
    user = use("x = sequence([1, 2, 3])\ns[t] = x[t] + ...\ntotal = sum(s)")
    user.wire("s", "s", 1)
    user.pick("From the previous step")
    assert "s[t-1]" in user.text
    np.testing.assert_array_equal(user.run.value("s"), [1, 3, 6])


def test_swap_rename_freeze_cut_and_choose_the_output(use):
    user = use(NEURON)
    user.select("h")
    user.press("S")
    user.type("relu\n")
    assert "h = relu(z)" in user.text
    user.select("w")
    user.press("F2")
    user.type("가중치\n")
    assert "z = 가중치 @ x" in user.text
    user.press("P")
    assert not user.run.parameters
    user.right_click(user.canvas, user.middle_of_wire("z", 1))
    user.pick("Cut or restore")
    assert not user.run.gradient("x").any()
    user.right_click(user.canvas, user.title_of("z"))
    user.pick("Differentiate")
    assert user.run.output == "z"


def test_a_name_that_is_taken_is_refused_and_escape_cancels(use):
    user = use(NEURON)
    user.select("h")
    user.press("F2")
    user.type("z\n")
    assert "taken" in user.window.status.message.text()
    user.press("F2")
    user.type("other")
    user.press("Esc")
    assert user.text == NEURON


def test_several_nodes_are_moved_copied_and_deleted_together(use):
    user = use(NEURON)
    first, margin = dict(user.workspace.positions), QPointF(12, 12)
    band = user.card("w").rect | user.card("x").rect
    corners = user.on_canvas(band.topLeft() - margin), user.on_canvas(band.bottomRight() + margin)
    user.drag(user.canvas, *corners, SHIFT)
    assert user.workspace.selection == {"w", "x"}
    user.drag(user.canvas, user.title_of("w"), user.title_of("w") + QPointF(0, -90))
    assert {key for key in first if user.workspace.positions[key] != first[key]} == {"w", "x"}
    user.press("Ctrl+L")
    assert user.workspace.positions == first
    user.press("Ctrl+C", "Ctrl+V", "Ctrl+D")
    assert len(user.run.graph.names) == 8
    rects = [card.rect for card in user.canvas.scene.cards]
    assert not any(a.intersects(b) for i, a in enumerate(rects) for b in rects[:i])
    user.press("Del")
    assert (len(user.run.graph.names), user.run.output) == (6, "h")


def test_a_node_is_found_by_name_in_a_long_chain(use, qtbot):
    user = use("v0 = 1\n" + "\n".join(f"v{i + 1} = sin(v{i})" for i in range(200)))
    user.press("Ctrl+F")
    user.type("v137\n")
    assert user.workspace.selection == {"v137"}
    assert user.canvas.camera.visible.contains(user.card("v137").rect)
    assert user.canvas.camera.zoom > 0.8


def test_a_folded_card_is_stepped_over_or_into(use):
    user = use("x = 0.5\ny = exp(sin(x) * x)")
    user.select("y")
    user.press("G")
    assert [card.key for card in user.canvas.scene.cards] == ["x", "y"]
    user.press("Right")
    assert (user.workspace.step.node, user.workspace.cursor) == ("y", 3)
    user.press("Left", "Shift+Right")
    assert user.workspace.cursor == 1
    user.press("G")
    assert len(user.canvas.scene.cards) == 4


def test_dragging_a_number_is_one_step_to_undo_and_the_cursor_stays(use):
    user = use("slope")
    user.press("End")
    cursor, start = user.workspace.cursor, user.on_canvas(cell_rects(user.card("x"))[0].center())
    with user.dragging(user.canvas, start, start - QPointF(50, 0)):
        assert user.run.value("x") == pytest.approx(3)
        assert user.run.gradient("x") == pytest.approx(27)
    assert user.workspace.cursor == cursor
    user.press("Ctrl+Z")
    assert user.run.gradient("x") == 48
    assert not user.window.isWindowModified()


def test_edits_undone_give_the_first_document_and_redone_the_last(use):
    user = use("window-score")
    first = contents(user.workspace.document)
    user.select("h")
    user.press("Alt+Down", "Ctrl+D", "Ctrl+G", "Ctrl+U", "Ctrl+L")
    user.select("W")
    user.press("P", "Ctrl+X")
    last, count = contents(user.workspace.document), user.workspace.history.count()
    assert count == 7
    user.press(*["Ctrl+Z"] * count)
    assert contents(user.workspace.document) == first != last
    user.press(*["Ctrl+Y"] * count)
    assert contents(user.workspace.document) == last


def test_pan_zoom_and_fit(use):
    user = use(NEURON)
    at = user.title_of("z")
    user.wheel(user.canvas, at, -3)
    assert (user.title_of("z") - at).manhattanLength() < 3
    assert user.canvas.camera.zoom < 0.8
    user.drag(user.canvas, QPoint(20, 20), QPoint(120, 70))
    assert (user.title_of("z") - at - QPointF(100, 50)).manhattanLength() < 4
    user.press("F")
    assert user.title_of("z") == at


@pytest.mark.parametrize("order", [1, -1])
def test_a_new_parameter_that_is_added_to_a_vector_becomes_a_bias(use, order):
    user = use("x = [1, 2, 3]\nz = ... + ...")
    bias = user.add("param", 120, 480)
    for source, port in [("x", 0), (bias, 1)][::order]:
        user.wire(source, "z", port)
    assert user.run.value("z").shape == user.run.value(bias).shape == (3,)


def test_a_node_dropped_at_the_edge_leaves_the_view_where_it_is(use):
    user = use(NEURON)
    tree = user.pane("operations").tree
    tree.setFocus()
    data, centre = (
        tree.mimeData(tree.findItems("param", Qt.MatchFlag.MatchRecursive)),
        user.canvas.camera.centre,
    )
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPoint(40, 60), Qt.DropAction.CopyAction, data, LEFT, NONE)
        QApplication.sendEvent(user.canvas, event)
    QTest.qWait(GLIDE_MILLISECONDS // 3)
    assert (len(user.run.parameters), user.canvas.camera.centre) == (2, centre)


def test_a_gate_s_card_has_its_whole_equation_and_holds_its_weights(use):
    user = use("lstm")
    assert {"Uf", "Wf", "bf"} < set(user.workspace.diagram.members["f"])
    assert (
        "U_{f} x_{t} + W_{f} h_{t-1}"
        in user.workspace.trace.notation.definition(
            "f", True, user.workspace.diagram.members["f"]
        ).latex
    )
    user.select("f")
    user.press("G")
    assert user.card("Wf")


@pytest.mark.parametrize(
    ("line", "port", "shape"),
    [("x + ...", 1, (3,)), ("... * x", 0, (3,)), ("... @ x", 0, (2, 3))],
)
def test_a_parameter_made_from_a_port_fits_it_and_is_one_step_to_undo(use, line, port, shape):
    user = use(text := f"x = [1, 2, 3]\nz = {line}\n")
    user.drag(user.canvas, user.port_of("z", port), QPoint(120, 480))
    user.type("param\n")
    assert user.run.value(user.workspace.sole_selection).shape == shape
    assert user.run.value("z").ndim == 1
    user.press("Ctrl+Z")
    assert user.text == text
