"""Known answers: the stored cases, the course's closed forms, kinks and infinities."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from random_models import wrong_gradients

from gradient_core import InputError, Sentence, Timeline, load, parse
from gradient_core.explain.message import Message
from gradient_core.explain.stops import first_non_finite
from gradient_core.explain.update import nudge
from support import CASES

NAN, INF = np.nan, np.inf


def assert_same(got, wanted):
    assert_allclose(got, np.array(wanted, float), rtol=1e-9, atol=1e-11, strict=True)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_stored_case(case):
    run = parse(case["equations"]).run()
    assert run.output == case["output"]
    for name, value in case["values"].items():
        assert_same(run.values[name], value)
    for name, gradient in case["gradients"].items():
        assert_same(run.gradients[name], gradient)
    if wanted := case.get("timeline"):
        timeline = Timeline(run, wanted["state"])
        assert_same(timeline.delta, wanted["delta"])
        assert_same(timeline.by_loss(), wanted["by_loss"])


@pytest.mark.parametrize(("x", "slope"), [(1, 3), (4, 48)])
def test_a_slope_is_a_sensitivity(x, slope):
    moved = nudge(parse(f"x = {x}\ny = x ^ 3").run(), "x", (), 0.01)
    assert moved.gradient == slope
    assert moved.predicted == pytest.approx(slope / 100)
    assert moved.actual == pytest.approx((x + 0.01) ** 3 - x**3)


def test_the_jacobians_to_know():
    run = parse(
        "W = param(shape=(3, 4))\nx = input(shape=4)\nb = param(shape=3)\nu = param(shape=3)\n"
        "m = W @ x\nz = m + b\nh = tanh(z)\np = softmax(z)\ns = u @ h\nJ = s + p[0]"
    ).run()
    W, x, u, h, p = map(run.value, "Wxuhp")
    wanted = {
        ("h", 0): np.diag(1 - h**2),
        ("m", 1): W,
        ("m", 0): np.kron(np.eye(3), x),
        ("z", 1): np.eye(3),
        ("s", 0): h[None],
        ("s", 1): u[None],
        ("p", 0): np.diag(p) - np.outer(p, p),
    }
    for (node, port), jacobian in wanted.items():
        assert_same(Message(run, node, port, None).jacobian, jacobian)


@pytest.mark.parametrize("lesson", ["window-score", "window-yes-no"])
def test_the_window_classifier(lesson):
    sentence = Sentence.of("to Paris to see Paris", {"Paris": "LOC"}, centre=1)
    run = load(lesson).run(sentences=[sentence])
    W, x, u, h, s, ids = map(run.value, ("W", "x", "u", "h", "s", "ids"))
    factor = 1 / (1 + np.exp(-s)) - 1 if lesson == "window-yes-no" else 1
    delta = factor * u * (1 - h**2)
    words = np.zeros(run.value("E").shape)
    for word, slot in zip(ids.astype(int), np.split(W.T @ delta, 5), strict=True):
        words[word] += slot
    assert len(set(ids)) < len(ids)
    wanted = {"z": delta, "b": delta, "W": np.outer(delta, x), "x": W.T @ delta, "E": words}
    for name, gradient in (wanted | {"u": factor * h}).items():
        assert_same(run.gradient(name), gradient)


def test_the_update_subtracts_after_the_whole_backward_pass():
    update = parse("a = param(2)\nb = param(3)\nk = param(5, frozen=True)\nJ = a * b * k")
    update = update.steps()[-1].update
    assert update.after == {"a": 2 - 0.1 * 15, "b": 3 - 0.1 * 10}
    assert (update.loss_before, update.loss_after) == (30, pytest.approx(0.5 * 2 * 5))


@pytest.mark.parametrize(
    ("formula", "x", "gradient"),
    [
        ("relu(x)", [-1, 0, 1], [0, 0, 1]),
        ("abs(x)", [-1, 0, 1], [-1, 0, 1]),
        ("leaky_relu(x)", [-1, 0, 1], [0.01, 0.01, 1]),
        ("max(x, 0)", [-1, 0, 1], [0, 0.5, 1]),
        ("min(0, x)", [-1, 0, 1], [1, 0.5, 0]),
        ("max(x, x)", [2], [1]),
        ("max(x)", [2, 2, 1, 2], [1 / 3, 1 / 3, 0, 1 / 3]),
        ("min(x, axis=0)", [[1, 2], [1, 3]], [[0.5, 1], [0.5, 0]]),
        ("x ** 0", [0, 2], [0, 0]),
        ("x ** 1", [0], [1]),
        ("x ** 2", [-3, 0], [-6, 0]),
        ("x ** [0, 2]", [0, 0], [0, 0]),
        ("0 ** x", [0, 2], [0, 0]),
        ("x ** 0.5", [0], [INF]),
        ("sqrt(x)", [0, -1], [INF, NAN]),
        ("log(x)", [0], [INF]),
        ("1 / x", [0], [-INF]),
        ("exp(x)", [1000, -1000], [INF, 0]),
        ("sqrt(relu(x))", [-1], [0]),
        ("sqrt(stop_gradient(x))", [0], [0]),
        ("sigmoid(x) + tanh(x) + softplus(x)", [1000, -1000], [1, 0]),
        ("gelu(x)", [1000, -1000], [1, 0]),
        ("log_softmax(x)[0]", [-1000, 1000], [1, -1]),
        ("binary_cross_entropy(x, 1)", [1000, -1000], [0, -1]),
        ("-x ^ 2", [3], [-6]),
        ("2 ^ x ^ 2", [1], [4 * np.log(2)]),
    ],
)
def test_kinks_poles_and_large_numbers(formula, x, gradient):
    assert_same(parse(f"x = {x}\ny = {formula}").run().gradient("x"), gradient)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x = 0\nr = log(x)\ny = 2 * r", "value of r."),
        ("x = 0\nr = sqrt(x)\ny = 2 * r", "gradient of x."),
        ("x = sequence([1, 0, 0])\nr[t] = 1 / x[t]\ny = sum(r)", "value of r[t] at t = 2."),
        ("x = sequence([0, 0, 1])\nr[t] = sqrt(x[t])\ny = sum(r)", "gradient of x[t] at t = 2."),
    ],
)
def test_the_first_number_that_is_not_finite_is_named(text, words):
    trace = parse(text).steps()
    assert first_non_finite(trace).describe(trace).endswith(words)


def test_which_names_get_a_gradient():
    run = parse(
        "n = 2\nx = param(shape=n)\nunused = log([0, 1] * x)\ni = [1, 1]\nc = 0\n"
        "J = cross_entropy(x[i], c)"
    ).run()
    assert set(run.gradients) == {"x", "unused", "J"}
    assert_array_equal(run.gradient("unused"), [0, 0])
    with pytest.raises(InputError, match="only an index"):
        run.gradient("c")


@pytest.mark.parametrize(
    "repeated",
    ["s[T]", "mean(s)", "stack(s)", "param([1, 2])", "dropout(v)", "v[0]", "2", "2 * s[1]"],
)
def test_one_value_repeated_at_every_step(repeated):
    text = f"v = [1, 2]\ns = sequence([1, -2])\nc[t] = {repeated}\ny[t] = sin(c[t] * s[t])"
    trace = parse(text).steps()
    assert len(trace.run.value("c")) == 2
    assert not wrong_gradients(trace.run)
    assert all(step.local is not None for step in trace if step.message)
    assert not trace[-1].update or np.isfinite(trace[-1].update.loss_after)


def test_an_output_that_is_not_a_scalar_is_summed():
    run = parse("x = [1, 2]\ny = x * x").run()
    assert run.output_is_summed
    assert_array_equal(run.gradient("x"), [2, 4])


def test_a_chain_of_ten_thousand_operations_written_back_to_front():
    lines = [f"x{i + 1} = {'sin' if i % 2 else '-'}(x{i})" for i in range(10_000)]
    document = parse("\n".join(["x0 = 0.5", *reversed(lines[:-1]), lines[-1]]))
    value, slope = 0.5, 1.0
    for _ in range(5_000):
        value, slope = np.sin(-value), -slope * np.cos(value)
    trace = document.steps()
    assert_same(trace.run.loss, value)
    assert len(trace) == 20_002
    assert_allclose(trace[-1].downstream, slope, rtol=1e-9)
