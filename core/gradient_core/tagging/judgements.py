"""Finds the scores that a model gives each word, by way of the loss that judges them."""

from dataclasses import dataclass
from math import prod

import numpy as np

from gradient_core.arrays import Array
from gradient_core.document.document import Document
from gradient_core.engine.plan import Plan
from gradient_core.errors import InputError
from gradient_core.keys import Key
from gradient_core.language.graph import Graph
from gradient_core.ops import (
    arithmetic,
    choices,
    indexing,
    inputs,
    losses,
    reduced_losses,
    shapes,
    time,
)
from gradient_core.phrases import Phrase

#: Losses of a score for each class, and of one score for yes against no.
CLASS_LOSSES = (losses.cross_entropy, reduced_losses.softmax_loss, reduced_losses.nll_loss)
YES_NO_LOSSES = (
    losses.binary_cross_entropy,
    reduced_losses.binary_cross_entropy_with_logits,
    reduced_losses.yes_no_loss,
)
#: These keep the entries of ids or labels, and their order.
_REPACKING = (
    *(arithmetic.copy, arithmetic.trunc, choices.as_number, time.stack, time.unstack),
    *(shapes.reshape, shapes.flatten, shapes.squeeze, shapes.unsqueeze),
)


def origin(graph: Graph, key: Key) -> Key:
    """The node whose entries this one only repacks, as y[None] and y.float() do those of y."""
    seen = set()
    while key not in seen:  # Equations that are being typed may hold a loop.
        seen.add(key)
        node = graph.nodes[key]
        parts = node.options.get("parts") or [0]
        adds_axes = node.op is indexing.index and all(
            part in (None, ..., indexing.Slice(None, None, None)) for part in parts
        )
        if node.op in _REPACKING or adds_axes:
            key = node.inputs[0] or key
    return key


@dataclass(frozen=True)
class Judgement:
    """The keys of a model's loss node, of the scores that it judges, and of the right answer."""

    loss: Key
    scores: Key
    target: Key

    def _class_axis(self, plan: Plan) -> int | None:
        call, rank = plan.calls[self.loss], plan.values[self.scores].rank
        if call.op in YES_NO_LOSSES:
            return None
        axis = -1 if call.op is losses.cross_entropy else call.options.get("axis")
        return min(1, rank - 1) if axis is None else int(axis % rank)

    def _is_whole(self, plan: Plan) -> bool:
        """Whether the scores of all the words of a sentence are one value."""
        return self.target in plan.graph.sequences and self.scores not in plan.graph.sequences

    def width(self, plan: Plan) -> int:
        """The number of scores for each word, or 0 if the words have no scores of their own."""
        shape, axis = plan.values[self.scores].shape, self._class_axis(plan)
        width = 1 if axis is None else shape[axis]
        words = plan.steps_of(self.target) if self._is_whole(plan) else 1
        is_too_fine = (
            self.scores in plan.graph.sequences and self.target not in plan.graph.sequences
        )
        if is_too_fine or not plan.values[self.scores].level:
            return 0
        return width if prod(shape) == words * width else 0

    def by_word(self, plan: Plan, rows: Array) -> Array:
        """The engine's rows of scores as a row for each word, step by step."""
        axis, width = self._class_axis(plan), self.width(plan)
        rows = rows if axis is None else np.moveaxis(rows, axis + 1, -1)
        if self._is_whole(plan):
            rows = rows.reshape(len(rows), -1, width).swapaxes(0, 1)
        return rows.reshape(-1, width)

    def logits(self, plan: Plan, rows: Array) -> Array:
        """The same, with the probabilities that F.binary_cross_entropy takes turned into scores."""
        found = self.by_word(plan, rows)
        if plan.calls[self.loss].op is not reduced_losses.yes_no_loss:
            return found
        chances = found.clip(1e-7, 1 - 1e-7)
        return np.asarray(np.log(chances / (1 - chances)))


def judgement(graph: Graph, kind: type[inputs.FromSentence] = inputs.Labels) -> Judgement | None:
    """Finds the last cross-entropy loss whose right answer is read by an operation of this kind."""
    for key in reversed(list(graph.nodes)):
        node = graph.nodes[key]
        if node.op in CLASS_LOSSES or node.op in YES_NO_LOSSES:
            scores, target = node.inputs
            if (
                scores
                and target
                and isinstance(graph.nodes[read := origin(graph, target)].op, kind)
            ):
                return Judgement(key, scores, read)
    return None


def require_judgement(document: Document) -> Judgement:
    if found := judgement(document.graph):
        return found
    cause = Phrase("this model is no tagger: it has no loss against label() or labels()")
    raise InputError(cause, file=document.origin)
