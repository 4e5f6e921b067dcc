"""Sentences as a CoNLL file."""

from collections.abc import Iterable

from gradient_core.text.sentence import Sentence


def conll_text(sentences: Iterable[Sentence]) -> str:
    """A word, a tab and its IOB2 tag on each line, and an empty line after each sentence."""
    return "".join(
        "".join(map("{}\t{}\n".format, sentence.words, sentence.labels)) + "\n"
        for sentence in sentences
        if sentence.words
    )
