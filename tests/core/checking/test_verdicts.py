"""A verdict names the right cause, or none: precision, clipping, NaN and look-alike mistakes."""

import numpy as np
import pytest
from by_hand import MODELS, rnn, small_network, small_values
from random_models import any_model

from gradient_core import check, diagnose, parse, set_values
from gradient_core.checking import check_reports
from gradient_core.checking.switch import with_mistake
from support import DATA


def said(found):
    return " ".join(found.explanation())


def each(change, gradients):
    return {name: change(np.asarray(array)) for name, array in gradients.items()}


def digits(count):
    return np.vectorize(lambda x: float(f"{x:.{count}g}"), otypes=[float])


def test_a_right_pass_has_an_explanation():
    text, gradients = rnn()
    found = diagnose(parse(text).run(), gradients)
    assert found.explanation() == ["Every gradient that you gave is right."]
    assert (found.evidence(), found.formulas(), found.cannot_tell) == ("", [], [])


@pytest.mark.parametrize(
    ("scale", "dtype"), [(1e-2, float), (1e-3, float), (1e-5, float), (1e-2, np.float32)]
)
def test_a_missing_slope_shows_at_small_weights(scale, dtype):
    for seed in range(3):
        text, values = small_values(scale, seed=seed)
        run = parse(text).run()
        assert diagnose(run, small_network(values, True, dtype)).ok
        wrong = small_network(values, False, dtype)
        for given in (wrong, each(np.ndarray.tolist, wrong)):
            assert diagnose(run, given).mistake == "missing_local_gradient"


@pytest.mark.parametrize(
    ("scale", "written"),
    [
        (1e-5, lambda array: array.astype(np.float32)),
        (1e-2, lambda array: array.astype(np.float16)),
        (1e-2, lambda array: array.round(4)),
        (1e-3, digits(3)),
    ],
)
def test_values_that_cannot_tell_come_with_values_that_can(scale, written):
    text, values = small_values(scale)
    document = parse(text)
    found = diagnose(document.run(), each(written, small_network(values, False)))
    assert found.ok
    assert "missing_local_gradient" in found.cannot_tell
    assert "cannot tell" in said(found)
    values = found.telling_values
    run = set_values(document, values).run()
    assert diagnose(run, each(written, small_network(values, False))).mistake == (
        "missing_local_gradient"
    )
    again = diagnose(run, each(written, small_network(values)))
    assert (again.ok, again.cannot_tell) == (True, [])


@pytest.mark.parametrize(
    ("text", "hidden"),
    [
        ("W = param([[1, 2], [2, 3]])\nx = [1, -2]\nJ = sum(sin(W @ x))", "transposed"),
        ("E = param([1, 2, 3])\nids = [0, 2]\nJ = sum(E[ids] ** 3)", "repeated_index"),
        ("x = [1, 2]\nJ = sum(exp(relu(x)))", "missing_local_gradient"),
    ],
)
def test_other_coincidences_hide_a_mistake(text, hidden):
    run = parse(text).run()
    found = diagnose(run, run.gradients)
    assert hidden in found.cannot_tell
    other = set_values(parse(text), found.telling_values).run()
    assert not diagnose(other, with_mistake(other, hidden).gradients).ok


@pytest.mark.parametrize("model", MODELS)
def test_rounding_invents_no_mistake(model):
    text, exact = model("", 11)
    run, single = parse(text).run(), model("", 11, np.float32)[1]
    for given in (
        each(np.ndarray.tolist, single),
        each(lambda array: array.astype(float) * (1 + 1e-15), single),
        each(np.float16, model("", 11, np.float16)[1]),
        each(lambda array: array.round(3), exact),
        each(digits(3), exact),
        exact | each(digits(4), dict([exact.copy().popitem()])),
    ):
        assert diagnose(run, given).ok
    for coarse in (each(lambda array: array.round(1), exact), each(digits(1), exact)):
        found = diagnose(run, coarse)
        assert found.mistake == "unknown"
        assert "rounded" in said(found)


def test_a_small_error_in_float64_is_wrong_but_not_named():
    text, gradients = rnn()
    noise = 1 + 3e-5 * np.random.default_rng(0).standard_normal((4, 4))
    found = diagnose(parse(text).run(), {"W": gradients["W"] * noise})
    assert found.mistake == "unknown"
    assert "right to about 4 digits" in said(found)


def total_norm(gradients):
    return np.sqrt(sum(np.sum(array**2) for array in gradients.values()))


CLIPPINGS = {
    "clipped at ±0.1": lambda given: each(lambda a: a.clip(-0.1, 0.1), given),
    "a limit for each array": lambda given: {
        name: array.clip(-0.01 * n, 0.01 * n) for n, (name, array) in enumerate(given.items(), 1)
    },
    "total norm of 0.25": lambda given: each(
        lambda a: a * (0.25 / (total_norm(given) + 1e-6)), given
    ),
    "norm of 0.05 for each": lambda given: each(
        lambda a: a * min(1, 0.05 / np.linalg.norm(a)), given
    ),
}


@pytest.mark.parametrize("how", CLIPPINGS)
@pytest.mark.parametrize("model", [MODELS[0], MODELS[1], MODELS[3]])
@pytest.mark.parametrize("dtype", [float, np.float32])
def test_a_clipped_pass_is_said_to_be_so(model, how, dtype):
    text, gradients = model("", 2, dtype)
    run = parse(text).run()
    found = diagnose(run, CLIPPINGS[how]({name: gradients[name] for name in run.parameters}))
    assert how in found.clipped
    assert (found.ok, found.mistake, found.fits, found.unexplained) == (False, "unknown", [], [])


def test_an_exploding_pass_that_was_clipped_is_accused_of_nothing():
    run = parse(
        "x = sequence(shape=(25, 30))\nW = param(shape=(30, 30), scale=8)\nh[0] = zeros(30)\n"
        "h[t] = tanh(W @ h[t-1] + x[t])\nJ = sum(sum(h))"
    ).run()
    assert np.abs(run.gradient("W")).max() > 500
    assert diagnose(run, {"W": run.gradient("W").clip(-5, 5)}).clipped == "clipped at ±5"


def test_a_bug_is_not_excused_as_clipping():
    text, gradients = rnn("no carry")
    found = diagnose(parse(text).run(), {"W": gradients["W"].clip(-0.5, 0.5)})
    assert (found.ok, found.clipped) == (False, None)
    run = parse("x = param([3, 4])\nJ = sum(x ** 2)").run()
    halved = diagnose(run, {"x": [3, 4]})
    assert (halved.mistake, halved.clipped) == ("constant_factor", None)
    assert "norm of 5" in said(halved)
    assert diagnose(run, {"x": [1, 1]}).mistake == "missing_local_gradient"


@pytest.mark.parametrize(
    ("name", "mistake"),
    [
        ("backward-twice", "not_zeroed"),
        ("l2-forgotten", "dropped_path"),
        ("missing-1-over-N", "constant_factor"),
    ],
)
def test_look_alike_mistakes_get_their_own_names(name, mistake):
    run = parse((DATA / "diagnosis" / f"{name}.grad").read_text()).run()
    found = diagnose(run, DATA / "diagnosis" / f"{name}.npz")
    assert (found.mistake, found.unexplained) == (mistake, [])


@pytest.mark.parametrize("penalty", ["0.1 * sum(w ** 2)", "lam / 2 * (w @ w)", "sum(abs(w))"])
@pytest.mark.parametrize("mean", ["sum(r ** 2) / N", "1 / N * sum(r ** 2)", "mean(r ** 2)"])
def test_a_regression_without_its_penalty_or_its_mean(penalty, mean):
    random = np.random.default_rng(1)
    X, w, y = random.normal(size=(5, 3)), random.normal(size=3), random.normal(size=5)
    run = parse(
        f"X = {X.tolist()}\nw = param({w.tolist()})\ny = {y.tolist()}\nN = 5\nlam = 0.2\n"
        f"r = X @ w - y\nJ = {mean} + {penalty}"
    ).run()
    data, decay = 2 * X.T @ (X @ w - y), np.sign(w) if "abs" in penalty else 0.2 * w
    assert diagnose(run, {"w": data / 5 + decay}).ok
    assert diagnose(run, {"w": data / 5}).mistake == "dropped_path"
    assert diagnose(run, {"w": data + decay}).mistake == "constant_factor"


def test_a_neuron_whose_backward_pass_ran_twice():
    run = parse("w = param(0.7)\nx = 1.3\nb = param(-0.2)\nn = w * x + b\no = tanh(n)").run()
    slope, grad = 1 - np.tanh(0.7 * 1.3 - 0.2) ** 2, dict.fromkeys(["n", "wx", "b", "w", "x"], 0)
    for _ in range(2):
        grad["n"] += slope
        grad["wx"] += grad["n"]
        grad["b"] += grad["n"]
        grad["w"] += 1.3 * grad["wx"]
        grad["x"] += 0.7 * grad["wx"]
    del grad["wx"]
    found = diagnose(run, grad)
    assert (found.mistake, found.unexplained) == ("not_zeroed", [])


@pytest.mark.parametrize(
    ("first", "second", "place"),
    [([0, 1], [2, 3, 2], "b"), ([1, 1], [0, 2, 3], "a"), ([0, 2], [2, 3, 3], "b")],
)
def test_a_repeated_index_is_found_at_the_pick_that_repeats(first, second, place):
    table = np.array([0.3, -0.8, 1.1, 0.6])
    run = parse(
        f"E = param({table.tolist()})\ni = {first}\nj = {second}\na = E[i]\nb = E[j]\n"
        "J = sum(sin(a)) + sum(exp(b))"
    ).run()
    gradient = np.zeros(4)
    gradient[first] += np.cos(table[first])
    gradient[second] += np.exp(table[second])
    found = diagnose(run, {"E": gradient})
    assert found.mistake == "repeated_index"
    assert f"from {place} to E" in said(found)


@pytest.mark.parametrize(
    ("x", "formula", "slope"),
    [
        (1000, "min(exp(x), 10)", "flat"),
        (-1000, "1 / (1 + exp(-x))", "flat"),
        (0, "max(log(x ** 2), -5)", "flat"),
        (0, "sqrt(x ** 4)", "flat"),
        (0, "x * sqrt(x)", "flat"),
        (0, "0 * sqrt(x)", "flat"),
        (0, "x * sqrt(x) + 3 * x", "finite slope"),
        (0, "max(log(x), -100)", "finite slope"),
        (1, "max(log(1 - x), -100)", "finite slope"),
        (-1, "sqrt(relu(x) * x * x)", None),
        (1000, "min(exp(x), 10) + 3 * x", "finite slope"),
        ([1000, 1], "sum(min(exp(x), 10))", "flat"),
    ],
)
def test_zero_times_infinity_is_said_to_be_that(x, formula, slope):
    run = parse(f"x = {x}\nJ = {formula}").run()
    found = check(run)
    assert np.isnan(run.gradient("x")).any()
    assert (found.ok, found.nodes["x"].verdict) == (False, "nan")
    assert (slope or "flat") in said(found)
    assert "0 × ∞" in said(found)


def test_at_a_flat_point_nan_is_wrong_and_zero_is_right():
    run = parse("x = [1000, 1]\ne = exp(x)\nJ = sum(min(e, 10))").run()
    assert diagnose(run, {"x": [0, np.e]}).ok
    found = diagnose(run, {"x": [np.nan, np.e]})
    assert (found.ok, found.mistake) == (False, "unknown")
    assert "from e to x" in said(found)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(6))
def test_no_warning_leaks_at_extreme_numbers(seed):
    document, random = parse(any_model(2 * seed)), np.random.default_rng(seed)
    extremes = [1e308, -1e308, 1e200, 1e-320, 0, 1e40]
    run = document.run()
    leaves = [name for name in run.gradients if not run.graph.nodes[name].inputs]
    name = next(name for name in leaves if name in run.backward.arriving)
    shape = run.value(name).shape
    for each_run in (run, set_values(document, {name: random.choice(extremes, shape)}).run()):
        assert list(check_reports.check_lines(check(each_run)))
        for given in (random.choice([*extremes, np.inf, np.nan], shape), each_run.gradient(name)):
            found = diagnose(each_run, {name: given, f"value/{name}": np.full(shape, 1e308)})
            assert list(check_reports.diagnosis_lines(found))
            assert check_reports.diagnosis_report(found)["explanation"]


def test_one_number_that_fits_by_chance_names_no_mistake():
    run = parse("x = 2\ny = x ** 2\nz = 3 * y").run()
    assert diagnose(run, {"y": -0.5, "x": 2.0577}).mistake == "unknown"
    assert diagnose(run, {"y": -0.5, "x": -2}).mistake == "constant_factor"


def test_rounding_that_is_left_after_cancelling_is_no_gradient():
    run = parse("w = [0.3, 0.7, 1.9]\nv = sin(w)\nu = 2 * v\nJ = sum(softmax(u)) * 0.7").run()
    assert diagnose(run, {"w": [0, 0, 0]}).ok
    assert diagnose(run, {"w": [1e-17, -2e-17, 0]}).ok
    assert not diagnose(run, {"w": [1e-3, 0, 0]}).ok
