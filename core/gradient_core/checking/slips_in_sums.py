"""The mistakes in which messages should be added up, but some are lost or counted twice.

Each public function that takes the `right` pass is one row of the table in `mistakes`.
"""

from collections.abc import Iterator
from itertools import combinations
from math import prod

import numpy as np

from gradient_core.arrays import Array, Shape
from gradient_core.checking.slips import STALE, Site, Slip, on_wire, upstream_of, with_upstream
from gradient_core.checking.slips_in_layers import channels_last
from gradient_core.checking.slips_in_time import ENDS, is_shared_by_steps, only_at
from gradient_core.engine.backward import Backward, Wire, is_carry
from gradient_core.engine.plan import Plan
from gradient_core.ops import arithmetic, indexing, inputs, linear, reductions, time
from gradient_core.ops.operation import Kernel, Level, Term, Unlisted
from gradient_core.phrases import Phrase

#: Only this many of the messages into one node are each tried as the one that is kept or lost.
WIDEST_FAN_OUT = 16
#: If a node gets at most this many messages, every pair of them is also tried as forgotten.
WIDEST_PAIRED = 6

_PRODUCTS = (arithmetic.multiply, linear.matmul)
_AFTER_A_PENALTY = {
    *(arithmetic.add, arithmetic.multiply, arithmetic.divide, arithmetic.sqrt, arithmetic.copy),
    *(reductions.sum_, reductions.mean, time.sum_steps, time.mean_steps),
}


class _Positions(Unlisted):
    """Numbers an array's entries 0, 1, 2, ... Indexing the result shows what an index picks."""

    name = "positions"

    def shape(self, call: Term) -> Shape:
        return call.args[0].shape

    def kernel(self, call: Term) -> Kernel:
        numbers = np.arange(prod(call.shape)).reshape(call.shape)
        rows = (-1, *[1] * call.rank)

        def numbered(x: Array) -> Array:
            if len(x) == 1:
                return numbers[None]
            return np.asarray(numbers + numbers.size * np.arange(len(x)).reshape(rows))

        return numbered


class _Survives(Unlisted):
    """Tells which writes are not overwritten. Its inputs are the positions written to, in order.

    For the positions [3, 5, 3] it gives [False, True, True]. With `way` = 1 the first write wins.
    """

    name, variadic = "survives", True

    def shape(self, call: Term) -> Shape:
        return call.args[int(call.options["which"])].shape

    def kernel(self, call: Term) -> Kernel:
        which, way = call.options["which"], call.options["way"]

        def survives(*places: Array) -> Array:
            rows = np.broadcast_arrays(*(np.empty((len(part), 1)) for part in places))[0]
            flat = [np.broadcast_to(p.reshape(len(p), -1), (len(rows), p[0].size)) for p in places]
            writes = np.concatenate(flat, axis=1)
            kept = np.zeros(writes.size, bool)
            kept[::way][np.unique(writes.ravel()[::way], return_index=True)[1]] = True
            start = sum(part.shape[1] for part in flat[:which])
            own = kept.reshape(writes.shape)[:, start : start + flat[which].shape[1]]
            return own.reshape(len(own), *call.shape)

        return survives


_positions, _survives = _Positions(), _Survives()


def _in_forward_order(right: Backward) -> Iterator[list[Wire]]:
    place = {key: number for number, key in enumerate(right.plan.order)}
    for wires in right.arriving.values():
        yield sorted(wires, key=lambda wire: (place[wire.node], wire.port))


def repeated_index(right: Backward) -> Iterator[Slip]:
    plan = right.plan
    for wires in _in_forward_order(right):
        picks = [wire for wire in wires if plan.calls[wire.node].op is indexing.index]
        if not picks or len(picks) > WIDEST_FAN_OUT:
            continue
        numbered = _positions(plan.values[picks[0].source])
        calls = [plan.calls[wire.node] for wire in picks]
        places = [indexing.index(numbered, *call.args[1:], **call.options) for call in calls]
        if len({place.level for place in places} - {Level.SHARED}) > 1:
            continue
        for end, way in reversed(ENDS.items()):
            variant = Phrase("an entry that is picked twice keeps only its {end} message", end=end)
            yield Slip(variant, picks[0], _last_writes(plan, picks, places, way))
        # With a += for each pick, only the repeats within one pick are lost.
        for wire, place in zip(picks, places, strict=True) if len(picks) > 1 else ():
            variant = Phrase("an index that holds a number twice keeps only its last message")
            yield Slip(variant, wire, _last_writes(plan, [wire], [place], -1))


def _last_writes(
    plan: Plan, picks: list[Wire], places: list[Term], way: int
) -> dict[Site, Term | None]:
    messages: dict[Site, Term | None] = {}
    for which, wire in enumerate(picks):
        upstream = upstream_of(plan, wire)
        if all(place.level <= upstream.level for place in places):
            kept = upstream * _survives(*places, which=which, way=way)
            messages[wire.node, wire.port] = with_upstream(wire, kept)
    return messages


def unsummed_broadcast(right: Backward) -> Iterator[Slip]:
    plan = right.plan
    for wire in right.wires.values():
        upstream = upstream_of(plan, wire)
        if wire.message.args and wire.message.op is reductions.unbroadcast:
            for variant, message in _unsummed(wire.message.args[0], wire.message.shape):
                yield on_wire(variant, wire, message)
        if wide := channels_last(plan, wire):
            for variant, message in _unsummed(wide, wire.message.shape):
                yield on_wire(variant, wire, message)
        is_bias = plan.calls[wire.node].op in (arithmetic.add, arithmetic.subtract)
        if is_bias and is_shared_by_steps(plan, wire):
            for end, step in ENDS.items():
                message = with_upstream(wire, only_at(upstream, step))
                yield on_wire(
                    Phrase("the {end} step is taken for the sum over steps", end=end), wire, message
                )
            mean = with_upstream(wire, upstream * time.per_step(1, clock=upstream.clock))
            yield on_wire(Phrase("the mean over steps is taken for their sum"), wire, mean)


def _unsummed(wide: Term, shape: Shape) -> Iterator[tuple[str, Term]]:
    padded = (1,) * (wide.rank - len(shape)) + shape
    whole = indexing.Slice(None, None, None)
    for end, step in ENDS.items():
        picked = min(step, 0)
        parts = tuple(whole if a == b else picked for a, b in zip(padded, wide.shape, strict=True))
        one = reductions.reshaped(indexing.index(wide, parts=parts), shape)
        yield Phrase("the {end} copy's gradient is taken for the sum", end=end), one
    total = reductions.unbroadcast(wide, shape=shape)
    yield Phrase("the mean is taken for the sum"), total * (prod(shape) / prod(wide.shape))
    if wide.rank == 2 and shape:
        everything = reductions.spread(reductions.sum_(wide), via=(1,) * len(shape), shape=shape)
        yield Phrase("the sum runs over all axes"), everything
        if wide.shape == wide.shape[::-1]:
            yield (
                Phrase("the sum runs along the wrong axis"),
                reductions.unbroadcast(wide.T, shape=shape),
            )


def overwritten_fan_out(right: Backward) -> Iterator[Slip]:
    plan = right.plan
    for wires in _in_forward_order(right):
        for wire in wires:
            if is_shared_by_steps(plan, wire):
                for end, step in ENDS.items():
                    kept = only_at(upstream_of(plan, wire), step)
                    variant = Phrase("only the {end} step's message is kept", end=end)
                    yield on_wire(variant, wire, with_upstream(wire, kept))
        if len(wires) > 1:
            yield from _survivors(plan, wires)


def _survivors(plan: Plan, wires: list[Wire]) -> Iterator[Slip]:
    uses = {Phrase("the first use"): wires[0], Phrase("the last use"): wires[-1]}
    for number, wire in enumerate(wires[1:-1][:WIDEST_FAN_OUT], 2):
        uses[Phrase("use number {number}", number=number)] = wire
    for which, survivor in uses.items():
        others = [wire for wire in wires if wire is not survivor]
        variant = Phrase("only the message from {which} is kept", which=which)
        yield Slip(variant, survivor, {(wire.node, wire.port): None for wire in others})
        delay = plan.calls[survivor.node].op
        if is_carry(plan, survivor) and isinstance(delay, time.Delay):
            # At the end of the sequence nothing is carried, so nothing overwrites.
            at_end = {(w.node, w.port): only_at(w.message, -delay.direction) for w in others}
            yield Slip(Phrase("the carried gradient overwrites the step's own"), survivor, at_end)


def _is_penalty(plan: Plan, wire: Wire) -> bool:
    """Whether it adds a parameter's own size to the output, as in 0.1 * sum(W * W)."""
    graph, call = plan.graph, plan.calls[wire.node]
    is_square = call.op in _PRODUCTS and set(graph.nodes[wire.node].sources) == {wire.source}
    is_size = call.op is arithmetic.abs_ or (call.op is arithmetic.power and not wire.port)
    if plan.calls[wire.source].op is not inputs.param or not (is_square or is_size):
        return False
    later = graph.downstream({wire.node}) - {wire.node}
    ops = {graph.nodes[key].op for key in later}
    is_weighted = plan.values[wire.source].shape or ops & {arithmetic.multiply, arithmetic.divide}
    return bool(is_weighted) and ops <= _AFTER_A_PENALTY


def dropped_path(right: Backward) -> Iterator[Slip]:
    for wires in _in_forward_order(right):
        numbered = list(enumerate(wires[:WIDEST_FAN_OUT], 1))
        penalties = [wire for wire in wires if _is_penalty(right.plan, wire)]
        if 0 < len(penalties) < len(wires):
            messages = dict.fromkeys((wire.node, wire.port) for wire in penalties)
            variant = Phrase("the penalty's message is left out")
            yield Slip(variant, penalties[0], messages, is_preferred=True)
        for number, wire in numbered if len(wires) > 2 else ():
            yield on_wire(
                Phrase("the message from use number {number} is left out", number=number),
                wire,
                None,
            )
        for (i, a), (j, b) in combinations(numbered, 2) if 3 < len(wires) <= WIDEST_PAIRED else ():
            variant = Phrase("the messages from uses number {i} and {j} are left out", i=i, j=j)
            yield Slip(variant, a, {(a.node, a.port): None, (b.node, b.port): None})


def not_zeroed(right: Backward) -> Iterator[Slip]:
    """Runs the backward pass twice, without setting the gradients to zero in between.

    In the second pass, each node starts from its old gradient and passes that on again. A node's
    old gradient came from its users' old gradients. So the same result is reached by adding each
    user's old gradient to its upstream gradient, which is what these slips do.
    """
    plan, wires = right.plan, list(right.wires.values())
    nodes = plan.graph.nodes

    def through_a_node_more(wire: Wire) -> int:
        """Small libraries build a − b as a + (−b), and a / b as a × b⁻¹: one more node for b."""
        return 1 + (wire.port and nodes[wire.node].op in (arithmetic.subtract, arithmetic.divide))

    every = Phrase("every node still holds its gradient from the first pass")
    named = Phrase("each named value still holds its gradient from the first pass")
    counts = {
        tuple(int(not nodes[wire.source].is_delay) for wire in wires): every,
        tuple(
            through_a_node_more(wire) * (not nodes[wire.source].is_delay) for wire in wires
        ): every,
    }
    counts.setdefault(tuple(int(nodes[wire.source].named) for wire in wires), named)
    for times, variant in counts.items() if wires else ():
        messages: dict[Site, Term | None] = {}
        for wire, count in zip(wires, times, strict=True):
            upstream = upstream_of(plan, wire)
            if count:
                both = upstream + count * upstream.as_role(STALE)
                messages[wire.node, wire.port] = with_upstream(wire, both)
        yield Slip(variant, wires[0], messages, places=0, reads_stale=True)
