"""What a model may look up about a word: the word itself, its shape, its end and its start."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

WORD = "word"


def word_shape(word: str) -> str:
    """Xx for Paris, X.X. for U.S., dddd for 1989. Runs of letters count once, of digits up to 4."""
    kinds = "".join(
        "X"
        if c.isupper()
        else "x"
        if c.islower()
        else "d"
        if c.isdigit()
        else "o"
        if c.isalpha()
        else c
        for c in word
    )
    return re.sub(r"(x)x+|(XX)X+|(dddd)d+|(o)o+", r"\1\2\3\4", kinds)[:8]


@dataclass(frozen=True)
class Feature:
    #: What the equations call the number of its values.
    size_name: str
    rule: Callable[[str], str]

    def of(self, word: str) -> str:
        """The same however the letters are composed: macOS, for one, takes 파 apart."""
        return self.rule(unicodedata.normalize("NFC", word))


FEATURES = {
    WORD: Feature("vocabulary", str.lower),
    "shape": Feature("shapes", word_shape),
    "suffix": Feature("suffixes", lambda word: word[-3:].lower()),
    "prefix": Feature("prefixes", lambda word: word[:3]),
}
SIZE_NAMES = tuple(feature.size_name for feature in FEATURES.values())
