"""Starts the application."""

import gc
import os
import signal
import sys
import traceback
from importlib.resources import files
from types import TracebackType

from PySide6.QtCore import (
    QMessageLogContext,
    QStandardPaths,
    QTimer,
    QtMsgType,
    qInstallMessageHandler,
)
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QWidget

from gradient_core import Document, InputError, load
from gradient_core.files.opening import FIRST_SHOWN
from gradient_explorer.model.jobs import Job
from gradient_explorer.paint.translation import tr
from gradient_explorer.widgets.controls import message_box
from gradient_explorer.window.display import why_no_window
from gradient_explorer.window.garbage import collect_when_idle
from gradient_explorer.window.locale import install_language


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


#: By then the window has been painted, and its user is reading.
IDLE_MILLISECONDS = 500


def _exit_instead_of_aborting(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
    if kind == QtMsgType.QtFatalMsg:
        print(f"error: {why_no_window()}", file=sys.stderr, flush=True)
        os._exit(2)


def application() -> QApplication:
    if isinstance(running := QApplication.instance(), QApplication):
        return running
    qInstallMessageHandler(_exit_instead_of_aborting)
    started = QApplication(sys.argv[:1])
    qInstallMessageHandler(None)
    started.setApplicationName("gradient-explorer")
    started.setStyle("Fusion")
    started.setWindowIcon(QIcon(str(files("gradient_resources") / "icon.svg")))
    entries = QStandardPaths.StandardLocation.ApplicationsLocation
    if QStandardPaths.locate(entries, "gradient-explorer.desktop"):  # Wayland's way to the icon.
        started.setDesktopFileName("gradient-explorer")
    install_language(started)
    collect_when_idle(started)
    sys.setswitchinterval(0.001)  # The window waits this long for Python while a thread works.
    return started


def launch(document: Document | None, refusal: InputError | None = None) -> int:
    """`refusal` says why the file that was asked for is not the one shown."""
    gc.disable()  # Starting makes many objects and no garbage, so collecting only slows it.
    from gradient_explorer.widgets import plot
    from gradient_explorer.window.main_window import MainWindow

    running = application()
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    window = MainWindow(document or load(FIRST_SHOWN))
    report_exceptions(window)
    window.show()
    if refusal:
        window.files.refuse(tr("The file cannot be opened."), refusal)
    gc.freeze()
    gc.enable()
    QTimer.singleShot(0, window.files.offer_recovery)
    QTimer.singleShot(IDLE_MILLISECONDS, lambda: Job(window).start(plot.loading(), lambda _: None))
    return running.exec()
