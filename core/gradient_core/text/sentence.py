"""Splits text into sentences and words, and keeps a label for each word."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import chain

import regex

from gradient_core.text.tags import (
    OUTSIDE,
    as_iob2,
    entities,
    folded,
    renamed_tags,
    spellings,
    type_of,
    types_in,
)

_WORD = regex.compile(
    r"""(?:\p{L}\.){2,} | (?:Mrs?|Ms|Dr|St|Prof|Jr)\. | \d+(?:[.,:]\d+)+  # kept whole
    | (?<=\w)['’]s\b                                 # a possessive is a word of its own
    | [\p{Han}\p{Hiragana}\p{Katakana}]              # scripts written without spaces
    | [\w--\p{Han}\p{Hiragana}\p{Katakana}]+ (?:(?:-|['’](?!s\b))\w+)*
    | (?=[^\s\ufeff\u200b])\X""",
    regex.VERBOSE | regex.VERSION1,
)
_SENTENCE_END = regex.compile(r"(?<=[.!?。])(?<!\b(?:\p{L}|Mrs?|Ms|Dr|St|Prof|Jr)\.)\s++(?!\p{Ll})")
_PROSE_END = regex.compile(r"""[.!?。]["'’”)\]]*\s*$""", regex.REVERSE)


def split_words(text: str, by_character: bool = False) -> tuple[str, ...]:
    return tuple(text if by_character else _WORD.findall(text))


def split_sentences(text: str) -> list[str]:
    """Splits a text into sentences, at full stops and the like.

    If a paragraph ends with such a mark, it is taken for prose, and its line breaks are ignored. In
    any other paragraph, such as a list, each line break also ends a sentence.
    """
    found = []
    for paragraph in regex.split(r"\n\s*\n", text):
        for line in [paragraph] if _PROSE_END.match(paragraph) else paragraph.split("\n"):
            found += _SENTENCE_END.split(line)
    return [sentence.strip() for sentence in found if sentence.strip()]


def places_of(words: Sequence[str], text: str) -> list[tuple[int, int]]:
    """Where in the text each of its words starts and stops."""
    places, stop = [], 0
    for word in words:
        start = text.index(word, stop)
        places.append((start, stop := start + len(word)))
    return places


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
        """Split `text` into words. `labels` maps a word or a phrase to its class; the rest is O."""
        words = split_words(text, by_character)
        tags = [OUTSIDE] * len(words)
        for phrase, label in (labels or {}).items():
            part = split_words(phrase, by_character)
            for start in range(len(words)):
                if words[start : start + len(part)] == part:
                    tags[start : start + len(part)] = [label] * len(part)
        return Sentence(text, words, as_iob2(tags), centre, by_character)

    @staticmethod
    def from_words(words: Sequence[str], tags: Sequence[str]) -> "Sentence":
        return Sentence(" ".join(words), tuple(words), tuple(tags))

    def retyped(self, text: str) -> "Sentence":
        """The sentence after an edit. Words that stay keep their labels, and the centre."""
        words = split_words(text, self.by_character)
        labels = [OUTSIDE] * len(words)
        centre = max(0, min(self.centre, len(words) - 1))
        blocks = SequenceMatcher(None, self.words, words).get_matching_blocks()
        # A text that shares only its full stop with the last one is a new text.
        kept = "".join(word for _, new, size in blocks for word in words[new : new + size])
        for old, new, size in blocks if any(map(str.isalnum, kept)) else ():
            labels[new : new + size] = self.labels[old : old + size]
            if old <= self.centre < old + size:
                centre = new + self.centre - old
        return Sentence(text, words, as_iob2(labels), centre, self.by_character)

    def labelled(self, position: int, label: str) -> "Sentence":
        """Relabels one word. LOC joins it to a LOC beside it, while B-LOC starts a new entity."""
        tags = [*self.labels[:position], label, *self.labels[position + 1 :]]
        if position + 1 < len(tags) and type_of(tags[position + 1]) == type_of(label):
            tags[position + 1] = type_of(label)
        return replace(self, labels=as_iob2(tags))


def marked(sentence: Sentence) -> str:
    """The sentence with its entities in brackets: "the museums in [Paris LOC] are amazing"."""
    words = list(sentence.words[:200])
    for start, stop, kind in entities(sentence.labels[:200]):
        words[start] = f"[{words[start]}"
        words[stop - 1] += f" {kind}]"
    return ("" if sentence.by_character else " ").join(words)


def types_of(sentences: Iterable[Sentence]) -> list[str]:
    """The types of entity in these sentences, in the order in which they appear."""
    return types_in(chain.from_iterable(sentence.labels for sentence in sentences))


def respelt(sentences: Sequence[Sentence], known: Iterable[str]) -> tuple[Sentence, ...]:
    """The sentences with one spelling for each type, so that loc and LOC count as the same."""
    spelt = spellings(types_of(sentences), known)
    return renamed(sentences, {old: new for old, new in spelt.items() if old != new})


def types_named(text: str, sentences: Sequence[Sentence]) -> tuple[str, ...]:
    """Splits a list of types that the user typed, such as "PER, LOC" or "PER LOC".

    A name with spaces, such as "Work of art", stays whole if the sentences have that type.
    """
    names = [name.strip() for name in text.split(",")]
    spaced = {folded(name) for name in names if " " in name}
    whole = spaced and spaced & set(map(folded, types_of(sentences)))
    parted = ([name] if folded(name) in whole else name.split() for name in names)
    return tuple(chain.from_iterable(parted))


def renamed(sentences: Sequence[Sentence], types: Mapping[str, str]) -> tuple[Sentence, ...]:
    return tuple(
        replace(sentence, labels=renamed_tags(sentence.labels, types)) if types else sentence
        for sentence in sentences
    )


LECTURE_SENTENCE = Sentence.of("the museums in Paris are amazing to see .", {"Paris": "LOC"}, 3)
