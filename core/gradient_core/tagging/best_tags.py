"""Chooses the best tags for a sentence from the model's scores for each word.

Taking each word's best tag alone could give O I-LOC, which continues an entity that never began. So
the best *valid* sequence of tags is chosen.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from gradient_core.arrays import Array
from gradient_core.ops.activations import log_probabilities
from gradient_core.ops.packing import Packing
from gradient_core.text.sentence import Sentence
from gradient_core.text.tags import OUTSIDE, as_iob2, type_of


def decoding_costs(classes: Sequence[str], entity_share: float) -> Array:
    """A penalty for each tag, which is subtracted from its log-probability before tags are chosen.

    Every B- tag has a penalty. The model scores each word alone, so it tends to split "New York"
    into two entities, and the penalty makes one entity the better choice.

    O has a penalty too. A model that has seen few entities says O whenever it is unsure, and
    missing entities lowers F1. So the rarer entities were in training, the larger this penalty is.

    The constants were chosen on the dev parts of Re-DocRED and WNUT-17.
    """
    if not any(name.startswith("B-") for name in classes):
        return np.zeros(len(classes))
    rarity = np.log(0.25 / np.clip(entity_share, 0.03, 0.25))
    costs = {"B-": 1.2, OUTSIDE: 0.6 + 1.6 * rarity}
    return np.array([costs.get(name[:2], 0) for name in classes])


def classes_by_type(classes: Sequence[str]) -> dict[str, list[int]]:
    """For each type, and for O, the numbers of its classes."""
    members: dict[str, list[int]] = {}
    for number, name in enumerate(classes):
        members.setdefault(type_of(name), []).append(number)
    return members


def best_path(scores: Array, lengths: Array, classes: Sequence[str]) -> Array:
    """The likeliest classes in which an I- tag only continues its own entity (Viterbi).

    `scores` has a row of log-probabilities for each word, sentence after sentence. An I- tag
    can follow only the tags of its own type, and any other tag follows the best of all, so a word
    takes time in proportion to the number of classes, not to its square.
    """
    inside = [number for number, name in enumerate(classes) if name.startswith("I-")]
    if not inside or not len(scores):
        return np.asarray(scores.argmax(axis=1))
    members = classes_by_type(classes)
    own = [members[type_of(classes[number])] for number in inside]
    most = max(map(len, own))
    # Row i lists what may stand before the i-th I- tag; short rows repeat their first entry.
    may_precede = np.array([numbers + numbers[:1] * (most - len(numbers)) for numbers in own])
    continues, each = np.array(inside), np.arange(len(inside))
    packing = Packing(lengths)
    step, example = packing.places
    position = (np.cumsum(lengths) - lengths)[packing.order][example] + step
    best, came_from = scores[position].astype(float), np.zeros(scores.shape, np.int32)
    best[packing.slices[0], continues] = -np.inf
    for before, rows in pairwise(packing.slices):
        earlier = best[before][: rows.stop - rows.start]
        came_from[rows] = earlier.argmax(axis=1)[:, None]
        came_from[rows, continues] = may_precede[each, earlier[:, may_precede].argmax(axis=2)]
        best[rows] += np.take_along_axis(earlier, came_from[rows], axis=1)
    # This is right only for each sentence's last word. The loop follows `came_from` back from
    # there.
    path = best.argmax(axis=1)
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
    #: As `classes_by_type` gives it.
    members: Mapping[str, list[int]]

    def probability(self, position: int, kind: str) -> float:
        """Of one kind of entity, or of O, at one word."""
        return float(np.exp(self.scores[position, self.members.get(kind, [])]).sum())

    def confidence(self, position: int) -> float:
        return self.probability(position, type_of(self.tags[position]))


def decode(
    sentences: Sequence[Sentence], logits: Array, classes: Sequence[str], entity_share: float
) -> list[Prediction]:
    """Turns the model's scores, one row for each word, into a prediction for each sentence.

    A yes/no model has only one score. It is taken as that of its class, against 0 for O.
    """
    scores = np.zeros((len(logits), len(classes)), logits.dtype)
    scores[:, -logits.shape[1] :] = logits
    with np.errstate(all="ignore"):
        scores = log_probabilities(scores)
    lengths = np.array([len(sentence.words) for sentence in sentences], int)
    path = best_path(scores - decoding_costs(classes, entity_share), lengths, classes)
    tags, starts = [classes[number] for number in path.tolist()], [0, *np.cumsum(lengths).tolist()]
    members = classes_by_type(classes)
    return [
        Prediction(sentence, as_iob2(tags[start:stop]), scores[start:stop], classes, members)
        for sentence, (start, stop) in zip(sentences, pairwise(starts), strict=True)
    ]
