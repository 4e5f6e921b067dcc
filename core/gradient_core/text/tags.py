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
    """A type's name in a form for comparing, so that LOC, loc and Loc. are all the same."""
    return unicodedata.normalize("NFKC", kind).casefold().rstrip(".")


def types_in(tags: Iterable[str]) -> list[str]:
    """The types of entity that these tags name, each once, in the order in which they appear."""
    return [kind for kind in dict.fromkeys(map(type_of, dict.fromkeys(tags))) if kind != OUTSIDE]


def spellings(types: Iterable[str], known: Iterable[str]) -> dict[str, str]:
    """The one spelling to use for each type: that of a known type, or else the first one met.

    If LOC is known, then loc, Per and PER give {"loc": "LOC", "Per": "Per", "PER": "Per"}.
    """
    chosen = {folded(kind): kind for kind in known}
    return {kind: chosen.setdefault(folded(kind), kind) for kind in types}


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
