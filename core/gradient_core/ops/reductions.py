"""Sums, means and extremes of a value's entries, and the helpers that undo them."""

from functools import lru_cache
from math import prod

import numpy as np

from gradient_core.arrays import Array, Shape, describe_shape
from gradient_core.errors import OperationError
from gradient_core.ops.elementwise import TIES, equal, gate
from gradient_core.ops.local import Local
from gradient_core.ops.operation import Constant, Kernel, Level, Operation, Term


def reduced_axes(call: Term) -> tuple[int, ...]:
    """The axes that a reduction removes."""
    x, axis = call.args[0], call.options["axis"]
    if axis is None:
        return tuple(range(x.rank))
    if not isinstance(axis, int):
        raise OperationError(
            "axis is one whole number, not {axis}; leave it out for all entries", axis=axis
        )
    if not -x.rank <= axis < x.rank:
        raise OperationError(
            "axis {axis} is out of range for {shape}", axis=axis, shape=describe_shape(x.shape)
        )
    return (axis % x.rank,)


def _kept_shape(call: Term) -> Shape:
    axes = reduced_axes(call)
    return tuple(1 if axis in axes else size for axis, size in enumerate(call.args[0].shape))


class Reduction(Operation):
    group, letter = "Reductions", "s"
    options = {"axis": None, "keepdims": False}
    reduce: Kernel

    def shape(self, call: Term) -> Shape:
        if call.options["keepdims"]:
            return _kept_shape(call)
        axes = reduced_axes(call)
        return tuple(size for axis, size in enumerate(call.args[0].shape) if axis not in axes)

    def kernel(self, call: Term) -> Kernel:
        axes, keep = tuple(axis + 1 for axis in reduced_axes(call)), bool(call.options["keepdims"])
        reduce = type(self).reduce
        return lambda x: reduce(x, axis=axes, keepdims=keep)

    def spread(self, call: Term, reduced: Term) -> Term:
        """A reduced value, repeated to the input's shape."""
        return spread(reduced, via=_kept_shape(call), shape=call.args[0].shape)


class Sum(Reduction):
    name, summary = "sum", "The sum of all entries, or along `axis`."
    reduce = np.add.reduce

    def local(self, call: Term, out: Term, port: int) -> Local:
        return Local("spread", lambda up: self.spread(call, up))


class Mean(Reduction):
    name, summary = "mean", "The mean of all entries, or along `axis`."
    reduce = np.mean

    def local(self, call: Term, out: Term, port: int) -> Local:
        count = Constant(prod(call.args[0].shape[axis] for axis in reduced_axes(call)))
        return Local("spread", lambda up: self.spread(call, up / count), shown=count)


class Max(Reduction):
    name, summary = "max", "The largest entry. Ties share the gradient equally."
    reduce = np.maximum.reduce

    def local(self, call: Term, out: Term, port: int) -> Local:
        winners = equal(call.args[0], self.spread(call, out))
        share = winners / sum_(winners, axis=call.options["axis"], keepdims=True)

        def routed(share: Term) -> Local:
            return Local("select", lambda up: gate(self.spread(call, up), share), shown=share)

        return routed(share).usually(routed(winners), TIES)


class Min(Max):
    name, summary = "min", "The smallest entry. Ties share the gradient equally."
    reduce = np.minimum.reduce


class Spread(Operation):
    """Reshapes to `via`, then repeats to `shape`."""

    name = "spread"

    def shape(self, call: Term) -> Shape:
        return tuple(call.options["shape"])

    def kernel(self, call: Term) -> Kernel:
        via, shape = call.options["via"], call.shape
        if via == shape:
            return lambda x: x.reshape(len(x), *shape)
        return lambda x: np.broadcast_to(x.reshape(len(x), *via), (len(x), *shape))


def broadcast_axes(call: Term) -> tuple[int, ...]:
    """The axes of its input that an `unbroadcast` sums over."""
    wide = call.args[0].shape
    padded = (1,) * (len(wide) - call.rank) + call.shape
    return tuple(axis for axis, size in enumerate(padded) if size != wide[axis])


class Unbroadcast(Operation):
    """Sums over the axes along which a value of `shape` was broadcast."""

    name = "unbroadcast"

    def shape(self, call: Term) -> Shape:
        return tuple(call.options["shape"])

    def kernel(self, call: Term) -> Kernel:
        axes, shape = tuple(axis + 1 for axis in broadcast_axes(call)), call.shape
        return lambda x: x.sum(axis=axes).reshape(len(x), *shape)


@lru_cache(64)
def _row_of_ones(count: int) -> Array:
    return np.ones((1, count), np.float32)


class SumRows(Operation):
    """Adds up what every step and every example sends to a value that they share."""

    name = "sum_rows"

    def level(self, call: Term) -> Level:
        return Level.SHARED

    def kernel(self, call: Term) -> Kernel:
        def total(x: Array) -> Array:
            if x.ndim == 2:  # BLAS is several times faster.
                return _row_of_ones(len(x)).dot(x)  # type: ignore[no-any-return]
            return np.asarray(np.add.reduce(x, 0, keepdims=True))

        return total


sum_, mean, max_, min_ = Sum(), Mean(), Max(), Min()
spread, unbroadcast, sum_over_rows = Spread(), Unbroadcast(), SumRows()


def reshape(x: Term, shape: Shape) -> Term:
    return x if x.shape == shape else spread(x, via=shape, shape=shape)


def sum_rows(x: Term) -> Term:
    if x.args and x.op.sums_rows:
        return x.op(*x.args, **x.options, summed=True)
    return sum_over_rows(x)
