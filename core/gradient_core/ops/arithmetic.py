"""The arithmetic operators, and the functions of a calculator."""

from collections.abc import Mapping, Sequence
from functools import reduce

import numpy as np

from gradient_core.arrays import Array
from gradient_core.ops.elementwise import (
    Elementwise,
    equal,
    except_at,
    gated,
    greater,
    sign,
    slope_of,
)
from gradient_core.ops.local import IDENTITY, Local, diagonal
from gradient_core.ops.notation import Binding, Fragment, infix, raised
from gradient_core.ops.operation import Constant, Kernel, Operation, Term
from gradient_core.ops.spelling import Library, called, listed, unchanged

NEGATED = diagonal(Constant(-1), lambda upstream: -upstream)


class Operator(Operation):
    """An operation that is written between its two inputs."""

    group = "Arithmetic"
    ports = ("a", "b")
    binding = Binding.PRODUCT

    def write(self, args: Sequence[Fragment], options: Mapping[str, str]) -> Fragment:
        return infix(args[0], f" {self.spelling} ", args[1], self.binding)

    def typeset(self, call: Term, args: Sequence[Fragment]) -> Fragment:
        return self.write(args, {})

    def spell(self, call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
        return self.write(args, {})


class Add(Operator, Elementwise):
    name, spelling, summary, letter = "add", "+", "The sum of two values.", "z"
    binding = Binding.SUM
    function = np.add

    def local(self, call: Term, out: Term, port: int) -> Local:
        return IDENTITY


class Subtract(Operator, Elementwise):
    name, spelling, summary, letter = "subtract", "-", "The difference of two values.", "d"
    binding = Binding.SUM
    function = np.subtract

    def local(self, call: Term, out: Term, port: int) -> Local:
        return NEGATED if port else IDENTITY


class Multiply(Operator, Elementwise):
    name, spelling, summary, letter = "multiply", "*", "The product, entry by entry.", "p"
    function = np.multiply

    def local(self, call: Term, out: Term, port: int) -> Local:
        return diagonal(call.args[1 - port])

    def typeset(self, call: Term, args: Sequence[Fragment]) -> Fragment:
        a, b = call.args
        left, right = args[0].within(self.binding), args[1].within(Binding.POWER)
        if a.rank and b.rank:
            between = r" \odot "
        elif isinstance(a, Constant) and not right.lstrip("{")[0].isdigit():
            between = r"\, "
        else:
            between = r" \cdot "
        return Fragment(left + between + right, self.binding)


class Divide(Operator, Elementwise):
    name, spelling, summary, letter = "divide", "/", "The quotient, entry by entry.", "q"
    function = np.divide

    def local(self, call: Term, out: Term, port: int) -> Local:
        b = call.args[1]
        return diagonal(-(out / b)) if port else diagonal(1 / b, lambda upstream: upstream / b)

    def typeset(self, call: Term, args: Sequence[Fragment]) -> Fragment:
        return Fragment(rf"\frac{{{args[0].text}}}{{{args[1].text}}}", Binding.POWER)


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
            return diagonal(except_at(out * log(a), equal(a, 0) * (1 - greater(0, b))))
        if not isinstance(b, Constant):
            return diagonal(except_at(b * a ** (b - 1), equal(b, 0)))
        if b.value in (0, 1):
            return gated(b)
        return diagonal(b * (a if b.value == 2 else a ** (b.value - 1)))

    def write(self, args: Sequence[Fragment], options: Mapping[str, str]) -> Fragment:
        base, exponent = args[0].within(Binding.ATOM), args[1].within(Binding.SIGN)
        return Fragment(f"{base} ** {exponent}", Binding.POWER)

    def typeset(self, call: Term, args: Sequence[Fragment]) -> Fragment:
        return raised(args[0], f"{{{args[1].text}}}")


class Negate(Elementwise):
    name, summary, group = "negate", "The negative, written -x.", "Arithmetic"
    function = np.negative

    def local(self, call: Term, out: Term, port: int) -> Local:
        return NEGATED

    def write(self, args: Sequence[Fragment], options: Mapping[str, str]) -> Fragment:
        return Fragment(f"-{args[0].within(Binding.POWER)}", Binding.SIGN)

    def typeset(self, call: Term, args: Sequence[Fragment]) -> Fragment:
        return self.write(args, {})

    def spell(self, call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
        return self.write(args, {})


class Copy(Operation):
    name, summary, group = "copy", "The same value under another name, as in y = x.", "Arithmetic"

    def kernel(self, call: Term) -> Kernel:
        return lambda x: x

    def local(self, call: Term, out: Term, port: int) -> Local | None:
        return IDENTITY

    def typeset(self, call: Term, args: Sequence[Fragment]) -> Fragment:
        return args[0]

    def spell(self, call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
        return unchanged(args[0], library)


class StopGradient(Operation):
    name, group = "stop_gradient", "Arithmetic"
    summary = "Passes the value on, and no gradient back."
    latex = r"\mathrm{{stop}}({0})"

    def kernel(self, call: Term) -> Kernel:
        return lambda x: x

    def local(self, call: Term, out: Term, port: int) -> Local:
        return gated(Constant(0))

    def spell(self, call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
        if library is Library.NUMPY:
            return args[0]
        return Fragment(f"{args[0].within(Binding.ATOM)}.detach().requires_grad_()")


class Extreme(Elementwise):
    """The larger or the smaller of two values. A tie shares the gradient equally."""

    group, ports, letter = "Arithmetic", ("a", "b"), "m"

    def __init__(self, function: np.ufunc, summary: str) -> None:
        self.name, self.spelling = function.__name__, function.__name__[:3]
        self.function, self.summary = function, summary
        self.numpy, self.torch = (f"{library}.{self.name}({{0}}, {{1}})" for library in Library)
        super().__init__()

    def local(self, call: Term, out: Term, port: int) -> Local:
        this, other = call.args[port], call.args[1 - port]
        wins = greater(this, other) if self is maximum else greater(other, this)
        return gated(wins + equal(this, other) / 2)


class AddAll(Elementwise):
    """The sum of the messages at a fan-out. It is flat, however many there are."""

    name, variadic = "add_all", True

    def kernel(self, call: Term) -> Kernel:
        return np.add if len(call.args) == 2 else lambda *arrays: reduce(np.add, arrays)

    def write(self, args: Sequence[Fragment], options: Mapping[str, str]) -> Fragment:
        return Fragment(" + ".join(arg.within(Binding.SUM) for arg in args), Binding.SUM)

    def typeset(self, call: Term, args: Sequence[Fragment]) -> Fragment:
        return self.write(args, {})

    def spell(self, call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
        # Python cannot compile a very long chain of +.
        return self.write(args, {}) if len(args) <= 20 else called("sum", listed(args))


add, subtract, multiply, divide, power = Add(), Subtract(), Multiply(), Divide(), Power()
negate, copy, stop_gradient, add_all = Negate(), Copy(), StopGradient(), AddAll()
maximum = Extreme(np.maximum, "The larger of two values, entry by entry.")
minimum = Extreme(np.minimum, "The smaller of two values, entry by entry.")


@slope_of(np.exp, "Functions", numpy="np.exp({0})", torch="torch.exp({0})")
def exp(x: Term, out: Term) -> Term:
    """e to the power x."""
    return out


@slope_of(np.log, "Functions", numpy="np.log({0})", torch="torch.log({0})")
def log(x: Term, out: Term) -> Local:
    """The natural logarithm; also written ln."""
    return diagonal(1 / x, lambda upstream: upstream / x)


def _square_root(x: Array) -> Array:
    return np.asarray(np.sqrt(x + 0))  # Adding 0 turns −0 into 0, whose slope is +∞.


@slope_of(_square_root, "Functions", r"\sqrt{{{0}}}", numpy="np.sqrt({0})", torch="torch.sqrt({0})")
def sqrt(x: Term, out: Term) -> Term:
    """The square root."""
    return 1 / (2 * out)


@slope_of(np.sin, "Functions", numpy="np.sin({0})", torch="torch.sin({0})")
def sin(x: Term, out: Term) -> Term:
    """The sine."""
    return cos(x)


@slope_of(np.cos, "Functions", numpy="np.cos({0})", torch="torch.cos({0})")
def cos(x: Term, out: Term) -> Term:
    """The cosine."""
    return -sin(x)


@slope_of(np.abs, "Functions", "|{0}|", numpy="np.abs({0})", torch="torch.abs({0})")
def abs_(x: Term, out: Term) -> Term:
    """The absolute value. Its slope at 0 is 0."""
    return sign(x)
