"""Truncation the usual way: the state passes from chunk to chunk, and its gradient does not."""

from collections.abc import Collection

import numpy as np

from gradient_core.arrays import Shape
from gradient_core.engine.backward import Backward, Wire
from gradient_core.engine.plan import Plan
from gradient_core.ops import elementwise, time
from gradient_core.ops.operation import Constant, Kernel, Level, Term, Unlisted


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
    return elementwise.gate(wire.message, _inside_chunk(Constant(1), size=size, shift=shift))


def chunked(plan: Plan, seeded: Collection[str], size: int) -> Backward:
    return Backward(plan, seeded, lambda wire: within_chunks(plan, wire, size))
