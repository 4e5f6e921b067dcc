"""Slices, the pictures of layers, and arrays from files, as the mouse and keyboard reach them."""

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication
from user import LEFT, NONE

from gradient_core import parse
from gradient_core.checking.kinks import kinks
from gradient_core.checking.variants import varied
from gradient_core.explain.narration import Narrator
from gradient_core.explain.page import Numbers, Overlay
from gradient_explorer.canvas.card_painter import cell_rects
from gradient_explorer.exporting.formats import export
from gradient_explorer.paint import heat
from gradient_explorer.paint.small_multiples import PageTurn
from gradient_explorer.paint.worked_entries import RouteMap
from support import command, command_in_process, command_json

CUBE = f"x = param({np.arange(24.0).reshape(2, 3, 4).tolist()})\nJ = sum(x ** 2)"
LAYER = "W = param([[1, 2], [3, 4]])\nx = [1, 1]\nh = W @ x\nJ = sum(h)"
SENTENCE = (
    "w = words()\nE = param(shape=(vocabulary, 9))\ne[t] = E[w[t]]\nU = param(shape=(9, 9))\n"
)


def said(user):
    return user.pane("step").sheet.accessibleDescription()


def test_a_convolution_shows_the_patch_and_the_flipped_kernel():
    text = "x = param([[1, 2, 3, 4]])\nK = param([[[10, 20]]])\nJ = sum(conv1d(x, K) * [1, 2, 3])"
    trace = parse(text).steps()
    shown = {}
    for step in (step for step in trace if step.message and step.message.source in ("x", "K")):
        (overlay,) = (b for b in Narrator(trace).page(step, 1) if isinstance(b, Overlay))
        shown[overlay.name] = [grid.tolist() for grid in overlay.patches[0].grids]
    assert shown == {
        "∂J/∂x[0, 1]": [[1, 2], [20, 10], [20, 20]],
        "∂J/∂K[0, 0, 1]": [[1, 2, 3], [2, 3, 4], [2, 6, 12]],
    }


@pytest.mark.parametrize(
    ("line", "has_words"),
    [
        ("a = softmax((e @ U) @ e.T / 3)", True),
        ("a[t] = softmax(e @ e[t])", True),
        ("a = F.scaled_dot_product_attention(e, e, e, is_causal=True)", True),
        ("a = softmax(e @ U)", False),
        ("a = softmax(e @ flip(e, 0).T)", False),
        ("a[t] = softmax(U @ e[t])", False),
    ],
)
def test_attention_has_words_on_both_axes(line, has_words):
    document = parse(f"{SENTENCE}{line}\nJ = sum(a ** 2)")
    trace, words = document.steps(), list(document.sentence.words)
    assert len(words) == 9  # As many as U has columns, so that the shape cannot tell them apart.
    for step in (step for step in trace if step.node == "a"):
        found = [b for b in Narrator(trace).page(step) if isinstance(b, Numbers) and b.are_shares]
        assert [(list(b.words), list(b.column_words)) for b in found] == [
            (words, words)
        ] * has_words
        for block in found:
            np.testing.assert_allclose(block.array.sum(axis=-1), 1)


def test_a_click_in_a_later_slice_works_that_entry_out(use):
    user = use("x = param(shape=(8, 3, 4))\nm = x.permute(2, 0, 1)\nJ = sum(m * m)")
    user.workspace.go_to(next(s.index for s in user.workspace.trace if s.message and s.node == "m"))
    user.settle()
    sheet = user.pane("step").sheet
    for _ in range(8):
        *_, (forward, _) = (hit for hit in sheet.hits if isinstance(hit[1], PageTurn))
        *_, (last, _) = (hit for hit in sheet.hits if hasattr(hit[1], "whole"))
        corner = last.bottomRight() - QPointF(3, 3)
        if user.hover(sheet.viewport(), corner).count("[7, 2, 3]"):
            break
        user.click(sheet.viewport(), forward.center())
        sheet.viewport().repaint()
    user.click(sheet.viewport(), corner)
    assert "∂J/∂x[7, 2, 3] =" in said(user)
    assert "\n[3, 7, 2] " in said(user)


def test_a_pooling_routes_each_output_to_its_winner(use):
    user = use("x = param([[1, 5, 7, 2]])\nJ = sum(max_pool1d(x, 2) * [10, 20])")
    user.workspace.go_to(max(step.index for step in user.workspace.trace if step.message))
    user.settle()
    sheet = user.pane("step").sheet
    assert any(isinstance(block, RouteMap) for block in sheet.page.blocks)
    assert "[0]: 10 → [1]\n[1]: 20 → [2]" in said(user)
    user.click(sheet.viewport(), sheet.hits[0][0].topLeft() + QPointF(5, 5))
    assert "∂J/∂x[0, 0] = 0" in said(user)


def test_a_slice_is_picked_and_edited_in_values(use):
    user = use(CUBE)
    user.select("x")
    pane = user.pane("values")
    overview, table = pane.slices.overview, pane.table
    user.click(overview, heat.tiles(overview.area, overview.array)[1].center())
    user.click(table.viewport(), table.visualRect(table.numbers.index(1, 2)).center())
    user.type("-5")
    user.press("Return")
    wanted = np.arange(24.0).reshape(2, 3, 4)
    wanted[1, 1, 2] = -5
    np.testing.assert_array_equal(user.run.value("x"), wanted)
    user.enter(pane.slices.axes[0], "0")
    assert table.numbers.index(1, 2).data() == "6"


def test_a_card_names_the_entry_under_the_mouse(use):
    user = use(CUBE)
    rect = cell_rects(user.card("x"), user.canvas.camera.zoom)[0]
    corner = user.on_canvas(rect.bottomRight() - QPointF(2, 2))
    assert "x[1, 2, 3] = 23.0" in user.hover(user.canvas, corner)


def drop(user, *paths, on=None):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    at = user.canvas.mapTo(user.window, user.title_of(on).toPoint() if on else QPoint(4, 4))
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(at, Qt.DropAction.CopyAction, data, LEFT, NONE)
        QApplication.sendEvent(user.window.windowHandle(), event)
    user.settle()


def test_dropped_arrays_go_to_a_card_or_by_name_and_can_be_undone(use, tmp_path):
    user = use(LAYER)
    np.save(tmp_path / "mine.npy", [2, 0])
    np.save(tmp_path / "W.npy", np.ones((5, 2), np.float32))
    np.savez(tmp_path / "both.npz", W=np.ones((2, 2, 3)), x=[1, 2, 3])
    losses = []
    for name, card in (("mine.npy", "x"), ("W.npy", None), ("both.npz", None)):
        drop(user, tmp_path / name, on=card)
        losses.append(user.run.loss)
    for _ in range(3):
        user.press("Ctrl+Z")
        losses.append(user.run.loss)
    assert losses == [8, 10, 24, 10, 8, 10]


def test_a_refused_drop_says_why_and_changes_nothing(use, tmp_path):
    user, told = use(LAYER), []
    user.workspace.said.connect(lambda text, _: told.append(text))
    np.save(tmp_path / "mine.npy", [2, 0])
    np.save(tmp_path / "x.npy", np.array([{}]), allow_pickle=True)
    np.savez(tmp_path / "odd.npz", x=[5, 5], V=[1])
    (tmp_path / "cut.npz").write_bytes(b"PK\3\4")
    for name, card, cause in (
        ("mine.npy", "h", "is computed"),
        ("mine.npy", None, "called mine"),
        ("x.npy", None, "not real numbers"),
        ("odd.npz", None, "V is not an input"),
        ("cut.npz", None, "not a readable .npz"),
    ):
        drop(user, tmp_path / name, on=card)
        assert cause in told[-1]
        assert user.run.loss == 10


def test_a_dropped_snapshot_still_opens(use, tmp_path):
    export(parse("z = 3\nL = z ** 2"), tmp_path / "kept.npz")
    user = use(LAYER)
    drop(user, tmp_path / "kept.npz")
    assert user.run.loss == 9


def test_the_commands_read_arrays_from_files(tmp_path):
    (model := tmp_path / "layer.grad").write_text(LAYER)
    np.save(weights := tmp_path / "weights.npy", np.ones((2, 2, 3)))
    np.savez(both := tmp_path / "both.npz", W=np.zeros((1, 3)), x=[1, 2, 3])
    report = command_json("grad", model, "--set-from", both, "--set", f"W={weights}")
    assert report["values"]["J"] == 24
    assert (
        "[1, :, :]  [[1, 1, 1],"
        in command("grad", model, "--set-from", both, "--set", f"W={weights}").stdout
    )
    for arguments, cause in (
        (("grad", model, "--set", f"W={both}"), "--set-from"),
        (("grad", model, "--set", "W=gone.npy"), "gone.npy"),
        (("export", model, both, "--set-from", both), "both.npz"),
    ):
        done = command_in_process(*arguments)
        assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
    assert sorted(np.load(both)) == ["W", "x"]


@pytest.mark.parametrize(
    "expression",
    [
        "clip(x, 0, 2)",
        "np.where(x > 2, x, 0)",
        "max_pool1d(x, 2)",
        "x.max(dim=1).values",
        "F.l1_loss(x, [[2, 5, 5, 5]])",
    ],
)
def test_the_new_kinks_are_found(expression):
    for numbers, is_kinked in (("[[2, 2, 1, 0.5]]", True), ("[[3, 1.5, 1, 0.5]]", False)):
        assert (
            "x" in kinks(parse(f"x = param({numbers})\nJ = sum({expression})").run())
        ) == is_kinked


def test_a_variant_keeps_masks_indices_and_targets():
    text = """x = param([[1, 2], [3, 4]])
mask = [[1, 0], [0, 1]]
bias = [[0, -9], [0, 0]]
i = [1, 0]
y = [[0.5, 1], [0, 1]]
a = F.scaled_dot_product_attention(x, x, x, attn_mask=bias) + x.masked_fill(mask == 0, 0)[i]
J = F.mse_loss(x, y) + sum(a * np.where(mask, x, 0)) / x.shape[0]"""
    assert varied(parse(text).run()) == ["x"]


def test_the_terminal_prints_the_pictures_of_layers(tmp_path):
    layers = "K = param([[[10, 20]]])\nz = conv1d(x, K)\nJ = sum(max_pool1d(z, 2) * [1, 3])"
    (model := tmp_path / "layers.grad").write_text(f"x = [[1, 2, 3, 9, 0]]\n{layers}")
    said = " ".join(command_in_process("steps", model).stdout.split())
    assert "[0]: 1 → [1] [1]: 3 → [2]" in said
    assert "upstream patch [3, 0] flipped kernel [20, 10] products [60, 0]" in said
    assert "new K = [0, :, :] [[8.9, 17]]" in said
    model.write_text(f"{SENTENCE}a = softmax(e @ e.T)\nJ = sum(a ** 2)")
    said = " ".join(command_in_process("steps", model, "--sentence", "we saw").stdout.split())
    assert "Attention weights we saw we 0." in said
