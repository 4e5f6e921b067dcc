"""Scores a tagger against labelled sentences, and finds its worst mistakes.

Precision is the share of predicted entities that are right. Recall is the share of true entities
that were found. F1 is their harmonic mean.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from gradient_core.corpus.reading import Data, files_in, labelled_sentences, refuse_file_options
from gradient_core.document.document import Document
from gradient_core.tagging.best_tags import Prediction
from gradient_core.tagging.tagger import SENTENCES_AT_ONCE, Tagger
from gradient_core.text.sentence import Sentence, respelt
from gradient_core.text.tags import OUTSIDE, entities, type_of
from gradient_core.work import Work, finish

MOST_MISTAKES = 100


@dataclass(frozen=True)
class Score:
    """Counts of entities. One is right only if both its words and its type are exactly right."""

    right: int
    predicted: int
    expected: int

    @property
    def precision(self) -> float:
        return self.right / (self.predicted or 1)

    @property
    def recall(self) -> float:
        return self.right / (self.expected or 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / (self.predicted + self.expected or 1)


@dataclass(frozen=True)
class WrongWord:
    sentence: Sentence
    position: int
    expected: str
    predicted: str
    confidence: float


@dataclass(frozen=True)
class Evaluation(Score):
    """The score over all the model's types. Entities of any other type count as O."""

    by_type: dict[str, Score]
    #: For each pair (true type, predicted type), the number of words.
    confusion: Counter[tuple[str, str]]
    #: The most confident mistake of each sentence, the worst first.
    worst: list[WrongWord]


def evaluation_stages(tagger: Tagger, sentences: Sequence[Sentence]) -> Work[Evaluation]:
    types = dict.fromkeys(tagger.types)
    sentences = respelt(sentences, types)
    right, predicted, expected = Counter[str](), Counter[str](), Counter[str]()
    confusion: Counter[tuple[str, str]] = Counter()
    worst: list[WrongWord] = []
    for first in range(0, len(sentences), SENTENCES_AT_ONCE):
        # A few at a time, since each prediction holds a score for every word and class.
        for prediction in (yield from tagger.stages(sentences[first : first + SENTENCES_AT_ONCE])):
            truth = {
                entity for entity in entities(prediction.sentence.labels) if entity.type in types
            }
            found = set(entities(prediction.tags))
            for counter, group in ((right, truth & found), (predicted, found), (expected, truth)):
                counter.update(entity.type for entity in group)
            kinds = [
                kind if kind in types else OUTSIDE
                for kind in map(type_of, prediction.sentence.labels)
            ]
            pairs = list(zip(kinds, map(type_of, prediction.tags), strict=True))
            confusion.update(pairs)
            worst += _worst_word(prediction, pairs)
        yield
    by_type = {kind: Score(right[kind], predicted[kind], expected[kind]) for kind in types}
    worst.sort(key=lambda wrong: -wrong.confidence)
    totals = right.total(), predicted.total(), expected.total()
    return Evaluation(*totals, by_type, confusion, worst[:MOST_MISTAKES])


def _worst_word(prediction: Prediction, pairs: list[tuple[str, str]]) -> list[WrongWord]:
    wrong = [
        WrongWord(prediction.sentence, position, truth, found, prediction.confidence(position))
        for position, (truth, found) in enumerate(pairs)
        if truth != found
    ]
    return sorted(wrong, key=lambda word: word.confidence)[-1:]


def evaluate(
    model: Document,
    corpus: Data,
    *,
    column: int | None = None,
    tag_names: Sequence[str] = (),
    encoding: str | None = None,
) -> Evaluation:
    """Precision, recall and F1 by entity, over the model's types."""
    if not files_in(corpus):
        refuse_file_options(column=column, tag_names=tag_names, encoding=encoding)
    sentences = labelled_sentences(corpus, column, tag_names, encoding)
    return finish(evaluation_stages(Tagger.for_sentences(model, sentences), sentences))
