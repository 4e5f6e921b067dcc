"""Long work, written as a generator so that its caller can show progress, or give up.

    def total(numbers: list[float]) -> Work[float]:
        result = 0.0
        for count, number in enumerate(numbers):
            result += number
            yield count / len(numbers)
        return result

Each `yield` ends a stage. It may give the share of the work that is done, from 0 to 1. A command
calls `finish(total(...))`. The window gives the same generator to a `Worker`, which runs a few
stages between frames. To cancel work, stop asking for its stages and drop the generator.
"""

from collections.abc import Callable, Generator
from threading import Event, Thread
from typing import Any, TypeVar

T = TypeVar("T")
#: A stage yields a float or nothing. That is typed as Any, or mypy would refuse a bare `yield`.
Work = Generator[Any, None, T]

#: One stage of `in_thread` waits this long for its thread.
POLL_SECONDS = 0.002


def finish(work: Work[T]) -> T:
    """Do all the stages now, and return the result."""
    while True:
        try:
            next(work)
        except StopIteration as finished:
            return finished.value  # type: ignore[no-any-return]


def as_work(call: Callable[[], T]) -> Work[T]:
    """An ordinary call, as work that has only one stage."""
    yield from ()
    return call()


def in_thread(work: Work[T], daemon: bool = False) -> Work[T]:
    """The same work, done on another thread. Use it when single stages take longer than a frame.

    The work must not touch a widget. If it is cancelled, the thread stops after the stage that it
    is in. The program waits for that stage before it exits, unless the thread is a `daemon`.
    """
    cancelled = Event()
    progress: float | None = None
    results: list[T] = []
    errors: list[BaseException] = []

    def run() -> None:
        nonlocal progress
        try:
            while not cancelled.is_set():
                progress = next(work)
            work.close()
        except StopIteration as finished:
            results.append(finished.value)
        except BaseException as error:
            errors.append(error)

    thread = Thread(target=run, daemon=daemon)
    thread.start()
    try:
        thread.join(POLL_SECONDS)
        while thread.is_alive():
            yield progress
            thread.join(POLL_SECONDS)
    finally:
        cancelled.set()
    if errors:
        raise errors.pop()
    return results[0]
