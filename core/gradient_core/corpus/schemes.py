"""Translates the many ways of writing tags into one, IOB2.

In IOB2, an entity's first word is B-, its other words are I-, and all else is O. So "New York" is
B-LOC I-LOC. Files may write that as I-LOC I-LOC (IOB1), I-LOC E-LOC (IOE), B-LOC E-LOC (BIOES),
B-LOC L-LOC (BILOU), LOC LOC, or as numbers.
"""

import re
import sys
import unicodedata
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from gradient_core.text.tags import OUTSIDE, folded

_PREFIXED = re.compile(r"(?P<place>[BIESLUM])[-_](?P<type>\S.*)", re.IGNORECASE)
_SUFFIXED = re.compile(r"(?P<type>\w[\w ./-]*)[-_](?P<place>[BIESLU])")
#: Several tags in one, or JSON.
_COMPOUND = re.compile(r"[\[{].*|.*[|,; ]([BI]-\w.*|O)")
_INTEGER = re.compile(r"-100|\d{1,6}(\.0+)?", re.ASCII)
_BARE = re.compile(r"[^\W\d][\w./-]*")
_BLANKS = frozenset({OUTSIDE, "o", "0", "-", "_"})
_PHRASES = frozenset(
    {"NP", "VP", "PP", "ADJP", "ADVP", "SBAR", "PRT", "CONJP", "INTJ", "LST", "UCP"}
)
_USUAL_TYPES = frozenset(
    {"PER", "PERSON", "LOC", "LOCATION", "GPE", "ORG", "ORGANIZATION", "MISC", "DATE", "TIME"}
)
#: The results of `doubt`, named after what the column seems to hold. From NUMBERS upwards, the
#: values alone are not enough to take it for the tags.
ENTITIES, ONLY_OUTSIDE, CHUNKS, DASHED, NUMBERS, CAPITALS = 0, 2, 4, 5, 6, 8
#: The type of entities in a file whose tags are only B, I and O.
UNTYPED = "ENTITY"
#: Hugging Face marks with this number the tokens that have no tag.
_IGNORED = -100


class Meaning(NamedTuple):
    """What a tag says: its type's two IOB2 tags, and whether an entity must start or end at it."""

    begin: str
    inside: str
    starts: bool = False
    ends: bool = False


_NOTHING = Meaning(OUTSIDE, OUTSIDE)


@lru_cache(maxsize=4096)
def _parts(tag: str) -> tuple[str, str] | None:
    """Splits B-PER or PER-B into ("B", "PER"). None if the tag has no such letter."""
    if tag in ("B", "I"):
        return tag, UNTYPED
    found = _PREFIXED.fullmatch(tag) or _SUFFIXED.fullmatch(tag)
    return (found["place"].upper(), found["type"]) if found else None


def is_marked(tag: str) -> bool:
    """Whether this is O or has a form such as B-PER, so that it is surely a tag."""
    return tag == OUTSIDE or _parts(tag) is not None


def is_place(cell: str) -> bool:
    """Whether this is only the first half of a tag, such as the B of B-PER."""
    return cell in ("B", "I", "E", "S", "L", "U")


def is_blank(cell: str) -> bool:
    return not cell or cell in _BLANKS


def spread(tag: str, count: int) -> list[str]:
    """The tags of the words that one tagged token is split into."""
    if not (parts := _parts(tag)):
        return [tag] * count
    place, kind = parts
    return [f"{'B' if place in 'BSU' else 'I'}-{kind}", *[f"I-{kind}"] * count][:count]


def is_integer(tag: str) -> bool:
    return _INTEGER.fullmatch(tag) is not None


def number_of(tag: str) -> int:
    number = int(float(tag))
    return 0 if number == _IGNORED else number


def doubt(values: Sequence[str]) -> int | None:
    """Scores how unlikely these values are to be entity tags: 0 is best, and None is impossible."""
    distinct = set(values)
    if not (named := distinct - _BLANKS):
        return ONLY_OUTSIDE if distinct & {OUTSIDE, "o"} else NUMBERS if "0" in distinct else None
    marked = {tag: parts[1] for tag in named if (parts := _parts(tag))}
    # A few faulty tags must not hide the column, or the message could not name their line.
    if marked and sum(tag in marked or tag in _BLANKS for tag in values) >= 0.9 * len(values):
        return CHUNKS if set(marked.values()) <= _PHRASES else ENTITIES
    if all(map(is_integer, distinct)):
        return NUMBERS
    if values.count(OUTSIDE) + values.count("o") >= 0.2 * len(values):
        return ENTITIES
    if not all(_BARE.fullmatch(tag) and tag.isupper() for tag in named):
        return None
    if OUTSIDE in distinct or named <= _USUAL_TYPES:
        return ENTITIES
    # Parts of speech are in capitals too, but most words have one.
    return DASHED if sum(tag in _BLANKS for tag in values) > len(values) / 2 else CAPITALS


def _has_places(tags: Collection[str]) -> bool:
    return any(tag[:2] in ("B-", "I-") or tag[-2:] in ("-B", "-I", "_B", "_I") for tag in tags)


def stray(tags: Collection[str]) -> str | None:
    """Finds a value that cannot be a tag, such as a word that has slipped in among B-PER and O."""
    if compound := next(filter(_COMPOUND.fullmatch, tags), None):
        return compound
    if not _has_places(tags):
        return None
    types = {folded(parts[1]) for tag in tags if (parts := _parts(tag))}
    others = (tag for tag in tags if tag not in _BLANKS and not _parts(tag))
    return next((tag for tag in others if not tag.isupper() and folded(tag) not in types), None)


def meanings(tags: Collection[str]) -> dict[str, Meaning]:
    """Works out what each of a file's tags means.

    In a file of bare labels such as PER, E-MAIL is a type too, and not the end of a MAIL. Types
    that differ only in case are the same type, and the first spelling is used.
    """
    spellings: dict[str, str] = {}
    parts = {tag: _parts(tag) for tag in tags if tag not in _BLANKS}
    is_bare = None in parts.values() and not _has_places(parts)
    result = dict.fromkeys(tags, _NOTHING)
    for tag, split in parts.items():
        place, kind = ("I", tag) if is_bare or split is None else split
        if kind != OUTSIDE:
            kind = spellings.setdefault(folded(kind), unicodedata.normalize("NFC", kind))
            begin, inside = sys.intern(f"B-{kind}"), sys.intern(f"I-{kind}")
            result[tag] = Meaning(begin, inside, place in "BSU", place in "ELSU")
    return result


def translated(tags: Sequence[str], meaning: Mapping[str, Meaning]) -> list[str]:
    labels = []
    unfinished = OUTSIDE
    for tag in tags:
        begin, inside, starts, ends = meaning[tag]
        labels.append(begin if starts or inside != unfinished else inside)
        unfinished = OUTSIDE if ends else inside
    return labels
