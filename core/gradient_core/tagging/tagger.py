"""Using a model as a tagger: its predictions, and the entities in a text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import prod

import numpy as np

from gradient_core.batches.examples import text_examples
from gradient_core.batches.network import Network, batch_plan
from gradient_core.document.document import Document
from gradient_core.engine.run import Run
from gradient_core.errors import InputError
from gradient_core.keys import Key
from gradient_core.language.graph import Graph
from gradient_core.ops import inputs, losses
from gradient_core.ops.operation import Name
from gradient_core.phrases import Phrase
from gradient_core.tagging.best_tags import Prediction, decode
from gradient_core.text.sentence import Sentence, places_of, split_sentences, types_of
from gradient_core.text.tags import entities, spellings, types_in
from gradient_core.work import Work, finish

SENTENCES_AT_ONCE = 128


@dataclass(frozen=True)
class Judgement:
    """The keys of a model's loss node, of the scores that it judges, and of the right answer."""

    loss: Key
    scores: Key
    target: Key


def judgement(graph: Graph, kind: type[inputs.FromSentence] = inputs.Labels) -> Judgement | None:
    """Finds the last cross-entropy loss whose right answer is read by an operation of this kind."""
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
    cause = Phrase("this model is no tagger: it has no loss against label() or labels()")
    raise InputError(cause, file=document.origin)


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
                "{scores} needs one score for each of the {count} classes",
                document.graph.spans[found.scores],
                document.origin,
                scores=found.scores,
                count=len(self.classes),
            )
        self._width = prod(shape)
        self._program = self.network.compile([found.scores])

    @staticmethod
    def for_sentences(document: Document, sentences: Sequence[Sentence]) -> "Tagger":
        """A tagger that can read these sentences. An untrained one takes in their words first."""
        lexicon = document.feed.lexicon
        if not lexicon.is_closed:
            types = spellings(types_of(sentences), lexicon.types).values()
            lexicon = lexicon.with_words_of(sentences).with_types(types)
        return Tagger(replace(document, lexicon=lexicon))

    @property
    def types(self) -> list[str]:
        return types_in(self.classes)

    def predict(self, sentences: Sequence[Sentence]) -> list[Prediction]:
        return finish(self.stages(sentences))

    def stages(self, sentences: Sequence[Sentence]) -> Work[list[Prediction]]:
        found: list[Prediction] = []
        for first in range(0, len(sentences), SENTENCES_AT_ONCE):
            found += yield from self._predict_some(sentences[first : first + SENTENCES_AT_ONCE])
        return found

    def _predict_some(self, sentences: Sequence[Sentence]) -> Work[list[Prediction]]:
        examples = text_examples(sentences, self.lexicon, self.network.plan)
        logits = np.zeros((len(examples.tokens), self._width), np.float32)
        for batch in examples.in_order(4 * examples.usual_batch):
            found = yield from self.network.stages(self._program, batch, {})
            rows = found[Name("value", self.judgement.scores)]
            logits[examples.positions(batch)] = rows.reshape(len(rows), self._width)
        return decode(sentences, logits, self.classes, self.lexicon.entity_share)


def prediction_in(run: Run) -> Prediction | None:
    """The prediction that a pass already holds, which saves running the tagger again.

    None unless the pass scored every word of the sentence, and did so without dropout.
    """
    found, calls = judgement(run.graph), run.plan.calls
    if (
        not found
        or found.loss not in calls
        or not run.is_sequence(found.scores)
        or not run.packing.longest
    ):
        return None
    target, logits = calls[found.target], run.value(found.scores).reshape(run.packing.longest, -1)
    assert isinstance(target.op, inputs.Labels)
    classes = target.op.names(target, run.feed.lexicon)
    if (
        any(call.op.is_random for call in calls.values())
        or logits.shape[1] != len(classes)
        or not run.is_sequence(found.target)
    ):
        return None
    return decode(run.feed.sentences, logits, classes, run.feed.lexicon.entity_share)[0]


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
        places = places_of(prediction.sentence.words, prediction.sentence.text)
        for first, stop, kind in entities(prediction.tags):
            start, end = offset + places[first][0], offset + places[stop - 1][1]
            confidence = min(map(prediction.confidence, range(first, stop)))
            found.append(FoundEntity(text[start:end], kind, start, end, confidence))
        offset += len(prediction.sentence.text)
    return found
