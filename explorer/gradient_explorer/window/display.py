"""Opens the window, or else says why that is not possible and what to do about it."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gradient_core import InputError, load

INSTALL = (
    "On Debian or Ubuntu, `make run` in the project's folder installs what is missing; "
    "scripts/system-packages.sh lists the packages."
)
WITHOUT_WINDOW = "Commands such as `gradient-explorer grad MODEL` need no display."


def require_qt(needs_display: bool = True) -> None:
    """Raises InputError if Qt cannot be loaded, or there is no screen for it."""
    screens = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if not needs_display:
        os.environ["QT_QPA_PLATFORM"] = (
            "offscreen" if sys.platform == "linux" else os.environ.get("QT_QPA_PLATFORM", "")
        )
    elif sys.platform == "linux" and not any(map(os.environ.get, screens)):
        raise InputError(
            f"there is no display. Run this on a desktop, or by `ssh -X`. {WITHOUT_WINDOW}"
        )
    try:
        from PySide6 import QtCore, QtWidgets  # noqa: F401
    except ImportError as error:
        raise InputError(f"Qt cannot be loaded ({error}). {INSTALL}") from None


def _why_no_window() -> str:
    """Qt's own message names the same library whichever is missing.

    Loading Qt's plug-in ourselves gives the right name.
    """
    from PySide6.QtCore import QLibraryInfo

    plugin = Path(
        QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath), "platforms", "libqxcb.so"
    )
    try:
        if sys.platform == "linux":
            ctypes.CDLL(str(plugin))
    except OSError as error:
        return f"a system library is missing ({error}). {INSTALL}"
    asked = ", ".join(
        f"{name}={os.environ[name]}"
        for name in ("DISPLAY", "QT_QPA_PLATFORM")
        if name in os.environ
    )
    return f"the display cannot be opened ({asked}). Check that it is running. {WITHOUT_WINDOW}"


@contextmanager
def _exiting_instead_of_aborting() -> Iterator[None]:
    """Qt aborts the program when it cannot open the display. This gives a clear error instead."""
    from PySide6.QtCore import QtMsgType, qInstallMessageHandler

    def handle(kind: QtMsgType, context: object, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:
            print(f"error: {_why_no_window()}", file=sys.stderr, flush=True)
            os._exit(2)

    qInstallMessageHandler(handle)
    yield
    qInstallMessageHandler(None)


def show_window(model: str | None, has_terminal: bool = True) -> int:
    """Show a model in a window. Returns the exit status when the window is closed."""
    try:
        document, refusal = load(model) if model else None, None
    except InputError as error:
        if has_terminal:
            raise
        document, refusal = None, error
    require_qt()
    from gradient_explorer.window.launch import application, launch

    with _exiting_instead_of_aborting():
        application()
    return launch(document, refusal)
