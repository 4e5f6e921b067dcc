import pytest

from gradient_core import load, parse
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.blocks import Box, Tensor
from gradient_explorer.panes.step_pane import step_page
from gradient_explorer.widgets.sheet import Sheet

EVERY_KIND = """
A = param([[1, -2], [0.5, 3]])
v = param([0.3, -0.7])
k = 2
x = sequence([[1, 0], [0, 1]])
p[T+1] = v
p[t] = dropout(p[t+1] * x[t], 0.1)
m = softmax(A.T @ A + outer(v, v)) / k
c = concat(flatten(m)[1:], v[[0, 0]], max(v), mean(A, axis=0), -p[1])
J = sum(log_softmax(c) ** k) + binary_cross_entropy(min(v[0], k), 1) + mean(p)
"""


def words(user):
    return user.pane("step").sheet.accessibleDescription()


@pytest.mark.parametrize("name", ["every kind", "jacobians", "window-yes-no", "scalar-rnn", "rnn"])
def test_every_step_of_every_kind_is_drawn(qtbot, name):
    workspace, sheet = Workspace(), Sheet(name)
    workspace.open(parse(EVERY_KIND) if name == "every kind" else load(name))
    workspace.worker.finish()
    assert not workspace.run.plan.problems
    sheet.resize(368, 700)
    for step in workspace.trace:
        if step.t in (None, 2):
            workspace.jacobian_form = bool(step.index % 2)
            sheet.show_page(step_page(workspace, step))
            sheet.grab()
            assert sheet.accessibleDescription()


def test_messages_add_up_at_a_fan_out(use):
    user = use("fan-out")
    user.press("End")
    while "= sum [5]" not in words(user):
        assert user.workspace.cursor
        user.press("Left")
    assert "[2]" in words(user)
    assert "[3]" in words(user)


def test_a_click_on_an_entry_shows_its_arithmetic(use):
    user = use("x = [1, 2]\ny = x ** 3\nJ = [5, 7] @ y")
    user.press("End")
    sheet = user.pane("step").sheet
    rect = next(rect for rect, block in sheet.hits if isinstance(block, Tensor) and block.on_click)
    assert "= 15" in words(user)
    last = rect.adjusted(rect.width() / 2, 0, 0, 0).center()
    user.click(sheet.viewport(), last)
    assert "= 84" in words(user)
    assert "1] = 84.0" in user.hover(sheet.viewport(), last)


def test_the_update_shows_the_loss_before_and_after_and_can_be_kept(use):
    user = use("w = param(3)\nJ = w ** 2")
    user.press("End")
    assert "J: 9 → 5.76" in words(user)
    sheet = user.pane("step").sheet
    rect = next(rect for rect, block in sheet.hits if isinstance(block, Box) and block.on_click)
    user.click(sheet.viewport(), rect.center())
    assert (user.run.value("w"), user.workspace.cursor) == (pytest.approx(2.4), 0)


def test_a_finished_gradient_is_also_written_with_the_shared_delta(use):
    user = use("window-score")
    user.workspace.go_to(user.workspace.trace.completed_at("W", None))
    assert "∂s/∂W = δ xᵀ" in user.pane("step").sheet.page.words()
    assert "δ = ∂s/∂z" in user.pane("step").sheet.page.words()
