"""Long work, which can be run at once or a little at a time."""

import gc
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")
#: Long work that yields now and then, so that its caller can stay responsive or give up.
Work = Generator[None, None, T]


def finish(work: Work[T]) -> T:
    """Do all of it now."""
    while True:
        try:
            next(work)
        except StopIteration as finished:
            return finished.value  # type: ignore[no-any-return]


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
