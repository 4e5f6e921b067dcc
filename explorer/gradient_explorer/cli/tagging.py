"""Commands for corpora, training and tagging."""

from collections.abc import Callable

COMMANDS: list[Callable[..., None]] = []
