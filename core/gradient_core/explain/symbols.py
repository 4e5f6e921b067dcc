"""The user's names as symbols: W1 as W with a subscript, alpha as α, and no two of them alike."""

import re
import unicodedata
from collections import Counter
from functools import cached_property
from typing import NamedTuple

from gradient_core.keys import Key
from gradient_core.language.graph import Graph
from gradient_core.notation import formulas as f
from gradient_core.notation.printer import Formula

_SUBSCRIPTED = re.compile(r"([^\W\d_]+?)_?(\d+)|([^\W_]+)_([^\W_]+)|([A-Z]|b(?=.$))([a-z]{1,2})")
_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")


def _letter(word: str) -> str:
    """`alpha` as α, and any other word as it is."""
    try:
        case = "CAPITAL" if word.istitle() else "SMALL"
        return unicodedata.lookup(f"GREEK {case} LETTER {word.replace('ambda', 'amda')}")
    except KeyError:
        return word


class Glyph(NamedTuple):
    """A symbol before it is given a step of time."""

    base: str
    lower: str = ""

    @classmethod
    def of(cls, name: str) -> "Glyph":
        """W1, W_hh and Wz get subscripts."""
        name = name.translate(_DIGITS)
        if parent := Key(name).parent:  # W inside the block that gives h is W with a subscript h.
            own = cls.of(Key(name).local_name)
            return cls(own.base, ".".join(filter(None, [own.lower, parent])))
        if len(_letter(name)) > 1 and (match := _SUBSCRIPTED.fullmatch(name)):
            return cls(*map(_letter, filter(None, match.groups())))
        return cls(_letter(name))

    def formula(self, *step: Formula) -> Formula:
        lower = Formula("number", characters=self.lower) if self.lower.isdigit() else None
        own = [lower or f.italic(self.lower)] if self.lower else []
        return f.lower(f.italic(self.base), *own, *step)


class Symbols:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        # Sizes are left out, because no formula shows them.
        self._usual = {
            name: Glyph.of(name)
            for name in graph.names
            if not name.step and name not in graph.settings
        }
        self._counts = Counter(self._usual.values())
        self._timed = {glyph for name, glyph in self._usual.items() if name in graph.sequences}

    def glyph(self, name: Key) -> Glyph:
        """A name that would look like another, as x1 does beside a sequence x, stays as typed."""
        usual = self._usual.get(name) or Glyph.of(name)
        is_step = usual.lower.isdigit() or usual.lower in ("t", "T")
        if is_step and Glyph(usual.base) in self._timed:
            return Glyph(f"“{name}”" if "_" in name else name)
        return Glyph(name) if self._counts[usual] > 1 and name != usual.base else usual

    @cached_property
    def glyphs(self) -> set[Glyph]:
        return set(map(self.glyph, self._usual))

    @cached_property
    def letters(self) -> set[str]:
        """The letters that the model's symbols are made from, with or without a subscript."""
        return {glyph.base for glyph in self.glyphs}
