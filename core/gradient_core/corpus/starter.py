"""The small corpus that ships with the product, so that training works offline."""

import re
from functools import cache
from importlib.resources import files

from gradient_core.corpus.sentences import Corpus
from gradient_core.corpus.spans import over_words, word_places
from gradient_core.phrases import Phrase
from gradient_core.text.sentence import Sentence
from gradient_core.text.tags import Entity, tags_of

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
