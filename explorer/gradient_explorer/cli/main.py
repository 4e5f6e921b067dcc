"""The entry points. Exit status: 0 done, 1 a difference was found, 2 bad input."""

import gc
import io
import sys

BAD_INPUT = 2


def _use_utf8() -> None:
    """Use UTF-8 for pipes and files. A terminal keeps its encoding, and escapes what that lacks."""
    for stream, encoding in (
        (sys.stdin, "utf-8-sig"),
        (sys.stdout, "utf-8"),
        (sys.stderr, "utf-8"),
    ):
        if isinstance(stream, io.TextIOWrapper):
            wanted = stream.encoding if stream.isatty() else encoding
            stream.reconfigure(encoding=wanted, errors="backslashreplace")


def window() -> None:
    """The entry point for a desktop's launcher, which has no terminal to show a message in."""
    main(has_terminal=False)


def main(has_terminal: bool = True) -> None:
    _use_utf8()
    gc.disable()  # Importing makes many objects and no garbage, so collecting only slows it.
    from gradient_core import InputError
    from gradient_explorer.window.display import show_window

    try:
        # The usual start need not wait for the commands to load.
        if len(sys.argv) == 1 or not has_terminal:
            sys.exit(show_window(next(iter(sys.argv[1:]), None), has_terminal))
        from gradient_explorer.cli.app import run_command

        gc.enable()
        run_command(sys.argv[1:])
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
