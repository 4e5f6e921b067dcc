"""Sums, means and extremes of a value's entries, and the helpers that undo them."""

from collections.abc import Sequence
from functools import lru_cache
from math import prod

import numpy as np

from gradient_core.arrays import Array, Shape, describe_shape
from gradient_core.errors import OperationError
from gradient_core.ops.elementwise import equal, gate
from gradient_core.ops.local import Local
from gradient_core.ops.notation import Binding, Fragment, transposed
from gradient_core.ops.operation import Constant, Kernel, Level, Operation, Term
from gradient_core.ops.spelling import Library, called, sum_over_steps


def _axes(call: Term) -> tuple[int, ...]:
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
    axes = _axes(call)
    return tuple(1 if axis in axes else size for axis, size in enumerate(call.args[0].shape))


def _along(name: str, axis: int | None, x: Fragment) -> Fragment:
    along = "" if axis is None else rf"_{{\mathrm{{axis}}={axis}}}"
    return Fragment(rf"\mathrm{{{name}}}{along}({x.text})")


class Reduction(Operation):
    group, letter = "Reductions", "s"
    options = {"axis": None, "keepdims": False}
    reduce: Kernel
    #: What NumPy and PyTorch both call it.
    function_name: str

    def shape(self, call: Term) -> Shape:
        if call.options["keepdims"]:
            return _kept_shape(call)
        axes = _axes(call)
        return tuple(size for axis, size in enumerate(call.args[0].shape) if axis not in axes)

    def kernel(self, call: Term) -> Kernel:
        axes, keep = tuple(axis + 1 for axis in _axes(call)), bool(call.options["keepdims"])
        reduce = type(self).reduce
        return lambda x: reduce(x, axis=axes, keepdims=keep)

    def typeset(self, call: Term, args: Sequence[Fragment]) -> Fragment:
        return _along(self.name, call.options["axis"], args[0])

    def spell(self, call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
        axis, keywords = call.options["axis"], []
        if axis is not None:
            keywords.append(f"{'axis' if library is Library.NUMPY else 'dim'}={axis}")
        reduced = called(f"{library}.{self.function_name}", args[0], *keywords)
        return (
            Fragment(f"{reduced.text}.reshape({call.shape})")
            if call.options["keepdims"]
            else reduced
        )

    def spread(self, call: Term, reduced: Term) -> Term:
        """A reduced value, repeated to the input's shape."""
        return spread(reduced, via=_kept_shape(call), shape=call.args[0].shape)


class Sum(Reduction):
    name, summary = "sum", "The sum of all entries, or along `axis`."
    reduce, function_name = np.add.reduce, "sum"

    def local(self, call: Term, out: Term, port: int) -> Local:
        return Local("spread", lambda up: self.spread(call, up), latex=r"\mathbf{{1}}^\top")


class Mean(Reduction):
    name, summary = "mean", "The mean of all entries, or along `axis`."
    reduce, function_name = np.mean, "mean"

    def local(self, call: Term, out: Term, port: int) -> Local:
        count = Constant(prod(call.args[0].shape[axis] for axis in _axes(call)))
        latex = r"\frac{{1}}{{{0}}} \mathbf{{1}}^\top"
        return Local("spread", lambda up: self.spread(call, up / count), latex=latex, shown=count)


class Max(Reduction):
    name, summary = "max", "The largest entry. Ties share the gradient equally."
    reduce, function_name = np.maximum.reduce, "amax"

    def local(self, call: Term, out: Term, port: int) -> Local:
        winners = equal(call.args[0], self.spread(call, out))
        share = winners / sum_(winners, axis=call.options["axis"], keepdims=True)
        return Local("select", lambda up: gate(self.spread(call, up), share), shown=share)


class Min(Max):
    name, summary = "min", "The smallest entry. Ties share the gradient equally."
    reduce, function_name = np.minimum.reduce, "amin"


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

    def typeset(self, call: Term, args: Sequence[Fragment]) -> Fragment:
        if call.options["via"] == call.shape:
            return Fragment(rf"\mathrm{{reshape}}({args[0].text})")
        x, via, ones = args[0], call.options["via"], r"\mathbf{1}"
        if len(via) < 2 or prod(via) == 1:
            return Fragment(rf"{x.within(Binding.PRODUCT)} \cdot {ones}", Binding.PRODUCT)
        if via[1] == 1:  # A column is repeated across, and a row downwards.
            return Fragment(rf"{x.within(Binding.POWER)}\, {ones}^\top", Binding.PRODUCT)
        row = transposed(x) if call.args[0].rank == 1 else x
        return Fragment(rf"{ones}\, {row.within(Binding.POWER)}", Binding.PRODUCT)

    def spell(self, call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
        via, x = call.options["via"], args[0]
        if not call.args[0].rank:
            return called("np.full", call.shape, x)
        x = x if via == call.args[0].shape else called("np.reshape", x, via)
        return x if via == call.shape else called("np.broadcast_to", x, call.shape)


class Unbroadcast(Operation):
    """Sums over the axes along which a value of `shape` was broadcast."""

    name = "unbroadcast"

    def shape(self, call: Term) -> Shape:
        return tuple(call.options["shape"])

    def _axes(self, call: Term) -> tuple[int, ...]:
        wide = call.args[0].shape
        padded = (1,) * (len(wide) - call.rank) + call.shape
        return tuple(axis for axis, size in enumerate(padded) if size != wide[axis])

    def kernel(self, call: Term) -> Kernel:
        axes, shape = tuple(axis + 1 for axis in self._axes(call)), call.shape
        return lambda x: x.sum(axis=axes).reshape(len(x), *shape)

    def typeset(self, call: Term, args: Sequence[Fragment]) -> Fragment:
        axes = self._axes(call)
        return _along("sum", axes[0] if axes and prod(call.shape) > 1 else None, args[0])

    def spell(self, call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
        if not call.rank:
            return called("np.sum", args[0])
        axes = self._axes(call)
        total = called("np.sum", args[0], f"axis={axes[0] if len(axes) == 1 else axes}")
        is_in_shape = call.args[0].rank - len(axes) == call.rank
        return total if is_in_shape else Fragment(f"{total.text}.reshape({call.shape})")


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

    def typeset(self, call: Term, args: Sequence[Fragment]) -> Fragment:
        return args[0]

    def spell(self, call: Term, args: Sequence[Fragment], library: Library) -> Fragment:
        return sum_over_steps(args[0]) if call.args[0].level is Level.TOKEN else args[0]


sum_, mean, max_, min_ = Sum(), Mean(), Max(), Min()
spread, unbroadcast, sum_over_rows = Spread(), Unbroadcast(), SumRows()


def sum_last_axis(x: Term) -> Term:
    return sum_(x) if x.rank == 1 else sum_(x, axis=-1, keepdims=True)


def reshape(x: Term, shape: Shape) -> Term:
    return x if x.shape == shape else spread(x, via=shape, shape=shape)


def sum_rows(x: Term) -> Term:
    if x.args and x.op.sums_rows:
        return x.op(*x.args, **x.options, summed=True)
    return sum_over_rows(x)
