"""Picking entries, and sending their gradients back to where they came from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from gradient_core.arrays import Array, Shape, describe_shape, describe_shapes
from gradient_core.errors import OperationError, ShapeError
from gradient_core.ops.operation import Kernel, Level, Locals, Operation, Term, selection
from gradient_core.phrases import Phrase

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
    """An index into a value of some shape, made to work on arrays with a leading axis of rows."""

    def __init__(self, source: Shape, parts: Sequence[Any], wires: Sequence[Term]) -> None:
        self.source, self.parts = source, parts
        self.is_view = all(part is None or isinstance(part, int | Slice) for part in parts)
        if sum(part is not None for part in parts) > len(source):
            raise OperationError("too many indices for {shape}", shape=describe_shape(source))
        if None in parts and not self.is_view:
            raise OperationError("None cannot be combined with a list or a name in one index")
        wired = iter(wires)
        sample = []
        for axis, part in enumerate(part for part in parts if part is not None):
            if part == WIRED:
                sample.append(np.broadcast_to(np.intp(0), next(wired).shape))
            elif not isinstance(part, Slice):
                sample.append(self._checked(np.array(part, dtype=float), axis))
            elif part.step == 0 or not all(end is None or isinstance(end, int) for end in part):
                raise OperationError("a slice needs whole numbers, and a step that is not 0")
            else:
                sample.append(np.arange(source[axis])[slice(*part)])
        self._fixed = sample
        self.shape = self._shape()
        if 0 in self.shape:
            raise OperationError(
                "this index picks no entries of {shape}", shape=describe_shape(source)
            )

    def _checked(self, values: Array, axis: int) -> Array:
        size = self.source[axis]
        return whole_numbers(values, -size, size - 1, Phrase("index"), describe_shape(self.source))

    @property
    def _is_paired(self) -> bool:
        """NumPy pairs two lists entry by entry, but crosses a list with a slice."""
        return len(self.parts) == 2 and not any(isinstance(part, Slice) for part in self.parts)

    def _shape(self) -> Shape:
        if self.is_view:
            return tuple(np.broadcast_to(0, (1, *self.source))[self._view].shape[1:])
        shapes = [coordinates.shape for coordinates in self._fixed]
        if not self._is_paired:
            return (*(size for shape in shapes for size in shape), *self.source[len(shapes) :])
        try:
            return np.broadcast_shapes(*shapes)
        except ValueError:
            both = describe_shapes(shapes)
            raise ShapeError("shape mismatch: the two indices are {both}", both=both) from None

    @property
    def _view(self) -> tuple[Any, ...]:
        return (slice(None), *(slice(*p) if isinstance(p, Slice) else p for p in self.parts))

    def locator(self) -> Callable[[int, Sequence[Array]], tuple[Any, ...]]:
        """A function from the number of rows and the wired indices to a NumPy index."""
        if self.is_view:
            view = self._view
            return lambda rows, wires: view
        ranks = [coordinates.ndim for coordinates in self._fixed]
        rank = max(ranks) if self._is_paired else sum(ranks)
        after = [0] * len(ranks) if self._is_paired else [sum(ranks[1:]), 0]

        def locate(rows: int, wires: Sequence[Array]) -> tuple[Any, ...]:
            wired = iter(wires)
            place = [np.arange(rows).reshape(rows, *[1] * rank)]
            for axis, (part, fixed) in enumerate(zip(self.parts, self._fixed, strict=True)):
                own = self._checked(next(wired), axis) if part == WIRED else fixed[None]
                before = rank - fixed.ndim - after[axis]
                place.append(own.reshape(len(own), *[1] * before, *fixed.shape, *[1] * after[axis]))
            return tuple(place)

        return locate


def _index_kernel(call: Term) -> Kernel:
    locate = Selection(call.args[0].shape, call.options["parts"], call.args[1:]).locator()

    def rows_of_table(x: Array, ids: Array) -> Array:
        if len(x) == 1 and ids.dtype.kind == "i":
            try:
                return x[0].take(ids, 0)  # type: ignore[no-any-return]
            except IndexError:
                pass  # The general way says which index is wrong.
        return np.asarray(x[locate(len(x), [ids])])

    if call.options["parts"] == (WIRED,):
        return rows_of_table
    return lambda x, *wires: x[locate(len(x), wires)]


@Operation.declare(
    "Vectors and matrices",
    shape=lambda call: Selection(call.args[0].shape, call.options["parts"], call.args[1:]).shape,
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
    locate, shape, summed = picked.locator(), call.shape, call.options.get("summed")

    def scattered(entries: Array, *wires: Array) -> Array:
        if summed and picked.is_view:
            entries = entries.sum(axis=0, keepdims=True)
        result = np.zeros((1 if summed else len(entries), *shape), entries.dtype)
        place = locate(len(result), wires)
        if picked.is_view:
            result[place] = entries
        else:
            rows = np.zeros(len(entries), np.intp).reshape(-1, *place[0].shape[1:])
            np.add.at(result, (place[0] + rows, *place[1:]), entries)
        return result

    return scattered


#: Zeros of shape `into`, plus each entry at the place that it was picked from. Repeats add up.
scatter = Operation(
    name="scatter", shape=_into, kernel=_scatter_kernel, first_index=1, sums_rows=True
)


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
