"""Backpropagation: the backward pass of a plan, written as more terms.

Nothing is computed here. The gradient of a node is the sum of the messages from the nodes that
use it, and a message is the user's upstream gradient pulled through its local gradient.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from gradient_core.arrays import Shape
from gradient_core.collector import collector_paused
from gradient_core.engine.plan import Plan
from gradient_core.keys import Key
from gradient_core.ops import arithmetic, constants, elementwise, indexing, inputs, reductions, time
from gradient_core.ops.operation import Constant, Kernel, Level, Local, Name, Symbol, Term, Unlisted


@dataclass(frozen=True, slots=True)
class Wire:
    """One input of one node, and what flows back along it."""

    node: Key
    port: int
    source: Key
    local: Local
    #: The downstream gradient in the source's shape, for each row of the node.
    message: Term


class Backward:
    """The gradients of every node by some seeded ones, usually just the output.

    `alter` may change the message on a wire, or drop it by returning None.
    """

    @collector_paused()
    def __init__(
        self,
        plan: Plan,
        seeded: Collection[Key],
        alter: Callable[[Wire], Term | None] = lambda wire: wire.message,
    ) -> None:
        self.plan, self.seeded = plan, seeded
        self.wires: dict[tuple[Key, int], Wire] = {}
        #: For each node that the seeds reach, the wires that bring it messages.
        self.arriving: dict[Key, list[Wire]] = {key: [] for key in seeded}
        pending = list(seeded)
        while pending:
            for usual in wires_of(plan, pending.pop()):
                if (message := alter(usual)) is None:
                    continue
                wire = usual if message is usual.message else replace(usual, message=message)
                self.wires[wire.node, wire.port] = wire
                if wire.source not in self.arriving:
                    pending.append(wire.source)
                self.arriving.setdefault(wire.source, []).append(wire)

    @cached_property
    def equations(self) -> Mapping[Name, Term]:
        return {
            Name("gradient", key): self._gradient(key)
            for key in reversed(self.plan.order)
            if key in self.arriving
        }

    def _gradient(self, key: Key) -> Term:
        value, wires = self.plan.values[key], self.arriving[key]
        is_table = value.level is Level.SHARED and not self.plan.graph.nodes[key].inputs
        if (
            is_table
            and key not in self.seeded
            and all(indexing.is_row_message(w.message) for w in wires)
        ):
            pairs = (arg for wire in wires for arg in wire.message.args)
            return indexing.gather_rows(*pairs, into=value.shape)
        messages = [collect(wire.message, value.level) for wire in wires]
        if key in self.seeded:
            messages.append(self.plan.symbol("seed", key))
        return messages[0] if len(messages) == 1 else arithmetic.add_all(*messages)


def wires_of(plan: Plan, key: Key) -> Iterator[Wire]:
    """The inputs of a node that take a gradient."""
    call, node = plan.calls[key], plan.graph.nodes[key]
    upstream = plan.symbol("gradient", key)
    wanted = [takes_gradient(plan, source) for source in node.sources]
    while wanted and not wanted[-1]:  # The rule need not be worked out for the 2 in x ** 2.
        wanted.pop()
    rules = zip(wanted, node.sources, call.op.locals(call, plan.values[key]), strict=False)
    for port, (is_wanted, source, local) in enumerate(rules):
        if is_wanted:
            message = unbroadcast(local.pull(upstream), plan.values[source].shape)
            yield Wire(key, port, source, local, message)


def unbroadcast(message: Term, shape: Shape) -> Term:
    """An entry that was broadcast to many places receives the sum of their messages."""
    return message if message.shape == shape else reductions.unbroadcast(message, shape=shape)


def takes_gradient(plan: Plan, key: Key) -> bool:
    """Numbers written inside a formula take none, nor do masks, word ids and labels."""
    node = plan.graph.nodes[key]
    value = plan.values[key]
    if isinstance(node.op, inputs.FromSentence | constants.Made) or isinstance(value, Constant):
        return False
    return not value.is_truth and (node.named or node.op not in (inputs.input_, inputs.ones))


def collect(message: Term, level: Level) -> Term:
    """A value that many steps or examples share receives the sum of their messages."""
    if message.level <= level:
        return message
    return (
        reductions.sum_rows(message) if level is Level.SHARED else time.sum_steps(message, axis=0)
    )


def forward_equations(plan: Plan) -> dict[Name, Term]:
    equations = {}
    for key in plan.order:
        call, value = plan.calls[key], plan.values[key]
        if call.args and isinstance(value, Symbol):
            is_repeated = call.level < value.level
            equations[value.name] = (
                time.every_step(call, clock=value.clock) if is_repeated else call
            )
    return equations


class _InsideChunk(Unlisted):
    """1 at a step that shares its chunk with the one before, or with `shift` the one after."""

    name, uses_packing = "inside_chunk", True

    def shape(self, call: Term) -> Shape:
        return ()

    def level(self, call: Term) -> Level:
        return Level.TOKEN

    def kernel(self, call: Term) -> Kernel:
        size, shift = call.options["size"], call.options["shift"]
        return lambda packing, one: np.asarray((packing.places[0] + shift) % size != 0, one.dtype)


_inside_chunk = _InsideChunk()


def is_carry(plan: Plan, wire: Wire) -> bool:
    return plan.graph.nodes[wire.node].is_delay and not wire.port


def within_chunks(plan: Plan, wire: Wire, size: int) -> Term:
    """A wire's message, but nothing where it would be carried from one chunk to another."""
    if not is_carry(plan, wire):
        return wire.message
    shift = int(plan.graph.nodes[wire.node].op is time.previous)
    inside = _inside_chunk(Constant(1), size=size, shift=shift, clock=wire.message.clock)
    return elementwise.gate(wire.message, inside)


def chunked(plan: Plan, seeded: Collection[Key], size: int) -> Backward:
    return Backward(plan, seeded, lambda wire: within_chunks(plan, wire, size))
