"""The entry point. Exit status: 0 done, 1 a difference was found, 2 bad input."""

import io
import sys
from typing import Annotated

import typer

from gradient_core import InputError, lessons, load
from gradient_core.errors import suggestion
from gradient_explorer.cli import checks, exports, passes, tagging
from gradient_explorer.cli.common import BAD_INPUT

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"gradient-explorer {version('gradient-explorer')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """See and debug backpropagation.

    With no command, `gradient-explorer [MODEL]` opens the window. MODEL is an equation file
    (.grad), a project (.gxp), or the name of a lesson.
    """


@app.command("open")
def open_window(model: Annotated[str | None, typer.Argument(help="What to open.")] = None) -> None:
    """Open the window. The word `open` may be left out."""
    from gradient_explorer.window.display import require_qt

    document = load(model) if model else None
    require_qt()
    from gradient_explorer.window.launch import launch

    raise typer.Exit(launch(document))


@app.command("lessons")
def list_lessons() -> None:
    """List the lessons, in the order of the course."""
    for name, lesson in lessons().items():
        print(f"{name:17}{lesson.title}")


COMMANDS = [*passes.COMMANDS, *checks.COMMANDS, *tagging.COMMANDS, *exports.COMMANDS]
for command in COMMANDS:
    app.command()(command)


def _with_command(arguments: list[str]) -> list[str]:
    names = ["open", "lessons", *(command.__name__ for command in COMMANDS)]
    if arguments and (arguments[0] in names or arguments[0].startswith("-")):
        return arguments
    if len(arguments) > 1 and not arguments[1].startswith("-"):
        raise InputError(f"there is no command {arguments[0]}{suggestion(arguments[0], names)}")
    return ["open", *arguments]


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # Not every console can show ∂.
    try:
        app(_with_command(sys.argv[1:]), prog_name="gradient-explorer")
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(BAD_INPUT)
