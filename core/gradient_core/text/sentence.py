"""A sentence with a label for each word."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

import regex

from gradient_core.text.tags import OUTSIDE, as_iob2

# Initials, numbers with separators, words with inner hyphens or apostrophes, any other sign.
_WORD = regex.compile(r"(?:\p{L}\.){2,}|\d+(?:[.,:]\d+)+|\w+(?:[-'’]\w+)*|(?=\S)\X")


def split_words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text))


@dataclass(frozen=True, slots=True)
class Sentence:
    """Words as typed, their IOB2 tags, and the word that a window is centred on."""

    text: str
    words: tuple[str, ...]
    labels: tuple[str, ...]
    centre: int = 0

    @staticmethod
    def of(text: str, labels: dict[str, str] | None = None, centre: int = 0) -> "Sentence":
        """Split `text` into words. `labels` maps a word to its class; the others are O."""
        words = split_words(text)
        known = labels or {}
        return Sentence(text, words, as_iob2([known.get(word, OUTSIDE) for word in words]), centre)

    @staticmethod
    def from_words(words: Sequence[str], tags: Sequence[str]) -> "Sentence":
        return Sentence(" ".join(words), tuple(words), tuple(tags))

    def retyped(self, text: str) -> "Sentence":
        """The sentence after an edit. Words that stay keep their labels, and the centre."""
        words = split_words(text)
        labels = [OUTSIDE] * len(words)
        centre = max(0, min(self.centre, len(words) - 1))
        for old, new, size in SequenceMatcher(None, self.words, words).get_matching_blocks():
            labels[new : new + size] = self.labels[old : old + size]
            if old <= self.centre < old + size:
                centre = new + self.centre - old
        return Sentence(text, words, as_iob2(labels), centre)

    def labelled(self, position: int, label: str) -> "Sentence":
        return replace(
            self, labels=as_iob2([*self.labels[:position], label, *self.labels[position + 1 :]])
        )


LECTURE_SENTENCE = Sentence.of("the museums in Paris are amazing to see .", {"Paris": "LOC"}, 3)
