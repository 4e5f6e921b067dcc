"""δ_t of any sequence in any recurrent graph, and the losses that it came from.

Arrays here count steps from 0, so `delta[0]` is δ₁.
"""

from dataclasses import dataclass
from functools import cached_property
from numbers import Integral

import numpy as np

from gradient_core import limits
from gradient_core.arrays import Array, Shape, norm
from gradient_core.engine.backward import Backward, Wire
from gradient_core.engine.instructions import evaluate
from gradient_core.engine.program import Program
from gradient_core.engine.run import Run
from gradient_core.errors import InputError, suggestion
from gradient_core.explain.reseeding import Copies, Replay
from gradient_core.keys import Key
from gradient_core.ops import arithmetic, indexing, linear, losses, reductions, time
from gradient_core.ops.elementwise import Elementwise
from gradient_core.ops.indexing import dense_rows
from gradient_core.ops.operation import Level, Name, Symbol, Term
from gradient_core.phrases import Phrase
from gradient_core.work import Work, finish


def losses_of_rows(run: Run, stacked: Key) -> Array | None:
    """The loss of each row alone. None unless all on the way to it works entry by entry."""
    calls, shape = run.plan.calls, run.plan.values[stacked].shape
    entrywise, ends = [stacked], set()
    for key in entrywise:  # The list grows.
        for user in {wire.node for wire in run.backward.arriving[key]}.difference(entrywise):
            if isinstance(calls[user].op, Elementwise) and calls[user].shape == shape:
                entrywise.append(user)
            else:
                ends.add(user)
    if len(ends) != 1 or not _adds_up_rows(call := calls[ends.pop()], shape):
        return None

    def given(name: Name) -> Array:
        return run.rows(name) if name.role == "value" else run.rows(Name("value", name.node))[0]

    return evaluate(call.op(*map(_one_row, call.args), **call.options), given)


def _adds_up_rows(call: Term, shape: Shape) -> bool:
    if call.op in (reductions.sum_, reductions.mean):
        return call.options["axis"] is None and not call.shape
    if call.op is losses.cross_entropy:
        return len(shape) == 2
    return isinstance(call.op, losses.Loss) and all(arg.shape in (shape, ()) for arg in call.args)


def _one_row(whole: Term) -> Term:
    if not isinstance(whole, Symbol) or not whole.shape:
        return whole
    return Symbol(Name("row", whole.name.node), whole.shape[1:], Level.TOKEN)


#: What may stand between a loss at one step, such as C[T], and the output.
_WEIGHING = (
    *(arithmetic.add, arithmetic.subtract, arithmetic.multiply, arithmetic.divide),
    *(arithmetic.negate, arithmetic.copy),
)
_ADDING_UP = (reductions.sum_, reductions.mean, linear.matmul, indexing.index)


def states_of(run: Run) -> list[Key]:
    """The named sequences that have a δ: first those that a delay carries, then the rest."""
    graph = run.graph
    carried = {node.inputs[0] for node in graph.nodes.values() if node.is_delay}
    looped = {key for loop in run.plan.loops for key in loop}
    names = [name for name in graph.names if run.is_sequence(name) and run.has_gradient(name)]
    return sorted(
        names,
        key=lambda name: (name not in carried, name not in looped, not graph.nodes[name].inputs),
    )


def default_loss(run: Run) -> Key | None:
    """The sequence that the output reduces; of several, the one written last."""
    graph = run.graph
    if run.is_sequence(run.output):
        return run.output
    if graph.nodes[run.output].op is time.at_step and not run.output_is_summed:
        return graph.nodes[run.output].inputs[0]
    looped = {key for loop in run.plan.loops for key in loop}
    reduced, seen, pending = [], set[tuple[Key, bool]](), [(run.output, True)]
    while pending:
        key, is_only_weighed = pending.pop()
        node = graph.nodes[key]
        if isinstance(node.op, time.OverSteps) or node.op is time.stack:
            reduced += [(source, True) for source in node.sources]
        elif node.op is not time.at_step:
            further = {(s, is_only_weighed and node.op in _WEIGHING) for s in node.sources}
            pending += further - seen
            seen |= further
        elif is_only_weighed and not run.plan.values[key].shape:
            reduced += [(source, False) for source in node.sources if source not in looped]

    def rank(found: tuple[Key, bool]) -> tuple[bool, bool, bool, int]:
        """A named sequence of scalars is a likelier loss than, say, a penalty on the states."""
        key, is_whole = found
        is_scalar = not run.plan.values[key].shape
        is_end = key not in looped and bool(graph.nodes[key].inputs)
        return graph.nodes[key].named and is_end, is_scalar, is_whole, graph.spans[key].start

    reduced = [found for found in reduced if found[0] in run.backward.arriving]
    return max(reduced, key=rank)[0] if reduced else None


def before_time(run: Run, parameter: Key) -> tuple[set[Key], set[int]]:
    """All that is made of a parameter before a sequence uses it, and those sequences' clocks."""
    outside, clocks, pending = {parameter}, set[int](), [parameter]
    while pending:
        for user, _ in run.graph.consumers[pending.pop()]:
            if run.is_sequence(user):
                clocks.add(run.plan.clock_of(user))
            elif user not in outside:
                outside.add(user)
                pending.append(user)
    return outside, clocks


def shared_across_steps(run: Run, clock: int = 0) -> list[Key]:
    """The parameters that only this clock's steps use, and not by an initial state or summary."""
    own = {key for key in run.graph.sequences if run.plan.clock_of(key) == clock}
    nodes, in_time = run.graph.nodes, run.graph.upstream(own)
    initial = {nodes[key].inputs[1] or key for key in in_time if nodes[key].is_delay}
    summaries = {key for key in in_time if isinstance(nodes[key].op, time.OfSequence)}
    direct = in_time - run.graph.upstream(initial | summaries)
    found = [key for key in run.parameters if key in direct and key in run.backward.arriving]
    if len(run.plan.clocks) > 1:
        return [key for key in found if before_time(run, key)[1] == {clock}]
    return found


@dataclass(frozen=True)
class Truncated:
    """What is left when a loss reaches only the states within so many steps of its own."""

    delta: Array
    parameters: dict[Key, Array]


class Timeline:
    """δ_t = ∂output/∂state_t, split by where it came from.

    `by_loss[k][t]` is ∂C_k/∂s_t times C_k's weight in the output. Whatever else reaches the state
    is `other`, so that δ_t = Σ_k by_loss[k][t] + other[t].

    The state and the loss may differ in length, as an encoder and its decoder's loss do. Then k
    counts the loss's steps and t the state's, and no step has a loss of its own.
    """

    def __init__(self, run: Run, state: str | None = None, loss: str | None = None) -> None:
        if run.packing.examples > 1:
            raise InputError("a timeline is shown for one example at a time, not for a batch")
        states = states_of(run)
        if not states:
            raise InputError("this model has no sequence with a gradient, such as s[t] = ...")
        self.run = run
        self.state = self._sequence(state or states[0], states, Phrase("state"))
        self.loss = self._sequence(loss, states, Phrase("loss")) if loss else default_loss(run)
        self.clock = run.plan.clock_of(self.state)
        self.steps, self.loss_steps = map(run.steps_of, (self.state, self.loss or self.state))
        #: Whether the losses belong to the state's own steps.
        self.is_in_step = self.steps == self.loss_steps
        self.delta: Array = run.rows(Name("gradient", self.state))
        self._replay = Replay(run, self.loss, [self.state]) if self.loss else None

    def _sequence(self, name: str, known: list[Key], role: str) -> Key:
        name = Key.typed(name)
        if name not in known:
            hint = suggestion(name, known) or Phrase(
                "; choose from {listed}", listed=", ".join(known)
            )
            raise InputError(
                "the {role} must be a sequence with a gradient, and {name} is not{hint}",
                role=role,
                name=name,
                hint=hint,
            )
        return name

    @cached_property
    def direction(self) -> int:
        """+1 if the state's values travel left to right, so δ comes from the future; else −1."""
        graph = self.run.graph
        loop = next((loop for loop in self.run.plan.loops if self.state in loop), None)
        ops = [graph.nodes[key].op for key in loop or graph.downstream({self.state})]
        return max((op.direction for op in ops if isinstance(op, time.Delay)), default=1)

    @cached_property
    def _counting_wires(self) -> list[Wire]:
        """The wires by which the losses count in the output, rather than feed later steps."""
        if self.loss is None:
            return []
        feeding = self.run.graph.upstream({self.loss})
        return [
            wire
            for wire in self.run.backward.arriving.get(self.loss, [])
            if wire.node not in feeding
        ]

    @cached_property
    def weights(self) -> Array:
        """Each loss's weight in the output: 1 under `sum`, 1/T under `mean`."""
        assert self.loss is not None
        run = self.run
        parts = [evaluate(wire.message, run.rows, run.packing) for wire in self._counting_wires]
        seed = np.full(
            (self.loss_steps, *run.plan.values[self.loss].shape), float(self.loss == run.output)
        )
        with np.errstate(all="ignore"):
            return np.asarray(sum(parts, seed))

    @cached_property
    def is_judged_whole(self) -> bool:
        """Whether `loss` is only what a loss is written on, as s is in sum((s - y) ** 2)."""
        graph = self.run.graph
        stacks = {w.node for w in self._counting_wires if graph.nodes[w.node].op is time.stack}
        later = graph.downstream(stacks) & self.run.backward.arriving.keys()
        return any(
            node.op not in (*_WEIGHING, *_ADDING_UP)
            or (node.op in (arithmetic.multiply, linear.matmul) and later.issuperset(node.sources))
            for node in map(graph.nodes.__getitem__, later - stacks)
        )

    @cached_property
    def losses(self) -> Array | None:
        """Each step's own loss, as one number. None if the loss does not come apart by step."""
        if self.loss is None:
            return None
        if self.is_judged_whole:
            (first, *others) = self._counting_wires
            return None if others else losses_of_rows(self.run, first.node)
        values = self.run.rows(Name("value", self.loss))
        with np.errstate(all="ignore"):
            return np.asarray(values.sum(axis=tuple(range(1, values.ndim))))

    @cached_property
    def counts(self) -> Array:
        """For each step, whether its loss has any weight in the output."""
        if self.loss is None or self.is_judged_whole:
            return np.full(self.loss_steps, self.loss is not None)
        return np.asarray(norm(self.weights, 1) != 0)

    @property
    def remaining(self) -> Array | None:
        """C_t + ... + C_T, or from the right C_1 + ... + C_t, less those the output leaves out."""
        if self.losses is None:
            return None
        counted = np.where(self.counts, self.losses, 0)
        with np.errstate(all="ignore"):
            return np.cumsum(counted[:: -self.direction])[:: -self.direction]

    def _besides_losses(self, wanted: list[Key]) -> Work[dict[Key, Array]]:
        run, cut = self.run, {(wire.node, wire.port) for wire in self._counting_wires}
        seeded = [] if self.loss == run.output else [run.output]
        backward = Backward(
            run.plan, seeded, lambda w: None if (w.node, w.port) in cut else w.message
        )
        names = [Name("gradient", key) for key in wanted if key in backward.arriving]
        found = yield from Program(backward.equations, names).stages(run.packing, run.rows)
        zeros = {key: np.zeros(run.rows(Name("value", key)).shape) for key in wanted}
        return zeros | {name.node: dense_rows(rows) for name, rows in found.items()}

    @cached_property
    def other(self) -> Array:
        """The part of δ that does not come by way of the losses."""
        return finish(self.other_stages())

    def other_stages(self) -> Work[Array]:
        return (yield from self._besides_losses([self.state]))[self.state]

    @cached_property
    def own(self) -> Array:
        """∂C_t/∂s_t: the part of δ_t from the same step's loss."""
        return finish(self.own_stages())

    def own_stages(self) -> Work[Array]:
        replay = self._replay if self.is_in_step else None
        near = (yield from self._near_losses(replay, 0)) if replay else {}
        return near.get(self.state, np.zeros(self.delta.shape))

    @property
    def carried(self) -> Array:
        """δ less `own`."""
        return self.carried_of(self.delta)

    def carried_of(self, delta: Array, own: Array | None = None) -> Array:
        """The same for a truncated δ, or with `own` at hand."""
        with np.errstate(all="ignore"):
            return np.asarray(delta - (self.own if own is None else own))

    def by_loss(self, truncate: int | None = None) -> Array:
        """The whole table, by loss and then by step."""
        if truncate is not None:
            self._check_reach(truncate)
        entries = self.loss_steps * self.delta.size
        if entries > limits.TENSOR_ENTRIES:
            raise InputError(
                "the table by loss would have {entries:,} entries, past the limit of "
                "{limit:,}; leave it out (--no-table), or ask for a block",
                entries=entries,
                limit=limits.TENSOR_ENTRIES,
            )
        steps = range(self.steps)
        table = finish(self.block(range(self.loss_steps), steps))
        if truncate is not None:
            table[abs(np.subtract.outer(steps, steps)) > truncate] = 0
        return table

    def block(self, losses: range, steps: range, as_norms: bool = False) -> Work[Array]:
        """Part of the table by loss. It costs only the steps between its rows and its columns."""
        table = np.zeros((len(losses), len(steps), *(() if as_norms else self.delta.shape[1:])))
        if self._replay is None or not table.size:
            return table
        replay, rows = self._replay, np.array(losses)
        firsts, lasts = np.minimum(rows, steps[0]), np.maximum(rows, steps[-1])
        if not replay.stays_between:
            firsts, lasts = np.zeros_like(rows), np.full_like(rows, self.loss_steps - 1)
        else:
            firsts = firsts if 1 in replay.directions else rows
            lasts = lasts if -1 in replay.directions else rows
        lengths = lasts - firsts + 1
        for batch in replay.batches(len(rows), int(lengths.max())):
            copies = Copies(firsts[batch], lengths[batch])
            found = yield from replay.pull(copies, rows[batch], self.weights[rows[batch]])
            if self.state in found:
                copies = copies if self.is_in_step else Copies.whole(len(batch), self.steps)
                column, remainder = np.divmod(copies.row - steps[0], steps.step)
                shown = (column >= 0) & (column < len(steps)) & (remainder == 0)
                entries = found[self.state][shown]
                table[batch[copies.copy[shown]], column[shown]] = (
                    norm(entries, 1) if as_norms else entries
                )
        return table

    def truncated(self, reach: int) -> Truncated:
        return finish(self.truncated_stages(reach))

    def truncated_stages(self, reach: int) -> Work[Truncated]:
        """What does not come by way of the losses has no step of its own, and is kept whole."""
        self._check_reach(reach)
        run, shared = self.run, shared_across_steps(self.run, self.clock)
        if reach >= self.steps - 1 or self.loss is None:
            return Truncated(self.delta, {key: run.gradient(key) for key in shared})
        graph, backward = run.graph, run.backward
        own = {key for key in graph.sequences if run.plan.clock_of(key) == self.clock}
        outside = graph.downstream(set(shared)) & graph.upstream(own) - graph.sequences
        senders = {wire.node for key in outside for wire in backward.arriving.get(key, ())}
        timed = sorted({self.state} | senders & graph.sequences)
        rest = yield from self._besides_losses(timed)
        near = yield from self._near_losses(Replay(run, self.loss, timed), reach)
        with np.errstate(all="ignore"):
            left = {Name("gradient", key): rest[key] + near.get(key, 0) for key in timed}
        # The weights' gradients are their usual sums, over what is left at each step.
        equations = {name: t for name, t in backward.equations.items() if name.node in outside}
        found = yield from Program(equations, [Name("gradient", key) for key in shared]).stages(
            run.packing, lambda name: left[name] if name in left else run.rows(name)
        )
        parameters = {name.node: dense_rows(rows)[0] for name, rows in found.items()}
        return Truncated(left[Name("gradient", self.state)], parameters)

    def _near_losses(self, replay: Replay, reach: int) -> Work[dict[Key, Array]]:
        """For each step, the sum of the terms from the losses within `reach` of it."""
        totals: dict[Key, Array] = {}
        for batch, copies in replay.bands(reach if replay.stays_between else None):
            found = yield from replay.pull(copies, batch, self.weights[batch])
            near = abs(copies.row - batch[copies.copy]) <= reach
            for key, rows in found.items():
                if key not in totals:
                    totals[key] = np.zeros((self.steps, *rows.shape[1:]))
                with np.errstate(all="ignore"):
                    np.add.at(totals[key], copies.row[near], rows[near])
        return totals

    def _check_reach(self, reach: int) -> None:
        if not isinstance(reach, Integral) or reach < 0:
            raise InputError(
                "a loss reaches a whole number of steps, 0 or more; not {reach}", reach=reach
            )
        if not self.is_in_step:
            raise InputError(
                "truncation counts the steps from a loss to a state, but {loss} and {state} are "
                "sequences of different lengths; choose a state that is as long as {loss}",
                loss=self.loss,
                state=self.state,
            )
