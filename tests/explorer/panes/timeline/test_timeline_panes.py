from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF

from gradient_core import load, parse
from gradient_core.explain.step_order import BACKWARD, FORWARD
from gradient_core.text.sentence import Sentence
from gradient_explorer.panes.timeline.step_columns import LABELS

PANES = ("timeline", "by-loss", "norms", "shares")
LINEAR = "x = sequence(shape={steps})\nw = param({w})\ns[0] = 0\ns[t] = w * s[t-1] + x[t]\nJ = s[T]"


def line(pane, label):
    found = next(line for line in pane.columns.lines if line.label == label)
    return [found.cell(row) for row in range(pane.columns.count)]


def click_column(user, row, label):
    columns = user.pane("timeline").columns
    number = [line.label for line in columns.lines].index(label)
    user.click(columns.viewport(), columns.cell_rect(row, number).center())


def test_the_columns_show_the_recurrence_of_the_scalar_rnn(use):
    user = use("scalar-rnn")
    pane = user.pane("timeline")
    assert line(pane, "δ") == [None] * 3
    user.press("End")
    s, o, y = (user.run.value(name) for name in "soy")
    delta = np.array(line(pane, "δ"))
    np.testing.assert_allclose(line(pane, "= own loss"), (o - y) * 1.2)
    carried = [*(delta[1:] * 0.9 * (1 - s[1:] ** 2)), 0]
    np.testing.assert_allclose(line(pane, "+ from the future"), carried, atol=1e-15)
    np.testing.assert_allclose(
        line(pane, "remaining cost"), np.cumsum((o - y)[::-1] ** 2 / 2)[::-1]
    )
    assert "after the activation" in pane.meaning.text()
    user.choose(pane.state, "a")
    assert "before the activation" in pane.meaning.text()
    np.testing.assert_allclose(line(pane, "δ"), delta * (1 - s**2))


def test_a_click_on_a_column_moves_the_one_cursor(use):
    user = use("rnn")
    pane = user.pane("timeline")
    click_column(user, 3, "word")
    assert user.workspace.trace.order[user.workspace.cursor][:3] == (FORWARD, "s", 4)
    click_column(user, 3, "δ")
    assert (user.workspace.step.phase, user.workspace.step.t) == (BACKWARD, 4)
    assert [cell is None for cell in line(pane, "δ")[:5]] == [True] * 3 + [False] * 2
    assert "“Paris”" in user.pane("step").sheet.accessibleDescription()
    user.press("Ctrl+Shift+G", "PgUp")
    assert (user.workspace.step.t, pane.columns.current) == (3, 2)


def test_one_loss_is_followed_back_from_the_table(use):
    user = use("scalar-rnn")
    user.press("End")
    table = user.pane("by-loss").table
    middle = table.view(table.analysis.timeline).rect.center()
    expected = user.window.analysis.timeline.by_loss()[1]
    assert f"k = 2, t = 2: {float(expected[1])!r}" in user.hover(table.viewport(), middle)
    user.click(table.viewport(), middle)
    np.testing.assert_allclose(line(user.pane("timeline"), "from loss 2 alone"), expected)


def test_shares_sum_to_the_gradient(use):
    user = use("rnn")
    pane = user.pane("shares")
    user.choose(pane.parameter, "V")
    assert pane.plot.curves[1].y[0] == pytest.approx(np.linalg.norm(user.run.gradient("V")))


def test_length_scale_truncation_clipping_and_pinning_are_live(use):
    user = use("vanishing")
    pane = user.pane("norms")

    def curves():
        return {curve.name.split()[0]: curve.y for curve in pane.deltas.curves}

    user.enter(pane.steps, "12")
    before = curves()["‖δ‖"]
    user.click(pane.pin)
    user.enter(pane.scale, "1.5")
    user.enter(pane.reach, "2")
    user.enter(pane.clip, "0.001")
    assert len(before) == 12
    assert curves()["‖δ‖"][0] > 100 * before[0]
    assert np.flatnonzero(curves()["truncated:"]).tolist() == [9, 10, 11]
    assert "Clipped" in pane.remark.text()
    user.window.files.show(load("gru-memory"))
    user.settle()
    np.testing.assert_array_equal(pane.deltas.curves[-1].y, before)


@pytest.mark.parametrize(("w", "word"), [("1e40", "overflows"), ("1e-40", "underflows")])
def test_the_first_step_past_the_range_of_floats_is_marked(use, w, word):
    user = use(LINEAR.format(steps=20, w=w))
    user.press("End")
    marked = user.pane("timeline").columns.marked
    for name in PANES:
        user.pane(name).grab()
    pane = user.pane("norms")
    assert f"δ first {word} at t = {marked + 1}" in pane.remark.text()
    low, high = pane.deltas.widget.viewRange()[1]
    assert 200 < high - low < 400


@pytest.mark.parametrize(
    ("document", "excuse"),
    [
        (parse(LINEAR.format(steps=1, w=2)), ""),
        (load("both-directions"), ""),
        (replace(load("rnn"), sentence=Sentence.of("")), "empty"),
        (load("slope"), "this model has no steps"),
        (parse("x = sequence([1, 2])\ns[t] = x[t] + ...\nJ = sum(s)"), "can be computed"),
    ],
    ids=["one step", "both directions", "no words", "no time", "half built"],
)
def test_edge_cases_are_drawn_or_explained(use, document, excuse):
    user = use(document)
    assert user.window.docks.panes["timeline"].isVisible() == bool(document.graph.sequences)
    user.press("End", "U")
    for name in PANES:
        pane = user.pane(name)
        assert pane.excuse.isVisible() == bool(excuse) != pane.body.isVisible()
        assert excuse in pane.excuse.text()


def test_the_unrolled_graph_has_a_card_for_each_step_and_shares_the_weights(use):
    user = use("scalar-rnn")
    user.press("U")
    scene = user.canvas.scene
    assert [card.t for card in scene.cards if card.key == "s"] == [1, 2, 3]
    assert [card.t for card in scene.cards if card.key == "w"] == [None]
    delays = [(wire.source.t, wire.target.t) for wire in scene.wires if wire.link.is_delayed]
    assert delays == [(1, 2), (2, 3)]
    rect = scene.card("s", 2).rect
    user.canvas.camera.look_at(rect.center(), 1)
    user.double_click(user.canvas, user.on_canvas(rect.topLeft() + QPointF(80, 12)))
    assert user.workspace.trace.order[user.workspace.cursor][:3] == (FORWARD, "s", 2)
    user.press("U")
    assert [card.t for card in user.canvas.scene.cards if card.key == "s"] == [None]


def test_of_a_long_table_only_the_part_in_view_is_computed(use):
    user = use(LINEAR.format(steps=3000, w=0.5))
    table = user.pane("by-loss").table
    user.press("Ctrl+Shift+G", "F10")
    view = table.view(table.analysis.timeline)
    assert table.cells(user.window.analysis.timeline, view).size < 1000


def test_words_of_another_length_do_not_name_the_steps(use):
    user = use(LINEAR.format(steps=20, w=0.5).replace("J =", "k = words()\nJ ="))
    user.press("End", "Left", "Home", "Right", *["PgDown"] * 12)
    assert "at t\xa0=\xa013" in user.pane("step").sheet.accessibleDescription()
    assert line(user.pane("timeline"), "t")[12] == "13"


def test_losses_that_do_not_count_are_not_shown_as_numbers(use):
    user = use("vanishing")
    user.press("End")
    *others, last = line(user.pane("timeline"), "own loss C[t]")
    assert (set(others), last) == ({"not in J"}, pytest.approx(user.run.loss))


def test_only_whole_columns_are_in_view(use):
    user = use("vanishing")
    columns = user.pane("timeline").columns
    user.wheel(columns.viewport(), QPointF(300, 60), -3)
    rects = [columns.cell_rect(row, 0) for row in range(columns.count)]
    shown = [rect for rect in rects if rect.right() > LABELS and rect.left() < columns.area.width()]
    assert shown[0] == rects[3]
    assert shown[0].left() >= LABELS
    assert shown[-1].right() <= columns.area.width()


def test_the_only_loss_that_counts_is_in_view_when_the_table_opens(use):
    table = use("gru-memory").pane("by-loss").table
    assert 39 in table.view(table.analysis.timeline).losses


def test_the_panes_follow_an_encoder_and_its_decoder(use):
    user = use("encoder-decoder")
    user.press("End")
    pane = user.pane("timeline")
    assert line(pane, "δ") == [2.5, 5, 10]
    assert not pane.reach.isEnabled()
    click_column(user, 2, "δ")
    assert line(pane, "δ") == [None, None, 10]
    user.choose(pane.state, "s")
    assert (line(pane, "δ"), line(pane, "= own loss")) == ([5, 2], [1, 2])
    assert pane.columns.current == -1
    user.choose(pane.state, "h")
    table = user.pane("by-loss").table
    corner = table.view(table.analysis.timeline).rect.bottomRight() - QPointF(5, 5)
    assert "k = 2, t = 3: 8.0" in user.hover(table.viewport(), corner)


def test_an_encoder_and_its_decoder_are_unrolled_side_by_side(use):
    user = use("encoder-decoder")
    user.press("U")
    states = [card for card in user.canvas.scene.cards if card.key in ("h", "s[0]", "s")]
    assert [(card.key, card.t) for card in sorted(states, key=lambda card: card.rect.left())] == [
        *(("h", t) for t in (1, 2, 3)),
        ("s[0]", None),
        *(("s", t) for t in (1, 2)),
    ]


def test_a_decoder_keeps_its_length_while_the_encoder_passes_it(use):
    user = use("encoder-decoder")
    for steps in (2, 4):
        user.enter(user.pane("timeline").steps, str(steps))
        assert (user.run.steps_of("h"), user.run.steps_of("s")) == (steps, 2)
