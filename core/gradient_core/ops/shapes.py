"""Operations that rearrange entries and compute nothing. A gradient is rearranged back."""

from collections.abc import Sequence
from itertools import accumulate
from math import ceil, prod
from typing import Any

import numpy as np

from gradient_core.arrays import Array, Shape, describe_shape, describe_shapes
from gradient_core.errors import OperationError, ShapeError
from gradient_core.ops.indexing import GROUP, Slice, index, scatter
from gradient_core.ops.operation import (
    IDENTITY,
    Kernel,
    Local,
    Locals,
    Moving,
    Term,
    selection,
)
from gradient_core.ops.options import Axis, axes_of, axis_of, whole, wholes
from gradient_core.ops.reductions import reshaped


class Reshaping(Moving):
    """The same entries in the same order. `function` gives their new shape."""

    numpy, torch = "np.reshape({0}, {result})", "torch.reshape({0}, {result})"

    def shape(self, call: Term) -> Shape:
        return tuple(self.function(*call.args, **self.options_of(call)))

    def kernel(self, call: Term) -> Kernel:
        shape = call.shape
        return lambda x: x.reshape(len(x), *shape)


def _back_to(x: Term) -> Local:
    return selection(lambda up: reshaped(up, x.shape))


def _new_shape(x: Term, shape: object) -> Shape:
    sizes, count = wholes(shape, "shape", -1), prod(x.shape)
    if sizes.count(-1) == 1 and (rest := -prod(sizes)):
        sizes = tuple(count // rest if size == -1 else size for size in sizes)
    if prod(sizes) != count or -1 in sizes:
        raise ShapeError(
            "shape mismatch: the {count:,} entries of {shape} do not fill {wanted}",
            count=count,
            shape=describe_shape(x.shape),
            wanted=shape,
        )
    return sizes


@Reshaping.declare(GROUP, function=_new_shape)
def reshape(x: Term, out: Term, shape: int | Shape = -1) -> Locals:
    """The same entries in another shape, row by row. One size may be −1, to be worked out.

    The gradient is put back into the old shape, entry for entry.
    """
    yield _back_to(x)


def _flat_shape(x: Term, start: int, end: int) -> Shape:
    more = int(not x.rank)
    first, last = axis_of(x, start, more), axis_of(x, end, more) + 1
    if last <= first:
        raise OperationError("start={start} comes after end={end}", start=start, end=end)
    return (*x.shape[:first], prod(x.shape[first:last]), *x.shape[last:])


@Reshaping.declare(GROUP, function=_flat_shape, letter="x")
def flatten(x: Term, out: Term, start: int = 0, end: int = -1) -> Locals:
    """All entries as one vector, row by row; or only the axes from `start` to `end` as one."""
    yield _back_to(x)


def _squeezed(x: Term, axis: Axis) -> Shape:
    axes = axes_of(x, axis)
    return tuple(size for each, size in enumerate(x.shape) if size != 1 or each not in axes)


@Reshaping.declare(GROUP, function=_squeezed)
def squeeze(x: Term, out: Term, axis: Axis = None) -> Locals:
    """Without the axes of size 1, or only without `axis`.

    The gradient gets those axes back.
    """
    yield _back_to(x)


def _unsqueezed(x: Term, axis: Axis) -> Shape:
    more = len(wholes(axis, "axis"))
    axes, sizes = axes_of(x, axis, more), iter(x.shape)
    return tuple(1 if each in axes else next(sizes) for each in range(x.rank + more))


@Reshaping.declare(GROUP, function=_unsqueezed)
def unsqueeze(x: Term, out: Term, axis: Axis = 0) -> Locals:
    """With a new axis of size 1 at `axis`.

    The gradient loses that axis again.
    """
    yield _back_to(x)


def _expanded_shape(call: Term) -> Shape:
    (x,), sizes = call.args, wholes(call.options["shape"], "shape", -1)
    old = (0,) * (len(sizes) - x.rank) + x.shape
    new = tuple(kept if size == -1 else size for kept, size in zip(old, sizes, strict=False))
    if (
        x.rank > len(sizes)
        or 0 in new
        or any(a not in (0, 1, b) for a, b in zip(old, new, strict=True))
    ):
        raise ShapeError(
            "shape mismatch: {shape} cannot be repeated to {wanted}",
            shape=describe_shape(x.shape),
            wanted=sizes,
        )
    return new


def _expand_kernel(call: Term) -> Kernel:
    lifted = (1,) * (call.rank - call.args[0].rank) + call.args[0].shape
    return lambda x: np.broadcast_to(x.reshape(len(x), *lifted), (len(x), *call.shape))


@Moving.declare(
    GROUP,
    shape=_expanded_shape,
    kernel=_expand_kernel,
    numpy="np.broadcast_to({0}, {result})",
    torch="torch.broadcast_to({0}, {result})",
)
def broadcast_to(x: Term, out: Term, shape: int | Shape = -1) -> Locals:
    """Repeats x along new axes and along axes of size 1, until it has this shape.

    An entry that was repeated gets the sum of the gradients of all its copies.
    """
    yield IDENTITY


class Permuting(Moving):
    """`function` gives, for each axis of the result, the axis of the input that it was."""

    def order(self, call: Term) -> tuple[int, ...]:
        return tuple(self.function(*call.args, **self.options_of(call)))

    def shape(self, call: Term) -> Shape:
        return tuple(call.args[0].shape[axis] for axis in self.order(call))

    def kernel(self, call: Term) -> Kernel:
        axes = (0, *(axis + 1 for axis in self.order(call)))
        return lambda x: x.transpose(axes)


@Permuting.declare(GROUP, function=lambda x: range(x.rank)[::-1], written="{0}.T")
def transpose(x: Term, out: Term) -> Locals:
    """Swaps rows and columns, written x.T. With more axes, it reverses their order."""
    yield selection(transpose)


def _permutation(x: Term, axes: Axis) -> Sequence[int]:
    order = range(x.rank)[::-1] if axes is None else axes_of(x, axes)
    if len(order) != x.rank:
        raise OperationError(
            "{axes} does not name every axis of {shape}", axes=axes, shape=describe_shape(x.shape)
        )
    return order


@Permuting.declare(GROUP, function=_permutation)
def permute(x: Term, out: Term, axes: Axis = None) -> Locals:
    """The axes in another order.

    The gradient's axes are put back into the old order.
    """
    back = tuple(map(int, np.argsort(_permutation(x, axes))))
    yield selection(lambda up: permute(up, axes=back))


def _swapped(x: Term, first: int, second: int, library: str) -> Sequence[int]:
    a, b, order = axis_of(x, first), axis_of(x, second), list(range(x.rank))
    # On a matrix NumPy takes two axes too, but as their new order. That differs only for (0, 1).
    if (x.rank, a, b) == (2, 0, 1) and library != "torch":
        if library != "np":
            raise OperationError(
                "transpose(0, 1) leaves a matrix as it is in NumPy, and swaps its axes in "
                "PyTorch; write np.transpose(x, (0, 1)) or torch.transpose(x, 0, 1)"
            )
        return order
    order[a], order[b] = b, a
    return order


@Permuting.declare(GROUP, function=_swapped)
def swapaxes(
    x: Term, out: Term, first: int = -2, second: int = -1, library: str = "torch"
) -> Locals:
    """Swaps two axes.

    The gradient has the same two axes swapped back.
    """
    yield selection(lambda up: swapaxes(up, first=first, second=second, library=library))


def same_rows(arrays: Sequence[Array]) -> list[Array]:
    """The arrays, with shared ones repeated to as many rows as the others have."""
    rows = next((len(array) for array in arrays if len(array) != 1), 1)
    return [a if len(a) == rows else np.broadcast_to(a, (rows, *a.shape[1:])) for a in arrays]


def along(axis: int, place: int | Slice) -> tuple[Any, ...]:
    """The index that picks this place on one axis."""
    return (*[Slice(None, None, None)] * axis, place)


def joined_as(parts: Sequence[Term], axis: object) -> tuple[list[Shape], int]:
    """The shapes in which the parts are joined, and the axis. A scalar counts as one entry."""
    least = 2 if axis == "down" else 1
    shapes = [(1,) * (least - part.rank) + part.shape for part in parts]
    if axis is None:
        if wide := next((part for part in parts if part.rank > 1), None):
            raise OperationError(
                "concat joins scalars and vectors, not {shape}; flatten it first, or give axis=",
                shape=describe_shape(wide.shape),
            )
        return shapes, 0
    if axis in ("down", "across"):
        number = int(axis == "across" and len(shapes[0]) > 1)
    else:
        number = axis_of(parts[0], axis, int(not parts[0].rank))
    rest = {(len(shape), shape[:number], shape[number + 1 :]) for shape in shapes}
    if len(rest) > 1:
        raise ShapeError(
            "shape mismatch: {both} cannot be joined along axis {axis}",
            both=describe_shapes(list(dict.fromkeys(part.shape for part in parts))[:3]),
            axis=number,
        )
    return shapes, number


def _concat_shape(call: Term) -> Shape:
    shapes, axis = joined_as(call.args, call.options["axis"])
    return (*shapes[0][:axis], sum(shape[axis] for shape in shapes), *shapes[0][axis + 1 :])


def _concat_kernel(call: Term) -> Kernel:
    shapes, axis = joined_as(call.args, call.options["axis"])
    return lambda *parts: np.concatenate(
        [p.reshape(len(p), *shape) for p, shape in zip(same_rows(parts), shapes, strict=True)],
        axis + 1,
    )


def _part_at(place: tuple[Any, ...]) -> Local:
    return selection(lambda up: index(up, parts=place))


@Moving.declare(GROUP, shape=_concat_shape, kernel=_concat_kernel, ports=("a", "b"), letter="x")
def concat(*parts: Term, out: Term, axis: int | str | None = None) -> Locals:
    """Joins scalars and vectors into one vector, or any values along `axis`."""
    shapes, number = joined_as(parts, axis)
    starts = accumulate((shape[number] for shape in shapes), initial=0)
    for part, shape, start in zip(parts, shapes, starts, strict=False):
        if part.shape == shape:
            yield _part_at(along(number, Slice(start, start + shape[number], None)))
        else:
            yield _part_at((start, *[0] * (len(shape) - part.rank - 1)))


def _rows_shape(call: Term) -> Shape:
    shapes = list(dict.fromkeys(arg.shape for arg in call.args))
    if len(shapes) > 1:
        both = describe_shapes(shapes[:2])
        raise ShapeError("shape mismatch: one list cannot hold {both}", both=both)
    axis = axis_of(call.args[0], call.options["axis"], 1)
    return (*shapes[0][:axis], len(call.args), *shapes[0][axis:])


def _rows_kernel(call: Term) -> Kernel:
    axis = axis_of(call, call.options["axis"]) + 1
    return lambda *parts: np.stack(same_rows(parts), axis)


@Moving.declare(
    GROUP,
    shape=_rows_shape,
    kernel=_rows_kernel,
    ports=("a", "b"),
    numpy="np.stack([{all}], {axis})",
    torch="torch.stack([{all}], {axis})",
)
def rows(*parts: Term, out: Term, axis: int = 0) -> Locals:
    """Values of one shape, stacked along a new axis. It is also written [a, b]."""
    yield from (_part_at(along(axis_of(out, axis), place)) for place in range(len(parts)))


def piece_place(
    x: Term, number: int, cut: Axis, axis: int, by: str, of: int | None
) -> tuple[Any, ...]:
    """The index of one piece. `of` is how many pieces the line unpacks, which has to be all."""
    length = x.shape[axis := axis_of(x, axis)]
    cuts: Sequence[int] = wholes(cut, "the size of a piece", 1) if by != "entries" else ()
    starts: Sequence[int]
    if by == "entries":
        starts = range(length)
    elif type(cut) is tuple:
        starts = [0, *(accumulate(cuts[:-1]) if by == "size" else cuts)]
        if by == "size" and sum(cuts) != length:
            raise ShapeError(
                "shape mismatch: the sizes {cuts} do not add up to {length}",
                cuts=cut,
                length=length,
            )
    elif by == "sections" and length % cuts[0]:
        raise ShapeError(
            "shape mismatch: {length} entries do not split into {count} equal pieces",
            length=length,
            count=cut,
        )
    else:
        starts = range(0, length, cuts[0] if by == "size" else ceil(length / cuts[0]))
    if of not in (None, len(starts)) or not -len(starts) <= whole(number, "number") < len(starts):
        raise OperationError(
            "there are {count} pieces, not {wanted}", count=len(starts), wanted=of or number + 1
        )
    number %= len(starts)
    stop = starts[number + 1] if number + 1 < len(starts) else length
    return along(axis, number if by == "entries" else Slice(starts[number], stop, None))


class Picking(Moving):
    """It is an index under another name. `function` gives that index."""

    def as_index(self, call: Term) -> Term:
        return index(*call.args, parts=self.function(*call.args, **self.options_of(call)))

    def shape(self, call: Term) -> Shape:
        return self.as_index(call).shape

    def kernel(self, call: Term) -> Kernel:
        return index.kernel(self.as_index(call))


@Picking.declare(GROUP, function=piece_place)
def piece(
    x: Term,
    out: Term,
    number: int = 0,
    cut: Axis = 1,
    axis: int = 0,
    by: str = "size",
    of: int | None = None,
) -> Locals:
    """One of the pieces that split or chunk cuts x into, counted from 0.

    The gradient goes back to the place that the piece was cut from, and all else gets 0.
    """
    place = piece_place(x, number, cut, axis, by, of)
    yield selection(lambda up: scatter(up, parts=place, into=x.shape))


def _backwards(x: Term, axis: Axis) -> tuple[Any, ...]:
    axes = axes_of(x, axis)
    return tuple(Slice(None, None, -1 if each in axes else None) for each in range(x.rank))


@Picking.declare(GROUP, function=_backwards)
def flip(x: Term, out: Term, axis: Axis = None) -> Locals:
    """The entries in the opposite order, along `axis` or along all axes.

    The gradient is flipped too.
    """
    yield selection(lambda up: flip(up, axis=axis))
