"""Entities given as stretches of characters or of words, turned into a tag for each word."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise

from gradient_core.text.sentence import places_of, split_words
from gradient_core.text.tags import Entity, tags_of


def longest_first(marked: Iterable[Entity], length: int) -> tuple[str, ...]:
    """Tags for these entities. Of those that overlap, the longest wins, then the earliest."""
    taken, kept = bytearray(length), []
    for entity in sorted(marked, key=lambda entity: (entity.start - entity.stop, entity.start)):
        start, stop, _ = entity
        if start < stop and taken.find(1, start, stop) < 0:
            taken[start:stop] = b"\1" * (stop - start)
            kept.append(entity)
    return tags_of(kept, length)


def as_annotated(text: str, marked: Sequence[Entity]) -> str:
    """A file may have been saved again with its letters decomposed, but with its old offsets."""

    def fitting(form: str) -> int:
        places = places_of(split_words(form), form)
        starts, stops = {start for start, _ in places}, {stop for _, stop in places}
        return sum((start in starts) + (stop in stops) for start, stop, _ in marked)

    composed = unicodedata.normalize("NFC", text)
    fits = composed != text and all(stop <= len(composed) for _, stop, _ in marked)
    return max(text, composed, key=fitting) if fits else text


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
    """Stretches of characters as stretches of the words that they touch."""
    starts, stops = [start for start, _ in places], [stop for _, stop in places]
    return [
        Entity(bisect_right(stops, start), bisect_left(starts, stop), kind)
        for start, stop, kind in marked
    ]
