"""The machinery that all entry-by-entry operations share."""

from collections.abc import Callable, Sequence
from functools import partial
from math import isnan
from typing import Unpack

import numpy as np

from gradient_core.arrays import Array, Shape, describe_shapes
from gradient_core.errors import ShapeError
from gradient_core.ops.operation import (
    Constant,
    Kernel,
    Level,
    Local,
    Locals,
    Members,
    Operation,
    Term,
    diagonal,
)
from gradient_core.ops.options import real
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


Slope = Callable[..., Term | Local]


class Function(Elementwise):
    """A function of one number. Its rule is its slope, in terms of its input and its result."""

    letter = "h"
    slope: Slope

    def shape(self, call: Term) -> Shape:
        for name, value in self.options_of(call).items():
            if value is not None or self.options[name] is not None:
                real(value, name)
        return call.args[0].shape

    def kernel(self, call: Term) -> Kernel:
        return partial(self.function, **self.options_of(call)) if self.options else self.function

    def locals(self, call: Term, out: Term) -> Locals:
        slope = self.slope(call.args[0], out, **self.options_of(call))
        yield slope if isinstance(slope, Local) else diagonal(slope)


def slope_of(
    forward: Kernel, group: str, **members: Unpack[Members]
) -> Callable[[Slope], Function]:
    """Make an operation from a NumPy function and, in the decorated function, its slope."""

    def declared(slope: Slope) -> Function:
        own: Members = {"name": slope.__name__.rstrip("_")}
        op = Function(**own | members)
        op.function, op.slope = forward, slope
        op.describe(slope, group)
        return op

    return declared


class Predicate(Elementwise):
    """Its `function` gives true or false, which is kept as 1 or 0. No gradient passes it."""

    group, letter = "Comparisons", "mask"

    def kernel(self, call: Term) -> Kernel:
        holds = self.function
        return aligned(lambda *arrays: holds(*arrays).astype(arrays[0].dtype), call.args)

    def gives_truth(self, call: Term) -> bool:
        return True


def _comparison(compare: np.ufunc, sign: str, summary: str) -> Predicate:
    return Predicate(
        name=compare.__name__,
        function=compare,
        spelling=sign,
        summary=summary,
        ports=("a", "b"),
        # NumPy cannot negate or subtract truth values, so a script makes numbers of them.
        numpy=f"1.0 * ({{0}} {sign} {{1}})",
        torch=f"({{0}} {sign} {{1}}).double()",
    )


greater = _comparison(np.greater, ">", Phrase("1 where a is greater than b, and else 0."))
less = _comparison(np.less, "<", Phrase("1 where a is less than b, and else 0."))
at_least = _comparison(np.greater_equal, ">=", Phrase("1 where a is at least b, and else 0."))
at_most = _comparison(np.less_equal, "<=", Phrase("1 where a is at most b, and else 0."))
equal = _comparison(np.equal, "==", Phrase("1 where a equals b, and else 0."))
unequal = _comparison(np.not_equal, "!=", Phrase("1 where a differs from b, and else 0."))


@slope_of(np.sign, "Functions")
def sign(x: Term, out: Term) -> Local:
    """−1, 0 or 1.

    It is flat wherever it has a slope, so no gradient passes.
    """
    return gated(Constant(0))


# What follows is for writing rules with, and is not part of the equation language.


def _gated_product(x: Array, share: Array) -> Array:
    product = x * share
    # Only 0 × ∞ needs the slow way, and it shows as NaN in the sum.
    return np.asarray(
        np.where(share == 0, 0, product) if isnan(np.add.reduce(product, None)) else product
    )


#: x times a share, where a share of 0 also stops an infinite x.
gate = Elementwise(
    name="gate",
    function=_gated_product,
    numpy="gate({0}, {1})",
    torch="torch.where({1} == 0, 0, {0} * {1})",
)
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
