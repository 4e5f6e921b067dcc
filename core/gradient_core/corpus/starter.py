"""The small corpus that ships with the product, so that training works offline."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from importlib.resources import files
from pathlib import Path

import numpy as np

from gradient_core.corpus.corpus import Corpus
from gradient_core.corpus.spans import over_words, word_places
from gradient_core.phrases import Phrase
from gradient_core.text.sentence import Sentence
from gradient_core.text.tags import Entity, entities, tags_of

STARTER, VARIED_STARTER = "starter", "starter-varied"
STARTER_CREDIT = Phrase("The starter corpus. Model-written and model-labelled")
#: In this share of people's names, one word is taken from any kind of name. Paris may then be a
#: person, and only the context can tell.
CROSSED = 0.5


_MARKED = re.compile(r"\[([A-Z]+) ([^]]+)]")


def _sentence(line: str) -> Sentence:
    """From a line such as `[PER Jordan] lives in [LOC Leeds].`"""
    text, *parts = _MARKED.split(line)
    marked = []
    for kind, name, after in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        marked.append(Entity(len(text), len(text) + len(name), kind))
        text += name + after
    places = word_places(text, marked)
    words = tuple(text[start:stop] for start, stop in places)
    return Sentence(text, words, tags_of(over_words(marked, places), len(words)))


@cache
def starter_corpus() -> Corpus:
    """Model-written, model-labelled sentences with the types PER, LOC, ORG and DATE."""
    text = (files("gradient_resources") / "corpora" / "starter.txt").read_text("utf-8")
    lines = (line for line in text.splitlines() if not line.startswith("#"))
    return Corpus(tuple(map(_sentence, lines)), Phrase("the corpus that is built in"))


def is_built_in(file: str | Path) -> bool:
    """Whether this names a corpus that ships with the product. A real file of that name wins."""
    return file in (STARTER, VARIED_STARTER) and not Path(file).is_file()


def built_in(name: str | Path) -> Corpus:
    """The starter corpus, or its varied form: two plain copies and ten with other names."""
    starter = starter_corpus()
    if name == STARTER:
        return starter
    varied = 2 * starter.sentences + with_other_names(starter.sentences, 10)
    return replace(starter, sentences=varied)


def with_other_names(
    sentences: Sequence[Sentence], copies: int, seed: int = 0
) -> tuple[Sentence, ...]:
    """Copies the sentences, with each entity swapped for another of its type from the corpus.

    A model that sees many names in the same place learns from the context, and not just the names.
    """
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
