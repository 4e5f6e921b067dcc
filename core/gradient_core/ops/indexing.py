"""Picking entries, and sending their gradients back to where they came from."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from gradient_core.arrays import Array, Shape, describe_shape, describe_shapes
from gradient_core.errors import OperationError, ShapeError
from gradient_core.ops.operation import (
    Composed,
    Kernel,
    Level,
    Locals,
    Moving,
    Operation,
    Term,
    selection,
)
from gradient_core.ops.options import axis_of
from gradient_core.phrases import Phrase

GROUP = "Shapes"
#: In an index's `parts`, a place that the next input fills.
WIRED = "wired"


class Slice(NamedTuple):
    """Python's slice, but hashable."""

    start: Any
    stop: Any
    step: Any


def whole_numbers(values: Array, low: int, high: int, noun: str, among: str) -> Array:
    """`values` as integers, checked to lie in low..high."""
    wrong = (values < low) | (values > high)
    if wrong.any():
        raise OperationError(
            "{noun} {value:g} is out of range for {among}",
            noun=noun,
            value=values[wrong][0],
            among=among,
        )
    if values.dtype.kind == "i":
        return values
    whole = values.astype(np.intp)
    if (whole != values).any():
        raise OperationError(
            "{noun} {value:g} is not a whole number", noun=noun, value=values[whole != values][0]
        )
    return whole


class Selection:
    """An index into a value of some shape, made to work on arrays with a leading axis of rows.

    NumPy's rule has two stages. Slices and None give a view. Then the lists, broadcast together,
    pick entries: their axes take the place of those they index, or go first if those are apart.
    """

    def __init__(self, source: Shape, parts: Sequence[Any], wires: Sequence[Term]) -> None:
        self.source, wired = source, iter(wires)
        is_plain = [p is None or p is ... or isinstance(p, Slice) for p in parts]
        self.is_view = all(
            plain or type(p) is int for plain, p in zip(is_plain, parts, strict=True)
        )
        spare = len(source) - sum(part is not None and part is not ... for part in parts)
        if spare < 0 or parts.count(...) > 1:
            raise OperationError("too many indices for {shape}", shape=describe_shape(source))
        view: list[Any] = [slice(None)]
        #: For each list: its axis in the view, that axis's size, and its numbers unless wired.
        self._lists: list[tuple[int, int, Array | None]] = []
        shapes, sizes = [], iter(source)
        for part in parts:
            if part is None or part is ...:
                view += [None] if part is None else [slice(None) for _ in islice(sizes, spare)]
            elif isinstance(part, Slice):
                view.append(_checked_slice(part))
                next(sizes)
            elif part == WIRED:
                self._lists.append((len(view), next(sizes), None))
                view.append(slice(None))
                shapes.append(next(wired).shape)
            else:
                numbers = self._checked(_as_array(part), size := next(sizes))
                self._lists.append((len(view), size, numbers[None]))
                view.append(part if self.is_view else slice(None))
                shapes.append(numbers.shape)
        self._view: Any = tuple(view)
        self.shape: Shape = np.broadcast_to(0, (1, *source))[self._view].shape[1:]
        if not self.is_view:
            self._place_lists(shapes, [i for i, plain in enumerate(is_plain) if not plain])
        if 0 in self.shape:
            raise OperationError(
                "this index picks no entries of {shape}", shape=describe_shape(source)
            )

    def _place_lists(self, shapes: Sequence[Shape], places: Sequence[int]) -> None:
        try:
            self._picked = np.broadcast_shapes(*shapes)
        except ValueError:
            both = describe_shapes(shapes)
            raise ShapeError("shape mismatch: the two indices are {both}", both=both) from None
        axes = [axis for axis, _, _ in self._lists]
        others = [axis for axis in range(1, len(self.shape) + 1) if axis not in axes]
        start = axes[0] - 1 if places[-1] - places[0] < len(places) else 0
        rest, count = tuple(self.shape[axis - 1] for axis in others), len(self._picked)
        self._order = (0, *axes, *others)
        self._moved = range(1, 1 + count), range(1 + start, 1 + start + count)
        self.shape = (*rest[:start], *self._picked, *rest[start:])

    def _checked(self, values: Array, size: int) -> Array:
        return whole_numbers(values, -size, size - 1, Phrase("index"), describe_shape(self.source))

    def _place(self, rows: Array, wires: Sequence[Array]) -> tuple[Array, ...]:
        wired, rank = iter(wires), len(self._picked)
        lists = [self._checked(next(wired), n) if own is None else own for _, n, own in self._lists]
        return tuple(
            each.reshape(len(each), *[1] * (rank + 1 - each.ndim), *each.shape[1:])
            for each in (rows, *lists)
        )

    def gather(self, x: Array, *wires: Array) -> Array:
        if self.is_view:
            return np.asarray(x[self._view])
        found = x[self._view].transpose(self._order)[self._place(np.arange(len(x)), wires)]
        return np.asarray(np.moveaxis(found, *self._moved))

    def add_into(self, total: Array, entries: Array, *wires: Array) -> None:
        """The way back. If `total` has one row, all rows of `entries` are added into that."""
        if self.is_view:
            is_summed = len(total) != len(entries)
            total[self._view] = entries.sum(axis=0, keepdims=True) if is_summed else entries
            return
        rows = np.arange(len(entries)) if len(total) > 1 else np.zeros(len(entries), np.intp)
        turned = np.moveaxis(entries, *self._moved[::-1])
        np.add.at(total[self._view].transpose(self._order), self._place(rows, wires), turned)


def _checked_slice(part: Slice) -> slice:
    if part.step == 0 or not all(end is None or type(end) is int for end in part):
        raise OperationError("a slice needs whole numbers, and a step that is not 0")
    return slice(*part)


def _as_array(part: Any) -> Array:
    try:
        return np.array(part, dtype=float)
    except (ValueError, TypeError):
        raise OperationError("{part} cannot be an index", part=part) from None


def _index_kernel(call: Term) -> Kernel:
    gather = Selection(call.args[0].shape, call.options["parts"], call.args[1:]).gather

    def rows_of_table(x: Array, ids: Array) -> Array:
        if len(x) == 1 and ids.dtype.kind == "i":
            try:
                return x[0].take(ids, 0)  # type: ignore[no-any-return]
            except IndexError:
                pass  # The general way says which index is wrong.
        return gather(x, ids)

    return rows_of_table if call.options["parts"] == (WIRED,) else gather


def _index_shape(call: Term) -> Shape:
    if any(wire.is_truth for wire in call.args[1:]):
        raise OperationError(
            "a mask cannot be an index, because the shape would depend on the numbers; "
            "use where(mask, x, 0) or x * mask"
        )
    return Selection(call.args[0].shape, call.options["parts"], call.args[1:]).shape


@Moving.declare(
    GROUP,
    shape=_index_shape,
    kernel=_index_kernel,
    ports=("x", "index"),
    first_index=1,
    letter="e",
)
def index(x: Term, *wires: Term, out: Term, parts: tuple[Any, ...] = (WIRED,)) -> Locals:
    """Picks entries or rows: x[0], x[1:3], E[ids], A[:, 0]."""
    yield selection(lambda up: scatter(up, *wires, parts=parts, into=x.shape))


def _into(call: Term) -> Shape:
    return tuple(call.options["into"])


def _scatter_kernel(call: Term) -> Kernel:
    picked = Selection(call.shape, call.options["parts"], call.args[1:])
    shape, summed = call.shape, call.options.get("summed")

    def scattered(entries: Array, *wires: Array) -> Array:
        result = np.zeros((1 if summed else len(entries), *shape), entries.dtype)
        picked.add_into(result, entries, *wires)
        return result

    return scattered


#: Zeros of shape `into`, plus each entry at the place that it was picked from. Repeats add up.
scatter = Operation(
    name="scatter", shape=_into, kernel=_scatter_kernel, first_index=1, sums_rows_from=0
)


def _along(x: Term, index: Term, axis: int, broadcast: bool) -> tuple[Any, ...]:
    """The parts of an index that takes `index` along one axis, and counts up along the others."""
    along, sizes = axis_of(x, axis), x.shape if broadcast else index.shape
    if index.rank != x.rank:
        both = describe_shapes([x.shape, index.shape])
        raise ShapeError("shape mismatch: gather needs as many axes in both, not {both}", both=both)

    def counting(each: int) -> tuple[Any, ...]:
        entries: tuple[Any, ...] = tuple(range(sizes[each]))
        for _ in range(each + 1, x.rank):
            entries = tuple((entry,) for entry in entries)
        return entries

    return tuple(WIRED if each == along else counting(each) for each in range(x.rank))


def _gathered(x: Term, ids: Term, axis: int, broadcast: bool) -> Term:
    return index(x, ids, parts=_along(x, ids, axis, broadcast))


@Composed.declare(GROUP, function=_gathered, first_index=1, letter="e")
def gather(x: Term, index: Term, out: Term, axis: int = -1, broadcast: bool = False) -> Locals:
    """From each row along `axis`, the entries that `index` names for that row.

    Each gradient goes back to the entry that was picked, and all others get 0.
    """
    parts = _along(x, index, axis, broadcast)
    yield selection(lambda up: scatter(up, index, parts=parts, into=x.shape))


@dataclass(slots=True)
class SparseRows:
    """The gradient of a table of which few rows were used. Each id stands once."""

    ids: Array
    rows: Array
    shape: Shape

    def dense(self) -> Array:
        result = np.zeros(self.shape, self.rows.dtype)
        result[self.ids] = self.rows
        return result


def dense_rows(rows: Array | SparseRows) -> Array:
    return rows.dense()[None] if isinstance(rows, SparseRows) else rows


class GatherRows(Operation):
    """A table's gradient as SparseRows, from pairs of (upstream rows, their ids)."""

    name = "gather_rows"

    def shape(self, call: Term) -> Shape:
        return tuple(call.options["into"])

    def level(self, call: Term) -> Level:
        return Level.SHARED

    def kernel(self, call: Term) -> Kernel:
        height, width = shape = call.shape
        owner = np.empty(height, np.intp)
        # The numbers of a matrix's rows and entries, kept from call to call and grown at need.
        places, entries = np.arange(0), np.empty((0, width), np.intp)

        def flat(rows: Array, ids: Array) -> tuple[Array, Array]:
            if ids.shape != rows.shape[:-1]:
                ids = np.broadcast_to(ids, rows.shape[:-1])
            ids = ids.astype(np.intp, copy=False).ravel()
            is_from_end = len(ids) and ids.item(ids.argmin()) < 0
            return rows.reshape(-1, width), ids % height if is_from_end else ids

        def merged(*pairs: Array) -> SparseRows:
            nonlocal places, entries
            if len(pairs) == 2:
                rows, ids = flat(*pairs)
            else:
                parts = map(flat, pairs[::2], pairs[1::2])
                rows, ids = map(np.concatenate, zip(*parts, strict=True))
            if len(ids) > len(places):
                places = np.arange(len(ids))
            # One use of each id becomes its owner, with no sorting, and the others are added to it.
            owner[ids] = own = places[: len(ids)]
            is_repeat = owner.take(ids) != own
            repeats = is_repeat.nonzero()[0]
            if not len(repeats):
                return SparseRows(ids, rows, shape)
            owners = (~is_repeat).nonzero()[0]
            used, total = ids.take(owners), rows.take(owners, 0)
            owner[used] = places[: len(used)]
            if len(used) > len(entries):
                entries = np.arange(total.size).reshape(total.shape)
            # np.add.at is several times faster on one axis than on two.
            targets = entries.take(owner.take(ids.take(repeats)), 0)
            np.add.at(total.ravel(), targets.ravel(), rows.take(repeats, 0).ravel())
            return SparseRows(used, total, shape)

        return merged

    def is_index(self, port: int) -> bool:
        return port % 2 == 1


gather_rows = GatherRows()


def is_row_message(message: Term) -> bool:
    """Whether a message reaches a table only at the rows that a wired index picked."""
    scattered = bool(message.args) and message.op is scatter
    return scattered and message.rank == 2 and message.options["parts"] == (WIRED,)
