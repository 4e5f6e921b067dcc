"""What flows back along one wire at one step: upstream × local = downstream."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gradient_core.arrays import Array, Shape
from gradient_core.engine.backward import Wire, unbroadcast
from gradient_core.engine.instructions import evaluate
from gradient_core.engine.run import Run
from gradient_core.explain.textbook import usual_wire
from gradient_core.keys import NOWHERE, Key
from gradient_core.ops import time
from gradient_core.ops.operation import IDENTITY, Level, Local, Name, Symbol, Term
from gradient_core.ops.packing import Packing

#: A Jacobian with more entries than this is only described, never built.
LARGEST_JACOBIAN = 40_000


def rows_at(run: Run, name: Name, rows: slice) -> Array:
    """Some steps of a sequence; any other value as it is."""
    array = run.rows(name)
    return array[rows] if run.is_sequence(name.node) else array


def array_at(run: Run, name: Name, t: int | None) -> Array:
    """A value or gradient at step t; with no t, all of it."""
    if t is None and run.is_sequence(name.node):
        return run.rows(name)
    return np.asarray(rows_at(run, name, slice((t or 1) - 1, t))[0])


def source_step(run: Run, key: Key, port: int, t: int | None) -> int | None:
    """The step of its input that a node reads at t; None if that is no single step."""
    call = run.plan.calls[key]
    if isinstance(call.op, time.Delay):
        return t - call.op.direction if t and port == 0 else None
    if call.op is time.at_step:
        step = int(call.options["step"])
        return (
            step if step > 0 else run.steps_of(run.graph.nodes[key].inputs[0] or NOWHERE) + 1 + step
        )
    if isinstance(call.op, time.OfSequence):
        return None
    return t if run.is_sequence(run.graph.nodes[key].inputs[port] or NOWHERE) else None


def _in_own_rows(upstreams: Array, rows: Array | int, shape: Shape) -> Array:
    """What steps of H[t] send back: each an array like H, which is zero but for its own row."""
    placed = np.zeros((len(upstreams), *shape))
    placed[np.arange(len(upstreams)), rows] = upstreams
    return placed


def messages_at(run: Run, wire: Wire, rows: slice) -> Array:
    """What each of these steps of a sequence sends to a node outside time."""
    if run.plan.calls[wire.node].op is time.unstack:
        upstreams, shape = rows_at(run, Name("gradient", wire.node), rows), wire.message.shape
        return _in_own_rows(upstreams, np.arange(shape[0])[rows], shape)
    return evaluate(wire.message, lambda name: rows_at(run, name, rows))


@dataclass(frozen=True)
class Message:
    """Every array here is derived from the run's own, by the terms that the engine ran."""

    run: Run
    node: Key
    port: int
    t: int | None

    @property
    def source(self) -> Key:
        return self.run.graph.nodes[self.node].inputs[self.port] or NOWHERE

    @property
    def source_t(self) -> int | None:
        return source_step(self.run, self.node, self.port, self.t)

    @cached_property
    def wire(self) -> Wire:
        return usual_wire(self.run, self.run.backward.wires[self.node, self.port])

    @cached_property
    def rule(self) -> Local:
        """Seen from one step, a delay or `s[T]` only hands the gradient to another step."""
        op = self.run.plan.calls[self.node].op
        if op in time.TO_ANOTHER_STEP:
            return IDENTITY
        return self.wire.local

    @cached_property
    def upstream(self) -> Array:
        """The gradient of the output by this node, in the node's shape."""
        return array_at(self.run, Name("gradient", self.node), self.t)

    @cached_property
    def factor(self) -> Array | None:
        """The array that the upstream gradient is multiplied by, where there is just one."""
        factor = self.rule.factor
        return (
            None
            if factor is None
            else np.asarray(self._evaluate(factor, self.upstream[None])[0], float)
        )

    @property
    def local(self) -> Array | None:
        """The factor, or else the Jacobian if it is small enough to build."""
        return self.jacobian if self.factor is None else self.factor

    @cached_property
    def downstream(self) -> Array:
        """This wire's share of the input's gradient, in the input's shape."""
        if (stored := self.run.recorded_message(self.node, self.port, self.t)) is not None:
            return stored
        return np.asarray(self.pull(self.upstream[None])[0])

    @property
    def undoes_broadcast(self) -> bool:
        """Whether upstream × local has to be summed to reach the input's shape."""
        pulled = self.rule.pull(self.run.plan.symbol("gradient", self.node))
        return pulled.shape != self.run.plan.values[self.source].shape

    @cached_property
    def jacobian(self) -> Array | None:
        """∂node/∂input, a row for each entry of the node, by pulling back each unit vector."""
        size = self.upstream.size
        if size * max(size, self.downstream.size) > LARGEST_JACOBIAN:
            return None
        return self.pull(np.eye(size).reshape(size, *self.upstream.shape)).reshape(
            size, self.downstream.size
        )

    def pull(self, upstreams: Array) -> Array:
        """The downstream gradient for each of several upstream ones."""
        plan, count = self.run.plan, len(upstreams)
        shape = plan.values[self.source].shape
        if plan.calls[self.node].op is time.unstack and self.t:
            return _in_own_rows(upstreams, self.t - 1, shape)
        whole = self.source_t is None and self.run.is_sequence(self.source)
        upstream = Symbol(Name("gradient", self.node), plan.values[self.node].shape, Level.EXAMPLE)
        pulled = self._evaluate(unbroadcast(self.rule.pull(upstream), shape), upstreams)
        return (
            pulled.reshape(self.run.steps_of(self.source), count, *shape).swapaxes(0, 1)
            if whole
            else pulled
        )

    def _evaluate(self, term: Term, upstreams: Array) -> Array:
        def given(name: Name) -> Array:
            return upstreams if name.role == "gradient" else array_at(self.run, name, self.t)[None]

        uses_packing = isinstance(self.run.plan.calls[self.node].op, time.OfSequence)
        copies = (lengths * len(upstreams) for lengths in self.run.plan.clocks)
        return evaluate(term, given, Packing(*copies) if uses_packing else None)
