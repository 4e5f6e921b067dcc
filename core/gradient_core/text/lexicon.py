"""The numbering of words and classes that a model's tables follow."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from gradient_core.text.sentence import Sentence
from gradient_core.text.tags import OUTSIDE, type_of

PADDING = "<pad>"


@dataclass(frozen=True)
class Lexicon:
    """Row i of a word table belongs to `words[i]`; class i is `classes[i]`."""

    words: tuple[str, ...] = (PADDING,)
    classes: tuple[str, ...] = (OUTSIDE, "PER", "LOC", "ORG", "DATE")

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    def id_of(self, word: str) -> int:
        return self._ids[word.lower()]

    def covering(self, sentences: Iterable[Sentence]) -> "Lexicon":
        """This lexicon with the sentences' new words and classes added at the end."""
        words, classes = dict.fromkeys(self.words), dict.fromkeys(self.classes)
        for sentence in sentences:
            words.update(dict.fromkeys(word.lower() for word in sentence.words))
            classes.update(dict.fromkeys(map(type_of, sentence.labels)))
        return replace(self, words=tuple(words), classes=tuple(classes))
