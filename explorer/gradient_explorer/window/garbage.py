"""A full collection walks every object, so it waits until no long work holds millions of them."""

import gc

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from gradient_core.work import GENTLE_THRESHOLDS
from gradient_explorer.model.jobs import Job

#: In collections of the middle generation. Once overdue, it no longer waits for the user to rest.
DUE, OVERDUE = 50, 500
MILLISECONDS_BETWEEN_LOOKS = 10_000


def collect_when_idle(application: QApplication) -> None:
    last_seen = (0, 0)

    def look() -> None:
        nonlocal last_seen
        _, young, middle = gc.get_count()
        is_resting, last_seen = (young, middle) == last_seen, (young, middle)
        if middle >= (DUE if is_resting else OVERDUE) and not _is_working():
            gc.collect()

    gc.set_threshold(*GENTLE_THRESHOLDS)
    timer = QTimer(application, interval=MILLISECONDS_BETWEEN_LOOKS)
    timer.timeout.connect(look)
    timer.start()


def _is_working() -> bool:
    windows = QApplication.topLevelWidgets()
    return any(job.is_busy for window in windows for job in window.findChildren(Job))
