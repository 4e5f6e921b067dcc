"""The small corpus that ships with the product, so that training works offline."""

import re
from functools import cache
from importlib.resources import files

from gradient_core.corpus.model import Corpus
from gradient_core.text.sentence import Sentence, split_words
from gradient_core.text.tags import Entity, tags_of

_MARKED = re.compile(r"\[([A-Z]+) ([^]]+)]")


def _sentence(line: str) -> Sentence:
    """From text such as `[PER Jordan] lives in [LOC Leeds].`"""
    before, *parts = _MARKED.split(line)
    words, marked = [*split_words(before)], []
    for kind, name, after in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        start = len(words)
        words += split_words(name)
        marked.append(Entity(start, len(words), kind))
        words += split_words(after)
    text = _MARKED.sub(r"\2", line)
    return Sentence(text, tuple(words), tags_of(marked, len(words)))


@cache
def starter_corpus() -> Corpus:
    """Model-written, model-labelled sentences with the types PER, LOC, ORG and DATE."""
    text = (files("gradient_resources") / "corpora" / "starter.txt").read_text("utf-8")
    return Corpus(tuple(_sentence(line) for line in text.splitlines() if not line.startswith("#")))
