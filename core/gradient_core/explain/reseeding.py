"""Runs the backward pass again from other seeds, on a run's stored values.

Many copies of the example go through as one batch, each with its own seed and each cut to the
steps that it needs. The split of δ by loss and each step's Jacobian come from this.
"""

from collections.abc import Collection, Iterator
from math import prod

import numpy as np

from gradient_core.arrays import Array
from gradient_core.engine.backward import Backward
from gradient_core.engine.program import Program
from gradient_core.engine.run import Run
from gradient_core.keys import Key
from gradient_core.ops import time
from gradient_core.ops.indexing import dense_rows
from gradient_core.ops.operation import Level, Name
from gradient_core.ops.packing import Packing
from gradient_core.work import Work

#: The most entries of one node that a batch of copies may hold. It keeps each piece of work short.
ENTRIES_AT_ONCE = 100_000


class Copies:
    """Copy i covers `lengths[i]` steps of the example, from its row `firsts[i]`."""

    def __init__(self, firsts: Array, lengths: Array) -> None:
        self.lengths, self.packing = lengths, Packing(lengths)
        step, example = self.packing.places
        #: For each row of the batch, the copy it belongs to and the example's row that it repeats.
        self.copy: Array = self.packing.order[example]
        self.row: Array = firsts[self.copy] + step

    @classmethod
    def whole(cls, count: int, steps: int) -> "Copies":
        return cls(np.zeros(count, int), np.full(count, steps))


class Replay:
    """The gradients of the `wanted` nodes by the entries of the sequence `seeded`."""

    def __init__(self, run: Run, seeded: Key, wanted: Collection[Key]) -> None:
        self.run, self.seeded = run, seeded
        graph = run.graph
        between = graph.upstream({seeded}) & graph.downstream(set(wanted))
        backward = Backward(
            run.plan, [seeded], lambda wire: wire.message if wire.source in between else None
        )
        self._wanted = [Name("gradient", key) for key in wanted if key in backward.arriving]
        self._program = Program(backward.equations, self._wanted)
        ops = [graph.nodes[key].op for key in between]
        #: The ways in which values travel between the wanted nodes and the seeded one.
        self.directions = {op.direction for op in ops if isinstance(op, time.Delay)}
        #: Whether a path from one step to another never leaves the steps in between.
        self.stays_between = len(self.directions) < 2 and not any(
            isinstance(op, time.OfSequence) for op in ops
        )
        timed = between & graph.sequences
        self._width = max((prod(run.plan.values[key].shape) for key in timed), default=1)
        self._clock = run.plan.clock_of(seeded)
        #: The other clocks on the way, with their steps. Each copy has all of those.
        self._others = {
            clock: run.steps_of(key)
            for key in timed
            if (clock := run.plan.clock_of(key)) != self._clock
        }

    def batches(self, count: int, length: int) -> Iterator[Array]:
        """The numbers below `count`, in groups small enough to run at once."""
        size = max(1, ENTRIES_AT_ONCE // (max(length, 1, *self._others.values()) * self._width))
        return (np.arange(first, min(first + size, count)) for first in range(0, count, size))

    def bands(self, reach: int | None) -> Iterator[tuple[Array, Copies]]:
        """A copy for each step, that covers the steps within `reach` of it; or all, for None."""
        steps = self.run.steps_of(self.seeded)
        back, ahead = (
            steps if reach is None else reach * (way in self.directions) for way in (1, -1)
        )
        for rows in self.batches(steps, min(back + ahead + 1, steps)):
            firsts, lasts = np.maximum(rows - back, 0), np.minimum(rows + ahead, steps - 1)
            yield rows, Copies(firsts, lasts - firsts + 1)

    def pull(self, copies: Copies, rows: Array, seeds: Array) -> Work[dict[Key, Array]]:
        """Seed copy i with `seeds[i]` at the example's row `rows[i]`. Shared nodes get the sum.

        A sequence of another length than the seeded one has the rows of `Copies.whole`.
        """
        plan, count = self.run.plan, copies.packing.examples
        each = [
            copies if clock == self._clock else Copies.whole(count, self._others.get(clock, 0))
            for clock in range(len(plan.clocks))
        ]
        packing = Packing(*(part.lengths for part in each)) if each[1:] else copies.packing

        def given(name: Name) -> Array:
            if name.role == "seed":
                seed = np.zeros((copies.packing.tokens, *seeds.shape[1:]))
                here = copies.row == rows[copies.copy]
                seed[here] = seeds[copies.copy[here]]
                return seed
            stored = self.run.rows(name)
            if self.run.is_sequence(name.node):
                return np.asarray(stored[each[plan.clock_of(name.node)].row])
            is_shared = plan.values[name.node].level is Level.SHARED
            return stored if is_shared else np.repeat(stored, count, axis=0)

        found = yield from self._program.stages(packing, given)
        return {name.node: dense_rows(array) for name, array in found.items()}
