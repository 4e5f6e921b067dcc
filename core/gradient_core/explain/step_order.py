"""The textbook's order of steps: unrolled in time, then back along the same way."""

from bisect import bisect_right
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gradient_core.engine.plan import Plan
from gradient_core.engine.run import Run
from gradient_core.keys import NOWHERE, Key
from gradient_core.ops import time

START, FORWARD, SEED, BACKWARD, UPDATE = "start", "forward", "seed", "backward", "update"


class Address(NamedTuple):
    """Where a step happens. `t` counts from 1, and is None for a node outside time."""

    phase: str
    node: Key = NOWHERE
    t: int | None = None
    #: In the backward pass, the input that the gradient goes to.
    port: int = 0


@dataclass(frozen=True, slots=True)
class Sweep:
    """The same steps, once for each of `times`."""

    phase: str
    steps: Sequence[tuple[Key, int]]
    times: range | tuple[None] = (None,)
    #: Whose steps those are.
    clock: int = 0


def forward_sweeps(plan: Plan) -> list[Sweep]:
    """Nodes are grouped into stages that take turns: outside time, left to right, right to left.

    Within a stage, sequences of different lengths do not meet, so each length has its own sweep.
    """
    graph, stage_of = plan.graph, dict[Key, int]()
    loop_of = {key: loop for loop in plan.loops for key in loop}
    for key in plan.order:
        if key in stage_of:
            continue
        group = loop_of.get(key, [key])
        nodes = [graph.nodes[member] for member in group]
        stage = max(
            (stage_of.get(source, 0) for node in nodes for source in node.sources), default=0
        )
        directions = {node.op.direction for node in nodes if isinstance(node.op, time.Delay)}
        kinds = {direction % 3 for direction in directions} or (
            {1, 2} if key in graph.sequences else {0}
        )
        while nodes[0].inputs and stage % 3 not in kinds:
            stage += 1
        stage_of.update(dict.fromkeys(group, stage))
    if len(plan.clocks) > 1:
        _wait_for_users(plan, stage_of, loop_of.keys())
    stages: dict[tuple[int, int], list[tuple[Key, int]]] = {}
    for key in plan.order:
        if graph.nodes[key].inputs and key not in graph.settings:
            stages.setdefault((stage_of[key], plan.clock_of(key)), []).append((key, 0))
    sweeps = []
    for (stage, clock), members in sorted(stages.items()):
        steps = range(1, plan.clocks[clock][0] + 1)
        sweeps.append(Sweep(FORWARD, members, ((None,), steps, steps[::-1])[stage % 3], clock))
    return sweeps


def _wait_for_users(plan: Plan, stage_of: dict[Key, int], looped: Collection[Key]) -> None:
    """A decoder's U y[t] could run before the encoder ends, but belongs with the decoder."""
    graph = plan.graph
    for key in reversed(plan.order):
        users = [user for user, _ in graph.consumers[key] if user in stage_of]
        is_free = key in graph.sequences and key not in looped and not graph.nodes[key].is_delay
        if is_free and users and graph.sequences.issuperset(users):
            stage_of[key] = min(stage_of[user] for user in users)


class StepOrder(Sequence[Address]):
    """Addresses by position and positions by address, without listing them all."""

    def __init__(self, sweeps: Sequence[Sweep]) -> None:
        self._sweeps = [sweep for sweep in sweeps if sweep.steps and sweep.times]
        self._starts = [0]
        self._places: dict[tuple[str, Key, int], tuple[int, int]] = {}
        for number, sweep in enumerate(self._sweeps):
            self._starts.append(self._starts[-1] + len(sweep.steps) * len(sweep.times))
            for offset, (node, port) in enumerate(sweep.steps):
                self._places[sweep.phase, node, port] = number, offset

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, position: int) -> Address:  # type: ignore[override]
        position = range(len(self))[position]
        number = bisect_right(self._starts, position) - 1
        sweep = self._sweeps[number]
        turn, offset = divmod(position - self._starts[number], len(sweep.steps))
        node, port = sweep.steps[offset]
        return Address(sweep.phase, node, sweep.times[turn], port)

    def position(self, address: Address) -> int | None:
        if (place := self._places.get((address.phase, address.node, address.port))) is None:
            return None
        sweep = self._sweeps[place[0]]
        if address.t not in sweep.times:
            return None
        turn = 0 if address.t is None else abs(address.t - (sweep.times[0] or 0))
        return self._starts[place[0]] + turn * len(sweep.steps) + place[1]

    def times_done(self, phase: str, node: Key, port: int, cursor: int) -> range:
        """The t at which this step of a sequence has been taken by then, in the order taken."""
        if (place := self._places.get((phase, node, port))) is None:
            return range(0)
        sweep = self._sweeps[place[0]]
        assert isinstance(sweep.times, range)
        turns = (cursor - self._starts[place[0]] - place[1]) // len(sweep.steps) + 1
        return sweep.times[: max(turns, 0)]

    def first_at(self, phase: str, t: int, clock: int = 0) -> int | None:
        fitting = (s for s in self._sweeps if (s.phase, s.clock) == (phase, clock) and t in s.times)
        if (sweep := next(fitting, None)) is None:
            return None
        return self.position(Address(phase, sweep.steps[0][0], t, sweep.steps[0][1]))

    def last_t(self, position: int, clock: int) -> int | None:
        """The latest step of time that this clock has shown by then."""
        *passed, now = self._sweeps[: bisect_right(self._starts, position)]
        ends = (sweep.times[-1] for sweep in passed[::-1] if sweep.clock == clock)
        return (now.clock == clock and self[position].t) or next(filter(None, ends), None)

    def last_clock(self, position: int) -> int:
        """The clock of the latest step of time; before any, that of the first to come."""
        number = bisect_right(self._starts, position)
        nearest = [*self._sweeps[:number][::-1], *self._sweeps[number:]]
        return next((sweep.clock for sweep in nearest if sweep.times[0]), 0)

    def span(self, *phases: str) -> range:
        """The positions of these neighbouring phases."""
        numbers = [n for n, sweep in enumerate(self._sweeps) if sweep.phase in phases]
        return (
            range(self._starts[numbers[0]], self._starts[numbers[-1] + 1]) if numbers else range(0)
        )

    def next_position(self, steps: Iterable[tuple[str, Key, int]], after: int) -> int | None:
        """The first position past `after` of any of these (phase, node, port), at any t."""
        found: list[int] = []
        for number, offset in filter(None, map(self._places.get, steps)):
            width = len(self._sweeps[number].steps)
            every = range(self._starts[number] + offset, self._starts[number + 1], width)
            found += every[bisect_right(every, after) :][:1]
        return min(found, default=None)


def completion_ranks(run: Run) -> dict[Key, tuple[int, int]]:
    """Lower is earlier. The nodes of one loop finish together, so they share a rank."""
    plan = run.plan
    place = {key: number for number, key in enumerate(reversed(plan.order))}
    looped = {key: max(place[member] for member in loop) for loop in plan.loops for key in loop}
    ranks = {}
    for key in place:
        wires = run.backward.arriving.get(key)
        if key in looped and wires:
            ranks[key] = looped[key], -1
        elif wires is None:
            ranks[key] = len(place), 0
        else:
            senders = ((looped.get(wire.node, place[wire.node]), wire.port) for wire in wires)
            ranks[key] = max(senders, default=(-1, 0))
    return ranks


def backward_order(run: Run) -> list[Key]:
    """Every node, each after all that send it a message, except around a loop."""
    ranks = completion_ranks(run)
    return sorted(ranks, key=ranks.__getitem__)
