"""A run as a list of steps. The cursor is a position in it, so going back costs nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import overload

import numpy as np

from gradient_core.arrays import Array
from gradient_core.engine.instructions import evaluate
from gradient_core.engine.run import Run
from gradient_core.errors import InputError
from gradient_core.explain.message import Message, array_at, rows_at, source_step
from gradient_core.explain.naming import Notation
from gradient_core.explain.step_order import (
    BACKWARD,
    FORWARD,
    SEED,
    START,
    UPDATE,
    Address,
    StepOrder,
    Sweep,
    forward_sweeps,
)
from gradient_core.explain.update import Update
from gradient_core.keys import NOWHERE, Key
from gradient_core.ops import time
from gradient_core.ops.operation import Name
from gradient_core.ops.reductions import sum_rows


@dataclass(frozen=True)
class Step:
    """One step. Forward and seed steps have a `value`, backward steps a `message`."""

    index: int
    phase: str
    node: Key
    t: int | None
    value: Array | None = None
    message: Message | None = None
    update: Update | None = None

    @property
    def upstream(self) -> Array | None:
        return self.message.upstream if self.message else None

    @property
    def local(self) -> Array | None:
        return self.message.local if self.message else None

    @property
    def downstream(self) -> Array | None:
        return self.message.downstream if self.message else None


@dataclass(frozen=True)
class Arrival:
    """What one wire has brought to a node so far, summed over the steps `times` of its sender."""

    sender: Key
    port: int
    times: range | None
    amount: Array


class Trace(Sequence[Step]):
    """Start, forward, seed, backward, and an update if there are parameters."""

    def __init__(self, run: Run, rate: float = 0.1, clip: float | None = None) -> None:
        if run.packing.examples > 1:
            raise InputError("steps are shown for one example at a time, not for a batch")
        self.run, self.graph = run, run.graph
        self.update = Update(run, rate, clip)
        forward = forward_sweeps(run.plan)
        sweeps = [Sweep(START, [(NOWHERE, 0)]), *forward]
        if run.is_complete:
            sweeps.append(Sweep(SEED, [(run.output, 0)]))
            for sweep in reversed(forward):
                wires = [
                    (key, port) for key, _ in sweep.steps[::-1] for port in self.ports_sending(key)
                ]
                sweeps.append(Sweep(BACKWARD, wires, sweep.times[::-1], sweep.clock))
            sweeps.append(Sweep(UPDATE, [(NOWHERE, 0)] if run.parameters else []))
        self.order = StepOrder(sweeps)
        self._completed: dict[tuple[Key, int | None], int] = {}

    @cached_property
    def notation(self) -> Notation:
        return Notation(self.run.plan)

    def ports_sending(self, key: Key) -> list[int]:
        """The ports with a backward step. A delay has one, whichever input it then serves."""
        node, backward = self.graph.nodes[key], self.run.backward
        if node.is_delay:
            return [0] if key in backward.arriving else []
        return [port for port in range(len(node.inputs)) if (key, port) in backward.wires]

    def __len__(self) -> int:
        return len(self.order)

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | list[Step]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        phase, node, t, port = self.order[index]
        index %= len(self)
        if phase == BACKWARD:
            if self.graph.nodes[node].is_delay:
                port = int(t == self.first_step(node))
            return Step(index, phase, node, t, message=Message(self.run, node, port, t))
        if phase in (FORWARD, SEED):
            value = array_at(self.run, Name("value", node), t)
            return Step(index, phase, node, t, np.ones_like(value) if phase == SEED else value)
        return Step(index, phase, node, t, update=self.update if phase == UPDATE else None)

    def nearest_t(self, cursor: int) -> int:
        """The step of time at the cursor. Outside time, the last one passed, or else the first."""
        return self.order.last_t(cursor, self.clock_at(cursor)) or 1

    def clock_at(self, cursor: int) -> int:
        """The clock that `nearest_t` counts on: in an encoder and a decoder, whose turn it is."""
        return self.order.last_clock(cursor)

    def steps_at(self, cursor: int) -> int:
        """The T that goes with `nearest_t`."""
        return self.run.packing.on(self.clock_at(cursor)).longest

    def t_of(self, key: Key, cursor: int) -> int:
        """The step at which to show a sequence. While others have their turn, it stays put."""
        return self.order.last_t(cursor, self.run.plan.clock_of(key)) or 1

    def at_time(self, cursor: int, t: int) -> int:
        """The same step at another t; from outside time, the first step at that t."""
        address = self.order[cursor]
        found = self.order.position(address._replace(t=t)) if address.t else None
        phase = BACKWARD if address.phase in (SEED, BACKWARD, UPDATE) else FORWARD
        return found or self.order.first_at(phase, t, self.clock_at(cursor)) or cursor

    def same_step(self, other: "Trace", cursor: int) -> int:
        """Where a cursor in the trace of an earlier version of the model belongs in this one."""
        address = other.order[cursor]
        if address.t:
            address = address._replace(t=min(address.t, self.run.steps_of(address.node)))
        if (position := self.order.position(address)) is not None:
            return position
        before, now = other.order.span(address.phase), self.order.span(address.phase)
        return now[min(cursor - before.start, len(now) - 1)] if now else len(self) - 1

    def first_step(self, delay: Key) -> int:
        return 1 if self.graph.nodes[delay].op is time.previous else self.run.steps_of(delay)

    def inputs_of(self, key: Key, t: int | None) -> list[tuple[Key, int | None]]:
        """The (node, step) pairs that a node reads at t."""
        node = self.graph.nodes[key]
        ports = [int(t == self.first_step(key))] if node.is_delay else range(len(node.inputs))
        return [
            (node.inputs[port] or NOWHERE, source_step(self.run, key, port, t)) for port in ports
        ]

    def value_at(self, key: Key, t: int | None, cursor: int) -> Array | None:
        """A node's value, or None if the forward pass has not reached it by then."""
        t = t if self.run.is_sequence(key) else None
        if key not in self.run.plan.values or (t or 0) > self.run.steps_of(key):
            return None
        position = self.order.position(Address(FORWARD, key, t))
        return array_at(self.run, Name("value", key), t) if (position or 0) <= cursor else None

    def gradient_at(self, key: Key, t: int | None, cursor: int) -> tuple[Array | None, bool]:
        """The sum of what has reached a node by then, if anything has, and whether that is all."""
        t = t if self.run.is_sequence(key) else None
        backward = self.order.span(SEED)
        if (
            not self.run.has_gradient(key)
            or cursor < backward.start
            or (t or 0) > self.run.steps_of(key)
        ):
            return None, False
        if self.completed_at(key, t) <= cursor:
            return array_at(self.run, Name("gradient", key), t), True
        parts = [arrival.amount for arrival in self.arrivals(key, t, cursor)]
        if key == self.run.output:
            parts.append(np.ones(self.run.plan.values[key].shape))
        with np.errstate(all="ignore"):
            return (np.sum(parts, axis=0) if parts else None), False

    def completed_at(self, key: Key, t: int | None) -> int:
        """The position at which a node's gradient is whole."""
        if (key, t) not in self._completed:
            self._completed[key, t] = self._last_arrival(key, t)
        return self._completed[key, t]

    def _last_arrival(self, key: Key, t: int | None) -> int:
        positions = [self.order.span(SEED).start]
        for sender, port, when in self._senders(key, t):
            is_shared = when is None and self.run.is_sequence(sender)
            positions += [
                self.sent_at(sender, port, end) or 0
                for end in ((1, self.run.steps_of(sender)) if is_shared else (when,))
            ]
        return max(positions)

    def delta_at(self, key: Key, t: int) -> int:
        """The first step at time t by which a sequence's gradient at t is whole."""
        whole = self.completed_at(key, t)
        sending = (self.sent_at(key, port, t) for port in self.ports_sending(key))
        return whole if self.order[whole].t == t else next(filter(None, sending), whole)

    def sent_at(self, sender: Key, port: int, t: int | None) -> int | None:
        return self.order.position(
            Address(BACKWARD, sender, t, 0 if self.graph.nodes[sender].is_delay else port)
        )

    def _senders(self, key: Key, t: int | None) -> Iterator[tuple[Key, int, int | None]]:
        """Each wire into (key, t), with its sender's step: None outside time, or for all steps."""
        for wire in self.run.backward.arriving.get(key, ()):
            op = self.graph.nodes[wire.node].op
            if isinstance(op, time.Delay):
                when = self.first_step(wire.node) if wire.port else (t or 0) + op.direction
                if 1 <= when <= self.run.steps_of(wire.node):
                    yield wire.node, wire.port, when
            elif op is not time.at_step or source_step(self.run, wire.node, 0, None) == t:
                yield wire.node, wire.port, t if self.run.is_sequence(wire.node) else None

    def arrivals(self, key: Key, t: int | None, cursor: int) -> list[Arrival]:
        """What each wire has brought to (key, t) by then, in the order of arrival."""
        found = []
        for sender, port, when in self._senders(key, t):
            if when is None and self.run.is_sequence(sender):
                if times := self.order.times_done(BACKWARD, sender, port, cursor):
                    amount = self._sent_over(sender, port, times)
                    found.append(
                        (self.sent_at(sender, port, times[0]), Arrival(sender, port, times, amount))
                    )
            elif (position := self.sent_at(sender, port, when)) is not None and position <= cursor:
                message = Message(self.run, sender, port, when)
                amount = (
                    message.downstream[t - 1] if t and not message.source_t else message.downstream
                )
                found.append(
                    (
                        position,
                        Arrival(sender, port, range(when, when + 1) if when else None, amount),
                    )
                )
        return [arrival for _, arrival in sorted(found, key=lambda pair: pair[0] or 0)]

    def _sent_over(self, sender: Key, port: int, times: range) -> Array:
        rows = slice(min(times[0], times[-1]) - 1, max(times[0], times[-1]))
        message = self.run.backward.wires[sender, port].message
        if self.graph.nodes[sender].op is time.unstack:  # Each step sends its own row.
            sent = np.zeros(message.shape)
            sent[rows] = rows_at(self.run, Name("gradient", sender), rows)
            return sent
        total = sum_rows(message)
        return np.asarray(evaluate(total, lambda name: rows_at(self.run, name, rows))[0])
