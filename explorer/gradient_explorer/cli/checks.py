"""Commands that check gradients."""

from collections.abc import Callable

COMMANDS: list[Callable[..., None]] = []
