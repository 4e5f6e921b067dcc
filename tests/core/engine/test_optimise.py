"""The optimiser may change how a program runs, and never what it gives."""

import numpy as np
import pytest
from random_models import any_model

from gradient_core import lessons, load, parse, set_values
from gradient_core.engine import fast_products
from gradient_core.engine.backward import forward_equations
from gradient_core.engine.program import Loop, Program
from gradient_core.engine.ragged_run import RaggedRun
from gradient_core.ops.indexing import dense_rows
from gradient_core.ops.operation import Name


def programs(run, nodes):
    equations = {**forward_equations(run.plan), **run.backward.equations}
    wanted = [Name("gradient", key) for key in nodes if key in run.backward.arriving]
    return [Program(equations, wanted, optimise=optimise) for optimise in (False, True)]


def assert_unchanged(run):
    leaves = [key for key in run.plan.order if not run.graph.nodes[key].inputs]
    for nodes in (leaves, run.plan.order):
        plain, optimised = (each.run(run.packing, run.rows) for each in programs(run, nodes))
        for name, expected in plain.items():
            found, expected = dense_rows(optimised[name]), dense_rows(expected)
            np.testing.assert_allclose(found, expected, rtol=1e-8, atol=1e-11, err_msg=name.node)


@pytest.mark.parametrize("name", list(lessons()))
def test_lessons_on_a_ragged_batch(name):
    run = load(name).run(sentences=["a b c d", "b", "c a a"])
    if isinstance(run, RaggedRun):  # Such a model is compiled for one length at a time.
        run = load(name).run(sentences=["a b c", "c a a"])
    assert_unchanged(run)


@pytest.mark.parametrize("seed", range(30))
def test_random_models(seed):
    assert_unchanged(parse(any_model(seed)).run())


def gated_cell(seed):
    """Many products of few states, added and multiplied at random: what the rules feed on."""
    random = np.random.default_rng(seed)
    lines = ["x = sequence(shape=(4, 3))", "h[0] = param(shape=3)", "c[0] = zeros(3)"]
    known = ["h[t-1]", "h[t-1]", "c[t-1]", "x[t]"]

    def weight(shape):
        lines.append(f"w{len(lines)} = param(shape={shape})")
        return lines[-1].split()[0]

    def term():
        a, b = random.choice(known, 2)
        forms = ["{W} @ {a}"] * 5 + ["{a} * {b}", "{v}", "-{a} * {v}", "(1 - {a}) * ({W} @ {b})"]
        form = random.choice(forms)
        return form.format(
            a=a, b=b, W="{W}" in form and weight((3, 3)), v="{v}" in form and weight(3)
        )

    for name in ["g1", "g2", "g3", "g4", "c", "h"]:
        total = " + ".join(term() for _ in range(random.integers(1, 5)))
        lines.append(
            f"{name}[t] = {random.choice(['sigmoid', 'sigmoid', 'tanh', 'copy'])}({total})"
        )
        known += [f"{name}[t]"] * random.integers(1, 3)
    return "\n".join([*lines, "J = sum_steps(tanh(h[t]) * tanh(g1[t] + g2[t] * g3[t] + g4[t]))"])


@pytest.mark.parametrize("seed", range(40))
def test_random_cells_on_a_ragged_batch(seed):
    random = np.random.default_rng(seed)
    batch = {"x": [0.5 * random.normal(size=(steps, 3)) for steps in (2, 4, 3)]}
    assert_unchanged(parse(gated_cell(seed)).run(batch))


@pytest.mark.parametrize("scale", [1, 39, 45, 79, 100, 1e4])
@pytest.mark.parametrize("classes", [3, 70])
def test_the_loss_in_float32_survives_extreme_scores(scale, classes):
    scores = np.linspace(-scale, scale, classes)
    run = parse(f"o = input(shape={classes})\ny = 0\nJ = cross_entropy(o, y)").run(
        {"o": [scores, -scores, scores / scale - 500], "y": [0, 0, 1]}
    )
    equations = {**forward_equations(run.plan), **run.backward.equations}
    wanted = [Name("value", "J"), Name("gradient", "o")]
    found = Program(equations, wanted, np.float32, optimise=True).run(
        run.packing, lambda name: run.rows(name).astype(np.float32)
    )
    for name in wanted:
        np.testing.assert_allclose(found[name], run.rows(name), rtol=1e-4, atol=1e-5)


def test_the_loops_of_an_lstm_get_much_shorter():
    run = load("lstm").run()
    plain, optimised = (
        [
            i.call.op.name
            for stage, _ in program._stages
            if isinstance(stage, Loop)
            for i in stage.block.body
        ]
        for program in programs(run, run.parameters)
    )
    assert (plain.count("matmul"), optimised.count("dot")) == (8, 2)
    assert len(optimised) < 2 / 3 * len(plain)


@pytest.mark.parametrize("name", ["gru", "lstm"])
def test_a_large_cell_is_the_same_in_strips(name, monkeypatch):
    monkeypatch.setattr(fast_products, "_has_small_kernels", lambda: True)
    assert (fast_products.strip_width((128, 384)), fast_products.strip_width((512, 128))) == (
        64,
        32,
    )
    document = set_values(load(name), {"hidden": 128})
    assert_unchanged(document.run(sentences=["a b c d", "b", "c a a"]))


@pytest.mark.parametrize("use", ["log(g[t])", "1 / g[t]", "g[t] ** -0.5", "exp(-x[t]) * g[t]"])
def test_a_gate_that_is_nearly_shut_keeps_its_digits_where_they_would_show(use):
    lines = "x = sequence([[-50, 1], [-45, 2]])\ng[0] = [0, 0]\ng[t] = sigmoid(x[t] + g[t-1])"
    assert_unchanged(parse(f"{lines}\nC[t] = {use}\nJ = sum(C)").run())
