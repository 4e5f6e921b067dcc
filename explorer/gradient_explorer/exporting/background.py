"""Waits for a disk or an encoder without holding the window up."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeVar

from gradient_core.engine.program import Work

T = TypeVar("T")

PAUSE_SECONDS = 0.002


def in_thread(call: Callable[[], T]) -> Work[T]:
    """For a call that lets go of Python's lock. Once begun, it runs to its end."""
    with ThreadPoolExecutor(1) as pool:
        future = pool.submit(call)
        while not wait([future], PAUSE_SECONDS).done:
            yield
    return future.result()
