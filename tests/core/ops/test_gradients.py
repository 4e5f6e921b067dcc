"""Every operation of the language against finite differences. A new one is found by itself."""

from itertools import product

import numpy as np
import pytest
from operation_samples import LENGTHS, WITH_INPUTS, is_of_sequence, model, samples
from random_models import wrong_gradients

from gradient_core import parse
from gradient_core.ops import OPERATIONS, activations, arithmetic, linear
from gradient_core.ops.operation import Local, Name

TESTED = [name for name in WITH_INPUTS if name != "stop_gradient"]
LEVELS = ("shared", "example", "token")


def levels_to_try(name, number, inputs):
    if name == "unstack":  # It makes the steps, so its input has none.
        return [["shared"], ["example"]]
    every = list(product(LEVELS, repeat=inputs))
    if inputs == 1:
        return every
    # Each sample gets some of the combinations in turn. A stride of 7 changes every input's level.
    count = min(len(every), max(2, 9 * inputs // len(samples(name))))
    return [every[7 * (number * count + turn) % len(every)] for turn in range(count)]


def runs_of(name):
    for number, (form, shapes) in enumerate(samples(name)):
        choices = [["token"]] if is_of_sequence(form) else levels_to_try(name, number, len(shapes))
        for levels in choices:
            text, batch = model(form, shapes, levels, (3, 3) if name == "stack" else LENGTHS)
            yield parse(text).run(batch)


def failures(name):
    runs = list(runs_of(name))
    assert {run.graph.nodes["y"].op.name for run in runs} == {name}
    return [
        (
            run.graph.nodes["y"].options,
            [(a.shape, a.level) for a in run.plan.calls["y"].args],
            wrong,
        )
        for run in runs
        if (wrong := wrong_gradients(run))
    ]


@pytest.mark.parametrize("name", TESTED)
def test_rule_agrees_with_finite_differences(name):
    assert not failures(name)


@pytest.mark.parametrize(
    "name",
    [
        name
        for name in TESTED
        if len(OPERATIONS[name].ports) == 1 and OPERATIONS[name].group != "Time"
    ],
)
def test_rule_holds_for_negative_numbers_where_there_is_a_value(name):
    form, (shape,) = samples(name)[0]
    x = np.random.default_rng(2).uniform(0.1, 3, shape)
    x.flat[::2] *= -1
    x.flat[0] = -2.5
    run = parse(f"x = {x.tolist()}\nJ = sin(3 * ({form.format('x')}))").run()
    has_no_value = name in ("log", "log1p", "log2", "sqrt", "rsqrt")
    assert np.isnan(run.loss) if has_no_value else not wrong_gradients(run)


def test_stop_gradient_passes_nothing_back():
    runs = list(runs_of("stop_gradient"))
    assert not any(run.rows(Name("gradient", "s")).any() for run in runs)
    assert all(map(wrong_gradients, runs))


def test_a_wrong_slope_fails(monkeypatch):
    monkeypatch.setattr(activations.tanh, "slope", lambda x, out: 1 - x**2)
    assert failures("tanh")


def test_a_wrong_sign_on_one_port_fails(monkeypatch):
    monkeypatch.setattr(arithmetic.subtract, "rule", arithmetic.add.rule)
    assert failures("subtract")


def test_a_rule_that_is_off_by_a_thousandth_fails(monkeypatch):
    right = linear.outer.rule

    def off(a, b, out):
        for local in right(a, b, out):
            yield Local("product", lambda upstream, local=local: 1.001 * local.pull(upstream))

    monkeypatch.setattr(linear.outer, "rule", off)
    assert failures("outer")
