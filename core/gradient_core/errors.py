"""What goes wrong with users' input, and how it is reported."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of the equations: its first line (from 1) and its character offsets."""

    line: int
    start: int
    end: int


class InputError(ValueError):
    """Bad input. The message names the cause, and the file and line where there are any."""

    def __init__(self, cause: str, span: Span | None = None, file: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.span = span
        self.file = file

    def __str__(self) -> str:
        line = f"line {self.span.line}" if self.span else ""
        place = ", ".join(filter(None, [self.file, line]))
        return f"{place}: {self.cause}" if place else self.cause


@contextmanager
def located(file: object) -> Iterator[None]:
    """Name this file in any InputError, and report a failure to read or write it as one."""
    try:
        yield
    except InputError as error:
        error.file = error.file or str(file)
        raise
    except OSError as error:
        raise InputError((error.strerror or str(error)).lower(), file=str(file)) from error


class OperationError(ValueError):
    """An operation cannot work on what it was given. The engine fills in the node."""

    node: str = ""


def suggestion(word: str, known: Iterable[str]) -> str:
    """A "did you mean" to append to a message, or nothing if no known word is near."""
    by_lower_case = {name.lower(): name for name in known}
    nearest = get_close_matches(word.lower(), by_lower_case, n=1, cutoff=0.5)
    return f"; did you mean {by_lower_case[nearest[0]]}?" if nearest else ""


def excerpt(text: str, length: int = 40) -> str:
    """Users' text, short enough to quote in a one-line message."""
    flat = " ".join(text[: 10 * length].split())
    return flat if len(flat) <= length else flat[: length - 1] + "…"
