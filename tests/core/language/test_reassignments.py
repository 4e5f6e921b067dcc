"""Code that gives a name a new value means what it means in Python."""

import random
import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from random_models import wrong_gradients

from gradient_core import InputError, parse
from gradient_core.document.wiring import rename

SOFTMAX = """scores = param([1.0, 2.0, 0.5])
print(scores.shape)
scores -= np.max(scores)  # For stability.
p = np.exp(scores)
p /= np.sum(p)
assert(p.shape == (3,))
loss = -np.log(p[1])
loss += 0.5 * np.sum(scores * scores)
loss.backward()
"""


def test_the_last_value_keeps_the_name():
    run = parse(SOFTMAX).run()
    assert run.graph.names == ["scores_1", "scores", "p_1", "p", "loss_1", "loss"]
    assert_allclose(run.values["p"].sum(), 1)
    assert_allclose(run.loss, np.log(np.exp([-1, 0, -1.5]).sum()) + 0.5 * 3.25)
    assert not wrong_gradients(run)


def test_an_edit_on_the_canvas_writes_the_numbered_names():
    before = parse(SOFTMAX)
    after = rename(before, "p_1", "e")
    assert "scores = scores_1 - np.max(scores_1)  # For stability.\n" in after.text
    assert "p = e / np.sum(e)\nassert(" in after.text
    assert after.run().loss == before.run().loss


@pytest.mark.parametrize("seed", range(40))
def test_random_lines_against_python(seed):
    choose = random.Random(seed).choice
    lines = ["a = np.array([0.5, 1.5])", "b = np.array([2.0, 0.25])", "a_1 = np.array([1.0, 3.0])"]
    for _ in range(8):
        own, other = choose("ab"), choose(["a", "b", "a_1"])
        part = choose([f"np.sin({other}) + 2", f"(np.cos({other}) - 3)", f"len({other})"])
        lines.append(
            choose(
                [
                    f"{own} {choose('+-*/')}= {part}",
                    f"{own} = {part} * {own}.sum()",
                    "a, b = a + b, np.tanh(b * a)",
                ]
            )
        )
    text, python = "\n".join([*lines, "J = np.sum(a * b)"]), {"np": np}
    exec(text, python)  # noqa: S102
    for document in (parse(text), rename(parse(text), "J", "K")):
        for name in "ab":
            assert_allclose(document.run().values[name], python[name])


def test_a_block_may_add_to_its_own_names():
    text = "def f(v):\n    v += 1\n    assert v > 0\n    v *= v + 1\n    return v\nx = 2\nx = f(x)"
    assert parse(text).run().loss == 12


@pytest.mark.parametrize(
    ("text", "line", "told"),
    [
        ("x = 1\ny = 2 * x\nx = 3", 3, "x is defined twice"),
        ("y = x\nx = 1\nx = x + 1", 3, "x is defined twice"),
        ("x = 1\ndef f(v):\n    return v * x\nx = f(x)", 4, "x is defined twice"),
        ("x = 1\ndef f(v, k=x):\n    return v * k\nx = x + 1\ny = f(x)", 4, "defined twice"),
        ("a = [1, 2]\nb = a\nb += 1\nJ = sum(a * b)", 3, "would also change a"),
        ("def f(x):\n    x += 1\n    return x\na = [1]\nb = f(a)\nJ = a * b", 5, "also change a"),
        ("import torch\na = [[1, 2]]\nr = a.max(1)\nJ = r[0]", 4, "r is a pair"),
        ("a = [1, 2]\na[a > 1] = 0", 2, "cannot be changed in place"),
        ("a = [1, 2]\na[1] -= 1", 2, "cannot be changed in place"),
        ("a = 1\nJ = a * a\nJ.backward()\nK = J + 1", 3, "J must be defined last"),
        ("np.random.seed(1)\na = 1", 1, "would not give the same numbers"),
    ],
)
def test_what_would_mean_something_else_is_refused(text, line, told):
    with pytest.raises(InputError, match=re.escape(told)) as refusal:
        parse(text)
    assert refusal.value.span.line == line


def test_assert_and_print_are_still_names():
    assert parse("assert = 2\nprint = assert * 3").run().loss == 6
