"""The machinery that all entry-by-entry operations share."""

from collections.abc import Callable, Sequence
from math import isnan
from typing import Unpack

import numpy as np

from gradient_core.arrays import Array, Shape, describe_shapes
from gradient_core.errors import ShapeError
from gradient_core.ops.operation import (
    Kernel,
    Level,
    Local,
    Locals,
    Members,
    Operation,
    Term,
    diagonal,
)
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

    def shape(self, call: Term) -> Shape:
        return broadcast_shape(self.spelling, call.args)

    def kernel(self, call: Term) -> Kernel:
        return aligned(self.function, call.args)


Slope = Callable[[Term, Term], Term | Local]


class Function(Elementwise):
    """A function of one number. Its rule is its slope, in terms of its input and its result."""

    letter = "h"
    slope: Slope

    def locals(self, call: Term, out: Term) -> Locals:
        slope = self.slope(call.args[0], out)
        yield slope if isinstance(slope, Local) else diagonal(slope)


def slope_of(
    forward: Kernel, group: str, **members: Unpack[Members]
) -> Callable[[Slope], Function]:
    """Make an operation from a NumPy function and, in the decorated function, its slope."""

    def declared(slope: Slope) -> Function:
        own: Members = {"name": slope.__name__.rstrip("_"), "summary": slope.__doc__ or ""}
        op = Function(**own | members)
        op.function, op.group, op.slope = forward, group, slope
        return op

    return declared


# What follows is for writing rules with, and is not part of the equation language.


def _indicator(compare: np.ufunc, sign: str) -> Elementwise:
    """1 where a comparison holds, else 0."""
    return Elementwise(
        name=compare.__name__,
        function=lambda a, b: compare(a, b).astype(a.dtype),
        written=f"({{0}} {sign} {{1}})",
    )


greater, equal = _indicator(np.greater, ">"), _indicator(np.equal, "==")
sign = Elementwise(name="sign", function=np.sign)


def _gated_product(x: Array, share: Array) -> Array:
    product = x * share
    # Only 0 × ∞ needs the slow way, and it shows as NaN in the sum.
    return np.asarray(
        np.where(share == 0, 0, product) if isnan(np.add.reduce(product, None)) else product
    )


#: x times a share, where a share of 0 also stops an infinite x.
gate = Elementwise(name="gate", function=_gated_product, numpy="gate({0}, {1})")
#: x, but 0 at the points where its formula would give NaN in place of a slope of 0.
except_at = Elementwise(
    name="except_at",
    function=lambda x, points: np.where(points != 0, 0, x),
    written="{0} * ({1} == 0)",
    numpy="np.where({1}, 0, {0})",
)


def gated(share: Term) -> Local:
    """A slope that is 0 where the input has no effect at all, so that nothing passes there."""
    return diagonal(share, lambda upstream: gate(upstream, share))
