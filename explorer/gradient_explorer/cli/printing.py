"""How commands print their results: as lines for people, or with --json for programs."""

import json
import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Annotated, Any

import typer

from gradient_core.errors import located

#: The exit status of `check` and `diff` when the numbers do not agree.
FOUND_DIFFERENCE = 1
#: The usual exit status of a program whose reader, such as `head`, has stopped reading.
CLOSED_PIPE = 141

AsJson = Annotated[bool, typer.Option("--json", help="Print strict JSON.")]


def show(as_json: bool, report: Callable[[], Any], lines: Iterable[str]) -> None:
    """Print the report or the lines. The report is made only if it is asked for."""
    if as_json:
        print_json(report())
    else:
        print_lines(lines)


def print_json(report: Any) -> None:
    print_lines([json.dumps(report, allow_nan=False)])


def print_lines(lines: Iterable[str]) -> None:
    """Print to standard output. A closed pipe ends the command without an error message."""
    try:
        for line in lines:
            print(line)
        sys.stdout.flush()
    except OSError as error:
        # Python flushes the output again when it exits, and that would fail too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            raise typer.Exit(CLOSED_PIPE) from None
        with located("the output"):
            raise


def report_old_copy(copy: Path | None) -> dict[str, str]:
    """Say where a replaced project was kept, and return the same as an entry for --json."""
    if copy:
        print(f"The project that was there is kept as {copy}.", file=sys.stderr)
    return {"old_copy": str(copy)} if copy else {}
