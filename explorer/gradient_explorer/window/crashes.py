"""An unexpected exception shows a dialog. The document is immutable, so it is still whole."""

import sys
import traceback
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from gradient_explorer.look.words import tr
from gradient_explorer.widgets.controls import message_box


def report_exceptions(window: QWidget) -> None:
    seen: set[str] = set()

    def show(summary: str, details: str) -> None:
        box = message_box(
            window, tr("Something went wrong. Your document is safe, and can be saved."), summary
        )
        box.setDetailedText(details)
        box.open()

    def hook(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        sys.__excepthook__(kind, error, trace)
        # A fault in painting recurs with every frame, so each place is reported once.
        if (place := "".join(traceback.format_tb(trace)[-1:])) not in seen:
            seen.add(place)
            details = "".join(traceback.format_exception(error))
            QTimer.singleShot(0, window, lambda: show(f"{kind.__name__}: {error}"[:300], details))

    sys.excepthook = hook
