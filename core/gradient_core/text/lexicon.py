"""The numbering of words and classes that a model's tables follow."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from gradient_core.arrays import Array
from gradient_core.text.features import FEATURES, WORD
from gradient_core.text.sentence import Sentence
from gradient_core.text.tags import OUTSIDE, type_of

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
        return tuple(kind for kind in dict.fromkeys(map(type_of, self.classes)) if kind != OUTSIDE)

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
        """A tag that is no class counts as its bare type, and failing that as O."""
        numbers = {name: number for number, name in enumerate(self.classes)}
        distinct = {tag: numbers.get(tag, numbers.get(type_of(tag), 0)) for tag in set(tags)}
        return np.fromiter(map(distinct.__getitem__, tags), np.intp, len(tags))

    def covering(self, sentences: Sequence[Sentence]) -> "Lexicon":
        """An open lexicon with the sentences' new words and classes added at the end."""
        if self.is_closed:
            return self
        words = Counter(word for sentence in sentences for word in sentence.words)
        tags = (tag for sentence in sentences for tag in sentence.labels)
        return self.with_words(words, dict.fromkeys(FEATURES, 1)).with_types(map(type_of, tags))

    def with_words(self, counts: Mapping[str, int], least: Mapping[str, int]) -> "Lexicon":
        """Adds, for each feature in `least`, the values that occur at least that often."""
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
