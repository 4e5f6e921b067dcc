"""The non-linearities of a network, and dropout."""

from collections.abc import Sequence
from math import pi, prod, sqrt

import numpy as np
from numpy.typing import DTypeLike

from gradient_core.arrays import Array, Shape, largest
from gradient_core.errors import OperationError
from gradient_core.ops.arithmetic import exp, multiply
from gradient_core.ops.elementwise import gated, greater, slope_of
from gradient_core.ops.local import Local, diagonal
from gradient_core.ops.notation import Fragment
from gradient_core.ops.operation import Kernel, Operation, Term
from gradient_core.ops.reductions import sum_last_axis
from gradient_core.ops.spelling import Library

GROUP = "Activations"
LEAK = 0.01
FEW_CLASSES = 64
#: The exponentials of smaller scores neither overflow nor underflow, even in float32.
TAME_SCORE = 40
GELU_SCALE, GELU_CUBIC = sqrt(2 / pi), 0.044715

_ONE = np.array(1, np.float32)


def _logistic(x: Array) -> Array:
    result = np.negative(x)
    np.exp(result, result)
    np.add(result, _ONE, result)
    return np.reciprocal(result, result)


SIGMOID = """def sigmoid(x):
    return 1 / (1 + np.exp(-x))"""
LEAKY_RELU = f"""def leaky_relu(x):
    return np.maximum(x, {LEAK} * x)"""
GELU = f"""def gelu(x):
    return x / 2 * (1 + np.tanh(np.sqrt(2 / np.pi) * (x + {GELU_CUBIC} * x**3)))"""
SOFTMAX = """def softmax(scores):
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)"""
LOG_SOFTMAX = """def log_softmax(scores):
    shifted = scores - scores.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))"""


@slope_of(np.tanh, GROUP, numpy="np.tanh({0})", torch="torch.tanh({0})")
def tanh(x: Term, out: Term) -> Term:
    """Squashes each entry into (−1, 1)."""
    return 1 - out**2


@slope_of(
    _logistic,
    GROUP,
    r"\sigma({0})",
    numpy="sigmoid({0})",
    torch="torch.sigmoid({0})",
    needs=(SIGMOID,),
)
def sigmoid(x: Term, out: Term) -> Term:
    """Squashes each entry into (0, 1)."""
    return out * (1 - out)


@slope_of(lambda x: np.maximum(x, 0), GROUP, numpy="np.maximum({0}, 0)", torch="torch.relu({0})")
def relu(x: Term, out: Term) -> Local:
    """Sets negative entries to 0. Its slope at 0 is 0."""
    return gated(greater(x, 0))


@slope_of(
    lambda x: np.maximum(x, LEAK * x),
    GROUP,
    numpy="leaky_relu({0})",
    torch=f"F.leaky_relu({{0}}, {LEAK})",
    needs=(LEAKY_RELU,),
)
def leaky_relu(x: Term, out: Term) -> Term:
    """Like relu, with slope 0.01 up to 0."""
    return LEAK + (1 - LEAK) * greater(x, 0)


@slope_of(
    lambda x: np.logaddexp(0, x),
    GROUP,
    numpy="np.logaddexp(0, {0})",
    torch="F.softplus({0}, threshold=40)",
)
def softplus(x: Term, out: Term) -> Term:
    """log(1 + exp(x)), a smooth relu."""
    return sigmoid(x)


@slope_of(
    lambda x: x / 2 * (1 + np.tanh(GELU_SCALE * (x + GELU_CUBIC * x * x * x))),
    GROUP,
    numpy="gelu({0})",
    torch='F.gelu({0}, approximate="tanh")',
    needs=(GELU,),
)
def gelu(x: Term, out: Term) -> Term:
    """The Gaussian error linear unit, in its tanh form."""
    inner = tanh(GELU_SCALE * (x + GELU_CUBIC * x**3))
    return (1 + inner + GELU_SCALE * x * (1 - inner**2) * (1 + 3 * GELU_CUBIC * x**2)) / 2


def log_probabilities(scores: Array) -> Array:
    # NumPy reduces a short last axis row by row, but a first axis all at once.
    classes = scores.T.copy() if scores.shape[-1] < FEW_CLASSES else scores.T
    shifted: Array = classes - np.maximum.reduce(classes)
    shifted -= np.log(np.add.reduce(np.exp(shifted)))
    return shifted.T


class AlongLastAxis(Operation):
    group, letter = GROUP, "p"

    def shape(self, call: Term) -> Shape:
        if not call.args[0].rank:
            raise OperationError(
                "{name} needs a vector or a matrix, not a scalar ()", name=self.name
            )
        return call.args[0].shape


class Softmax(AlongLastAxis):
    name, summary = "softmax", "Turns scores into probabilities, along the last axis."
    numpy, torch, numpy_needs = "softmax({0})", "F.softmax({0}, dim=-1)", (SOFTMAX,)

    def kernel(self, call: Term) -> Kernel:
        count = call.shape[-1]
        # A product with ones adds up each row, and for few classes repeats the sum as well.
        ones = np.ones((count, count if count < FEW_CLASSES else 1), np.float32)

        def probabilities(scores: Array) -> Array:
            if scores.size and not largest(abs(scores)) < TAME_SCORE:
                scores = scores - scores.max(axis=-1, keepdims=True)
            powers: Array = np.exp(scores)
            powers /= powers.dot(ones)
            return powers

        return probabilities

    def local(self, call: Term, out: Term, port: int) -> Local:
        return Local(
            "dense",
            lambda upstream: out * (upstream - sum_last_axis(upstream * out)),
            latex=r"\mathrm{{diag}}({0}) - {0} {{{0}}}^\top",
            shown=out,
        )


class LogSoftmax(AlongLastAxis):
    name, summary = "log_softmax", "The logarithm of softmax, computed without overflow."
    numpy, torch, numpy_needs = "log_softmax({0})", "F.log_softmax({0}, dim=-1)", (LOG_SOFTMAX,)

    def kernel(self, call: Term) -> Kernel:
        return log_probabilities

    def local(self, call: Term, out: Term, port: int) -> Local:
        return Local(
            "dense",
            lambda upstream: upstream - exp(out) * sum_last_axis(upstream),
            latex=r"I - \mathbf{{1}} {{{0}}}^\top",
            shown=exp(out),
        )


class Dropout(Operation):
    name, group, letter = "dropout", GROUP, "d"
    summary = "Sets a share `rate` of the entries to 0, and scales up the rest."
    options = {"rate": 0.5}
    latex = r"\mathrm{{dropout}}({0})"

    def shape(self, call: Term) -> Shape:
        rate = call.options["rate"]
        if not isinstance(rate, float | int) or not 0 <= rate < 1:
            raise OperationError(
                "the rate of dropout must be at least 0 and below 1, not {rate}", rate=rate
            )
        return call.args[0].shape

    def noise(
        self, call: Term, random: np.random.Generator | None, rows: int, dtype: DTypeLike = float
    ) -> Array:
        shape, rate = (rows, *call.shape), call.options["rate"]
        if random is None:
            return np.ones(shape, dtype)
        # Sixteen bits an entry are plenty, and drawn four times as fast as floats.
        bits = random.bit_generator.random_raw(prod(shape) // 4 + 1).view(np.uint16)
        mask: Array = (bits[: prod(shape)] >= int(rate * 2**16)).astype(dtype).reshape(shape)
        mask *= 1 / (1 - rate)
        return mask

    def kernel(self, call: Term) -> Kernel:
        return np.multiply

    def local(self, call: Term, out: Term, port: int) -> Local:
        return diagonal(call.args[1])

    def spell(self, call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
        return multiply.write(args, {})


softmax, log_softmax, dropout = Softmax(), LogSoftmax(), Dropout()
