"""Gathers all the commands into one program, and runs the one that the arguments name."""

from typing import Annotated

import typer

from gradient_core import InputError, lessons
from gradient_core.errors import suggestion
from gradient_explorer.cli import (
    calculus_commands,
    check_commands,
    export_commands,
    pass_commands,
    practice_command,
    tagging_commands,
    train_command,
)
from gradient_explorer.window.display import show_window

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
    raise typer.Exit(show_window(model))


@app.command("lessons")
def list_lessons() -> None:
    """List the lessons, in the order of the course."""
    width = max(map(len, lessons())) + 2
    for name, lesson in lessons().items():
        print(f"{name:{width}}{lesson.title}")


COMMANDS = [
    *pass_commands.COMMANDS,
    *check_commands.COMMANDS,
    *calculus_commands.COMMANDS,
    *practice_command.COMMANDS,
    *train_command.COMMANDS,
    *tagging_commands.COMMANDS,
    *export_commands.COMMANDS,
]
for command in COMMANDS:
    app.command()(command)


def run_command(arguments: list[str]) -> None:
    """A first word that is not a command is taken for a model to open in the window."""
    names = [
        command.name or command.callback.__name__
        for command in app.registered_commands
        if command.callback
    ]
    if arguments[0] not in names and not arguments[0].startswith("-"):
        if len(arguments) > 1 and not arguments[1].startswith("-"):
            raise InputError(f"there is no command {arguments[0]}{suggestion(arguments[0], names)}")
        arguments = ["open", *arguments]
    app(arguments, prog_name="gradient-explorer")
