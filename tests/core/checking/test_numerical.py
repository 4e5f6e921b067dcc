import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from random_models import any_model

from gradient_core import InputError, lessons, load, parse
from gradient_core.checking.numerical import NumericalCheck, check, picture
from gradient_core.work import finish
from support import CASES


@pytest.mark.parametrize(
    ("x", "formula", "verdict"),
    [
        (0, "x ** 3", "agrees"),
        (0, "x ** 2 + 1", "agrees"),
        (-1e-6, "relu(x)", "agrees"),
        (1e-12, "relu(x)", "agrees"),
        (1e13, "x ** 2", "agrees"),
        (1e-5, "log(x)", "agrees"),
        (1e-30, "log(x)", "agrees"),
        (1e-9, "1 / x", "agrees"),
        (3, "x * stop_gradient(x)", "agrees"),
        (3, "stop_gradient(x)", "agrees"),
        (0, "tanh(1e9 * x)", "agrees"),
        (700, "exp(x)", "agrees"),
        (0, "relu(x)", "kink"),
        (0, "abs(x)", "kink"),
        (1, "max(x, 1)", "kink"),
        (0, "relu(x) - relu(-x)", "kink"),
        (0, "sqrt(x)", "pole"),
        (0, "sqrt(relu(x))", "kink"),
        (0, "x * log(x)", "pole"),
        (0, "max(sqrt(x), -5)", "pole"),
        (0, "x ** 1.5", "pole"),
        (-1, "log(x)", "pole"),
        (1, "(x + 1e17) - 1e17", "noise"),
        (1, "1e-20 * x + 1", "noise"),
    ],
)
def test_hard_points_raise_no_false_alarm(x, formula, verdict):
    found = check(parse(f"x = {x}\ny = {formula}").run())
    assert found.ok
    assert found.nodes["x"].verdict == verdict


@given(
    st.sampled_from(
        ["sin(x)", "sin(3 * x)", "log(1 - sigmoid(x))", "softplus(x)", "gelu(x)", "x ** x"]
    ),
    st.floats(-18, 18),
    st.sampled_from([-1, 1]),
)
def test_no_false_alarm_at_any_magnitude(formula, power, sign):
    assert check(parse(f"x = {sign * 10**power!r}\ny = {formula}").run()).ok


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_the_reference_cases_pass(case):
    run = parse(case["equations"]).run()
    assert check(run, run.parameters[:3] or None).ok


@pytest.mark.parametrize("name", lessons())
def test_every_lesson_passes(name):
    found = check(load(name).run())
    assert found.ok
    assert any(node.verdict == "agrees" for node in found.nodes.values())


@settings(max_examples=15)
@given(st.integers(0, 10**6))
def test_random_models_pass(seed):
    assert check(parse(any_model(seed)).run()).ok


@pytest.mark.parametrize("factor", [0, -1, 2, 1.001])
@pytest.mark.parametrize(
    "text",
    ["x = 2\ny = x ** 3", "x = 1e13\ny = x ** 2", "x = 1e-7\ny = log(x)", "x = 1\ny = 1e-30 * x"],
)
def test_a_wrong_gradient_is_a_mismatch(text, factor):
    run = parse(text).run()
    found = finish(NumericalCheck(run, gradients={"x": run.gradient("x") * factor}).stages())
    assert not found.ok
    assert found.nodes["x"].worst.numerical == pytest.approx(run.gradient("x"), rel=1e-4)


def test_a_gradient_where_there_is_none_is_a_mismatch():
    run = parse("x = -1\ny = relu(x)").run()
    assert not finish(NumericalCheck(run, gradients={"x": np.array(1.0)}).stages()).ok


def test_one_wrong_entry_of_a_large_matrix_shows_along_a_random_direction():
    run = parse("W = param(shape=(60, 60))\nx = input(shape=60)\ny = sum(tanh(W @ x))").run()
    wrong = run.gradient("W").copy()
    wrong[17, 31] += 0.5
    node = finish(NumericalCheck(run, ["W"], gradients={"W": wrong}).stages()).nodes["W"]
    assert (node.verdict, node.worst.entry, node.is_whole) == ("mismatch", None, False)


def test_one_entry_of_a_state_inside_a_loop():
    run = load("rnn").run()
    (slope,) = check(run, "s", (2, 1)).nodes["s"].slopes
    assert slope.numerical == pytest.approx(run.gradient("s")[2, 1], rel=1e-6)
    with pytest.raises(InputError, match="no entry"):
        check(run, "s", (2, 3))


def test_the_picture_shows_the_error_falling_as_h_squared():
    drawn = finish(picture(parse("x = 1\ny = x ** 3").run(), "x", (), 0.5))
    assert drawn.secant.central == pytest.approx(3.25)
    np.testing.assert_allclose(drawn.changes, (1 + drawn.nudges) ** 3 - 1, atol=1e-12)
    assert [s.central - 3 for s in drawn.sweep[:3]] == pytest.approx([1e-2, 1e-4, 1e-6], rel=1e-3)
