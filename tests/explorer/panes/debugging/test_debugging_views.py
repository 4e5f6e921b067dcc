import numpy as np
import pytest
from by_hand import rnn, small_network, small_values
from PySide6.QtWidgets import QApplication, QFileDialog

from gradient_explorer.paint.blocks import Box, Tensor
from gradient_explorer.panes.debugging.debug_view import Equation


def settled(user, view):
    user.settle()
    while view.worker.is_busy:
        QApplication.processEvents()
    user.settle()
    return view.sheet.page.words()


def open_view(user, pane, name):
    group = user.pane(pane)
    user.choose(group.chooser, group.views[name].title)
    settled(user, group.view)
    return group.view


def click_box(user, view, start):
    view.sheet.viewport().repaint()
    boxes = ((rect, block) for rect, block in view.sheet.hits if isinstance(block, Box))
    rect = next(rect for rect, block in boxes if block.words().startswith(start))
    user.click(view.sheet.viewport(), rect.center())


def test_a_line_of_the_derivation_leads_to_its_step_and_back(use):
    user = use("window-score")
    view = open_view(user, "derivation", "lines")
    click_box(user, view, "∂s/∂W = δ xᵀ")
    assert user.workspace.step.message.source == view.current == "W"
    user.click(view.on)
    assert user.workspace.step.message.source == "x"
    user.workspace.go_to(user.workspace.trace.completed_at("z", None))
    assert view.current == "z"
    user.click(view.copy)
    assert r"\frac{\partial s}{\partial b} &= \delta" in QApplication.clipboard().text()


def test_a_long_line_breaks_and_is_not_shrunk(use):
    view = open_view(use("gru"), "derivation", "lines")
    state = Equation.of(view.derivation.line("h"))
    assert state.height(300) > 1.4 * state.height(3000)


def test_the_jacobian_turns_with_the_convention(use):
    user = use("jacobians")
    view = open_view(user, "derivation", "jacobian")
    user.choose(view.of, "z")
    user.choose(view.by, "x")

    def drawn():
        return next(block.array for block in view.sheet.page.blocks if isinstance(block, Tensor))

    assert "δ ↦ Wᵀ δ" in settled(user, view)
    np.testing.assert_array_equal(drawn(), user.run.value("W"))
    user.click(
        view.form,
        view.form.rect().adjusted(8, 0, 0, 0).topLeft() + view.form.rect().bottomLeft() / 2,
    )
    assert not user.workspace.jacobian_form
    np.testing.assert_array_equal(drawn(), user.run.value("W").T)


def test_only_the_part_of_a_large_jacobian_in_view_is_computed(use):
    user = use("x = input(shape=300)\nW = param(shape=(300, 300))\nz = W @ x")
    view = open_view(user, "derivation", "jacobian")
    user.enter(view.left, "600")
    assert "300 × 90,000" in settled(user, view)
    assert view.block.shape == (24, 60)
    np.testing.assert_array_equal(view.block[2], user.run.value("x")[:60])


def test_the_cost_follows_the_model(use):
    user = use("x = [1, 2, 3]\ny = sum(x * x)")
    assert "36, or 6 × forward" in open_view(user, "derivation", "cost").sheet.page.words()


def test_the_numerical_check_marks_a_kink_and_draws_it(use):
    user = use("x = [0, 1]\nw = 2\ny = sum(abs(x)) * w")
    view = open_view(user, "check", "numerical")
    assert settled(user, view).startswith("No mismatch")
    assert {key: text for key, (_, text) in user.workspace.marks.items()} == {
        "x": "∠ kink",
        "w": "✓ agrees",
        "y": "✓ agrees",
    }
    click_box(user, view, "x")
    entry = user.window.docks.panes["check"].view
    assert "corner" in settled(user, entry)
    assert not user.workspace.marks
    curve = entry.curve.curves[0]
    np.testing.assert_allclose(curve.y, 2 * np.abs(curve.x), atol=1e-12)
    user.enter(entry.entry, "7")
    assert "no entry [7]" in settled(user, entry)
    user.enter(entry.entry, "1")
    assert "Tangent 2; secant 2" in settled(user, entry)


def test_a_long_check_shows_progress_and_can_be_cancelled(use):
    user = use("lstm-memory")
    view = user.pane("check").view
    assert view.worker.is_busy
    user.click(view.stop)
    assert not view.worker.is_busy
    assert view.sheet.page.words().startswith("Checked")


def test_my_gradients_are_checked_again_when_the_file_changes(use, qtbot, tmp_path, monkeypatch):
    text, gradients = rnn("no carry")
    np.savez(path := tmp_path / "mine.npz", **gradients)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    user = use(text)
    view = open_view(user, "check", "mine")
    user.click(view.open_file)
    assert "carried from later steps is dropped" in settled(user, view)
    assert user.workspace.marks["s"] == ("error", "✗ first wrong")
    assert user.workspace.marks["V"] == ("local", "✓ right")
    path.write_bytes(b"half written")
    qtbot.waitUntil(lambda: "not a readable" in view.sheet.page.words())
    assert not user.workspace.marks
    user.pane("step")
    np.savez(path, **rnn()[1])
    qtbot.waitUntil(lambda: user.workspace.marks.get("s") == ("local", "✓ right"))
    user.pane("check")
    user.click(view.close_file)
    assert not user.workspace.marks


def test_a_bug_is_turned_on_and_undone(use):
    user = use("scalar-rnn")
    view = open_view(user, "check", "switch")
    user.choose(view.mistake, "dropped carry")
    settled(user, view)
    assert user.workspace.document.training.mistake == "dropped_carry"
    assert {"s", "w"} <= user.workspace.marks.keys()
    assert "V" not in user.workspace.marks
    user.workspace.undo()
    assert (view.mistake.currentText(), user.workspace.marks) == ("none", {})


def test_practice_hides_the_gradient_until_it_is_found(use):
    user = use("x = 3\ny = x ** 2\nz = 5 * y")
    view, workspace = user.pane("practice").view, user.workspace
    user.click(view.go)
    assert "What is ∂z/∂y?" in settled(user, view)
    assert workspace.trace.gradient_at("y", None, workspace.cursor) == (None, False)
    user.type("5\n")
    settled(user, view)
    assert workspace.trace.gradient_at("y", None, workspace.cursor) == (5, True)
    user.type("\n5\n")
    assert "without its local gradient" in settled(user, view)
    user.type("many\n")
    assert "not a list of numbers" in settled(user, view)
    user.click(view.hint)
    user.click(view.hint)
    assert "∂z/∂x = 5" in settled(user, view)
    user.click(view.tell)
    assert "It is 30." in settled(user, view)
    user.type("\n")
    assert "You found 1 of 2." in settled(user, view)
    user.click(view.fresh)
    assert user.run.value("x") != 3
    assert "Question 1 of 2" in settled(user, view)


@pytest.mark.parametrize(
    "text",
    [
        "x = 1",
        "x = sequence([])\ns[0] = 1\ns[t] = s[t-1] * x[t]\ny = sum(s)",
        "가 = 0\ny = log(가)",
    ],
)
def test_every_view_survives_odd_and_broken_models(use, text):
    user = use(text)
    good = user.workspace.document
    for pane in ("derivation", "check", "practice"):
        for name in user.pane(pane).views:
            view = open_view(user, pane, name)
            assert settled(user, view)
            user.workspace.open(type(good)())
            user.pane(pane)
            assert "no gradients" in settled(user, view)
            assert not view.isEnabled()
            user.workspace.open(good)


def watching(user, monkeypatch, path, gradients):
    np.savez(path, **gradients)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    view = open_view(user, "check", "mine")
    user.click(view.open_file)
    return view


def test_values_that_cannot_tell_are_changed_for_ones_that_can(use, qtbot, tmp_path, monkeypatch):
    text, values = small_values(1e-5)
    user, mine, saved = use(text), tmp_path / "mine.npz", tmp_path / "values.npz"
    view = watching(user, monkeypatch, mine, small_network(values, False, np.float32))
    assert "these values cannot tell" in settled(user, view)
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(saved), ""))
    user.click(view.use_values)
    assert "Run your code on them" in settled(user, view)
    np.testing.assert_array_equal(user.run.value("W1"), np.load(saved)["W1"])
    np.savez(mine, **small_network(np.load(saved), False, np.float32))
    qtbot.waitUntil(lambda: "without its local gradient" in view.sheet.page.words())
    assert not view.use_values.isVisible()
    user.workspace.undo()
    np.testing.assert_array_equal(user.run.value("W1"), values["W1"])


def test_clipped_gradients_are_not_marked_as_errors(use, tmp_path, monkeypatch):
    text, gradients = rnn()
    user, clipped = use(text), {name: gradients[name].clip(-1, 1) for name in "UWVbc"}
    view = watching(user, monkeypatch, tmp_path / "mine.npz", clipped)
    assert "clipped at ±1" in settled(user, view)
    assert {text for _, text in user.workspace.marks.values()} <= {"✓ right", "✓ clipped"}


def test_the_numerical_check_says_where_nan_is_made(use):
    user = use("x = 1000\ne = exp(x)\nJ = min(e, 10)")
    view = open_view(user, "check", "numerical")
    assert "from e to x" in settled(user, view)
    assert user.workspace.marks["x"] == ("error", "✗ NaN")
    click_box(user, view, "x")
    assert "not a number" in settled(user, user.window.docks.panes["check"].view)


def test_practice_says_why_a_tie_is_not_asked_about(use):
    user = use("x = 2\ny = 2\nz = max(x, y)")
    assert "kink or a tie" in settled(user, user.pane("practice").view)
