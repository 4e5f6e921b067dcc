"""Commands that export and compare."""

from collections.abc import Callable

COMMANDS: list[Callable[..., None]] = []
