"""How the steps of a batch's examples share one axis of rows."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from gradient_core.arrays import Array
from gradient_core.ops.operation import Level, Term


class Packing:
    """Rows go step by step, and within a step from the longest example to the shortest.

    So each step is one slice, and there is no padding. Arrays with a row for each example follow
    the same order: their row i belongs to the caller's example `order[i]`.

    A model with sequences of several lengths has a packing for each clock. This one is the first
    clock's. It holds the `others`, and its order of examples is the one that the engine keeps.
    """

    def __init__(self, lengths: Sequence[int] | Array, *others: Sequence[int] | Array) -> None:
        self._others = [Packing(each) for each in others]
        given = np.asarray(lengths, dtype=np.intp)
        self.order: Array = np.argsort(-given, kind="stable")
        self.lengths: Array = given[self.order]
        self.examples, self.longest = len(given), int(self.lengths[0])
        self.is_even = bool(self.lengths[-1] == self.longest)
        self._present = np.arange(self.longest)[:, None] < self.lengths
        self.starts: Array = np.concatenate([[0], np.cumsum(self._present.sum(axis=1))])
        self.tokens = int(self.starts[-1])

    def rows(self, level: Level) -> int:
        return (1, self.examples, self.tokens)[level]

    def on(self, clock: int) -> "Packing":
        return self._others[clock - 1] if clock else self

    def rows_of(self, term: Term) -> int:
        return self.on(term.clock).rows(term.level)

    def reordered(self, rows: Array, other: "Packing") -> Array:
        """Rows by example, taken from this packing's order into that of another."""
        if other is self or len(rows) == 1:
            return rows
        return np.asarray(rows[np.argsort(self.order)[other.order]])

    @cached_property
    def slices(self) -> list[slice]:
        return [slice(start, stop) for start, stop in pairwise(self.starts.tolist())]

    @cached_property
    def places(self) -> tuple[Array, ...]:
        """For each row, its step and its example."""
        return np.nonzero(self._present)

    def padded(self, tokens: Array) -> Array:
        """Token rows as an array by step and example, with zeros past each example's end."""
        shape = (self.longest, self.examples, *tokens.shape[1:])
        if self.is_even:
            return tokens.reshape(shape)
        result = np.zeros(shape, tokens.dtype)
        result[self._present] = tokens
        return result

    def pack(self, sequences: Sequence[Array]) -> Array:
        """Token rows from one array for each example, given in the caller's order."""
        if self.examples == 1:
            return sequences[0]
        step, example = self.places
        first = np.cumsum(self.lengths) - self.lengths
        joined = np.concatenate(
            [sequences[i] for i in self.order if len(sequences[i])] or sequences
        )
        return np.asarray(joined[first[example] + step])

    def unpack(self, tokens: Array) -> list[Array]:
        """The inverse of `pack`."""
        return [tokens[self.starts[: self.lengths[i]] + i] for i in np.argsort(self.order)]
