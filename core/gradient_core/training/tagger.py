"""Using a model as a tagger: probabilities, the best valid tags, and the entities in a text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from gradient_core.arrays import Array
from gradient_core.document.model import Document
from gradient_core.engine.program import Work, finish
from gradient_core.errors import InputError
from gradient_core.graph.model import Graph
from gradient_core.ops import inputs, losses
from gradient_core.ops.activations import log_probabilities
from gradient_core.ops.operation import Name
from gradient_core.ops.packing import Packing
from gradient_core.text.sentence import Sentence, split_sentences
from gradient_core.text.tags import OUTSIDE, as_iob2, entities, type_of
from gradient_core.training.examples import Examples, Sentences, text_examples
from gradient_core.training.network import Network, batch_plan

SENTENCES_AT_ONCE = 128


def decoding_costs(classes: Sequence[str], entity_share: float) -> Array:
    """What is taken from each tag's log-probability before the best path is sought.

    Words are scored one by one, which favours breaking an entity into pieces; so a start costs.
    Where entities are rare a model learns to say O when in doubt, which F1 punishes; so O costs
    more there. The constants were chosen on the dev parts of Re-DocRED and WNUT-17.
    """
    if not any(name.startswith("B-") for name in classes):
        return np.zeros(len(classes))
    rarity = np.log(0.25 / np.clip(entity_share, 0.03, 0.25))
    costs = {"B-": 1.2, OUTSIDE: 0.6 + 1.6 * rarity}
    return np.array([costs.get(name[:2], 0) for name in classes])


@dataclass(frozen=True)
class Judgement:
    """The loss node that compares a model's scores with what the sentence says."""

    loss: str
    scores: str
    target: str


def judgement(graph: Graph, kind: type[inputs.FromSentence] = inputs.Labels) -> Judgement | None:
    for key in reversed(list(graph.nodes)):
        node = graph.nodes[key]
        if node.op in (losses.cross_entropy, losses.binary_cross_entropy):
            scores, target = node.inputs
            if scores and target and isinstance(graph.nodes[target].op, kind):
                return Judgement(key, scores, target)
    return None


def require_judgement(document: Document) -> Judgement:
    if found := judgement(document.graph):
        return found
    cause = "this model is no tagger: it has no loss against label() or labels()"
    raise InputError(cause, file=document.origin)


def best_path(scores: Array, lengths: Array, classes: Sequence[str]) -> Array:
    """The likeliest classes in which an I- tag only continues its own entity (Viterbi).

    `scores` has a row of log-probabilities for each word, sentence after sentence.
    """
    continues = np.array([name.startswith("I-") for name in classes])
    if not continues.any() or not len(scores):
        return np.asarray(scores.argmax(axis=1))
    kinds = np.array([type_of(name) for name in classes])
    penalty = np.where(continues & (kinds[:, None] != kinds), -np.inf, 0)
    packing = Packing(lengths)
    step, example = packing.places
    position = (np.cumsum(lengths) - lengths)[packing.order][example] + step
    best, came_from = scores[position].astype(float), np.zeros(scores.shape, np.int16)
    best[packing.slices[0], continues] = -np.inf
    for before, rows in pairwise(packing.slices):
        options = best[before][: rows.stop - rows.start, :, None] + penalty
        came_from[rows] = options.argmax(axis=1)
        best[rows] += options.max(axis=1)
    path = best.argmax(axis=1)  # Right at each sentence's last word; the others follow from it.
    for before, rows in reversed(list(pairwise(packing.slices))):
        path[before][: rows.stop - rows.start] = came_from[rows][
            np.arange(rows.stop - rows.start), path[rows]
        ]
    result: Array = np.empty_like(path)
    result[position] = path
    return result


@dataclass(frozen=True)
class Prediction:
    sentence: Sentence
    tags: tuple[str, ...]
    #: For each word, the log-probability of each class.
    scores: Array
    classes: Sequence[str]

    def probability(self, position: int, kind: str) -> float:
        """Of one kind of entity, or of O, at one word."""
        return float(
            np.exp(self.scores[position])[[type_of(name) == kind for name in self.classes]].sum()
        )

    def confidence(self, position: int) -> float:
        return self.probability(position, type_of(self.tags[position]))


def mean_loss(network: Network, examples: Examples, size: int) -> float:
    program, total, count = network.compile([network.output]), 0.0, 0
    for batch in examples.in_order(size):
        share = batch.packing.tokens if isinstance(examples, Sentences) else len(batch.examples)
        total += share * network.loss(
            network.run(program, batch, {}), network.weights_in_loss(batch)
        )
        count += share
    return total / max(count, 1)


class Tagger:
    def __init__(self, document: Document, network: Network | None = None) -> None:
        found = require_judgement(document)
        self.document, self.judgement = document, found
        self.network = network or Network(*batch_plan(document))
        self.lexicon = self.network.feed.lexicon
        target = self.network.plan.calls[found.target]
        assert isinstance(target.op, inputs.Labels)
        self.classes = target.op.names(target, self.lexicon)
        shape = self.network.plan.values[found.scores].shape
        if shape != (len(self.classes),) and not (len(self.classes) == 2 and shape in ((), (1,))):
            raise InputError(
                f"{found.scores} needs one score for each of the {len(self.classes)} classes",
                document.graph.spans[found.scores],
                document.origin,
            )
        self._costs = decoding_costs(self.classes, self.lexicon.entity_share)
        self._program = self.network.compile([found.scores])

    @staticmethod
    def for_sentences(document: Document, sentences: Sequence[Sentence]) -> "Tagger":
        """An untrained model first needs vectors for these words."""
        return Tagger(replace(document, lexicon=document.feed.lexicon.covering(sentences)))

    @property
    def types(self) -> list[str]:
        return [kind for kind in dict.fromkeys(map(type_of, self.classes)) if kind != OUTSIDE]

    def predict(self, sentences: Sequence[Sentence]) -> list[Prediction]:
        return finish(self.stages(sentences))

    def stages(self, sentences: Sequence[Sentence]) -> Work[list[Prediction]]:
        found: list[Prediction] = []
        for first in range(0, len(sentences), SENTENCES_AT_ONCE):
            found += yield from self._predict_some(sentences[first : first + SENTENCES_AT_ONCE])
        return found

    def _predict_some(self, sentences: Sequence[Sentence]) -> Work[list[Prediction]]:
        examples = text_examples(sentences, self.lexicon, self.network.plan)
        scores = np.zeros((len(examples.tokens), len(self.classes)), np.float32)
        for batch in examples.in_order(4 * examples.usual_batch):
            rows = (yield from self.network.stages(self._program, batch, {}))[
                Name("value", self.judgement.scores)
            ]
            rows = rows.reshape(
                len(rows), -1
            )  # A yes/no model's one score goes in the last column.
            scores[examples.positions(batch), -rows.shape[1] :] = rows
        with np.errstate(all="ignore"):
            scores = log_probabilities(scores)
        lengths = np.array([len(sentence.words) for sentence in sentences])
        path = best_path(scores - self._costs, lengths, self.classes)
        tags = [self.classes[number] for number in path.tolist()]
        return [
            Prediction(
                sentence,
                as_iob2(tags[end - length : end]),
                scores[end - length : end],
                self.classes,
            )
            for sentence, length, end in zip(
                sentences, lengths.tolist(), np.cumsum(lengths).tolist(), strict=True
            )
        ]


@dataclass(frozen=True)
class FoundEntity:
    text: str
    type: str
    #: Character offsets into the text.
    start: int
    end: int
    confidence: float


def tag(document: Document, text: str) -> list[FoundEntity]:
    """The entities in a text of any number of sentences, each as it was typed."""
    sentences = [
        Sentence.of(part, by_character=document.lexicon.by_character)
        for part in split_sentences(text)
    ]
    found, offset = [], 0
    for prediction in Tagger.for_sentences(document, sentences).predict(sentences):
        offset = text.index(prediction.sentence.text, offset)
        for first, stop, kind in entities(prediction.tags):
            start, end = (offset + place for place in prediction.sentence.as_typed(first, stop))
            confidence = min(map(prediction.confidence, range(first, stop)))
            found.append(FoundEntity(text[start:end], kind, start, end, confidence))
        offset += len(prediction.sentence.text)
    return found
