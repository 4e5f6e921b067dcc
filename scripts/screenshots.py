"""Writes the manual's pictures from the real window: `python scripts/screenshots.py [FOLDER]`.

It needs no display, and neither reads nor changes your preferences.
"""

import os
import sys
import tempfile
from pathlib import Path

from PySide6.QtTest import QTest

from gradient_core import load
from gradient_core.explain.step_order import BACKWARD, Address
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


def photograph(lesson: str, step: Address, path: Path) -> None:
    window = MainWindow(load(lesson))
    window.resize(*SIZE)
    window.docks.reset()
    window.show()
    QTest.qWait(REST_MILLISECONDS)
    window.workspace.go_to(window.workspace.trace.order.position(step))
    QTest.qWait(REST_MILLISECONDS)
    if not window.grab().save(str(path)):
        sys.exit(f"error: {path} cannot be written")
    print(path)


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


if __name__ == "__main__":
    main()
