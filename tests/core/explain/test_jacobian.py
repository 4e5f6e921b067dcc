import numpy as np
import pytest

from gradient_core import InputError, load, parse
from gradient_core.explain.jacobian import Jacobian


@pytest.mark.parametrize(
    ("of", "by", "formula", "shortcut"),
    [
        ("h", "z", "diag(1 − h²)", "δ ⊙ (1 − h²)"),
        ("z", "x", "W", "Wᵀ δ"),
        ("z", "b", "I", "δ"),
        ("z", "W", "I ⊗ xᵀ", "δ xᵀ"),
        ("h", "x", "diag(1 − h²) W", "Wᵀ (δ ⊙ (1 − h²))"),
    ],
)
def test_the_jacobians_to_know(of, by, formula, shortcut):
    run = load("jacobians").run()
    W, x, h = (run.value(name) for name in "Wxh")
    slope = np.diag(1 - h**2)
    numbers = {"hz": slope, "zx": W, "zb": np.eye(2), "zW": np.kron(np.eye(2), x), "hx": slope @ W}
    found = Jacobian(run, of, by)
    np.testing.assert_allclose(found.block(), numbers[of + by])
    assert found.formula().text == f"∂{of}/∂{by} = {formula}"
    assert found.shortcut_formula().text == f"δ ↦ {shortcut}"


def test_the_shape_convention_turns_the_product():
    found = Jacobian(load("jacobians").run(), "h", "x")
    assert found.formula(jacobian_form=False).text == "(∂h/∂x)ᵀ = Wᵀ diag(1 − h²)"


def test_through_time():
    run = load("rnn").run()
    W, s = run.value("W"), run.value("s")
    step = [np.diag(1 - row**2) @ W for row in s]
    np.testing.assert_allclose(Jacobian(run, "s[3]", "s[1]").block(), step[2] @ step[1])
    np.testing.assert_allclose(Jacobian(run, "s[2]", "s[0]").block(), step[1] @ step[0])
    assert not Jacobian(run, "s[1]", "s[T]").block().any()
    np.testing.assert_allclose(Jacobian(run, "s", "s").block()[3:6, :3], step[1])
    np.testing.assert_allclose(Jacobian(run, "total", "W").block()[0], run.gradient("W").ravel())


def test_a_formula_is_not_given_for_one_step_when_all_are_meant():
    run = load("rnn").run()
    assert Jacobian(run, "o[2]", "V").chain
    assert Jacobian(run, "o", "V").chain is None
    assert Jacobian(run, "a[2]", "W").chain is None


def test_a_huge_one_is_built_only_in_part():
    run = parse("W = param(shape=(1000, 1000))\nx = input(shape=1000)\nz = W @ x").run()
    found = Jacobian(run, "z", "W")
    assert found.shape == (1000, 1_000_000)
    block = found.block(slice(2, 4), slice(2000, 2003))
    np.testing.assert_array_equal(block, [run.value("x")[:3], np.zeros(3)])
    with pytest.raises(InputError, match="past the limit"):
        found.block()


def test_unconnected_and_unknown_nodes():
    run = load("jacobians").run()
    assert Jacobian(run, "x", "h").formula().text == "∂x/∂h = 0"
    with pytest.raises(InputError, match="did you mean W"):
        Jacobian(run, "h", "w")
    with pytest.raises(InputError, match="not a sequence"):
        Jacobian(run, "h[1]", "x")
