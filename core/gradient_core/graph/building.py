"""Keeps the cost of building a large graph in proportion to its size."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

#: For a window, which times full collections itself. A pause would save the others up for a stall.
GENTLE_THRESHOLDS = (5000, 10, 10**9)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Building makes many objects and no cycles, yet each collection would walk them all."""
    is_paused = gc.isenabled() and gc.get_threshold() != GENTLE_THRESHOLDS
    if is_paused:
        gc.disable()
    try:
        yield
    finally:
        if is_paused:
            gc.enable()
