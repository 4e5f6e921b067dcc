"""Blocks: what a call stands for, what is named inside it, and what is refused."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from random_models import wrong_gradients

from gradient_core import Derivation, InputError, parse

DENSE = '''def dense(v, width=4, act=tanh, init="xavier"):
    """One layer.

    It makes its own weights."""
    W = param(shape=(width, len(v)), init=init)
    return act(W @ v)
x = [1, 2, 3]
'''
CELL = """def cell(x, h, c):
    W = param(shape=(2 * len(h), len(x) + len(h)))
    f, g = (W @ concat(x, h)).chunk(2)
    c = sigmoid(f) * c + tanh(g)
    return tanh(c), c
"""


def test_each_call_has_its_own_parameters_named_after_its_result():
    run = parse(
        f"{DENSE}h = dense(x)\nk = dense(h, width=2, act=F.relu)\nJ = sum(k) + sum(h.W ** 2)"
    ).run()
    values = run.values
    assert run.parameters == ["h.W", "k.W"]
    assert_allclose(values["h"], np.tanh(values["h.W"] @ [1, 2, 3]))
    assert_allclose(values["k"], np.maximum(values["k.W"] @ values["h"], 0))
    assert (values["h.W"].shape, values["k.W"].shape) == ((4, 3), (2, 4))
    assert not wrong_gradients(run)


def test_calls_nest_in_blocks_and_in_expressions():
    two = "def two(v):\n    v = dense(v, 3)\n    return dense(dense(v), init='ones')\n"
    run = parse(f"{DENSE}{two}h = two(x)\nJ = dense(h, 1) + dense(x, 1)").run()
    assert run.parameters == [
        "h.v2.W",
        "h.dense1.v.dense1.W",
        "h.dense1.W",
        "J.dense1.W",
        "J.dense2.W",
    ]
    assert (run.values["h.dense1.W"] == 1).all()
    assert not wrong_gradients(run)


def test_a_cell_shares_its_weights_over_time():
    lines = "x = sequence(shape=(4, 3))\nh[0] = zeros(2)\nc[0] = zeros(2)\n"
    run = parse(f"{CELL}{lines}h[t], c[t] = cell(x[t], h[t-1], c[t-1])\nJ = sum(h)").run()
    h = c = np.zeros(2)
    for x, found in zip(run.values["x"], run.values["h"], strict=True):
        f, g = np.split(run.values["h.W"] @ np.r_[x, h], 2)
        c = c / (1 + np.exp(-f)) + np.tanh(g)
        assert_allclose(found, h := np.tanh(c))
    assert not wrong_gradients(run)


def test_the_rows_of_a_value_become_a_sequence_again():
    run = parse(
        "x = sequence([[1, 2], [3, 5]])\nH = x @ x.T\nC[t] = sum(H[t] * x[t])\nJ = sum(C)"
    ).run()
    assert_allclose(run.values["C"], [5 + 26, 39 + 170])
    assert not wrong_gradients(run)


def test_def_and_return_are_still_ordinary_names():
    assert parse("def = 2\nreturn = 3\nimport = def * return").run().loss == 6


def doubling(depth):
    blocks = [f"def f{n + 1}(x):\n    return f{n}(f{n}(x))" for n in range(depth)]
    return "\n".join(["def f0(x):\n    return x + 1", *blocks, f"y = f{depth}(1)"])


@pytest.mark.parametrize(
    ("text", "line", "told"),
    [
        ("def f(x):\n    return f(x)\ny = 1", 2, "cannot call itself: f → f"),
        ("def f(x):\n    return g(x)\ndef g(x):\n    return f(x)\ny = f(1)", 4, "f → g → f"),
        ("def f(g):\n    return g(g)\ny = f(f)", 2, "cannot call itself"),
        (doubling(25), 53, "past the limit of 200,000 nodes"),
        (doubling(200), 344, "nested past the limit"),
        ("def f(x):\n    y = x\nz = f(1)", 1, "and then one return"),
        ("def f(x):\n    return x\ny = f(1, 2)", 3, "write f(x)"),
        ("def f(x):\n    return x, x\ny = f(1)", 3, "returns 2 values"),
        ("def f(x):\n    return x + z\ny = f(1)", 2, "unknown name z"),
        ("def f(x):\n    s[t] = x\n    return x\ny = f(1)", 2, "call it as h[t] ="),
        ("def f(x):\n    z = x @ x\n    return z\ny = f([1])\nk = f(2)", 2, "(in k.z)"),
        ("def f(x):\n    return x\ny = f(1)\nz = y.W", 4, "that block has no y.W"),
        ("x = 1\nreturn x", 2, "at the end of a block"),
    ],
    ids=range(13),
)
def test_refused(text, line, told):
    with pytest.raises(InputError, match=re.escape(told)) as refusal:
        parse(text).run()
    assert refusal.value.span.line == line


def test_a_size_inside_a_block_does_not_read_as_a_transpose():
    block = "def f(v):\n    T = len(v)\n    return torch.tril(torch.ones(T, T)) @ v\n"
    lines = Derivation(parse(f"{block}x = param([1, 2])\no = f(x)\nJ = o @ o").run()).lines
    assert any("ones((2, 2))" in line.text for line in lines)
