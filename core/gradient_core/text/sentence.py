"""A sentence with a label for each word."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

import regex

from gradient_core.text.tags import OUTSIDE, as_iob2, type_of

_WORD = regex.compile(
    r"""(?:\p{L}\.){2,} | (?:Mrs?|Ms|Dr|St|Prof|Jr)\. | \d+(?:[.,:]\d+)+  # kept whole
    | (?<=\w)['’]s\b                                 # a possessive is a word of its own
    | [\p{Han}\p{Hiragana}\p{Katakana}]              # scripts written without spaces
    | [\w--\p{Han}\p{Hiragana}\p{Katakana}]+ (?:(?:-|['’](?!s\b))\w+)*
    | (?=\S)\X""",
    regex.VERBOSE | regex.VERSION1,
)
_SENTENCE_END = regex.compile(
    r"(?<=[.!?。])(?<!\b(?:\p{L}|Mrs?|Ms|Dr|St|Prof|Jr)\.)\s+(?!\p{Ll})|\n\s*"
)


def split_words(text: str, by_character: bool = False) -> tuple[str, ...]:
    return tuple(text if by_character else _WORD.findall(text))


def split_sentences(text: str) -> list[str]:
    return [part for part in _SENTENCE_END.split(text) if part.strip()]


@dataclass(frozen=True, slots=True)
class Sentence:
    """Words as typed, their IOB2 tags, and the word that a window is centred on."""

    text: str
    words: tuple[str, ...]
    labels: tuple[str, ...]
    centre: int = 0
    #: Whether each character counts as a word.
    by_character: bool = False
    #: The places of words that training hid from the model, as if they were unknown.
    masked: tuple[int, ...] = ()

    @staticmethod
    def of(
        text: str, labels: dict[str, str] | None = None, centre: int = 0, by_character: bool = False
    ) -> "Sentence":
        """Split `text` into words. `labels` maps a word to its class; the others are O."""
        words, known = split_words(text, by_character), labels or {}
        tags = as_iob2([known.get(word, OUTSIDE) for word in words])
        return Sentence(text, words, tags, centre, by_character)

    @staticmethod
    def from_words(words: Sequence[str], tags: Sequence[str]) -> "Sentence":
        return Sentence(" ".join(words), tuple(words), tuple(tags))

    def retyped(self, text: str) -> "Sentence":
        """The sentence after an edit. Words that stay keep their labels, and the centre."""
        words = split_words(text, self.by_character)
        labels = [OUTSIDE] * len(words)
        centre = max(0, min(self.centre, len(words) - 1))
        for old, new, size in SequenceMatcher(None, self.words, words).get_matching_blocks():
            labels[new : new + size] = self.labels[old : old + size]
            if old <= self.centre < old + size:
                centre = new + self.centre - old
        return Sentence(text, words, as_iob2(labels), centre, self.by_character)

    def labelled(self, position: int, label: str) -> "Sentence":
        """A bare class joins a neighbour of that class; a B- tag starts a new entity."""
        tags = [*self.labels[:position], label, *self.labels[position + 1 :]]
        if position + 1 < len(tags) and type_of(tags[position + 1]) == type_of(label):
            tags[position + 1] = type_of(label)
        return replace(self, labels=as_iob2(tags))

    def as_typed(self, start: int, stop: int) -> tuple[int, int]:
        """Where in the text the words from `start` up to `stop` stand."""
        first = end = 0
        for position, word in enumerate(self.words[:stop]):
            begin = self.text.find(word, end)
            first, end = begin if position == start else first, begin + len(word)
        return first, end


LECTURE_SENTENCE = Sentence.of("the museums in Paris are amazing to see .", {"Paris": "LOC"}, 3)
