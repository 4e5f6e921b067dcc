"""When Python's garbage collector may run.

Python frees most objects as soon as nothing refers to them. The collector exists only for objects
that refer to each other in a circle, and to find those it walks over every live object. A graph
and its run take about 25 objects for each node, so on a large graph that walk is slow and finds
next to nothing. A script therefore pauses the collector while it builds a graph, which halves the
time for 10,000 nodes. The window instead puts off the full walk until its user rests.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

#: Young objects are still collected, which is quick. The last number rules out the full walk.
_WINDOW_THRESHOLDS = (5000, 10, 10**9)
#: After this many collections of the middle generation, a full one is due, and then overdue.
_DUE, _OVERDUE = 50, 500


@contextmanager
def collector_paused() -> Iterator[None]:
    """Collect nothing while many lasting objects are built.

    Under a `Schedule` this does nothing, because the collection that follows a pause would be
    long enough to stall the window.
    """
    is_paused = gc.isenabled() and gc.get_threshold() != _WINDOW_THRESHOLDS
    if is_paused:
        gc.disable()
    try:
        yield
    finally:
        if is_paused:
            gc.enable()


@contextmanager
def starting_up() -> Iterator[None]:
    """What is built here lasts until the program ends, so no later collection looks at it."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


class Schedule:
    """Takes over from Python the choice of when to do a full collection."""

    def __init__(self) -> None:
        gc.set_threshold(*_WINDOW_THRESHOLDS)
        self._last_counts = (0, 0)

    def collect_if_due(self, is_busy: bool) -> None:
        """Call this every few seconds. Nothing is collected while long work is under way.

        The user is taken to be resting if hardly any objects were made since the last call.
        A collection that is due waits for such a rest, and one that is overdue does not.
        """
        _, young, middle = gc.get_count()
        is_resting, self._last_counts = (young, middle) == self._last_counts, (young, middle)
        if middle >= (_DUE if is_resting else _OVERDUE) and not is_busy:
            gc.collect()
