"""Turns spans into a tag for each word.

A span marks an entity by its offsets. In "in Oslo", the span (3, 7, LOC) gives the tags O B-LOC.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from gradient_core.errors import InputError, excerpt
from gradient_core.phrases import Phrase
from gradient_core.text.sentence import places_of, split_words
from gradient_core.text.tags import Entity, tags_of

#: JavaScript and Java count each of these, such as an emoji, as two.
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


def words_for(text: str, count: int) -> Sequence[str]:
    """Tries to split a text into `count` words: at spaces, at punctuation, or into characters."""
    if len(spaced := text.split()) == count:
        return spaced
    # The file may have split only at plain spaces, or also at punctuation.
    for words in (text.strip(" ").split(" "), split_words(text)):
        if len(words) == count:
            return words
    return list(text) if len(text) == count and not text.isascii() else spaced


def longest_first(marked: Iterable[Entity], length: int) -> tuple[str, ...]:
    """Tags for these entities. Of those that overlap, the longest wins, then the earliest."""
    taken, kept = bytearray(length), []
    for entity in sorted(marked, key=lambda entity: (entity.start - entity.stop, entity.start)):
        start, stop, _ = entity
        if start < stop and taken.find(1, start, stop) < 0:
            taken[start:stop] = b"\1" * (stop - start)
            kept.append(entity)
    return tags_of(kept, length)


def check_fits(entity: Entity, length: int, unit: str) -> None:
    if not 0 <= entity.start < entity.stop <= length:
        raise InputError(
            "the {kind} from {start} to {stop} does not fit the {length} {unit}",
            kind=excerpt(entity.type),
            start=entity.start,
            stop=entity.stop,
            length=length,
            unit=unit,
        )


def _letters(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).replace("\\n", "").casefold().split())


class Annotated(NamedTuple):
    """A text with its spans.

    Python counts an emoji as one character, but tools written in JavaScript count two UTF-16 units.
    Files do not say which way their offsets count, so both are tried.
    """

    text: str
    marked: Sequence[Entity]
    #: For each span, the words that it should cover, if the file quotes them.
    quotes: Sequence[str | None]
    #: The file's own tokens, if it has any.
    tokens: Sequence[Entity] = ()
    #: The file's own words, if it lists them without their offsets.
    words: Sequence[str] = ()

    def check(self) -> None:
        for span in (*self.marked, *self.tokens):
            check_fits(span, len(self.text), Phrase("characters"))
        for (start, stop, _), quote in zip(self.marked, self.quotes, strict=True):
            found = self.text[start:stop]
            if quote and quote != found and _letters(quote) != _letters(found):
                raise InputError(
                    'the span from {start} to {stop} should be "{quote}", but is "{found}"',
                    start=start,
                    stop=stop,
                    quote=excerpt(quote),
                    found=excerpt(found),
                )

    def is_possible(self) -> bool:
        try:
            self.check()
        except InputError:
            return False
        return True

    def fit(self) -> int:
        """Counts the edges of spans that are edges of words. −1 if a span is impossible."""
        if not self.is_possible():
            return -1
        places = places_of(split_words(self.text), self.text)
        starts, stops = {start for start, _ in places}, {stop for _, stop in places}
        return sum((start in starts) + (stop in stops) for start, stop, _ in self.marked)

    def from_utf16(self) -> "Annotated":
        """Converts offsets from UTF-16 units to characters. One inside a character becomes −1."""
        found = _TWO_UNITS.finditer(self.text)
        if not (halves := [match.start() + before + 1 for before, match in enumerate(found)]):
            return self
        inside = set(halves)

        def moved(span: Entity) -> Entity:
            start, stop = (-1 if at in inside else at - bisect_left(halves, at) for at in span[:2])
            return Entity(start, stop, span.type)

        return self._replace(marked=[*map(moved, self.marked)], tokens=[*map(moved, self.tokens)])

    def vote_for_utf16(self) -> int:
        """1 if the spans fit better as UTF-16 units, -1 if worse, and 0 if it cannot be told."""
        if (other := self.from_utf16()) is self:
            return 0
        gain = other.fit() - self.fit()
        return (gain > 0) - (gain < 0)

    def settled(self, counts_utf16: bool) -> "Annotated":
        """Converts the offsets to fit the text. `counts_utf16` says how most of the file counts."""
        units = [self, self.from_utf16()][:: -1 if counts_utf16 else 1]
        readings = [each for each in units if each.is_possible()][:1]
        # Saving a file can split é into e and an accent, while its offsets still count é as one.
        if (composed := unicodedata.normalize("NFC", self.text)) != self.text:
            again = self._replace(text=composed)
            readings += [again.from_utf16() if counts_utf16 else again]
        if not readings and any(self.quotes):  # Reading a CSV file drops the \r of line ends.
            readings = [self._replace(text=self.text.replace("\n", "\r\n"))]
        if len(readings) > 1:
            return max(readings, key=Annotated.fit)
        if not (readings and readings[0].is_possible()):
            self.check()
        return readings[0]

    def words_and_tags(self) -> tuple[list[str], tuple[str, ...]]:
        places = sorted(token[:2] for token in self.tokens) or word_places(self.text, self.marked)
        tags = longest_first(over_words(self.marked, places), len(places))
        return [self.text[start:stop] for start, stop in places], tags


def word_places(text: str, marked: Sequence[Entity]) -> list[tuple[int, int]]:
    """Where each word starts and stops. A word also ends at the edge of an entity."""
    edges = sorted({edge for start, stop, _ in marked for edge in (start, stop)})
    places: list[tuple[int, int]] = []
    for start, stop in places_of(split_words(text), text):
        places += pairwise(
            [start, *edges[bisect_right(edges, start) : bisect_left(edges, stop)], stop]
        )
    return places


def over_words(marked: Iterable[Entity], places: Sequence[tuple[int, int]]) -> list[Entity]:
    """Converts spans of characters into spans of the words that they touch."""
    starts, stops = [start for start, _ in places], [stop for _, stop in places]
    return [
        Entity(bisect_right(stops, start), bisect_left(starts, stop), kind)
        for start, stop, kind in marked
    ]
