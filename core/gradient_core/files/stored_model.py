"""The part of a model that projects and snapshots both store, and the checks made on reading it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from math import isfinite
from typing import Any, TypeVar
from zipfile import BadZipFile
from zlib import error as ZlibError

import msgspec

from gradient_core import limits
from gradient_core.arrays import Array
from gradient_core.document.document import Document, Point, Settings, parse
from gradient_core.document.draft import kept_folds
from gradient_core.errors import InputError, Refusal, excerpt
from gradient_core.keys import ByName, as_keys, keyed
from gradient_core.phrases import Phrase
from gradient_core.text.lexicon import Lexicon
from gradient_core.text.sentence import Sentence

#: A card's position is dropped if it is further out than this, because Qt cannot draw there.
FARTHEST = 1e9


@dataclass(frozen=True, kw_only=True)
class Header:
    format: str = ""
    version: int = 0


@dataclass(frozen=True, kw_only=True)
class StoredModel(Header):
    equations: str
    sentence: Sentence
    lexicon: Lexicon
    settings: Settings
    unparsed: str | None = None
    positions: dict[str, Point] = field(default_factory=dict)
    folds: list[list[str]] = field(default_factory=list)
    title: str = ""
    guidance: str = ""

    def check(self) -> None:
        check_sentence(self.sentence)
        check_lexicon(self.lexicon)
        _check_settings(self.settings)

    def document(self, weights: ByName[Array]) -> Document:
        """Check the stored fields, and make a document of them."""
        self.check()
        document = parse(self.equations)
        nodes = document.graph.nodes
        return replace(
            document,
            unparsed=self.unparsed,
            weights=keyed(weights),
            sentence=self.sentence,
            lexicon=self.lexicon,
            settings=self.settings,
            positions={
                key: at
                for key, at in keyed(self.positions).items()
                if key in nodes and max(map(abs, at)) < FARTHEST
            },
            folds=kept_folds(
                tuple(frozenset(as_keys(fold)) for fold in self.folds), {key: key for key in nodes}
            ),
            title=self.title,
            guidance=self.guidance,
        )


def model_fields(document: Document) -> dict[str, Any]:
    """The fields of a StoredModel for this document."""
    return {
        "equations": document.text,
        "sentence": document.sentence,
        "lexicon": document.lexicon,
        "settings": document.settings,
        "unparsed": document.unparsed,
        "positions": dict(document.positions),
        "folds": [sorted(fold) for fold in document.folds],
        "title": document.title,
        "guidance": document.guidance,
    }


class Damaged(Refusal):
    """A file holds something that this program would never have written."""


@contextmanager
def reporting_damage(kind: str) -> Iterator[None]:
    """Turn the many errors that a changed or truncated file can cause into one InputError."""
    try:
        yield
    except InputError:
        raise
    except Damaged as error:
        raise InputError("this {kind} is damaged: {error}", kind=kind, error=error.cause) from None
    except (BadZipFile, ZlibError, msgspec.MsgspecError, *_DAMAGE) as error:
        cause = excerpt(str(error), 120)
        raise InputError(
            Phrase("this {kind} is damaged, or is not a {kind} ({cause})", kind=kind, cause=cause)
        ) from None


_DAMAGE = (KeyError, EOFError, ValueError, RuntimeError, OverflowError, OSError)

S = TypeVar("S", bound=StoredModel)


@contextmanager
def refusing_unreadable() -> Iterator[None]:
    """While saving, turn a failed check into an InputError, so that no bad file is written."""
    try:
        yield
    except InputError:
        raise
    except UnicodeEncodeError:
        raise InputError("the note or the sentence holds bytes that are not text") from None
    except (Damaged, msgspec.MsgspecError, TypeError, OverflowError) as error:
        cause = error.cause if isinstance(error, Damaged) else excerpt(str(error), 120)
        raise InputError("the file could not be opened again: {error}", error=cause) from None


def _plain(value: object) -> str:
    """msgspec writes a str, but not a subclass of it, such as a key."""
    if not isinstance(value, str):
        raise TypeError(f"a file cannot hold a {type(value).__name__}")
    return str(value)


def to_json(value: object) -> bytes:
    return msgspec.json.encode(value, enc_hook=_plain)


def to_msgpack(value: object) -> bytes:
    return msgspec.msgpack.encode(value, enc_hook=_plain)


def checked_json(stored: StoredModel) -> bytes:
    """Encode as JSON, and read the result back to make sure that it can be opened again."""
    with refusing_unreadable():
        data = to_json(stored)
        msgspec.json.decode(data, type=type(stored)).check()
    return data


def format_name(kind: str) -> str:
    return f"gradient-explorer {kind}"


def decode_versioned(data: bytes | str, into: type[S], kind: str, newest: int) -> S:
    """Decode a file's JSON, after checking its kind and that its version is not too new."""
    header = msgspec.json.decode(data, type=Header)
    if header.format != format_name(kind) or header.version < 1:
        raise InputError("this is not a Gradient Explorer {kind}", kind=kind)
    if header.version > newest:
        raise InputError(
            "this {kind} has format {version}, from a newer Gradient Explorer; this one "
            "reads up to format {newest}, so please update it",
            kind=kind,
            version=header.version,
            newest=newest,
        )
    return msgspec.json.decode(data, type=into)


def check_sentence(sentence: Sentence) -> None:
    count = len(sentence.words)
    if len(sentence.labels) != count:
        raise Damaged(
            "a sentence has {count} words but {labels} labels",
            count=count,
            labels=len(sentence.labels),
        )
    if not 0 <= sentence.centre < max(count, 1):
        raise Damaged(
            "the centre {centre} is outside a sentence of {count} words",
            centre=sentence.centre,
            count=count,
        )
    if not all(0 <= place < count for place in sentence.masked):
        raise Damaged("a hidden word lies outside a sentence of {count} words", count=count)


def check_lexicon(lexicon: Lexicon) -> None:
    least = {
        Phrase("words"): (lexicon.words, 1 + lexicon.is_closed),
        Phrase("classes"): (lexicon.classes, 1),
    }
    least |= {
        Phrase("values of {name}", name=name): (table, 2)
        for name, table in lexicon.features.items()
    }
    for what, (table, count) in least.items():
        if len(table) < count:
            raise Damaged("its list of {what} is cut short", what=what)
        if len(set(table)) < len(table):
            raise Damaged("its list of {what} has one twice", what=what)


def _check_settings(settings: Settings) -> None:
    clip, truncate = settings.clip, settings.truncate
    for name, is_sane in {
        "seed": settings.seed >= 0,
        "rate": isfinite(settings.rate) and settings.rate >= 0,
        "clip": clip is None or (isfinite(clip) and clip >= 0),
        "truncate": truncate is None or 0 <= truncate <= limits.STEPS,
    }.items():
        if not is_sane:
            raise Damaged(
                "the setting {name} cannot be {value}",
                name=name,
                value=getattr(settings, name),
            )
