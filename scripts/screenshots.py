"""Writes the manual's pictures from the real window: `python scripts/screenshots.py [FOLDER]`.

It needs no display, and neither reads nor changes your preferences.
"""

import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from gradient_core import load, parse
from gradient_core.explain.step_order import BACKWARD, Address
from gradient_explorer.panes.timeline.norms_pane import NormsPane
from gradient_explorer.window.launch import application
from gradient_explorer.window.main_window import MainWindow

#: Each picture's lesson, and the step that it shows.
PICTURES = {
    "window": ("window-basic", Address(BACKWARD, "h")),
    "timeline": ("rnn", Address(BACKWARD, "s", 4)),
}
SIZE = 1560, 940
#: Long enough for the cards' formulas to be set and the view to come to rest.
REST_MILLISECONDS = 1200


def show(window: MainWindow, width: int, height: int) -> None:
    window.resize(width, height)
    window.docks.reset()
    window.show()
    QTest.qWait(REST_MILLISECONDS)


def save(widget: QWidget, path: Path) -> None:
    QTest.qWait(REST_MILLISECONDS)
    if not widget.grab().save(str(path)):
        sys.exit(f"error: {path} cannot be written")
    print(path)


def photograph(lesson: str, step: Address, path: Path) -> None:
    window = MainWindow(load(lesson))
    show(window, *SIZE)
    window.workspace.go_to(window.workspace.trace.order.position(step))
    save(window, path)


def photograph_details(folder: Path) -> None:
    """The tour's first example, and the pane that shows a gradient vanish."""
    window = MainWindow(parse("x = 3\nw = param(2)\ny = w * x\nJ = y ** 2\n"))
    show(window, 1366, 520)
    window.workspace.go_to(5)
    save(window, folder / "first-steps.png")
    window = MainWindow(load("vanishing"))
    show(window, 1366, 768)
    window.workspace.go_to(len(window.workspace.trace) - 1)
    window.docks.show("norms")
    save(window.findChildren(NormsPane)[0], folder / "norms.png")


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "docs" / "images"
    folder.mkdir(parents=True, exist_ok=True)
    if sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.environ.setdefault("QT_SCALE_FACTOR", "2")
    with tempfile.TemporaryDirectory() as home:
        os.environ["GRADIENT_EXPLORER_HOME"] = home
        application()
        for name, (lesson, step) in PICTURES.items():
            photograph(lesson, step, folder / f"{name}.png")
        photograph_details(folder)


if __name__ == "__main__":
    main()
