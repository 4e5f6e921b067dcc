"""Runs long work in short slices between events, so that the window stays live."""

from collections.abc import Callable
from time import perf_counter
from typing import Any, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from gradient_core.errors import InputError
from gradient_core.work import Work
from gradient_explorer.paint.translation import tr

T = TypeVar("T")

SLICE_SECONDS = 0.008


class Job(QObject):
    """One piece of work at a time: starting another drops the first."""

    busy_changed = Signal()
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._work: Work[Any] | None = None
        self._done: Callable[[Any], object] = print
        self._timer = QTimer(self, interval=0)
        self._timer.timeout.connect(self._advance)

    @property
    def is_busy(self) -> bool:
        return self._work is not None

    def start(
        self, work: Work[T], done: Callable[[T], object], wait: float = SLICE_SECONDS
    ) -> None:
        """Work that takes under `wait` seconds is done before this returns."""
        self._work, self._done = work, done
        if wait:
            self._advance(wait)
        if self.is_busy and not self._timer.isActive():
            self._timer.start()
            self.busy_changed.emit()

    def cancel(self) -> None:
        self._work = None
        if self._timer.isActive():
            self._timer.stop()
            self.busy_changed.emit()

    def finish(self) -> None:
        self._advance(float("inf"))

    def _advance(self, seconds: float = SLICE_SECONDS) -> None:
        deadline = perf_counter() + seconds
        try:
            while self._work is not None and perf_counter() < deadline:
                next(self._work)
            return
        except StopIteration as finished:
            answer = finished.value
        except InputError as error:
            self.cancel()
            self.failed.emit(tr(error.message))
            return
        except Exception:
            self.cancel()
            raise
        self.cancel()
        self._done(answer)
