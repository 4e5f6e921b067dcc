"""The arithmetic operators, and the functions of a calculator."""

from functools import reduce

import numpy as np

from gradient_core.arrays import Array
from gradient_core.ops.elementwise import (
    TIES,
    Elementwise,
    equal,
    except_at,
    gated,
    greater,
    sign,
    slope_of,
)
from gradient_core.ops.local import IDENTITY, Local, diagonal
from gradient_core.ops.operation import Constant, Kernel, Operation, Term
from gradient_core.phrases import Phrase

NEGATED = diagonal(Constant(-1), lambda upstream: -upstream)


class Operator(Operation):
    """An operation that is written between its two inputs."""

    group = "Arithmetic"
    ports = ("a", "b")


class Add(Operator, Elementwise):
    name, spelling, summary, letter = "add", "+", "The sum of two values.", "z"
    function = np.add

    def local(self, call: Term, out: Term, port: int) -> Local:
        return IDENTITY


class Subtract(Operator, Elementwise):
    name, spelling, summary, letter = "subtract", "-", "The difference of two values.", "d"
    function = np.subtract

    def local(self, call: Term, out: Term, port: int) -> Local:
        return NEGATED if port else IDENTITY


class Multiply(Operator, Elementwise):
    name, spelling, summary, letter = "multiply", "*", "The product, entry by entry.", "p"
    function = np.multiply

    def local(self, call: Term, out: Term, port: int) -> Local:
        return diagonal(call.args[1 - port])


class Divide(Operator, Elementwise):
    name, spelling, summary, letter = "divide", "/", "The quotient, entry by entry.", "q"
    function = np.divide

    def local(self, call: Term, out: Term, port: int) -> Local:
        b = call.args[1]
        return diagonal(-(out / b)) if port else diagonal(1 / b, lambda upstream: upstream / b)


def _zero_at(points: Term, slope: Term, remark: Phrase) -> Local:
    return diagonal(except_at(slope, points)).usually(diagonal(slope), remark)


class Power(Operator, Elementwise):
    name, spelling, summary, letter = "power", "**", "a to the power b; also written a ^ b.", "p"
    function = np.power

    def is_square(self, call: Term) -> bool:
        exponent = call.args[1]
        return isinstance(exponent, Constant) and exponent.value == 2

    def kernel(self, call: Term) -> Kernel:
        return (lambda a, _: a * a) if self.is_square(call) else super().kernel(call)

    def local(self, call: Term, out: Term, port: int) -> Local:
        a, b = call.args
        if port:
            remark = Phrase("Where a is 0, the slope of a ** b by b counts as 0.")
            return _zero_at(equal(a, 0) * (1 - greater(0, b)), out * log(a), remark)
        if not isinstance(b, Constant):
            remark = Phrase("Where b is 0, the slope of a ** b by a is 0.")
            return _zero_at(equal(b, 0), b * a ** (b - 1), remark)
        if b.value in (0, 1):
            return gated(b)
        return diagonal(b * (a if b.value == 2 else a ** (b.value - 1)))


class Negate(Elementwise):
    name, summary, group = "negate", "The negative, written -x.", "Arithmetic"
    function, written = np.negative, "-{0}"

    def local(self, call: Term, out: Term, port: int) -> Local:
        return NEGATED


class Copy(Operation):
    name, summary, group = "copy", "The same value under another name, as in y = x.", "Arithmetic"

    def kernel(self, call: Term) -> Kernel:
        return lambda x: x

    def local(self, call: Term, out: Term, port: int) -> Local | None:
        return IDENTITY


class StopGradient(Operation):
    name, group = "stop_gradient", "Arithmetic"
    summary = "Passes the value on, and no gradient back."
    symbol, numpy, torch = "stop", "{0}", "{0}.detach().requires_grad_()"

    def kernel(self, call: Term) -> Kernel:
        return lambda x: x

    def local(self, call: Term, out: Term, port: int) -> Local:
        return gated(Constant(0))


class Extreme(Elementwise):
    """The larger or the smaller of two values. A tie shares the gradient equally."""

    group, ports, letter = "Arithmetic", ("a", "b"), "m"

    def __init__(self, function: np.ufunc, summary: str) -> None:
        self.name, self.spelling = function.__name__, function.__name__[:3]
        self.function, self.summary = function, summary
        super().__init__()

    def local(self, call: Term, out: Term, port: int) -> Local:
        this, other = call.args[port], call.args[1 - port]
        wins = greater(this, other) if self is maximum else greater(other, this)
        return gated(wins + equal(this, other) / 2).usually(gated(wins), TIES)


class AddAll(Elementwise):
    """The sum of the messages at a fan-out. It is flat, however many there are."""

    name, variadic = "add_all", True

    def kernel(self, call: Term) -> Kernel:
        return np.add if len(call.args) == 2 else lambda *arrays: reduce(np.add, arrays)


add, subtract, multiply, divide, power = Add(), Subtract(), Multiply(), Divide(), Power()
negate, copy, stop_gradient, add_all = Negate(), Copy(), StopGradient(), AddAll()
maximum = Extreme(np.maximum, "The larger of two values, entry by entry.")
minimum = Extreme(np.minimum, "The smaller of two values, entry by entry.")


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
