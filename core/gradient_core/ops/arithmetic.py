"""The arithmetic operators, and the functions of a calculator."""

import math
from functools import reduce

import numpy as np

from gradient_core.arrays import Array
from gradient_core.ops.elementwise import (
    TIES,
    Elementwise,
    aligned,
    equal,
    except_at,
    gated,
    greater,
    sign,
    slope_of,
)
from gradient_core.ops.operation import (
    IDENTITY,
    Constant,
    Kernel,
    Local,
    Locals,
    Moving,
    Operation,
    Term,
    diagonal,
)
from gradient_core.phrases import Phrase

GROUP = "Arithmetic"
NEGATED = diagonal(Constant(-1), lambda upstream: -upstream)


@Elementwise.declare(GROUP, function=np.add, spelling="+", letter="z")
def add(a: Term, b: Term, out: Term) -> Locals:
    """The sum of two values."""
    yield IDENTITY
    yield IDENTITY


@Elementwise.declare(GROUP, function=np.subtract, spelling="-", letter="d")
def subtract(a: Term, b: Term, out: Term) -> Locals:
    """The difference of two values."""
    yield IDENTITY
    yield NEGATED


class Product(Moving, Elementwise):
    """The product of two masks is a mask."""


@Product.declare(GROUP, function=np.multiply, spelling="*", letter="p")
def multiply(a: Term, b: Term, out: Term) -> Locals:
    """The product, entry by entry."""
    yield diagonal(b)
    yield diagonal(a)


@Elementwise.declare(GROUP, function=np.divide, spelling="/", letter="q")
def divide(a: Term, b: Term, out: Term) -> Locals:
    """The quotient, entry by entry."""
    yield diagonal(1 / b, lambda upstream: upstream / b)
    yield diagonal(-(out / b))


# PyTorch raises an error if a gradient reaches its //.
@Elementwise.declare(
    GROUP,
    function=np.floor_divide,
    spelling="//",
    letter="q",
    torch="({0} // {1}).detach().requires_grad_()",
)
def floor_divide(a: Term, b: Term, out: Term) -> Locals:
    """The quotient, rounded down.

    It is flat wherever it has a slope, so no gradient passes.
    """
    yield gated(Constant(0))
    yield gated(Constant(0))


@Elementwise.declare(GROUP, function=np.remainder, spelling="%", letter="r")
def remainder(a: Term, b: Term, out: Term) -> Locals:
    """What is left of a after taking b away a whole number of times.

    It moves one for one with a. A larger b is taken away that many times.
    """
    yield IDENTITY
    yield diagonal(-floor_divide(a, b))


def is_square(call: Term) -> bool:
    exponent = call.args[1]
    return isinstance(exponent, Constant) and exponent.value == 2


def _power_kernel(call: Term) -> Kernel:
    return (lambda a, _: a * a) if is_square(call) else aligned(np.power, call.args)


def _zero_at(points: Term, slope: Term, remark: Phrase) -> Local:
    return diagonal(except_at(slope, points)).usually(diagonal(slope), remark)


@Elementwise.declare(GROUP, kernel=_power_kernel, spelling="**", letter="p")
def power(a: Term, b: Term, out: Term) -> Locals:
    """a to the power b; also written a ^ b."""
    if not isinstance(b, Constant):
        remark = Phrase("Where an exponent is 0, the slope of the power by its base is 0.")
        yield _zero_at(equal(b, 0), b * a ** (b - 1), remark)
    elif b.value in (0, 1):
        yield gated(b)
    else:
        yield diagonal(b * (a if b.value == 2 else a ** (b.value - 1)))
    remark = Phrase("Where a base is 0, the slope of the power by its exponent counts as 0.")
    yield _zero_at(equal(a, 0) * (1 - greater(0, b)), out * log(a), remark)


@Elementwise.declare(GROUP, function=np.negative, written="-{0}")
def negate(x: Term, out: Term) -> Locals:
    """The negative, written -x."""
    yield NEGATED


@Moving.declare(GROUP, function=lambda x: x)
def copy(x: Term, out: Term) -> Locals:
    """The same value under another name, as in y = x."""
    yield IDENTITY


@Operation.declare(
    GROUP, function=lambda x: x, symbol="stop", numpy="{0}", torch="{0}.detach().requires_grad_()"
)
def stop_gradient(x: Term, out: Term) -> Locals:
    """Passes the value on, and no gradient back."""
    yield gated(Constant(0))


def _routed(wins: Term, is_tied: Term) -> Local:
    """The gradient goes to the winner, and a tie shares it equally."""
    return gated(wins + is_tied / 2).usually(gated(wins), TIES)


@Elementwise.declare(GROUP, function=np.maximum, spelling="max", letter="m")
def maximum(a: Term, b: Term, out: Term) -> Locals:
    """The larger of two values, entry by entry."""
    yield _routed(greater(a, b), equal(a, b))
    yield _routed(greater(b, a), equal(b, a))


@Elementwise.declare(GROUP, function=np.minimum, spelling="min", letter="m")
def minimum(a: Term, b: Term, out: Term) -> Locals:
    """The smaller of two values, entry by entry."""
    yield _routed(greater(b, a), equal(a, b))
    yield _routed(greater(a, b), equal(b, a))


def _add_all_kernel(call: Term) -> Kernel:
    return np.add if len(call.args) == 2 else lambda *arrays: reduce(np.add, arrays)


#: The sum of the messages at a fan-out. It is one term, however many there are.
add_all = Elementwise(name="add_all", kernel=_add_all_kernel, variadic=True)


@slope_of(np.exp, "Functions")
def exp(x: Term, out: Term) -> Term:
    """e to the power x."""
    return out


@slope_of(np.log, "Functions")
def log(x: Term, out: Term) -> Local:
    """The natural logarithm; also written ln."""
    return diagonal(1 / x, lambda upstream: upstream / x)


def _square_root(x: Array) -> Array:
    return np.asarray(np.sqrt(x + 0))  # Adding 0 turns −0 into 0, whose slope is +∞.


@slope_of(_square_root, "Functions")
def sqrt(x: Term, out: Term) -> Term:
    """The square root."""
    return 1 / (2 * out)


@slope_of(np.sin, "Functions")
def sin(x: Term, out: Term) -> Term:
    """The sine."""
    return cos(x)


@slope_of(np.cos, "Functions")
def cos(x: Term, out: Term) -> Term:
    """The cosine."""
    return -sin(x)


@slope_of(np.abs, "Functions")
def abs_(x: Term, out: Term) -> Term:
    """The absolute value. Its slope at 0 is 0."""
    return sign(x)


@slope_of(np.square, "Functions")
def square(x: Term, out: Term) -> Term:
    """x times x.

    The slope is 2 x.
    """
    return 2 * x


@slope_of(lambda x: 1 / np.sqrt(x), "Functions", numpy="1 / np.sqrt({0})")
def rsqrt(x: Term, out: Term) -> Term:
    """1 over the square root.

    It is x to the power −½, so the slope is −½ times the cube of the result.
    """
    return -(out**3 / 2)


@slope_of(lambda x: 1 / x, "Functions", numpy="1 / {0}")
def reciprocal(x: Term, out: Term) -> Term:
    """1 over x.

    The slope is minus the square of the result.
    """
    return -(out**2)


@slope_of(np.log1p, "Functions")
def log1p(x: Term, out: Term) -> Term:
    """log(1 + x), exact even for a tiny x.

    The slope is 1 / (1 + x).
    """
    return 1 / (1 + x)


@slope_of(np.expm1, "Functions")
def expm1(x: Term, out: Term) -> Term:
    """exp(x) − 1, exact even for a tiny x.

    The slope is that of exp.
    """
    return exp(x)


@slope_of(np.log2, "Functions")
def log2(x: Term, out: Term) -> Term:
    """The logarithm to base 2.

    The slope is that of the natural logarithm, divided by log 2.
    """
    return 1 / (x * log(2))


@slope_of(np.tan, "Functions")
def tan(x: Term, out: Term) -> Term:
    """The tangent.

    The slope is 1 plus the square of the result.
    """
    return 1 + out**2


@slope_of(np.trunc, "Functions")
def trunc(x: Term, out: Term) -> Local:
    """The whole part of x, as x.long() is.

    It is flat wherever it has a slope, so no gradient passes.
    """
    return gated(Constant(0))


def error_function(x: Array) -> Array:
    return (
        np.fromiter(map(math.erf, x.ravel().tolist()), float, x.size)
        .reshape(x.shape)
        .astype(np.result_type(x, np.float32))
    )


@slope_of(error_function, "Functions", numpy="erf({0})")
def erf(x: Term, out: Term) -> Term:
    """The error function.

    The slope is a bell curve, 2 / √π times exp(−x²).
    """
    return 2 / math.sqrt(math.pi) * exp(-(x**2))
