"""Waits for work that cannot be cut into short slices, without holding the window up."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from threading import Event
from typing import TypeVar

from gradient_core.work import Work

T = TypeVar("T")

PAUSE_SECONDS = 0.002


def started(call: Callable[[], T]) -> Future[T]:
    """The call must touch no widget. Once begun it runs to its end, even if nobody waits."""
    pool = ThreadPoolExecutor(1)
    future = pool.submit(call)
    pool.shutdown(wait=False)
    return future


def in_thread(call: Callable[[], T]) -> Work[T]:
    future = started(call)
    while not wait([future], PAUSE_SECONDS).done:
        yield
    return future.result()


def aside(work: Work[T]) -> Work[T]:
    """The same for work whose slices are too long. Dropped, it stops after its present slice."""
    dropped = Event()

    def run() -> list[T]:
        try:
            while not dropped.is_set():
                next(work)
        except StopIteration as finished:
            return [finished.value]
        return []

    try:
        return (yield from in_thread(run))[0]
    finally:
        dropped.set()


def as_work(call: Callable[[], T]) -> Work[T]:
    yield from ()
    return call()
