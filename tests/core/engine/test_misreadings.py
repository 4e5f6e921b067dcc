"""Equations whose numbers would not be what was meant are refused, with the right form."""

import re
from dataclasses import replace

import numpy as np
import pytest

from gradient_core import InputError, load, parse, save_project
from gradient_core.language.unparser import print_graph

S = np.array([[1, 2, 0.5], [0, -1, 3]])
GIVEN = f"S = param({S.tolist()})\ny = [1, 2]\nz = param([0.5, -2])\nw = [1, 0]\nc = [[1], [3]]\n"
ROW_LOSSES = np.log(np.exp(S).sum(1)) - S[[0, 1], [1, 2]]


@pytest.mark.parametrize(
    ("lines", "offer"),
    [
        ("J = mean(cross_entropy(S, y))", "cross_entropy(...) / 2"),
        ("L = cross_entropy(S, y)\nJ = mean(L)", "cross_entropy(...) / 2"),
        ("J = mean(0.5 * cross_entropy(S, y) + 1)", "cross_entropy(...) / 2"),
        ("J = max(cross_entropy(S, y))", "cross_entropy(...) / 2"),
        ("J = mean(binary_cross_entropy(z, w))", "binary_cross_entropy(...) / 2"),
        ("J = mean(half_squared_error(S, 1))", "half_squared_error(...) / 6"),
        ("J = sum(w * cross_entropy(S, y))", "-log_softmax(S)["),
        ("J = half_squared_error(c, z)", "flatten both"),
        ("J = softmax(c)", "softmax(..., axis=0)"),
        ("J = log_softmax(c)", "log_softmax(..., axis=0)"),
        ("J = sum(param((2, 3)))", "param(shape=(2, 3)) or param([2, 3])"),
        ("J = sum(input((4,)))", "input(shape=(4,)) or input([4])"),
        ("x = sequence((5, 2))", "sequence(shape=(5, 2))"),
    ],
)
def test_refused_with_what_was_meant(lines, offer, tmp_path):
    document = parse(GIVEN + lines)
    with pytest.raises(InputError, match=re.escape(offer)) as refusal:
        document.run()
    assert refusal.value.span.line == len(document.text.strip().splitlines())
    assert parse(print_graph(document.graph)).graph == document.graph
    save_project(replace(document, title="kept"), tmp_path / "saved.gxp")
    assert load(tmp_path / "saved.gxp").text == document.text


@pytest.mark.parametrize(
    ("line", "value"),
    [
        ("cross_entropy(S, y) / 2", ROW_LOSSES.mean()),
        ("sum(cross_entropy(S, y))", ROW_LOSSES.sum()),
        ("mean(cross_entropy(S[0], 1))", ROW_LOSSES[0]),
        ("mean([cross_entropy(S, y), 0])", ROW_LOSSES.sum() / 2),
        ("sum(w * -log_softmax(S)[[0, 1], y])", ROW_LOSSES[0]),
        ("softmax(c, axis=0)", np.exp([[1], [3]]) / np.exp([1, 3]).sum()),
        ("softmax(c, axis=1)", [[1], [1]]),
        ("param((2.0, 3.0))", [2, 3]),
        ("param((0, -1))", [0, -1]),
        ("param(value=(2, 3))", [2, 3]),
    ],
)
def test_what_was_right_keeps_its_numbers(line, value):
    np.testing.assert_allclose(parse(f"{GIVEN}J = {line}").run().values["J"], value)
