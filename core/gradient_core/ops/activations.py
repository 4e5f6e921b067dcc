"""The non-linearities of a network, and dropout."""

from math import pi, prod, sqrt

import numpy as np
from numpy.typing import DTypeLike

from gradient_core.arrays import Array, Shape, largest
from gradient_core.errors import OperationError
from gradient_core.ops.arithmetic import erf, error_function, exp
from gradient_core.ops.choices import where
from gradient_core.ops.elementwise import gated, greater, slope_of
from gradient_core.ops.operation import Kernel, Local, Locals, Operation, Term, diagonal
from gradient_core.ops.options import axis_of
from gradient_core.ops.reductions import sum_

GROUP = "Activations"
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


@slope_of(np.tanh, GROUP)
def tanh(x: Term, out: Term) -> Term:
    """Squashes each entry into (−1, 1)."""
    return 1 - out**2


@slope_of(
    _logistic,
    GROUP,
    symbol="σ",
    numpy="sigmoid({0})",
)
def sigmoid(x: Term, out: Term) -> Term:
    """Squashes each entry into (0, 1)."""
    return out * (1 - out)


@slope_of(lambda x: np.maximum(x, 0), GROUP, numpy="np.maximum({0}, 0)", torch="torch.relu({0})")
def relu(x: Term, out: Term) -> Local:
    """Sets negative entries to 0. Its slope at 0 is 0."""
    return gated(greater(x, 0))


@slope_of(
    lambda x, slope: np.where(x > 0, x, slope * x),
    GROUP,
    numpy="leaky_relu({0}, {slope})",
    torch="F.leaky_relu({0}, {slope})",
)
def leaky_relu(x: Term, out: Term, slope: float = 0.01) -> Term:
    """Like relu, but with a small `slope` up to 0."""
    return slope + (1 - slope) * greater(x, 0)


@slope_of(
    lambda x, alpha: np.where(x > 0, x, alpha * np.expm1(x)),
    GROUP,
    numpy="elu({0}, {alpha})",
    torch="F.elu({0}, {alpha})",
)
def elu(x: Term, out: Term, alpha: float = 1) -> Term:
    """x above 0, and alpha (exp(x) − 1) below.

    Above 0 the slope is 1. Below, it is the result plus alpha, so it fades but is never 0.
    """
    return where(greater(x, 0), 1, out + alpha)


@slope_of(lambda x: x * _logistic(x), GROUP, numpy="{0} * sigmoid({0})", torch="F.silu({0})")
def silu(x: Term, out: Term) -> Term:
    """x times sigmoid(x), a smooth relu.

    The slope comes from the product rule, and dips a little below 0 for negative x.
    """
    return out + sigmoid(x) * (1 - out)


@slope_of(
    lambda x: -np.logaddexp(0, -x), GROUP, numpy="-np.logaddexp(0, -{0})", torch="F.logsigmoid({0})"
)
def logsigmoid(x: Term, out: Term) -> Term:
    """The logarithm of the sigmoid, computed without overflow.

    The slope is 1 − σ(x): near 1 for a confident mistake, and near 0 for a confident success.
    """
    return sigmoid(-x)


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
)
def gelu(x: Term, out: Term) -> Term:
    """The Gaussian error linear unit, in its tanh form."""
    inner = tanh(GELU_SCALE * (x + GELU_CUBIC * x**3))
    return (1 + inner + GELU_SCALE * x * (1 - inner**2) * (1 + 3 * GELU_CUBIC * x**2)) / 2


@slope_of(
    lambda x: x / 2 * (1 + error_function(x / sqrt(2))),
    GROUP,
    numpy="{0} / 2 * (1 + erf({0} / np.sqrt(2)))",
    torch="F.gelu({0})",
)
def exact_gelu(x: Term, out: Term) -> Term:
    """The Gaussian error linear unit in its erf form, as F.gelu is.

    It is x times the normal distribution Φ(x), so the slope is Φ(x) plus x times its density.
    """
    return (1 + erf(x / sqrt(2))) / 2 + x * exp(-(x**2 / 2)) / sqrt(2 * pi)


def log_probabilities(scores: Array) -> Array:
    # NumPy reduces a short last axis row by row, but a first axis all at once.
    classes = scores.T.copy() if scores.shape[-1] < FEW_CLASSES else scores.T
    shifted: Array = classes - np.maximum.reduce(classes)
    shifted -= np.log(np.add.reduce(np.exp(shifted)))
    return shifted.T


def probabilities(count: int) -> Kernel:
    # A product with ones adds up each row, and for few classes repeats the sum as well.
    ones = np.ones((count, count if count < FEW_CLASSES else 1), np.float32)

    def along_last_axis(scores: Array) -> Array:
        if scores.size and not largest(abs(scores)) < TAME_SCORE:
            scores = scores - scores.max(axis=-1, keepdims=True)
        powers: Array = np.exp(scores)
        powers /= powers.dot(ones)
        return powers

    return along_last_axis


class AlongAnAxis(Operation):
    """`function` is given the size of the axis, and makes a kernel that works along the last."""

    letter = "p"

    def shape(self, call: Term) -> Shape:
        (x,), axis = call.args, call.options["axis"]
        if not x.rank:
            raise OperationError(
                "{name} needs a vector or a matrix, not a scalar ()", name=self.name
            )
        if axis == "by rank" and x.rank > 2:
            raise OperationError("say along which axis, as in {name}(x, dim=-1)", name=self.name)
        if axis not in (None, "by rank"):
            axis_of(x, axis)
        elif x.shape[-1] == 1 < prod(x.shape):
            raise OperationError(
                "{name} works along the last axis, and in a column {shape} that has one entry; "
                "for the whole column write {name}(..., axis=0)",
                name=self.name,
                shape=x.shape,
            )
        return x.shape

    def kernel(self, call: Term) -> Kernel:
        axis = _from_end(call, call.options["axis"])
        along_last: Kernel = self.function(call.shape[axis])
        if axis == -1:
            return along_last
        return lambda x: along_last(x.swapaxes(axis, -1)).swapaxes(axis, -1)


def _from_end(x: Term, axis: int | None) -> int:
    return axis % x.rank - x.rank if isinstance(axis, int) else -1


def _total(x: Term, axis: int | None) -> Term:
    return sum_(x) if x.rank == 1 else sum_(x, axis=_from_end(x, axis), keepdims=True)


@AlongAnAxis.declare(GROUP, function=probabilities)
def softmax(x: Term, out: Term, axis: int | None = None) -> Locals:
    """Turns scores into probabilities, along the last axis or `axis`."""
    yield Local("dense", lambda up: out * (up - _total(up * out, axis)), shown=out)


@AlongAnAxis.declare(GROUP, function=lambda count: log_probabilities)
def log_softmax(x: Term, out: Term, axis: int | None = None) -> Locals:
    """The logarithm of softmax, computed without overflow."""
    yield Local("dense", lambda up: up - exp(out) * _total(up, axis), shown=exp(out))


def _dropout_shape(call: Term) -> Shape:
    rate = call.options["rate"]
    if not isinstance(rate, float | int) or not 0 <= rate < 1:
        raise OperationError(
            "the rate of dropout must be at least 0 and below 1, not {rate}", rate=rate
        )
    return call.args[0].shape


def _dropout_mask(
    call: Term, random: np.random.Generator | None, rows: int, dtype: DTypeLike = float
) -> Array:
    shape, rate = (rows, *call.shape), call.options["rate"]
    if random is None:
        return np.ones(shape, dtype)
    # Sixteen bits an entry are plenty, and drawn four times as fast as floats.
    bits = random.bit_generator.random_raw(prod(shape) // 4 + 1).view(np.uint16)
    mask: Array = (bits[: prod(shape)] >= int(rate * 2**16)).astype(dtype).reshape(shape)
    mask *= 1 / (1 - rate)
    return mask


@Operation.declare(
    GROUP,
    shape=_dropout_shape,
    noise=_dropout_mask,
    function=np.multiply,
    ports=("x",),
    letter="d",
    numpy="{0} * {1}",
    torch="{0} * {1}",
)
def dropout(x: Term, mask: Term, out: Term, rate: float = 0.5) -> Locals:
    """Sets a share `rate` of the entries to 0, and scales up the rest."""
    yield diagonal(mask)
