"""The mistakes of backpropagation through time, such as using the wrong step's value.

Each public function that takes the `right` pass is one row of the table in `mistakes`.
"""

from collections.abc import Iterator
from dataclasses import replace

from gradient_core.checking.slips import Scope, Slip, on_wire, swapped, upstream_of, with_upstream
from gradient_core.engine.backward import Backward, Wire, is_carry, within_chunks
from gradient_core.engine.plan import Plan
from gradient_core.explain.algebra import symbols
from gradient_core.keys import NOWHERE
from gradient_core.ops import time
from gradient_core.ops.elementwise import gate
from gradient_core.ops.operation import Constant, Level, Symbol, Term
from gradient_core.phrases import Phrase

ENDS = {Phrase("first"): 1, Phrase("last"): -1}
LONGEST_TRUNCATION = 5
USUAL_CHUNKS = (*range(2, 9), 10, 12, 15, 16, 20, 25, 30, 32, 35, 50, 64, 100)
UNDELAYED = Phrase("the state of this step is used for the delayed one")


def only_at(sequence: Term, step: int) -> Term:
    """Sets all steps of a sequence to zero but one. It uses a mask, which also works in a loop."""
    return gate(sequence, time.to_step(1, step=step, clock=sequence.clock))


def is_shared_by_steps(plan: Plan, wire: Wire) -> bool:
    """Whether the wire leads from a sequence back to something that all steps use, such as W."""
    sequences, node = plan.graph.sequences, plan.graph.nodes[wire.node]
    return wire.node in sequences and wire.source not in sequences and not node.is_delay


def dropped_carry(right: Backward) -> Iterator[Slip]:
    for wire in right.wires.values():
        if is_carry(right.plan, wire):
            dropped = on_wire(Phrase("nothing is carried between steps"), wire, None)
            yield dropped
            both = {(wire.node, 0): None, (wire.node, 1): None}
            yield Slip(
                Phrase("nothing is carried between steps or to the initial state"), wire, both
            )
            for depth in range(1, LONGEST_TRUNCATION + 1):
                variant = Phrase("each loss is carried only {depth} step(s) back", depth=depth)
                yield replace(dropped, variant=variant, scope=Scope.CARRY, depth=depth)
            steps = right.plan.steps_of(wire.node)
            for size in (size for size in USUAL_CHUNKS if size < steps):
                message = within_chunks(right.plan, wire, size)
                yield on_wire(
                    Phrase("the carry is cut every {size} steps", size=size), wire, message
                )


def wrong_time_step(right: Backward) -> Iterator[Slip]:
    plan = right.plan
    for wire in right.wires.values():
        read = {s.name: s for s in symbols(wire.message) if s.level is Level.TOKEN}
        for name, symbol in read.items():
            if name.role == "value":
                for variant, other in _other_steps(plan, symbol):
                    yield on_wire(variant, wire, swapped(wire.message, name, other))
        if is_shared_by_steps(plan, wire):
            upstream = upstream_of(plan, wire)
            others: dict[str, Term] = {
                Phrase("the upstream gradient is the next step's"): time.following(upstream, 0),
                Phrase("the upstream gradient is the previous step's"): time.previous(upstream, 0),
            }
            for end, step in ENDS.items():
                others[Phrase("the {end} step is left out", end=end)] = upstream - only_at(
                    upstream, step
                )
            for variant, other in others.items():
                yield on_wire(variant, wire, with_upstream(wire, other))
    inner = [wire for wire in right.wires.values() if wire.source in plan.graph.sequences]
    for end, step in ENDS.items() if inner else ():
        messages = {(w.node, w.port): w.message - only_at(w.message, step) for w in inner}
        yield Slip(
            Phrase("the backward loop never visits the {end} step", end=end),
            inner[0],
            messages,
            places=0,
        )


def _other_steps(plan: Plan, value: Symbol) -> Iterator[tuple[str, Term]]:
    """What may be read by mistake in place of this step's value, each with its description.

    A sequence that is read a step early or late runs off its end. Code may then wrap round, repeat
    the last value or use zero, so each of those is tried.
    """
    graph, key = plan.graph, value.name.node
    node = graph.nodes[key]
    if isinstance(node.op, time.Delay):
        state = plan.values[node.inputs[0] or NOWHERE]
        yield UNDELAYED, state
        far_end = time.at_step(state, step=-node.op.direction)
        yield (
            Phrase("the index wraps round where the initial state belongs"),
            node.op(state, far_end),
        )
        yield Phrase("zero is used for the initial state"), node.op(state, 0)
    for delay, which in ((time.previous, Phrase("previous")), (time.following, Phrase("next"))):
        users = (user for user, _ in graph.consumers[key] if graph.nodes[user].op is delay)
        initial = next((plan.calls[user].args[1] for user in users if user in plan.calls), None)
        edges: dict[str, Term] = {
            "": initial or Constant(0),
            Phrase(", wrapping round at the end"): time.at_step(value, step=-delay.direction),
            Phrase(", and the same step's at the end"): time.at_step(value, step=delay.direction),
        }
        if initial:
            edges[Phrase(", and zero at the end")] = Constant(0)
        for how, edge in edges.items():
            yield (
                Phrase("the value of the {which} step is used{how}", which=which, how=how),
                delay(value, edge),
            )
    for end, step in ENDS.items():
        if isinstance(node.op, time.Delay) and step == node.op.direction:
            # This would be the initial state. It is often zero, and would match any lost message.
            continue
        stuck = time.every_step(time.at_step(value, step=step), clock=value.clock)
        yield Phrase("the value of the {end} step is used at every step", end=end), stuck


def wrong_order(right: Backward) -> Iterator[Slip]:
    """Carries slope ⊙ (Wᵀδ) back in place of Wᵀ(slope ⊙ δ). The two are equal only for scalars."""
    plan = right.plan
    for loop in plan.loops:
        inside = set(loop)
        wires = [wire for wire in right.wires.values() if wire.node in inside]
        for carry in (wire for wire in wires if is_carry(plan, wire)):
            for wire in wires:
                slope = wire.local.factor
                is_slope = wire.node == carry.source and wire.local.structure == "diagonal"
                if not (is_slope and slope and slope.shape == carry.message.shape != ()):
                    continue
                skipped = {(wire.node, wire.port): upstream_of(plan, wire)}
                if plan.values[wire.source].shape != slope.shape:
                    continue
                late = upstream_of(plan, carry) * slope
                ends = (right.wires.get((carry.node, port)) for port in (0, 1))
                moved = {(w.node, w.port): with_upstream(w, late) for w in ends if w}
                variant = Phrase("the slope is applied after the matrix, not before it")
                yield Slip(variant, carry, skipped | moved, Scope.CARRY)
                here = skipped | {(carry.node, 0): carry.message * slope}
                yield Slip(
                    Phrase("{variant}, and at the wrong step", variant=variant),
                    carry,
                    here,
                    Scope.CARRY,
                )
