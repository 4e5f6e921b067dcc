"""Turns the bytes of users' files into text."""

import codecs
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gradient_core import limits
from gradient_core.errors import InputError, Span, excerpt, located
from gradient_core.files.disk import read_bytes
from gradient_core.phrases import Phrase

_SPREADSHEET = Phrase("this is a spreadsheet ({kind}); save the sheet as CSV")
_DATA_FRAME = Phrase("this is a table in {kind} format; write it out as CSV or JSON Lines")
_ARCHIVE = Phrase("this is a {kind} archive; unpack it, and give the file that is inside")
_OTHER = Phrase("this is not a text file, but {kind}")
#: What to say of a file that is not text, by the end of its media type.
_NOT_TEXT = {
    "spreadsheetml.sheet": (_SPREADSHEET, "Excel .xlsx"),
    "opendocument.spreadsheet": (_SPREADSHEET, "OpenDocument .ods"),
    "x-ole-storage": (_OTHER, Phrase("an Excel .xls or Word .doc file; save it as CSV or text")),
    "wordprocessingml.document": (_OTHER, Phrase("a Word .docx file; save it as plain text")),
    "parquet": (_DATA_FRAME, "Parquet"),
    "arrow.file": (_DATA_FRAME, "Arrow"),
    "hdf5": (_DATA_FRAME, "HDF5"),
    "sqlite3": (_DATA_FRAME, "SQLite"),
    "matlab-data": (_DATA_FRAME, "MATLAB"),
    "numpy-data": (_OTHER, "NumPy .npy"),
    "/zip": (_ARCHIVE, "zip"),
    "/gzip": (_ARCHIVE, "gzip"),
    "x-tar": (_ARCHIVE, "tar"),
    "x-bzip2": (_ARCHIVE, "bzip2"),
    "x-xz": (_ARCHIVE, "xz"),
    "zstd": (_ARCHIVE, "zstd"),
    "7z-compressed": (_ARCHIVE, "7z"),
    ".rar": (_ARCHIVE, "rar"),
    "/pdf": (_OTHER, "PDF"),
}
#: Equations hold too few letters to tell one alphabet's code page from another's, and no option
#: names their encoding. So for them the choice is among these alone. Japanese is left out, since
#: "año" passes for it.
_FOR_EQUATIONS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be cp1252  cp949 gb18030"
#: Encodings that are never guessed, though a user may name them. UTF-7 and HZ are written in plain
#: ASCII, so a formula such as "a +WEIGHTS- b" passes for one. A few accents in an English text,
#: as in "Muñoz", often pass for Big5 or for the Mac's Central European code page.
_NEVER_GUESSED = ("utf-7", "hz", "big5", "mac-latin2")
_SHOWN_AS = {"ascii": "UTF-8", "utf-8": "UTF-8", "utf-8-sig": "UTF-8", "utf-16": "UTF-16"}


class Decoded(NamedTuple):
    text: str
    encoding: str


def decoded(data: bytes, encoding: str | None = None) -> Decoded:
    """Text with \\n line ends, and the name of the encoding that it was read in."""
    name = encoding or _detected(data)
    try:
        text, name = data.decode(name), codecs.lookup(name).name
    except UnicodeDecodeError as error:
        line = Span(data.count(b"\n", 0, error.start) + 1, 0, 0)
        raise InputError("this is not {encoding} text", line, encoding=name) from None
    except (LookupError, ValueError):
        raise InputError(
            "there is no encoding named {name}; try one such as utf-8, cp1252 or cp949",
            name=excerpt(name),
        ) from None
    if "\0" in text:
        raise _not_text("")
    return Decoded(with_plain_line_ends(text), _SHOWN_AS.get(name, name))


def _detected(data: bytes, among: Sequence[str] | None = None) -> str:
    import chardet

    found = chardet.detect(
        data, max_bytes=len(data) or 1, include_encodings=among, exclude_encodings=_NEVER_GUESSED
    )
    if not found["encoding"]:
        raise _not_text(found["mime_type"] or "")
    return found["encoding"]


def _not_text(media_type: str) -> InputError:
    for ending, (cause, kind) in _NOT_TEXT.items():
        if media_type.endswith(ending):
            return InputError(Phrase(cause.template, kind=kind))
    return InputError("this is not a text file")


def with_plain_line_ends(text: str) -> str:
    # Windows doubles the \r of text that is converted twice, and joined files keep their BOMs.
    text = re.sub(r"\r\r?\n|\r", "\n", text) if "\r" in text else text
    return text.replace("\n\ufeff", "\n").lstrip("\ufeff")


def read_decoded(path: Path, encoding: str | None = None) -> Decoded:
    with located(path):
        return decoded(read_bytes(path, limits.FILE_BYTES), encoding)


def decode(data: bytes) -> str:
    """Decodes equations or numbers. Data in some language goes through `decoded`."""
    return decoded(data, _detected(data, _FOR_EQUATIONS.split())).text


def read_text(path: Path, limit: int = limits.FILE_BYTES) -> str:
    with located(path):
        return decode(read_bytes(path, limit))
