"""A document's graph, compiled once to run on many batches in float32."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from gradient_core.arrays import Array
from gradient_core.batches.examples import Batch, Examples, Sentences
from gradient_core.document.document import Document
from gradient_core.engine.backward import Backward, forward_equations
from gradient_core.engine.feed import Feed
from gradient_core.engine.plan import Plan, planned
from gradient_core.engine.program import Program
from gradient_core.errors import InputError, OperationError, located
from gradient_core.keys import NOWHERE, Key
from gradient_core.ops import inputs, time
from gradient_core.ops.operation import Level, Name
from gradient_core.ops.packing import Packing
from gradient_core.text.sentence import Sentence
from gradient_core.work import Work

DTYPE = np.float32


def batch_plan(document: Document, batched: Mapping[Key, Array] | None = None) -> tuple[Feed, Plan]:
    """Plans the model for batches, using two stand-in examples.

    The stand-in sentences differ in length, so that the plan relies on no particular length.
    """
    feed = replace(
        document.feed, batch={key: list(values[:1]) * 2 for key, values in (batched or {}).items()}
    )
    if document.reads_sentence:
        feed = replace(
            feed, sentences=[Sentence.of("a b"), Sentence.of("a")], known=document.feed.lexicon
        )
    plan = planned(document.graph, feed.facts)
    with located(document.origin):
        plan.check()
    document.check_weights(plan)
    return feed, plan


class Network:
    def __init__(self, feed: Feed, plan: Plan) -> None:
        self.feed, self.plan = feed, plan
        self.output = plan.graph.output or NOWHERE
        #: The value of each parameter and fixed input. Each has an extra first axis of length 1.
        self.arrays: dict[Key, Array] = {
            key: feed.tensor(key, call)[None].astype(DTYPE, order="C")
            for key, call in plan.calls.items()
            if isinstance(call.op, inputs.Tensor) and key not in feed.batch
        }
        self._forward = forward_equations(plan)
        self._ops = {plan.graph.nodes[key].op for key in plan.graph.upstream({self.output})}
        self._shared = {key for key in self.arrays if plan.values[key].level is Level.SHARED}
        self._ids = plan.graph.indices
        self._output_name = Name("value", self.output)
        self._weighted: tuple[Packing | None, Array] = None, np.empty(0)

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

    def weights_in_loss(self, batch: Batch) -> Array:
        """The weight of each row of the output in the batch's loss.

        The loss is a mean over words. If the model sums over a sentence's steps, each sum is
        divided by the number of words in the batch. If it takes their mean, longer sentences weigh
        more.
        """
        packing, level = batch.packing, self.plan.values[self.output].level
        if packing is not self._weighted[0]:
            shares = np.ones(packing.rows(level))
            count = len(shares)
            if level is Level.EXAMPLE and self._ops & {time.sum_steps, time.mean_steps}:
                shares, count = (
                    shares if time.sum_steps in self._ops else packing.lengths,
                    packing.tokens,
                )
            self._weighted = packing, (shares / max(count, 1)).astype(DTYPE)
        return self._weighted[1]

    def mask(self, key: Key, batch: Batch, random: np.random.Generator | None) -> Array:
        call = self.plan.calls[key]
        return call.op.noise(call, random, batch.packing.rows(call.args[-1].level), DTYPE)

    def _given(self, batch: Batch, extra: Mapping[Name, Array], name: Name) -> Array:
        role, key = name
        if name in extra:
            return extra[name]
        if role == "noise":
            return self.mask(key, batch, None)
        if key not in batch.arrays:  # A sequence that is the same in every example.
            return np.asarray(self.arrays[key][0][batch.packing.places[0]])
        return batch.arrays[key] if key in self._ids else batch.arrays[key].astype(DTYPE)

    def stages(
        self, program: Program, batch: Batch, extra: Mapping[Name, Array]
    ) -> Work[dict[Name, Any]]:
        """Runs on a batch. `extra` holds seeds and masks. Dropout without a mask is off."""
        try:
            return (yield from program.stages(batch.packing, partial(self._given, batch, extra)))
        except OperationError as error:
            raise self._located(error) from None

    def run(self, program: Program, batch: Batch, extra: Mapping[Name, Array]) -> dict[Name, Any]:
        try:
            return program.run(batch.packing, partial(self._given, batch, extra))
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
        program, total, count = self.compile([self.output]), 0.0, 0
        for batch in examples.in_order(4 * examples.usual_batch):
            share = batch.packing.tokens if isinstance(examples, Sentences) else len(batch.examples)
            total += share * self.loss(self.run(program, batch, {}), self.weights_in_loss(batch))
            count += share
        return total / max(count, 1)
