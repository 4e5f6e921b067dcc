"""Why a gradient vanishes or explodes on its way through time, and what each step contributes."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

import numpy as np

from gradient_core.arrays import Array, norm
from gradient_core.engine.backward import wires_of
from gradient_core.engine.instructions import evaluate
from gradient_core.engine.run import Run
from gradient_core.explain.message import Message, messages_at
from gradient_core.explain.reseeding import ENTRIES_AT_ONCE, Copies, Replay
from gradient_core.explain.timeline import Timeline, before_time
from gradient_core.keys import Key
from gradient_core.ops import activations, inputs
from gradient_core.ops.elementwise import Function
from gradient_core.ops.operation import Name
from gradient_core.work import Work

#: A unit is saturated when its activation's slope is below this.
SATURATED_SLOPE = 0.05
#: Jacobians are not built for states with more entries than this.
LARGEST_STATE = 1024


def loop_of(run: Run, state: Key) -> list[Key]:
    return next((loop for loop in run.plan.loops if state in loop), [])


def jacobian_norms(timeline: Timeline, rows: Sequence[int]) -> Work[Array]:
    """‖∂s_{t+1}/∂s_t‖₂ at these rows: the most that one step can stretch δ. NaN where none is."""
    run, state, direction = timeline.run, timeline.state, timeline.direction
    shape = timeline.delta.shape[1:]
    size, norms = prod(shape), np.full(len(rows), np.nan)
    if not loop_of(run, state) or size > LARGEST_STATE:
        return norms
    replay, units = Replay(run, state, [state]), np.eye(size).reshape(size, *shape)
    places = np.array(
        [i for i, row in enumerate(rows) if 0 <= row + direction < timeline.steps], int
    )
    for batch in replay.batches(len(places), 8 * size):
        here = np.repeat(np.array(rows)[places[batch]], size)
        copies = Copies(np.minimum(here, here + direction), np.full(len(here), 2))
        found = yield from replay.pull(
            copies, here + direction, np.concatenate([units] * len(batch))
        )
        jacobians = found[state][copies.row == here[copies.copy]].reshape(len(batch), size, size)
        finite = np.isfinite(jacobians).all(axis=(1, 2))
        norms[places[batch][finite]] = np.linalg.norm(jacobians[finite], 2, axis=(1, 2))
    return norms


def saturation(run: Run, state: Key) -> Array | None:
    """At each step, the share of the units on the state's loop whose activation is nearly flat."""
    flat, units = np.zeros(run.steps_of(state)), 0
    for key in loop_of(run, state):
        op = run.plan.calls[key].op
        if isinstance(op, Function) and op.group == activations.GROUP:
            for slope in filter(None, (wire.local.factor for wire in wires_of(run.plan, key))):
                slopes = evaluate(slope, run.rows)
                flat += (abs(slopes) < SATURATED_SLOPE).sum(axis=tuple(range(1, slopes.ndim)))
                units += prod(slope.shape)
    return flat / units if units else None


def recurrent_weights(run: Run, clock: int = 0) -> list[Key]:
    """The parameters that multiply a state on its way to the next step: W, but not U or b."""
    nodes = run.graph.nodes
    products = [
        key
        for loop in run.plan.loops
        for key in loop
        if nodes[key].op.name in ("matmul", "multiply") and run.plan.clock_of(key) == clock
    ]
    factors = {
        source for key in products for source in nodes[key].sources if not run.is_sequence(source)
    }
    feeding = run.graph.upstream(factors)
    found = [key for key in run.plan.order if key in feeding and nodes[key].op is inputs.param]
    # A decoder multiplies by its encoder's states, whose weights are not its own.
    return [key for key in found if len(run.plan.clocks) == 1 or clock in before_time(run, key)[1]]


def share_rows(run: Run, parameter: Key, rows: slice) -> Array:
    """What each of these steps adds to the gradient of a parameter that all steps use."""
    outside, clocks = before_time(run, parameter)
    count = len(range(run.packing.on(min(clocks, default=0)).longest)[rows])
    shares: dict[Key, Array] = {}
    for key in (key for key in reversed(run.plan.order) if key in outside):
        for wire in run.backward.arriving.get(key, ()):
            if run.is_sequence(wire.node):
                part = messages_at(run, wire, rows)
            elif wire.node in shares:
                part = Message(run, wire.node, wire.port, None).pull(shares[wire.node])
            else:
                continue
            shares[key] = shares[key] + part if key in shares else part
    return shares.get(parameter, np.zeros((count, *run.plan.values[parameter].shape)))


def summed_shares(run: Run, parameter: Key, rows: range) -> Work[Array]:
    total = np.zeros(run.plan.values[parameter].shape)
    for chunk in _chunks(rows, total.size):
        with np.errstate(all="ignore"):
            total += share_rows(run, parameter, chunk).sum(axis=0)
        yield
    return total


@dataclass(frozen=True)
class ShareNorms:
    #: The norm of each step's share.
    each: Array
    #: The norm of the sum of the shares that have arrived when the backward pass leaves a step.
    running: Array


def share_norms(run: Run, parameter: Key, direction: int) -> Work[ShareNorms]:
    steps = run.packing.on(min(before_time(run, parameter)[1], default=0)).longest
    total = np.zeros(run.plan.values[parameter].shape)
    result = ShareNorms(np.zeros(steps), np.zeros(steps))
    for chunk in _chunks(range(steps), total.size)[::-direction]:
        with np.errstate(all="ignore"):
            shares = share_rows(run, parameter, chunk)
            running = total + np.cumsum(shares[::-direction], axis=0)
        result.each[chunk], result.running[chunk] = norm(shares, 1), norm(running, 1)[::-direction]
        total = running[-1]
        yield
    return result


def _chunks(rows: range, entries: int) -> list[slice]:
    size = max(1, 2 * ENTRIES_AT_ONCE // entries)
    return [slice(first, min(first + size, rows.stop)) for first in rows[::size]]


@dataclass(frozen=True)
class Breakdown:
    """The first step, in backward order, at which δ leaves the range of float64."""

    t: int
    kind: str


def breakdown(timeline: Timeline) -> Breakdown | None:
    order = np.arange(timeline.steps)[:: -timeline.direction]
    norms = norm(timeline.delta, 1)[order]
    # An exact zero after ordinary numbers is a closed gate, not an underflow.
    after_tiny = np.concatenate([[False], (norms[:-1] > 0) & (norms[:-1] < 1e-250)])[: len(norms)]
    underflows = (norms < np.finfo(float).tiny) & ((norms > 0) | after_tiny)
    for place in np.flatnonzero(~np.isfinite(norms) | underflows)[:1]:
        return Breakdown(int(order[place]) + 1, "underflows" if underflows[place] else "overflows")
    return None


def step_inputs(run: Run, clock: int = 0) -> list[Key]:
    """The input sequences that take a gradient or pick a word, before those that are targets."""
    nodes = run.graph.nodes
    leaves = [key for key in run.plan.order if run.is_sequence(key) and not nodes[key].inputs]
    leaves = [key for key in leaves if run.plan.clock_of(key) == clock]
    feeding = run.graph.upstream({key for loop in run.plan.loops for key in loop})
    return sorted(leaves, key=lambda key: key not in feeding)


def step_output(run: Run, loss: Key | None) -> Key | None:
    """What the loss judges at each step, such as o in C = cross_entropy(o, y)."""
    sources = run.graph.nodes[loss].sources if loss else ()
    return next(
        (key for key in sources if run.is_sequence(key) and run.graph.nodes[key].inputs), None
    )


def value_rows(run: Run, key: Key) -> Array:
    return run.rows(Name("value", key))


def side_of_activation(timeline: Timeline) -> str:
    """Whether δ is taken "before" or "after" an activation; empty if neither."""
    graph = timeline.run.graph
    if graph.nodes[timeline.state].op.group == activations.GROUP:
        return "after"
    users = [graph.nodes[key].op for key, _ in graph.consumers[timeline.state]]
    return "before" if users and all(op.group == activations.GROUP for op in users) else ""
