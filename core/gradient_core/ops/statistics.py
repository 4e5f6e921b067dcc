"""Reductions beyond sums and extremes: products, spreads, norms, and where the extreme is."""

from collections.abc import Callable
from math import inf, prod

import numpy as np

from gradient_core.arrays import Array, Shape
from gradient_core.errors import OperationError
from gradient_core.ops.arithmetic import abs_, exp, sqrt
from gradient_core.ops.elementwise import equal, except_at, gate, sign
from gradient_core.ops.operation import Composed, Kernel, Local, Locals, Operation, Term
from gradient_core.ops.options import Axis, axes_of, axis_of, real
from gradient_core.ops.reductions import (
    GROUP,
    Reduction,
    kept_shape,
    mean,
    repeated,
    reshaped,
    sum_,
)
from gradient_core.ops.shapes import flip
from gradient_core.phrases import Phrase


def _each_by(slope: Term, x: Term, axis: Axis) -> Local:
    """Every entry gets the gradient of its result, times a slope of its own."""
    if prod(kept_shape(x, axis)) == 1:
        return Local("dense", lambda up: reshaped(up, ()) * slope, shown=slope)
    return Local("dense", lambda up: reshaped(up, kept_shape(x, axis)) * slope, shown=slope)


def _kept(reduced: Term, x: Term, axis: Axis) -> Term:
    """A reduced value in a shape that broadcasts against x."""
    return reshaped(reduced, kept_shape(x, axis)) if reduced.rank else reduced


def _along_one_axis(work: Callable[[Array], Array]) -> Callable[[Term], Kernel]:
    """A kernel that keeps its input's shape, from work along a single last axis."""

    def kernel(call: Term) -> Kernel:
        axes = [axis + 1 for axis in sorted(axes_of(call.args[0], call.options["axis"]))]
        last = list(range(-len(axes), 0))
        count = prod(call.shape[axis - 1] for axis in axes)

        def worked(x: Array) -> Array:
            moved = np.moveaxis(x, axes, last)
            flat = moved.reshape(*moved.shape[: moved.ndim - len(axes)], count)
            return np.moveaxis(work(flat).reshape(moved.shape), last, axes)

        return worked

    return kernel


def _all_but_one(x: Array) -> Array:
    """No division is needed, so a 0 among the entries does no harm."""
    before, after = np.ones_like(x), np.ones_like(x)
    before[..., 1:] = np.cumprod(x[..., :-1], -1)
    after[..., :-1] = np.cumprod(x[..., :0:-1], -1)[..., ::-1]
    return np.asarray(before * after)


def first_true(x: Array) -> Array:
    return np.asarray((np.arange(x.shape[-1]) == x.argmax(-1)[..., None]).astype(x.dtype))


#: For each entry, the product of all the others along `axis`.
others = Operation(name="others", kernel=_along_one_axis(_all_but_one), numpy="others({0}, {axis})")
#: Of the 1s along `axis`, only the first.
first = Operation(name="first", kernel=_along_one_axis(first_true), numpy="first({0}, {axis})")


@Reduction.declare(GROUP, function=np.multiply.reduce)
def prod_(x: Term, out: Term, axis: Axis = None, keepdims: bool = False) -> Locals:
    """The product of all entries, or along `axis`.

    The slope by one entry is the product of all the others.
    """
    yield _each_by(others(x, axis=axis), x, axis)


def _log_sum_exp(x: Array, axis: tuple[int, ...], keepdims: bool) -> Array:
    top = x.max(axis, keepdims=True)
    top = np.where(np.isfinite(top), top, 0)
    found: Array = np.log(np.exp(x - top).sum(axis, keepdims=True)) + top
    return found if keepdims else found.squeeze(axis)


@Reduction.declare(GROUP, function=_log_sum_exp)
def logsumexp(x: Term, out: Term, axis: Axis = None, keepdims: bool = False) -> Locals:
    """log(sum(exp(x))), computed without overflow. It is a smooth maximum.

    Its slopes are the softmax of x, so the largest entries get most of the gradient.
    """
    yield _each_by(exp(x - _kept(out, x, axis)), x, axis)


def centred(x: Term, axis: Axis) -> Term:
    return x - mean(x, axis=axis, keepdims=axis is not None)


def _divisor(x: Term, axis: Axis, ddof: float) -> float:
    return max(prod(x.shape[each] for each in axes_of(x, axis)) - real(ddof, "ddof"), 0)


def _variance(x: Term, axis: Axis, keepdims: bool, ddof: float) -> Term:
    squares = sum_(centred(x, axis) ** 2, axis=axis, keepdims=keepdims)
    return squares / _divisor(x, axis, ddof)


@Composed.declare(GROUP, function=_variance, symbol="var")
def variance(
    x: Term, out: Term, axis: Axis = None, keepdims: bool = False, ddof: float = 0
) -> Locals:
    """The sum of the squared distances from the mean, divided by n − `ddof`.

    An entry's slope grows with its distance from the mean. The path by way of the mean adds
    nothing, because those distances add up to 0.
    """
    yield _each_by(2 * centred(x, axis) / _divisor(x, axis, ddof), x, axis)


def _over_result(top: Term, result: Term, x: Term, axis: Axis) -> Local:
    usual = top / result
    remark = Phrase("Where a norm or a standard deviation is 0, its slope counts as 0.")
    exact = _each_by(except_at(usual, equal(result, 0)), x, axis)
    return exact.usually(_each_by(usual, x, axis), remark)


@Composed.declare(GROUP, function=lambda x, **given: sqrt(_variance(x, **given)), symbol="std")
def deviation(
    x: Term, out: Term, axis: Axis = None, keepdims: bool = False, ddof: float = 0
) -> Locals:
    """The standard deviation: the square root of the variance.

    An entry's slope is its distance from the mean, measured in standard deviations, over n.
    """
    yield _over_result(centred(x, axis) / _divisor(x, axis, ddof), _kept(out, x, axis), x, axis)


def _norm(x: Term, axis: Axis, keepdims: bool, p: float, of_matrix: bool) -> Term:
    if not 1 <= real(p, "p") < inf:
        raise OperationError("p is 1 or more; for the largest entry write amax(abs(x))")
    if of_matrix and len(axes_of(x, axis)) > 1:
        raise OperationError(
            "with an order, linalg.norm of a matrix is not taken over its entries, and is not "
            "supported; for the root of the sum of all squares, leave the order out"
        )
    if p == 2:
        return sqrt(sum_(x**2, axis=axis, keepdims=keepdims))
    total = sum_(abs_(x) if p == 1 else abs_(x) ** p, axis=axis, keepdims=keepdims)
    return total if p == 1 else total ** (1 / p)


@Composed.declare(GROUP, function=_norm)
def norm(
    x: Term,
    out: Term,
    axis: Axis = None,
    keepdims: bool = False,
    p: float = 2,
    of_matrix: bool = False,
) -> Locals:
    """The length of x: the root of the sum of its squares, or with `p` the p-norm.

    The gradient of a length is the unit vector in the direction of x.
    """
    length = _kept(out, x, axis)
    if p == 1:
        yield _each_by(sign(x), x, axis)
    elif p == 2:
        yield _over_result(x, length, x, axis)
    else:
        yield _over_result(sign(x) * abs_(x) ** (p - 1), length ** (p - 1), x, axis)


def _to_first(x: Term, out: Term, axis: Axis) -> Local:
    def routed(share: Term) -> Local:
        return Local("select", lambda up: gate(repeated(up, x, axis), share), shown=share)

    winners = equal(x, repeated(out, x, axis))
    remark = Phrase("At a tie, the first of the tied entries gets all of the gradient.")
    return routed(first(winners, axis=axis)).usually(routed(winners), remark)


class AlongOneAxis(Reduction):
    def shape(self, call: Term) -> Shape:
        if (axis := call.options["axis"]) is not None:
            axis_of(call.args[0], axis)
        return super().shape(call)


@AlongOneAxis.declare(GROUP, function=np.maximum.reduce, symbol="max")
def first_max(x: Term, out: Term, axis: Axis = None, keepdims: bool = False) -> Locals:
    """The largest entry along `axis`, as PyTorch's x.max(1).values is.

    The whole gradient goes to the entry that was largest.
    """
    yield _to_first(x, out, axis)


@AlongOneAxis.declare(GROUP, function=np.minimum.reduce, symbol="min")
def first_min(x: Term, out: Term, axis: Axis = None, keepdims: bool = False) -> Locals:
    """The smallest entry along `axis`, as PyTorch's x.min(1).values is.

    The whole gradient goes to the entry that was smallest.
    """
    yield _to_first(x, out, axis)


def _place_kernel(find: Callable[..., Array]) -> Callable[[Term], Kernel]:
    def kernel(call: Term) -> Kernel:
        x, axis = call.args[0], call.options["axis"]
        seen, along = ((prod(x.shape),), 0) if axis is None else (x.shape, axis_of(x, axis))
        return lambda rows: (
            find(rows.reshape(len(rows), *seen), along + 1)
            .reshape(len(rows), *call.shape)
            .astype(rows.dtype)
        )

    return kernel


@AlongOneAxis.declare(GROUP, kernel=_place_kernel(np.argmax), letter="i")
def argmax(x: Term, out: Term, axis: Axis = None, keepdims: bool = False) -> Locals:
    """Where the largest entry is, counted from 0. No gradient passes it."""
    yield from ()


@AlongOneAxis.declare(GROUP, kernel=_place_kernel(np.argmin), letter="i")
def argmin(x: Term, out: Term, axis: Axis = None, keepdims: bool = False) -> Locals:
    """Where the smallest entry is, counted from 0. No gradient passes it."""
    yield from ()


def _cumsum_shape(call: Term) -> Shape:
    (x,), axis = call.args, call.options["axis"]
    if axis is None:
        return (prod(x.shape),)
    axis_of(x, axis)
    return x.shape


def _cumsum_kernel(call: Term) -> Kernel:
    along = axis_of(call, call.options["axis"] or 0) + 1
    return lambda x: x.reshape(len(x), *call.shape).cumsum(along)


@Operation.declare(GROUP, shape=_cumsum_shape, kernel=_cumsum_kernel, letter="s")
def cumsum(x: Term, out: Term, axis: int | None = None) -> Locals:
    """The running total along `axis`.

    An entry counts in every total from its own place on, so its gradient is a running total from
    the other end.
    """
    along = axis or 0

    def pull(up: Term) -> Term:
        return reshaped(flip(cumsum(flip(up, axis=along), axis=along), axis=along), x.shape)

    yield Local("dense", pull)
