"""Arrays that are made of copies of another. An entry gets the sum of its copies' gradients."""

from collections.abc import Callable, Sequence
from math import prod

from gradient_core.arrays import Shape
from gradient_core.ops.indexing import GROUP
from gradient_core.ops.operation import Composed, Local, Locals, Moving, Term
from gradient_core.ops.options import axis_of, whole, wholes
from gradient_core.ops.reductions import reshaped, sum_
from gradient_core.ops.shapes import broadcast_to

#: For each axis of the result: how often the whole axis stands, its size, and how often each entry.
Layout = Sequence[tuple[int, int, int]]


def _apart(layout: Layout) -> tuple[Shape, Shape]:
    """The shapes before and after copying, with an axis of its own for each run of copies."""
    pairs = [
        pair for a, size, b in layout for pair in ((1, a), (size, size), (1, b)) if pair[1] > 1
    ]
    return tuple(pair[0] for pair in pairs), tuple(pair[1] for pair in pairs)


class Copying(Composed, Moving):
    """Its `function` comes from `_copied`."""


def _copied(lay_out: Callable[..., Layout]) -> Callable[..., Term]:
    def copied(x: Term, **options: object) -> Term:
        before, after = _apart(layout := lay_out(x, **options))
        wide = broadcast_to(reshaped(x, before), shape=after) if before != after else x
        return reshaped(wide, tuple(map(prod, layout)))

    return copied


def _summed(x: Term, layout: Layout) -> Local:
    before, after = _apart(layout)
    axes = tuple(axis for axis, size in enumerate(before) if size == 1)
    return Local(
        "spread", lambda up: reshaped(sum_(reshaped(up, after), axis=axes) if axes else up, x.shape)
    )


def _tiles(x: Term, counts: object) -> Layout:
    times = wholes(counts, "counts", 1)
    rank = max(x.rank, len(times))
    times, sizes = (((1,) * rank + each)[len(each) :] for each in (times, x.shape))
    return [(count, size, 1) for count, size in zip(times, sizes, strict=True)]


def _runs(x: Term, count: object, axis: int | None) -> Layout:
    times = whole(count, "count", 1)
    if axis is None:
        return [(1, prod(x.shape), times)]
    along = axis_of(x, axis)
    return [(1, size, times if each == along else 1) for each, size in enumerate(x.shape)]


@Copying.declare(GROUP, function=_copied(_tiles))
def tile(x: Term, out: Term, counts: int | Shape = 2) -> Locals:
    """The whole of x, `counts` times along each axis: [a, b] becomes [a, b, a, b].

    An entry that was repeated gets the sum of the gradients of all its copies.
    """
    yield _summed(x, _tiles(x, counts))


@Copying.declare(GROUP, function=_copied(_runs))
def repeat_interleave(x: Term, out: Term, count: int = 2, axis: int | None = None) -> Locals:
    """Each entry `count` times along `axis`: [a, b] becomes [a, a, b, b].

    An entry that was repeated gets the sum of the gradients of all its copies.
    """
    yield _summed(x, _runs(x, count, axis))
