"""Using a model as a tagger: its predictions, and the entities in a text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from gradient_core.batches.examples import text_examples
from gradient_core.batches.network import Network, network_of
from gradient_core.document.document import Document
from gradient_core.engine.run import Run
from gradient_core.errors import InputError, located
from gradient_core.ops import inputs
from gradient_core.ops.operation import Name
from gradient_core.tagging.best_tags import Prediction, decode
from gradient_core.tagging.judgements import judgement, require_judgement
from gradient_core.text.sentence import Sentence, places_of, split_sentences, types_of
from gradient_core.text.tags import entities, spellings, types_in
from gradient_core.work import Work, finish

SENTENCES_AT_ONCE = 128


class Tagger:
    def __init__(self, document: Document, network: Network | None = None) -> None:
        found = require_judgement(document)
        self.document, self.judgement = document, found
        self.network = network or network_of(document)
        self.lexicon = self.network.feed.lexicon
        target = self.network.plan.calls[found.target]
        assert isinstance(target.op, inputs.Labels)
        self.classes = target.op.names(target, self.lexicon)
        self._width = found.width(self.network.plan)
        if self._width != len(self.classes) and (self._width, len(self.classes)) != (1, 2):
            raise InputError(
                "{scores} needs one score for each of the {count} classes",
                document.graph.spans[found.scores],
                document.origin,
                scores=found.scores,
                count=len(self.classes),
            )

    @staticmethod
    def for_sentences(document: Document, sentences: Sequence[Sentence]) -> "Tagger":
        """A tagger that can read these sentences. An untrained one takes in their words first."""
        lexicon = document.feed.lexicon
        if not lexicon.is_closed:
            types = spellings(types_of(sentences), lexicon.types).values()
            lexicon = lexicon.with_words_of(sentences).with_types(types)
        document = replace(document, lexicon=lexicon)
        require_judgement(document)
        return Tagger(document, network_of(document, sentences=sentences))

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
        scores, target = self.judgement.scores, self.judgement.target
        is_by_step = target in self.document.graph.sequences
        for batch in examples.in_order(4 * examples.usual_batch):
            with located(self.document.origin):
                parts = self.network.parts(batch)
            for network, part in parts:
                found = yield from network.stages(network.forward_to(scores), part, {})
                words = examples.positions(part) if is_by_step else part.examples
                logits[words] = self.judgement.logits(network.plan, found[Name("value", scores)])
        return decode(sentences, logits, self.classes, self.lexicon.entity_share)


def prediction_in(run: Run) -> Prediction | None:
    """The prediction that a pass already holds, which saves running the tagger again.

    None unless the pass scored every word of the sentence, and did so without dropout.
    """
    found, calls = judgement(run.graph), run.plan.calls
    if (
        not found
        or found.loss not in calls
        or not run.is_sequence(found.target)
        or not run.steps_of(found.target)
        or any(call.op.is_random for call in calls.values())
    ):
        return None
    target = calls[found.target]
    assert isinstance(target.op, inputs.Labels)
    classes = target.op.names(target, run.feed.lexicon)
    if found.width(run.plan) != len(classes):
        return None
    logits = found.logits(run.plan, run.rows(Name("value", found.scores)))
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
