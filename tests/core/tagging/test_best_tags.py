"""The best valid tags, against the textbook's Viterbi with its full table of transitions."""

import tracemalloc
from itertools import product

import numpy as np
import pytest

from gradient_core.tagging.best_tags import best_path
from gradient_core.text.tags import as_iob2


def viterbi(scores, classes):
    def may_follow(before, tag):
        return not tag.startswith("I-") or before.removeprefix("B-").removeprefix("I-") == tag[2:]

    paths = [(0, [], "O")]
    for row in scores:
        paths = [
            max(
                (total + row[at] - (0 if may_follow(last, tag) else np.inf), [*path, at], tag)
                for total, path, last in paths
            )
            for at, tag in enumerate(classes)
        ]
    return max(paths)[1]


@pytest.mark.parametrize("seed", range(40))
def test_any_set_of_classes_in_any_order(seed):
    random = np.random.default_rng(seed)
    tags = [place + kind for kind in "WXYZ" for place in ("B-", "I-", "")]
    classes = random.permutation(["O", *(tag for tag in tags if random.random() < 0.7)]).tolist()
    lengths = random.integers(0, 9, size=6)
    scores = random.normal(size=(lengths.sum(), len(classes)))
    sentences = np.split(scores, np.cumsum(lengths)[:-1])
    expected = [at for rows in sentences for at in viterbi(rows, classes)]
    assert best_path(scores, lengths, classes).tolist() == expected


def test_memory_grows_with_the_classes_and_not_with_their_square():
    classes = ["O", *(f"{place}-{kind}" for kind in range(1000) for place in "BI")]
    scores = np.random.default_rng(0).normal(size=(40, len(classes)))
    tracemalloc.start()
    best_path(scores, np.full(4, 10), classes)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 5 * scores.nbytes


@pytest.mark.parametrize("seed", range(10))
def test_decoding_finds_the_best_valid_tags(seed):
    classes, lengths = ("O", "B-X", "I-X", "B-Y", "I-Y"), np.array([2, 0, 4, 1, 3])
    scores = np.random.default_rng(seed).normal(size=(lengths.sum(), 5))
    expected = []
    for rows in np.split(scores, np.cumsum(lengths)[:-1]):
        paths = product(range(5), repeat=len(rows))
        valid = (p for p in paths if as_iob2(tags := tuple(classes[i] for i in p)) == tags)
        expected += max(valid, key=lambda path, rows=rows: rows[range(len(rows)), path].sum())
    assert best_path(scores, lengths, classes).tolist() == expected
