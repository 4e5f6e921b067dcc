"""The worker, which does all of the window's long work without making the window stall.

    self.worker = Worker(self)
    self.worker.start(diagnosis_stages(run, path), self._show_diagnosis)

The work is a generator, as `gradient_core.work` explains. The worker runs its stages for a few
milliseconds, lets the window handle events and paint, and then runs some more. Only training is
done differently, in a process of its own.
"""

from collections.abc import Callable
from concurrent.futures import Future
from math import inf
from time import perf_counter
from typing import Any, TypeVar

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QProgressDialog, QPushButton, QWidget

from gradient_core.errors import InputError
from gradient_core.work import Work, as_work, in_thread
from gradient_explorer.paint.translation import tr

T = TypeVar("T")
#: A worker runs stages for this long, about half a frame, before the window has its turn.
SLICE_SECONDS = 0.008
#: The user does not notice a wait as short as this, so the window need not paint during it.
UNNOTICED_SECONDS = 0.05
#: A wait that lasts longer than this shows a dialog with a Cancel button.
SECONDS_BEFORE_PROGRESS = 0.4


class Cancelled(InputError):
    def __init__(self) -> None:
        super().__init__(tr("Cancelled."))


def _ignore(result: object) -> None:
    pass


class Worker(QObject):
    """Does one piece of work at a time. Starting another piece cancels the first.

    An `unhurried` worker is for work that nobody waits for, such as typesetting ahead. It runs
    only one stage in each turn of the event loop.
    """

    busy_changed = Signal()
    #: The share of the work that is done, from 0 to 1, if the work yields it.
    progressed = Signal(float)
    #: The work raised an InputError. This is its message, in the user's language.
    failed = Signal(str)

    def __init__(self, parent: QObject | None, unhurried: bool = False) -> None:
        super().__init__(parent)
        self.is_unhurried = unhurried
        self._work: Work[Any] | None = None
        self._done: Callable[[Any], object] = _ignore
        self._progress: float | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._take_turn)

    @property
    def is_busy(self) -> bool:
        return self._work is not None

    def start(
        self, work: Work[T], done: Callable[[T], object] = _ignore, wait: float = SLICE_SECONDS
    ) -> None:
        """Give the result to `done`. Work shorter than `wait` seconds ends before this returns."""
        self._work, self._done, self._progress = work, done, None
        if wait:
            self._advance(wait)
        if self.is_busy:
            self._wake_after(0)

    def start_after(
        self, milliseconds: int, work: Work[T], done: Callable[[T], object] = _ignore
    ) -> None:
        self._work, self._done, self._progress = work, done, None
        self._wake_after(milliseconds)

    def cancel(self) -> None:
        """Drop the work. Its `finally` clauses run, and `done` is not called."""
        self._work, self._done = None, _ignore
        if self._timer.isActive():
            self._timer.stop()
            self.busy_changed.emit()

    def finish(self) -> None:
        """Do the rest of the work now, without handling any events."""
        self._advance(inf)

    def wait(self, text: str | None) -> None:
        """Return once the work has ended, or raise Cancelled if the user will not wait.

        At first the window only paints, and keeps keys and clicks for afterwards. Then a dialog
        shows `text`. With no `text` there is no dialog, as it would interrupt typing or a drag.
        Timers go on meanwhile, so anything read before the wait may be out of date after it.
        """
        deadline = perf_counter() + (inf if text is None else SECONDS_BEFORE_PROGRESS)
        if self.is_busy:
            QApplication.setOverrideCursor(Qt.CursorShape.BusyCursor)
            while self.is_busy and perf_counter() < deadline:
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
            QApplication.restoreOverrideCursor()
        if text is None or not self.is_busy:
            return
        dialog = progress_dialog(text, QApplication.activeWindow())
        dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
        dialog.show()
        while dialog.isVisible() and self.is_busy:
            QApplication.processEvents()
        is_cancelled = not dialog.isVisible()
        dialog.reset()
        dialog.deleteLater()
        if is_cancelled:
            raise Cancelled

    def _wake_after(self, milliseconds: int) -> None:
        was_awake = self._timer.isActive()
        self._timer.start(milliseconds)
        if not was_awake:
            self.busy_changed.emit()

    def _take_turn(self) -> None:
        if self._timer.interval():  # The delay of `start_after` is over.
            self._timer.setInterval(0)
        self._advance(0 if self.is_unhurried else SLICE_SECONDS)

    def _advance(self, seconds: float) -> None:
        """Run one stage, and then more until the time is up."""
        deadline, progress = perf_counter() + seconds, None
        try:
            while self._work is not None:
                progress = next(self._work)
                if perf_counter() >= deadline:
                    break
        except StopIteration as finished:
            done, result = self._done, finished.value
        except InputError as error:
            self.cancel()
            self.failed.emit(tr(error.message))
            return
        except Exception:
            self.cancel()
            raise
        else:
            if progress not in (None, self._progress):
                self._progress = progress
                self.progressed.emit(progress)
            return
        self.cancel()
        done(result)


def awaited(text: str | None, call: Callable[[], T]) -> T:
    """Make a slow call that must end before the user goes on, such as opening a file.

    The call runs on another thread while the window waits, as in `Worker.wait`. If the user
    cancels, the call still runs to its end, so it must change nothing and touch no widget.
    """
    answer: Future[T] = Future()

    def work() -> Work[None]:
        try:
            answer.set_result((yield from in_thread(as_work(call))))
        except Exception as error:
            answer.set_exception(error)

    worker = Worker(None)
    worker.start(work(), wait=UNNOTICED_SECONDS)
    try:
        worker.wait(text)
    finally:
        worker.cancel()
        worker.deleteLater()
    return answer.result()


def progress_dialog(text: str, parent: QWidget | None) -> QProgressDialog:
    """Only a click or Esc cancels it. Space and Enter do not, as the user may still be typing."""
    dialog = QProgressDialog(text, tr("Cancel"), 0, 0, parent)
    dialog.setWindowTitle("Gradient Explorer")
    for button in dialog.findChildren(QPushButton):
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.setAutoDefault(False)
    return dialog
