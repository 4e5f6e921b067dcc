"""A call of a block is one card, which opens, closes, steps and is wired like any other."""

from itertools import combinations

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import Qt

from gradient_core import Document
from gradient_core.files.project import parse_project, project_bytes

LAYERS = """def dense(v, width=2):
    W = param(shape=(width, len(v)))
    return tanh(W @ v)
def two(v):
    a = dense(v)
    return dense(a) + a
x = [1, 2, 3]
u = [1, -1]
h = dense(x)
k = two(h)
J = sum(k)
"""


def cards(user):
    return {card.key for card in user.canvas.scene.cards}


def assert_no_overlap(user):
    assert not any(a.rect.intersects(b.rect) for a, b in combinations(user.canvas.scene.cards, 2))


def test_a_call_is_one_card_with_a_port_for_each_argument(use):
    user = use(LAYERS)
    assert cards(user) == {"x", "u", "h", "k", "J"}
    assert user.card("k").ports == [("k.v", 0)]
    assert user.workspace.diagram.calls["h"].title == "h = dense(x)"
    user.drag(user.canvas, user.output_of("u"), user.on_canvas(user.card("k").port(("k.v", 0))))
    assert user.text == LAYERS.replace("two(h)", "two(u)")


@pytest.mark.parametrize("is_placed_by_hand", [False, True])
def test_it_opens_in_place_one_level_at_a_time_and_closes(use, is_placed_by_hand):
    user = use(LAYERS)
    if is_placed_by_hand:
        user.select("u")
        user.press("Alt+Left")
    user.double_click(user.canvas, user.title_of("k"))
    assert cards(user) == {"x", "u", "h", "k.v", "k.a", "k.dense1", "k", "J"}
    assert_no_overlap(user)
    assert user.card("k").rect.right() < user.card("J").rect.left() or not is_placed_by_hand
    reopened = use(parse_project(project_bytes(user.workspace.document)))
    assert cards(reopened) == cards(user)
    reopened.select("k.v")
    reopened.press("G")
    assert cards(reopened) == {"x", "u", "h", "k", "J"}
    assert_no_overlap(reopened)


def test_stepping_goes_over_a_closed_call_or_into_it(use):
    user = use(LAYERS)
    user.select("h")
    user.press("R", "Right")
    assert user.workspace.address.node == "k"
    user.press("Left", "Shift+Right")
    assert user.workspace.address.node == "k.v"


def test_deleting_the_card_deletes_the_call(use):
    user = use(LAYERS)
    user.select("k")
    user.press("Del")
    assert user.text == LAYERS.replace("k = two(h)\n", "").replace("sum(k)", "sum(...)")


def test_selected_nodes_become_a_block(use):
    user = use("x = [1, 2]\nW = param(shape=(3, 2))\nz = W @ x\nh = tanh(z)\nJ = sum(h)\n")
    before = user.run
    user.select("W", "z", "h")
    user.press("Shift+G")
    user.type("dense\n")
    assert user.text == (
        "def dense(x):\n    W = param(shape=(3, 2))\n    z = W @ x\n    return tanh(z)\n"
        "x = [1, 2]\nh = dense(x)\nJ = sum(h)\n"
    )
    assert cards(user) == {"x", "h", "J"}
    assert_allclose(user.run.gradient("h.W"), before.gradient("W"))


def test_a_cell_from_the_palette_is_wired_to_a_sequence_and_asks_which_result(use):
    user = use("x = sequence(shape=(3, 2))\nJ[t] = sum(...)\n")
    user.press("Ctrl+-", "Ctrl+-", "Ctrl+-")
    assert user.add("LSTMCell", 330, 60) == "h"
    user.select("h")
    user.press("W")
    user.type("x\n")
    assert "h[t], c[t] = LSTMCell(x[t], h[t-1], c[t-1])" in user.text
    user.press("F")
    user.wire("h", "J", 0)
    user.pick("c")
    assert_allclose(user.run.value("J"), np.sum(user.run.value("c"), axis=1))


def test_the_editor_indents_a_block_and_completes_its_words(use):
    user = use(Document())
    editor = user.pane("equations").editor
    user.click(editor.viewport())
    for begun in ("x = 2\ndef double(v):\nz = 2 * v\nret", "F.sigm", "z)\ny = doub"):
        user.type(begun)
        user.press("Tab")
    user.type("x)")
    assert (
        editor.text
        == "x = 2\ndef double(v):\n    z = 2 * v\n    return F.sigmoid(z)\ny = double(x)"
    )
    assert cards(user) == {"x", "y"}
    colours = editor.document().findBlockByNumber(1).layout().formats()
    assert [(each.start, each.length) for each in colours] == [(0, 3), (4, 6)]
    assert colours[0].format.foreground().style() != Qt.BrushStyle.NoBrush
