"""The entry point. Exit status: 0 done, 1 a difference was found, 2 bad input."""

import gc
import io
import sys

BAD_INPUT = 2


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # Not every console can show ∂.
    gc.disable()  # Importing makes many objects and no garbage, so collecting only slows it.
    from gradient_core import InputError
    from gradient_explorer.window.display import show_window

    try:
        if len(sys.argv) == 1:  # The usual start need not wait for the commands to load.
            sys.exit(show_window(None))
        from gradient_explorer.cli.app import run_command

        gc.enable()
        run_command(sys.argv[1:])
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
