"""Forward passes in the habits of course homework give what NumPy and PyTorch give.

In data/homework.txt, a pass begins with `== title | W(2,3) y=[0,1]`: the shapes of its parameters,
and its inputs. It defines `loss`.
"""

import re
from ast import literal_eval
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose

from gradient_core import parse

TEXT = (Path(__file__).parents[2] / "data" / "homework.txt").read_text("utf-8")
PASSES = {
    title: (given, code)
    for title, given, code in re.findall(r"^== (.*?) \|(.*?)\n(.*?)(?=^== |\Z)", TEXT, re.M | re.S)
}
NUDGE = 1e-6


def by_numpy(code, parameters, inputs):
    """The loss, and central differences of the code itself."""

    def loss(**moved):
        names = {name: np.array(value) for name, value in (parameters | inputs | moved).items()}
        exec(code, names)  # noqa: S102
        return float(names["loss"])

    def slopes(name, array):
        nudges = NUDGE * np.eye(array.size).reshape(array.size, *array.shape)
        rises = [loss(**{name: array + each}) - loss(**{name: array - each}) for each in nudges]
        return np.reshape(rises, array.shape) / (2 * NUDGE)

    return loss(), {name: slopes(name, array) for name, array in parameters.items()}


def by_torch(code, parameters, inputs):
    """In float32, which is what homework such as `mask.float() @ W` counts on."""
    torch = pytest.importorskip("torch")
    leaves = {
        name: torch.tensor(array, dtype=torch.float32, requires_grad=True)
        for name, array in parameters.items()
    }
    names = leaves | {name: torch.tensor(value) for name, value in inputs.items()}
    exec(code, names)  # noqa: S102
    gradients = torch.autograd.grad(names["loss"], list(leaves.values()))
    return names["loss"].item(), dict(zip(leaves, gradients, strict=True))


@pytest.mark.parametrize("title", PASSES)
def test_the_loss_and_gradients_are_those_of_the_library(title):
    (given, code), normal = PASSES[title], np.random.default_rng(0).standard_normal
    shapes = re.findall(r"(\w+)(\(.*?\))", given)
    parameters = {name: np.round(normal(literal_eval(shape)), 3) for name, shape in shapes}
    inputs = {name: literal_eval(value) for name, value in re.findall(r"(\w+)=(\S+)", given)}
    lines = [f"{name} = param({array.tolist()})" for name, array in parameters.items()]
    lines += [f"{name} = {value}" for name, value in inputs.items()]
    run = parse("\n".join([*lines, code])).run()
    library = by_torch if "import torch" in code else by_numpy
    loss, gradients = library(code, parameters, inputs)
    assert run.loss == pytest.approx(loss, rel=1e-4)
    for name, gradient in gradients.items():
        assert_allclose(run.gradients[name], gradient, rtol=1e-4, atol=1e-5, err_msg=name)
