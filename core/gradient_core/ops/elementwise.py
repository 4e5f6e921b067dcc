"""The machinery that all entry-by-entry operations share."""

from collections.abc import Callable, Sequence
from math import isnan

import numpy as np

from gradient_core.arrays import Array, Shape, describe_shapes
from gradient_core.errors import ShapeError
from gradient_core.ops.local import Local, diagonal
from gradient_core.ops.operation import Kernel, Level, Operation, Term
from gradient_core.phrases import Phrase

TIES = Phrase("At a tie in max or min, those that are tied share the gradient equally.")


def broadcast_shape(what: str, args: Sequence[Term]) -> Shape:
    shapes = [arg.shape for arg in args if arg.shape]
    if len(set(shapes)) < 2:
        return shapes[0] if shapes else ()
    try:
        return np.broadcast_shapes(*shapes)
    except ValueError:
        both = describe_shapes(shapes)
        raise ShapeError(
            "shape mismatch: {what} cannot combine {both}", what=what, both=both
        ) from None


def aligned(function: Kernel, args: Sequence[Term]) -> Kernel:
    """`function`, with axes inserted after the rows so that NumPy broadcasts as on one example."""
    rank = max(arg.rank for arg in args)
    if all(arg.rank == rank or arg.level is Level.SHARED for arg in args):
        return function
    lifts = [(slice(None), *[None] * (rank - arg.rank)) for arg in args]
    if len(args) == 2:
        first, second = lifts
        return lambda a, b: function(a[first], b[second])
    return lambda *arrays: function(*[a[lift] for a, lift in zip(arrays, lifts, strict=True)])


class Elementwise(Operation):
    """Applies `function` to each entry, with NumPy's broadcasting."""

    function: Kernel

    def shape(self, call: Term) -> Shape:
        return broadcast_shape(self.spelling, call.args)

    def kernel(self, call: Term) -> Kernel:
        return aligned(self.function, call.args)


Slope = Callable[[Term, Term], Term | Local]


class Function(Elementwise):
    """A function of one number, and its slope in terms of its input and its result."""

    letter = "h"

    def __init__(self, slope: Slope, function: Kernel, group: str, symbol: str) -> None:
        self.name, self.summary = slope.__name__.rstrip("_"), slope.__doc__ or ""
        self.slope, self.function, self.group, self.symbol = slope, function, group, symbol
        super().__init__()

    def local(self, call: Term, out: Term, port: int) -> Local:
        slope = self.slope(call.args[0], out)
        return slope if isinstance(slope, Local) else diagonal(slope)


def slope_of(
    function: Callable[[Array], Array],
    group: str,
    symbol: str = "",
    *,
    numpy: str = "",
    torch: str = "",
) -> Callable[[Slope], Function]:
    """Define an operation from a NumPy function and, in the decorated function, its slope."""

    def defined(slope: Slope) -> Function:
        op = Function(slope, function, group, symbol)
        op.numpy, op.torch = numpy, torch
        return op

    return defined


class Helper(Elementwise):
    """A function that rules are written with. It is not part of the equation language."""

    def __init__(self, name: str, function: Kernel, written: str = "", numpy: str = "") -> None:
        self.name, self.function, self.written, self.numpy = name, function, written, numpy
        super().__init__()


def _indicator(compare: np.ufunc, sign: str) -> Helper:
    """1 where a comparison holds, else 0."""
    return Helper(
        compare.__name__, lambda a, b: compare(a, b).astype(a.dtype), f"({{0}} {sign} {{1}})"
    )


greater = _indicator(np.greater, ">")
equal = _indicator(np.equal, "==")
sign = Helper("sign", np.sign)


def _gated_product(x: Array, share: Array) -> Array:
    product = x * share
    # Only 0 × ∞ needs the slow way, and it shows as NaN in the sum.
    return np.asarray(
        np.where(share == 0, 0, product) if isnan(np.add.reduce(product, None)) else product
    )


#: x times a share, where a share of 0 also stops an infinite x.
gate = Helper("gate", _gated_product, numpy="gate({0}, {1})")
#: x, but 0 at the points where its formula has a removable singularity.
except_at = Helper(
    "except_at",
    lambda x, points: np.where(points != 0, 0, x),
    "{0} * ({1} == 0)",
    "np.where({1}, 0, {0})",
)


def gated(share: Term) -> Local:
    """A slope that is 0 where the input has no effect at all, so that nothing passes there."""
    return diagonal(share, lambda upstream: gate(upstream, share))
