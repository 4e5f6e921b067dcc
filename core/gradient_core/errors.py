"""What goes wrong with users' input, and how it is reported."""

import errno
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches

from gradient_core.keys import NOWHERE, Key
from gradient_core.phrases import Phrase


@dataclass(frozen=True, slots=True)
class Span:
    """A stretch of the equations: its first line (from 1) and its character offsets."""

    line: int
    start: int
    end: int


class Refusal(ValueError):
    """An error that is meant for users. Its cause is a Phrase, so that it can be translated."""

    def __init__(self, cause: str, **fields: object) -> None:
        self.cause = cause if isinstance(cause, Phrase) else Phrase(cause, **fields)
        super().__init__(self.cause)


class InputError(Refusal):
    """Bad input. The message names the cause, and the file and line where there are any."""

    def __init__(
        self, cause: str, span: Span | None = None, file: str = "", **fields: object
    ) -> None:
        super().__init__(cause, **fields)
        self.span = span
        self.file = file

    @property
    def message(self) -> Phrase:
        line = Phrase("line {line}", line=self.span.line) if self.span else ""
        return Phrase.joined(": ", Phrase.joined(", ", self.file, line), self.cause)

    def __str__(self) -> str:
        return str(self.message)


class IdleOption(InputError):
    """An option that would have no effect."""

    def __init__(self, option: str, reason: str) -> None:
        super().__init__(Phrase("{option} does not apply: {reason}", option=option, reason=reason))
        self.option, self.reason = option, reason

    def as_flag(self, **spellings: str) -> "IdleOption":
        """The same error with the option as a flag. `spellings` lists flags with other names."""
        name = spellings.get(self.option, self.option)
        return IdleOption("--" + name.replace("_", "-"), self.reason)


#: The operating system describes these in English. As phrases, they can be translated.
COMMON_FAILURES = {
    errno.ENOENT: Phrase("no such file or directory"),
    errno.EACCES: Phrase("permission denied"),
    errno.EISDIR: Phrase("is a directory"),
    errno.ENOSPC: Phrase("no space left on device"),
    errno.EROFS: Phrase("read-only file system"),
}


@contextmanager
def located(file: object) -> Iterator[None]:
    """Name this file in any InputError, and report a failure to read or write it as one."""
    try:
        yield
    except InputError as error:
        error.file = error.file or str(file)
        raise
    except OSError as error:
        cause = COMMON_FAILURES.get(error.errno or 0) or (error.strerror or str(error)).lower()
        raise InputError(cause, file=str(file)) from error


class OperationError(Refusal):
    """An operation cannot work on what it was given. The engine fills in the node."""

    node: Key = NOWHERE


class ShapeError(OperationError):
    """Its inputs have shapes that do not go together."""


def suggestion(word: str, known: Iterable[str]) -> str:
    """A "did you mean" to add to a message, or "" if no known word is similar."""
    by_lower_case = {name.lower(): name for name in known}
    begun = [name for name in by_lower_case if len(word) > 2 and name.startswith(word.lower())]
    nearest = get_close_matches(word.lower(), begun or by_lower_case, 1, 0 if begun else 0.5)
    return Phrase("; did you mean {word}?", word=by_lower_case[nearest[0]]) if nearest else ""


def excerpt(text: str, length: int = 40) -> str:
    """Shorten a user's text, so that it can be quoted in a message of one line."""
    flat = " ".join(text[: 10 * length].split())
    return flat if len(flat) <= length else flat[: length - 1] + "…"
