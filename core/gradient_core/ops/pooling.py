"""Pooling makes one number of each window, as it slides over the last one or two axes."""

from itertools import product
from math import prod

import numpy as np

from gradient_core.arrays import Array, Shape
from gradient_core.errors import OperationError
from gradient_core.ops.convolution import GROUP, Window, in_last_axes, shape_into, window_over
from gradient_core.ops.operation import Kernel, Local, Locals, Operation, Term
from gradient_core.ops.options import require_rank
from gradient_core.ops.statistics import first_true


def _flat_patches(window: Window, x: Array, border: float) -> Array:
    patches = window.patches(x, border)
    return patches.reshape(*patches.shape[: -len(window.size)], prod(window.size))


class Pooling(Operation):
    """`function` makes one number of each patch. The name says over how many axes: max_pool2d."""

    letter = "p"

    def window(self, x: Term, size: object, stride: object, padding: object) -> Window:
        count = int(self.name[-2])
        require_rank(x, self.name, count + 1, count + 2)
        found = window_over(x, count, size, size if stride is None else stride, padding)
        if any(2 * border > size for border, size in zip(found.after, found.size, strict=True)):
            raise OperationError("the padding of a pooling is at most half its window")
        return found

    def window_of(self, call: Term) -> Window:
        return self.window(call.args[0], **self.options_of(call))

    def shape(self, call: Term) -> Shape:
        window = self.window_of(call)
        return (*call.args[0].shape[: -len(window.over)], *window.places)

    def kernel(self, call: Term) -> Kernel:
        window = self.window_of(call)
        return lambda x: self.function(window, x)


def _largest(window: Window, x: Array) -> Array:
    patches = window.patches(x, -np.inf)
    # One pass for each entry of the window is much faster than reducing its short axes.
    first, *rest = (patches[in_last_axes(offset)] for offset in product(*map(range, window.size)))
    found = first.copy()
    for each in rest:
        np.maximum(found, each, out=found)
    return np.asarray(found)


def _average(window: Window, x: Array) -> Array:
    return np.asarray(_flat_patches(window, x, 0).mean(axis=-1))


def _unpool_kernel(call: Term) -> Kernel:
    window = call.options["window"]

    def routed(up: Array, x: Array) -> Array:
        winners = first_true(_flat_patches(window, x, -np.inf))
        shares = np.where(winners != 0, up[..., None], 0)
        return np.asarray(window.overlaid(shares.reshape(*shares.shape[:-1], *window.size)))

    return routed


def _share_out_kernel(call: Term) -> Kernel:
    window = call.options["window"]
    return lambda up: window.overlaid(
        np.broadcast_to(up.reshape(*up.shape, *[1] * len(window.size)), (*up.shape, *window.size))
    )


#: Each gradient goes to the entry of x that was largest in its window.
unpool = Operation(
    name="unpool",
    shape=shape_into,
    kernel=_unpool_kernel,
)
#: Each gradient goes to every entry of its window.
share_out = Operation(
    name="share_out",
    shape=shape_into,
    kernel=_share_out_kernel,
)


def _to_largest(x: Term, window: Window) -> Locals:
    yield Local("select", lambda up: unpool(up, x, window=window, into=x.shape))


def _to_all(x: Term, window: Window) -> Locals:
    count = prod(window.size)
    yield Local("spread", lambda up: share_out(up / count, window=window, into=x.shape))


@Pooling.declare(GROUP, function=_largest)
def max_pool1d(
    x: Term, out: Term, size: int = 2, stride: int | None = None, padding: int = 0
) -> Locals:
    """The largest entry in each window along the last axis.

    Each window's gradient goes to the entry that was largest in it, or at a tie to the first.
    """
    return _to_largest(x, max_pool1d.window(x, size, stride, padding))


@Pooling.declare(GROUP, function=_largest)
def max_pool2d(
    x: Term, out: Term, size: int | Shape = 2, stride: int | None = None, padding: int = 0
) -> Locals:
    """The largest entry in each window over the last two axes.

    Each window's gradient goes to the entry that was largest in it, or at a tie to the first.
    """
    return _to_largest(x, max_pool2d.window(x, size, stride, padding))


@Pooling.declare(GROUP, function=_average)
def avg_pool1d(
    x: Term, out: Term, size: int = 2, stride: int | None = None, padding: int = 0
) -> Locals:
    """The mean of each window along the last axis.

    Each window's gradient is shared equally among its entries.
    """
    return _to_all(x, avg_pool1d.window(x, size, stride, padding))


@Pooling.declare(GROUP, function=_average)
def avg_pool2d(
    x: Term, out: Term, size: int | Shape = 2, stride: int | None = None, padding: int = 0
) -> Locals:
    """The mean of each window over the last two axes.

    Each window's gradient is shared equally among its entries.
    """
    return _to_all(x, avg_pool2d.window(x, size, stride, padding))


MAX_POOLINGS = (max_pool1d, max_pool2d)
