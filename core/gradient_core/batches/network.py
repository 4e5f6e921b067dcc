"""A document's graph, compiled once to run on many batches in float32.

If the model uses a whole sentence as one value, its shapes depend on the sentence's length. It is
then compiled once for each length, on the same weights, and a batch runs as one part for each.
The same is done for a model that has a sequence of another length beside the words.
"""

from collections import ChainMap
from collections.abc import Collection, Iterable, Mapping, MutableMapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from gradient_core.arrays import Array
from gradient_core.batches.examples import Batch, Examples, even_packing, levels_read
from gradient_core.document.document import Document
from gradient_core.engine.backward import Backward, forward_equations
from gradient_core.engine.feed import Feed
from gradient_core.engine.plan import Plan, analyse, planned
from gradient_core.engine.program import Program
from gradient_core.engine.ragged_run import check_same_shape
from gradient_core.errors import InputError, OperationError, located
from gradient_core.keys import NOWHERE, Key
from gradient_core.ops import arithmetic, constants, inputs, reductions, time
from gradient_core.ops.operation import Level, Name
from gradient_core.ops.packing import Packing
from gradient_core.phrases import Phrase
from gradient_core.text.sentence import Sentence
from gradient_core.work import Work

DTYPE = np.float32


def network_of(
    document: Document,
    rows: Mapping[Key, Array] | None = None,
    sentences: Sequence[Sentence] = (),
) -> "Network":
    """The model, planned for batches of these rows of a table, or of sentences like these."""
    feed = replace(
        document.feed, batch={key: list(values[:1]) * 2 for key, values in (rows or {}).items()}
    )
    if document.reads_sentence:
        # The stand-in sentences differ in length, so that the plan relies on no particular length.
        feed = replace(
            feed, sentences=[Sentence.of("a b"), Sentence.of("a")], known=document.feed.lexicon
        )
    plan = planned(document.graph, feed.facts)
    length = 0
    with located(document.origin):
        if (plan.problems or plan.clocks[1:]) and Level.TOKEN in levels_read(plan):
            longest = max((len(sentence.words) for sentence in sentences), default=0)
            plan = _plan_for(feed, length := longest or len(document.sentence.words) or 1)
        plan.check()
    document.check_weights(plan)
    return Network(feed, plan, length)


def _plan_for(feed: Feed, length: int) -> Plan:
    plan = analyse(feed.graph, replace(feed.facts, words=(length, length)))
    try:
        plan.check()
    except InputError as error:
        cause = Phrase(
            "in a sentence of length {length}: {cause}", length=length, cause=error.cause
        )
        raise InputError(cause, error.span) from None
    return plan


class Network:
    def __init__(
        self, feed: Feed, plan: Plan, length: int = 0, first: "Network | None" = None
    ) -> None:
        """A plan that suits only one `length` of sentence shares the weights of the `first`."""
        self.feed, self.plan, self.length, self.follows_length = feed, plan, length, bool(length)
        self.output = plan.graph.output or NOWHERE
        #: The value of each parameter and fixed input. Each has an extra first axis of length 1.
        self.arrays: MutableMapping[Key, Array] = ChainMap({}, first.arrays) if first else {}
        for key, call in plan.calls.items():
            is_fixed = isinstance(call.op, inputs.Tensor) and key not in feed.batch
            if isinstance(call.op, constants.Made):
                self.arrays[key] = call.op.array(call)[None].astype(DTYPE)
            elif is_fixed and not (first and first._serves(key, plan)):
                self.arrays[key] = feed.tensor(key, call)[None].astype(DTYPE, order="C")
        self._forward = forward_equations(plan)
        self._shared = {key for key in self.arrays if plan.values[key].level is Level.SHARED}
        self._ids = plan.graph.indices
        self._output_name = Name("value", self.output)
        self._weighted: tuple[Packing | None, Packing | None, Array] = None, None, np.empty(0)
        self._programs: dict[Key, Program] = {}
        self._by_length = {length: self} if length else {}

    def _serves(self, key: Key, other: Plan) -> bool:
        """Whether this network's array is right for another length too. A parameter's must be."""
        own, wanted = self.plan.calls[key], other.calls[key]
        if own.op is not inputs.param:
            return own.options == wanted.options
        check_same_shape(key, self.plan, other)
        return True

    def for_length(self, length: int) -> "Network":
        """The network that runs sentences of this length."""
        if self.follows_length and length not in self._by_length:
            self._by_length[length] = Network(self.feed, _plan_for(self.feed, length), length, self)
        return self._by_length.get(length, self)

    def check_lengths(self, sentences: Iterable[Sentence]) -> None:
        """Refuses at once a sentence that the model would fail on in the middle of a run."""
        if self.follows_length:
            for length in sorted({len(sentence.words) for sentence in sentences} - {0}):
                self.for_length(length)

    def parts(self, batch: Batch) -> list[tuple["Network", Batch]]:
        """The pieces in which a batch runs, each with its network."""
        if not self.follows_length:
            return [(self, batch)]
        groups = batch.by_length(self.plan.graph.sequences)
        return [(self.for_length(part.packing.longest), part) for part in groups]

    def compile(
        self,
        values: Collection[Key],
        backward: Backward | None = None,
        gradients: Collection[Key] = (),
    ) -> Program:
        wanted = [
            *(Name("value", key) for key in values),
            *(Name("gradient", key) for key in gradients),
        ]
        equations = {**self._forward, **(backward.equations if backward else {})}
        staying = {Name("value", key): self.arrays[key] for key in self._shared}
        return Program(equations, wanted, DTYPE, backward is not None, staying)

    def forward_to(self, key: Key) -> Program:
        """The program that computes one value. It is compiled the first time that it is needed."""
        if key not in self._programs:
            self._programs[key] = self.compile([key])
        return self._programs[key]

    @cached_property
    def _over_steps(self) -> str:
        """Whether an example's loss is a "sum" or a "mean" over its steps. Empty if neither."""
        graph, calls = self.plan.graph, self.plan.calls
        if self.plan.values[self.output].level is not Level.EXAMPLE or self._has_centre:
            return ""
        used = graph.upstream({self.output})
        if not self.follows_length:
            ops = {calls[key].op for key in used}
            return "sum" if time.sum_steps in ops else "mean" if time.mean_steps in ops else ""
        # Only what is done after the right answers come in counts, so a mean in a layer does not.
        answers = {
            key for key in used if isinstance(calls[key].op, inputs.Labels | inputs.NextWords)
        }
        judging = graph.downstream(answers) & used if answers else used
        return "mean" if any(map(self._averages, judging - graph.sequences)) else "sum"

    def _averages(self, key: Key) -> bool:
        call, node = self.plan.calls[key], self.plan.graph.nodes[key]
        if call.op is arithmetic.divide:  # As in total / len(x).
            divisor = self.plan.graph.upstream({node.inputs[1] or NOWHERE})
            return any(self.plan.calls[each].op is constants.size for each in divisor)
        is_mean = call.op in (time.mean_steps, reductions.mean)
        return is_mean or call.options.get("reduction") == "mean"

    @cached_property
    def _loss_clock(self) -> int:
        """The loss is a mean over the steps of the sequence that is written last."""
        graph = self.plan.graph
        used = graph.upstream({self.output}) & graph.sequences
        return self.plan.clock_of(max(used, key=lambda key: graph.spans[key].end, default=NOWHERE))

    @cached_property
    def _has_centre(self) -> bool:
        return Level.EXAMPLE in levels_read(self.plan)

    def weights_in_loss(self, part: Batch, batch: Batch) -> Array:
        """The weight of each row of a part's output in the loss of its whole batch.

        The loss is a mean over words. If the model sums over a sentence's steps, each sum is
        divided by the number of words in the batch. If it takes their mean, longer sentences weigh
        more.
        """
        clock = 0 if self.follows_length else self._loss_clock
        own, whole = part.packing.on(clock), batch.packing.on(clock)
        if own is not self._weighted[0] or whole is not self._weighted[1]:
            output = self.plan.values[self.output]
            level, rows = output.level, self.packing(part).rows_of(output)
            shares = own.lengths if self._over_steps == "mean" else np.ones(rows)
            count = whole.tokens if self._over_steps else whole.rows(level)
            if level is Level.SHARED:  # Every part computes it, and together they count once.
                shares, count = shares * own.examples, whole.examples
            self._weighted = own, whole, (shares / max(count, 1)).astype(DTYPE)
        return self._weighted[2]

    def packing(self, batch: Batch) -> Packing:
        """The batch's packing, with those of any sequences that the model has beside the words."""
        if self.follows_length and self.plan.clocks[1:]:
            return even_packing(len(batch.examples), *map(max, self.plan.clocks))
        return batch.packing

    def mask(self, key: Key, batch: Batch, random: np.random.Generator | None) -> Array:
        call = self.plan.calls[key]
        return call.op.noise(call, random, self.packing(batch).rows_of(call.args[-1]), DTYPE)

    def _given(self, batch: Batch, extra: Mapping[Name, Array], name: Name) -> Array:
        role, key = name
        if name in extra:
            return extra[name]
        if role == "noise":
            return self.mask(key, batch, None)
        if key not in batch.arrays:  # A sequence that is the same in every example.
            steps = self.packing(batch).on(self.plan.clock_of(key)).places[0]
            return np.asarray(self.arrays[key][0][steps])
        return batch.arrays[key] if key in self._ids else batch.arrays[key].astype(DTYPE)

    def stages(
        self, program: Program, batch: Batch, extra: Mapping[Name, Array]
    ) -> Work[dict[Name, Any]]:
        """Runs on a batch. `extra` holds seeds and masks. Dropout without a mask is off."""
        try:
            return (
                yield from program.stages(self.packing(batch), partial(self._given, batch, extra))
            )
        except OperationError as error:
            raise self._located(error) from None

    def run(self, program: Program, batch: Batch, extra: Mapping[Name, Array]) -> dict[Name, Any]:
        try:
            return program.run(self.packing(batch), partial(self._given, batch, extra))
        except OperationError as error:
            raise self._located(error) from None

    def _located(self, error: OperationError) -> InputError:
        return InputError(error.cause, self.plan.graph.spans.get(error.node))

    def loss(self, found: Mapping[Name, Array], weights: Array) -> float:
        output = found[self._output_name]
        return float(
            weights.dot(output if output.ndim == 1 else output.reshape(len(output), -1).sum(axis=1))
        )

    def mean_loss(self, examples: Examples) -> float:
        """The loss on all these examples, without dropout. In sentences, each word counts once."""
        total, count = 0.0, 0
        by_word = levels_read(self.plan) == {Level.TOKEN}
        for batch in examples.in_order(4 * examples.usual_batch):
            share = batch.packing.tokens if by_word else len(batch.examples)
            for network, part in self.parts(batch):
                found = network.run(network.forward_to(self.output), part, {})
                total += share * network.loss(found, network.weights_in_loss(part, batch))
            count += share
        return total / max(count, 1)
