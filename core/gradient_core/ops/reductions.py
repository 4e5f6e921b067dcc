"""Sums, means and extremes of a value's entries, and the helpers that undo them."""

from functools import lru_cache
from math import prod

import numpy as np

from gradient_core.arrays import Array, Shape
from gradient_core.ops.elementwise import TIES, equal, gate
from gradient_core.ops.operation import Constant, Kernel, Level, Local, Locals, Operation, Term
from gradient_core.ops.options import Axis, axes_of

GROUP = "Reductions"


def kept_shape(x: Term, axis: Axis) -> Shape:
    axes = axes_of(x, axis)
    return tuple(1 if each in axes else size for each, size in enumerate(x.shape))


class Reduction(Operation):
    """`function` is one of NumPy's, which takes `axis` and `keepdims`."""

    letter = "s"

    def shape(self, call: Term) -> Shape:
        (x,), axis = call.args, call.options["axis"]
        if call.options["keepdims"]:
            return kept_shape(x, axis)
        axes = axes_of(x, axis)
        return tuple(size for each, size in enumerate(x.shape) if each not in axes)

    def kernel(self, call: Term) -> Kernel:
        axes = tuple(axis + 1 for axis in axes_of(call.args[0], call.options["axis"]))
        reduce, keep = self.function, bool(call.options["keepdims"])
        return lambda x: reduce(x, axis=axes, keepdims=keep)


def repeated(reduced: Term, x: Term, axis: Axis) -> Term:
    """A reduced value, repeated along the axis until it has the shape of x."""
    return spread(reduced, via=kept_shape(x, axis), shape=x.shape)


@Reduction.declare(GROUP, function=np.add.reduce)
def sum_(x: Term, out: Term, axis: Axis = None, keepdims: bool = False) -> Locals:
    """The sum of all entries, or along `axis`."""
    yield Local("spread", lambda up: repeated(up, x, axis))


@Reduction.declare(GROUP, function=np.mean)
def mean(x: Term, out: Term, axis: Axis = None, keepdims: bool = False) -> Locals:
    """The mean of all entries, or along `axis`."""
    count = Constant(prod(x.shape) // prod(out.shape))
    yield Local("spread", lambda up: repeated(up / count, x, axis), shown=count)


def _to_winners(x: Term, out: Term, axis: Axis) -> Local:
    """The gradient goes to the entries that equal the result, in equal shares."""

    def routed(share: Term) -> Local:
        return Local("select", lambda up: gate(repeated(up, x, axis), share), shown=share)

    winners = equal(x, repeated(out, x, axis))
    shares = winners / sum_(winners, axis=axis, keepdims=True)
    return routed(shares).usually(routed(winners), TIES)


@Reduction.declare(GROUP, function=np.maximum.reduce)
def max_(x: Term, out: Term, axis: Axis = None, keepdims: bool = False) -> Locals:
    """The largest entry. Ties share the gradient equally."""
    yield _to_winners(x, out, axis)


@Reduction.declare(GROUP, function=np.minimum.reduce)
def min_(x: Term, out: Term, axis: Axis = None, keepdims: bool = False) -> Locals:
    """The smallest entry. Ties share the gradient equally."""
    yield _to_winners(x, out, axis)


# What follows is for writing rules with, and is not part of the equation language.


def _given_shape(call: Term) -> Shape:
    return tuple(call.options["shape"])


def _spread_kernel(call: Term) -> Kernel:
    via, shape = call.options["via"], call.shape
    if via == shape:
        return lambda x: x.reshape(len(x), *shape)
    return lambda x: np.broadcast_to(x.reshape(len(x), *via), (len(x), *shape))


def broadcast_axes(call: Term) -> tuple[int, ...]:
    """The axes of its input that an `unbroadcast` sums over."""
    wide = call.args[0].shape
    padded = (1,) * (len(wide) - call.rank) + call.shape
    return tuple(axis for axis, size in enumerate(padded) if size != wide[axis])


def _unbroadcast_kernel(call: Term) -> Kernel:
    axes, shape = tuple(axis + 1 for axis in broadcast_axes(call)), call.shape
    return lambda x: x.sum(axis=axes).reshape(len(x), *shape)


@lru_cache(64)
def _row_of_ones(count: int) -> Array:
    return np.ones((1, count), np.float32)


def _total_of_rows(x: Array) -> Array:
    if x.ndim == 2:  # BLAS is several times faster.
        return _row_of_ones(len(x)).dot(x)  # type: ignore[no-any-return]
    return np.asarray(np.add.reduce(x, 0, keepdims=True))


#: Reshapes to `via`, then repeats to `shape`.
spread = Operation(name="spread", shape=_given_shape, kernel=_spread_kernel)
#: Sums over the axes along which a value of `shape` was broadcast.
unbroadcast = Operation(name="unbroadcast", shape=_given_shape, kernel=_unbroadcast_kernel)
#: Adds up what every step and every example sends to a value that they share.
sum_over_rows = Operation(name="sum_rows", function=_total_of_rows, result_level=Level.SHARED)


def reshaped(x: Term, shape: Shape) -> Term:
    return x if x.shape == shape else spread(x, via=shape, shape=shape)


def filled(value: float, shape: Shape) -> Term:
    return spread(value, via=(1,) * len(shape), shape=shape) if shape else Constant(value)


def sum_rows(x: Term) -> Term:
    if x.args and x.rank >= x.op.sums_rows_from:
        return x.op(*x.args, **x.options, summed=True)
    return sum_over_rows(x)
