"""Starts the application, and reports any unexpected exception in a dialog."""

import signal
import sys
import traceback
from importlib.resources import files
from types import TracebackType

from PySide6.QtCore import (
    QLocale,
    QStandardPaths,
    QTimer,
    QTranslator,
)
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QWidget

from gradient_core import Document, InputError, collector, load
from gradient_core.files.opening import FIRST_SHOWN
from gradient_explorer.model.home_folder import preferences
from gradient_explorer.model.worker import Worker
from gradient_explorer.paint.translation import load_translations, tr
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


#: The plotting library is loaded this long after the start, while the user is reading.
IDLE_MILLISECONDS = 500
MILLISECONDS_BETWEEN_COLLECTIONS = 10_000


def _collect_when_idle(running: QApplication) -> None:
    schedule = collector.Schedule()

    def look() -> None:
        workers = (each for top in running.topLevelWidgets() for each in top.findChildren(Worker))
        schedule.collect_if_due(any(each.is_busy and not each.is_unhurried for each in workers))

    timer = QTimer(running, interval=MILLISECONDS_BETWEEN_COLLECTIONS)
    timer.timeout.connect(look)
    timer.start()


def install_language(running: QApplication) -> list[QTranslator]:
    """The window speaks the system's language, unless the user has chosen another."""
    code = preferences().value("language", QLocale.system().name()[:2])
    return load_translations(running, str(code))


def application() -> QApplication:
    if isinstance(running := QApplication.instance(), QApplication):
        return running
    started = QApplication(sys.argv[:1])
    started.setApplicationName("gradient-explorer")
    started.setStyle("Fusion")
    started.setWindowIcon(QIcon(str(files("gradient_resources") / "icon.svg")))
    entries = QStandardPaths.StandardLocation.ApplicationsLocation
    # Wayland finds the window's icon through this file.
    if QStandardPaths.locate(entries, "gradient-explorer.desktop"):
        started.setDesktopFileName("gradient-explorer")
    install_language(started)
    _collect_when_idle(started)
    # While a thread works, the window waits at most this long for its turn to run Python.
    sys.setswitchinterval(0.001)
    return started


def launch(document: Document | None, refusal: InputError | None = None) -> int:
    """Run the window. If the file that was asked for cannot be opened, `refusal` says why."""
    with collector.starting_up():
        from gradient_explorer.widgets import plot
        from gradient_explorer.window.main_window import MainWindow

        running = application()
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        window = MainWindow(document or load(FIRST_SHOWN))
        report_exceptions(window)
        window.show()
        if refusal:
            window.files.refuse(tr("The file cannot be opened."), refusal)
    QTimer.singleShot(0, window.files.offer_recovery)
    Worker(window).start_after(IDLE_MILLISECONDS, plot.loading())
    return running.exec()
