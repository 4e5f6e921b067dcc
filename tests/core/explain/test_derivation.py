import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from random_models import any_model

from gradient_core import lessons, load, parse
from gradient_core.engine.program import Program
from gradient_core.explain.derivation import Derivation
from gradient_core.ops.indexing import dense_rows
from support import CASES


def written(model):
    return {line.node: line.text for line in Derivation(load(model).run()).lines}


def assert_gives_the_engines_gradients(run):
    derivation = Derivation(run)
    equations = derivation.equations

    def forward_only(name):
        assert name.role in ("value", "noise")
        return run.rows(name)

    found = Program(equations, equations.keys()).run(run.packing, forward_only)
    for name, rows in found.items():
        np.testing.assert_allclose(dense_rows(rows), run.rows(name), rtol=1e-10, atol=1e-12)
    named = {key for key in run.backward.arriving if run.graph.nodes[key].named}
    assert named - {run.output} <= {line.node for line in derivation.lines}
    assert all(line.text for line in derivation.lines)


@given(st.integers(0, 10**6))
def test_random_graphs(seed):
    assert_gives_the_engines_gradients(parse(any_model(seed)).run())


def test_lessons_and_reference_cases():
    for document in [*map(load, lessons()), *(parse(case["equations"]) for case in CASES)]:
        assert_gives_the_engines_gradients(document.run())


def test_the_window_model_reads_as_in_the_lecture():
    assert (
        written("window-score").items()
        >= {
            "u": "∂s/∂u = h",
            "z": "δ = ∂s/∂z = u ⊙ (1 − h²)",
            "b": "∂s/∂b = δ",
            "W": "∂s/∂W = δ xᵀ",
            "x": "∂s/∂x = Wᵀ δ",
        }.items()
    )


def test_the_rnn_reads_as_in_the_notes():
    assert (
        written("rnn").items()
        >= {
            "s": "δ_t = ∂total/∂s_t = Vᵀ g_t + Wᵀ (δ_{t+1} ⊙ (1 − s_{t+1}²))",
            "a": "e_t = ∂total/∂a_t = δ_t ⊙ (1 − s_t²)",
            "W": "∂total/∂W = Σ_t e_t s_{t−1}ᵀ",
            "U": "∂total/∂U = Σ_t e_t x_tᵀ",
            "b": "∂total/∂b = Σ_t e_t",
            "V": "∂total/∂V = Σ_t g_t s_tᵀ",
            "c": "∂total/∂c = Σ_t g_t",
            "s[0]": "∂total/∂s_0 = Wᵀ e_1",
        }.items()
    )


@pytest.mark.parametrize("model", ["lstm", "gru", "stacked-rnn", "both-directions", "two-layers"])
def test_no_two_signals_share_a_name(model):
    names = list(Derivation(load(model).run()).signals.values())
    assert len(set(names)) == len(names) > 1


def test_a_chain_deeper_than_python_recurses():
    lines = ["x0 = 0.5", *(f"x{n + 1} = sin(x{n})" for n in range(1500))]
    assert len(Derivation(parse("\n".join(lines)).run()).lines) == 1500


@pytest.mark.parametrize(
    ("lines", "name", "formula"),
    [
        ("b = param([1, 2, 3])\nJ = sum(X + b)", "b", r"\mathrm{sum}_{\mathrm{axis}=0}("),
        ("b = param([[1], [2]])\nJ = sum(X + b)", "b", r"\mathrm{sum}_{\mathrm{axis}=1}("),
        ("b = param(1)\nJ = sum(X + b)", "b", r"\mathrm{sum}("),
        ("u = [1, 2]\nJ = u @ sum(X, axis=1)", "X", r"u\, \mathbf{1}_{3}^\top"),
        ("u = [1, 2, 3]\nJ = u @ sum(X, axis=0)", "X", r"\mathbf{1}_{2}\, u^\top"),
    ],
)
def test_a_sum_or_a_repeat_along_one_axis_says_which(lines, name, formula):
    run = parse(f"X = param(shape=(2, 3))\n{lines}").run()
    assert Derivation(run).line(name).right.latex.startswith(formula)
