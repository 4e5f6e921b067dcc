"""Lays many sentences end to end, so that all their words can be looked up at once.

Two sentences of 3 and 2 words take the positions 0 to 4. Then `starts` is [0, 3, 5], and `owner` is
[0, 0, 0, 1, 1].
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

import numpy as np

from gradient_core.arrays import Array
from gradient_core.text.lexicon import PADDING_ID, UNKNOWN_ID, WORD, Lexicon
from gradient_core.text.sentence import Sentence

TAGS = "tags"


@dataclass(frozen=True)
class Tokens:
    sentences: Sequence[Sentence]
    lexicon: Lexicon
    #: Sentence i holds the positions from `starts[i]` up to `starts[i + 1]`.
    starts: Array
    #: For each position, its sentence.
    owner: Array
    _ids: dict[str, Array] = field(default_factory=dict)

    @staticmethod
    def of(sentences: Sequence[Sentence], lexicon: Lexicon) -> "Tokens":
        lengths = [len(sentence.words) for sentence in sentences]
        starts = np.concatenate([[0], np.cumsum(lengths, dtype=np.intp)])
        tokens = Tokens(sentences, lexicon, starts, np.repeat(np.arange(len(lengths)), lengths))
        masked = [starts[i] + place for i, s in enumerate(sentences) for place in s.masked]
        return tokens.masking(np.array(masked)) if masked else tokens

    def __len__(self) -> int:
        return len(self.owner)

    def ids(self, feature: str) -> Array:
        """The id of this feature at each position. For the feature TAGS, it is the word's class."""
        if feature not in self._ids:
            if feature == TAGS:
                tags = list(chain.from_iterable(s.labels for s in self.sentences))
                self._ids[feature] = self.lexicon.class_ids(tags)
            else:
                words = list(chain.from_iterable(s.words for s in self.sentences))
                self._ids[feature] = self.lexicon.ids(words, feature)
        return self._ids[feature]

    def masking(self, positions: Array) -> "Tokens":
        """The same, with the words at these positions unknown. Their other features stay."""
        words = self.ids(WORD).copy()
        words[positions] = UNKNOWN_ID
        return replace(self, _ids={**self._ids, WORD: words})

    def around(self, feature: str, positions: Array, offsets: Array) -> Array:
        """The ids at these offsets from each position, with padding beyond its sentence."""
        places, sentence = positions[:, None] + offsets, self.owner[positions][:, None]
        inside = (places >= self.starts[sentence]) & (places < self.starts[sentence + 1])
        return np.where(inside, self.ids(feature).take(places, mode="clip"), PADDING_ID)
