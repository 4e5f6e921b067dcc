"""Entities, and the IOB2 tags that mark them word by word."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

OUTSIDE = "O"


class Entity(NamedTuple):
    """The words from `start` up to, but without, `stop`."""

    start: int
    stop: int
    type: str


def type_of(tag: str) -> str:
    """LOC for B-LOC, I-LOC or a bare LOC."""
    return tag[2:] if tag.startswith(("B-", "I-")) else tag


def folded(kind: str) -> str:
    """What all spellings of one type have in common."""
    return unicodedata.normalize("NFKC", kind).casefold().rstrip(".")


def renamed_tags(tags: Iterable[str], types: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(
        tag.removesuffix(kind) + types[kind] if (kind := type_of(tag)) in types else tag
        for tag in tags
    )


def entities(tags: Sequence[str]) -> list[Entity]:
    """An entity starts at a B- tag, or wherever the type changes."""
    found: list[Entity] = []
    start, current = 0, OUTSIDE
    for position, tag in enumerate([*tags, OUTSIDE]):
        if (kind := type_of(tag)) != current or tag.startswith("B-"):
            if current != OUTSIDE:
                found.append(Entity(start, position, current))
            start, current = position, kind
    return found


def tags_of(marked: Iterable[Entity], length: int) -> tuple[str, ...]:
    tags = [OUTSIDE] * length
    for start, stop, kind in marked:
        tags[start:stop] = [f"B-{kind}", *[f"I-{kind}"] * (stop - start - 1)]
    return tuple(tags)


def as_iob2(tags: Sequence[str]) -> tuple[str, ...]:
    return tags_of(entities(tags), len(tags))
