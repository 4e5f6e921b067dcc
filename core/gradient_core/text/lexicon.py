"""Gives words and classes their numbers, since a model can only look things up by number.

A model may look up several *features* of a word. Those of "Paris" are the word "paris", the shape
"Xx", the suffix "ris" and the prefix "Par". Each feature has its own numbering.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from gradient_core.arrays import Array
from gradient_core.text.sentence import Sentence, types_of
from gradient_core.text.tags import OUTSIDE, type_of, types_in

WORD = "word"


def _kind_of(character: str) -> str:
    if character.isupper():
        return "X"
    if character.islower():
        return "x"
    if character.isdigit():
        return "d"
    return "o" if character.isalpha() else character


def word_shape(word: str) -> str:
    """Xx for Paris, X.X. for U.S., dddd for 1989. A letter without case, as in Korean, is o.

    Long runs are shortened to x, o, XX or dddd, so that Paris and Berlin have the same shape.
    """
    kinds = "".join(map(_kind_of, word))
    return re.sub(r"(x)x+|(XX)X+|(dddd)d+|(o)o+", r"\1\2\3\4", kinds)[:8]


@dataclass(frozen=True)
class Feature:
    #: The name that equations use for the size of this feature's table, such as "vocabulary".
    size_name: str
    rule: Callable[[str], str]

    def of(self, word: str) -> str:
        """The word's feature. Letters are composed first, since macOS may store 파 as two parts."""
        return self.rule(unicodedata.normalize("NFC", word))


FEATURES = {
    WORD: Feature("vocabulary", str.lower),
    "shape": Feature("shapes", word_shape),
    "suffix": Feature("suffixes", lambda word: word[-3:].lower()),
    "prefix": Feature("prefixes", lambda word: word[:3]),
}
SIZE_NAMES = tuple(feature.size_name for feature in FEATURES.values())


PADDING, UNKNOWN = "<pad>", "<unk>"
PADDING_ID, UNKNOWN_ID = 0, 1


@dataclass(frozen=True)
class Lexicon:
    """Row i of a word table belongs to `words[i]`; class i is `classes[i]`.

    An untrained model's lexicon takes in every word that it meets. Training closes it: from then
    on a new word is <unk>, and the classes are IOB2 tags.
    """

    words: tuple[str, ...] = (PADDING,)
    classes: tuple[str, ...] = (OUTSIDE, "PER", "LOC", "ORG", "DATE")
    #: The values of each other feature, numbered like the words.
    features: dict[str, tuple[str, ...]] = field(default_factory=dict)
    is_closed: bool = False
    by_character: bool = False
    #: The share of the training words that lay in an entity.
    entity_share: float = 0.25

    def table(self, feature: str) -> tuple[str, ...]:
        return self.words if feature == WORD else self.features.get(feature, (PADDING, UNKNOWN))

    @property
    def sizes(self) -> dict[str, int]:
        tables = {feature.size_name: len(self.table(name)) for name, feature in FEATURES.items()}
        return {**tables, "classes": len(self.classes)}

    @property
    def types(self) -> list[str]:
        """The kinds of entity."""
        return list(self._types)

    @cached_property
    def _types(self) -> tuple[str, ...]:
        return tuple(types_in(self.classes))

    @cached_property
    def _numbers(self) -> dict[str, dict[str, int]]:
        return {}

    def ids(self, words: Sequence[str], feature: str = WORD) -> Array:
        if feature not in self._numbers:
            self._numbers[feature] = {value: i for i, value in enumerate(self.table(feature))}
        numbers, of = self._numbers[feature], FEATURES[feature].of
        distinct = {word: numbers.get(of(word), UNKNOWN_ID) for word in set(words)}
        return np.fromiter(map(distinct.__getitem__, words), np.intp, len(words))

    def class_ids(self, tags: Sequence[str]) -> Array:
        """The class of each tag. If B-LOC is not a class, LOC is tried, and then O."""
        numbers = {name: number for number, name in enumerate(self.classes)}
        distinct = {tag: numbers.get(tag, numbers.get(type_of(tag), 0)) for tag in set(tags)}
        return np.fromiter(map(distinct.__getitem__, tags), np.intp, len(tags))

    def covering(self, sentences: Sequence[Sentence]) -> "Lexicon":
        """Adds the sentences' new words and classes at the end, unless the lexicon is closed."""
        if self.is_closed:
            return self
        return self.with_words_of(sentences).with_types(types_of(sentences))

    def with_words_of(self, sentences: Sequence[Sentence]) -> "Lexicon":
        words = Counter(word for sentence in sentences for word in sentence.words)
        return self.with_words(words, dict.fromkeys(FEATURES, 1))

    def with_words(self, counts: Mapping[str, int], least: Mapping[str, int]) -> "Lexicon":
        """Adds new words. `least` says how often a value of each feature must occur."""
        tables = dict(self.features)
        for feature, threshold in least.items():
            values: Counter[str] = Counter()
            for word, count in counts.items():
                values[FEATURES[feature].of(word)] += count
            frequent = (value for value, count in values.items() if count >= threshold)
            tables[feature] = tuple(dict.fromkeys([*self.table(feature), *frequent]))
        return replace(self, words=tables.pop(WORD, self.words), features=tables)

    def with_types(self, types: Iterable[str]) -> "Lexicon":
        prefixes = ("B-", "I-") if self.is_closed else ("",)
        new = (prefix + kind for kind in types if kind != OUTSIDE for prefix in prefixes)
        return replace(self, classes=tuple(dict.fromkeys([*self.classes, *new])))


EMPTY_CLOSED = Lexicon((PADDING, UNKNOWN), (OUTSIDE,), is_closed=True)
