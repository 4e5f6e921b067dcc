"""More sentences from few: the same contexts, around other names."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from gradient_core.text.sentence import Sentence
from gradient_core.text.tags import Entity, entities, tags_of

#: This share of people's names gets a word from any name, so that only the context can tell.
CROSSED = 0.5


def with_other_names(
    sentences: Sequence[Sentence], copies: int, seed: int = 0
) -> tuple[Sentence, ...]:
    """So many copies of each sentence, with its entities swapped for others of the corpus."""
    random, mentions = np.random.default_rng(seed), defaultdict(list)
    for sentence in sentences:
        for start, stop, kind in entities(sentence.labels):
            mentions[kind].append(sentence.words[start:stop])
    names = [
        words[0]
        for kind in mentions.keys() - {"DATE"}
        for words in mentions[kind]
        if words[0].istitle()
    ]
    names.sort()

    def other(kind: str) -> tuple[str, ...]:
        words = mentions[kind][random.integers(len(mentions[kind]))]
        if kind == "PER" and random.random() < CROSSED:
            place = random.integers(len(words))
            return (*words[:place], names[random.integers(len(names))], *words[place + 1 :])
        return words

    def swapped(sentence: Sentence) -> Sentence:
        words: list[str] = []
        marked, end = [], 0
        for start, stop, kind in entities(sentence.labels):
            words += sentence.words[end:start]
            marked.append(Entity(len(words), len(words) + len(name := other(kind)), kind))
            words += name
            end = stop
        words += sentence.words[end:]
        return Sentence.from_words(words, tags_of(marked, len(words)))

    return tuple(swapped(sentence) for _ in range(copies) for sentence in sentences)
