"""Commands that export and compare."""

from collections.abc import Callable
from pathlib import Path

from gradient_core.files.project import save_project
from gradient_explorer.cli.common import Model, prepared


def export(model: Model, out: Path) -> None:
    """Write the model as a project."""
    save_project(prepared(model), out)


COMMANDS: list[Callable[..., None]] = [export]
