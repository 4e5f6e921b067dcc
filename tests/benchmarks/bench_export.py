"""Exporting a trained tagger's snapshot: how long the window waits, and how the cost grows."""

import os
import tempfile
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from time import perf_counter, process_time

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["GRADIENT_EXPLORER_HOME"] = tempfile.mkdtemp()

from PySide6.QtCore import QEventLoop, QTimer

from gradient_core import Sentence, load
from gradient_core.export import export
from gradient_core.training.api import train
from gradient_explorer.window.exporter import Exporter
from gradient_explorer.window.launch import application
from gradient_explorer.window.main_window import MainWindow

FOLDER = Path(os.environ["GRADIENT_EXPLORER_HOME"])
ENDINGS = (".json", ".npz")
FRAME = 1 / 60


def tagger(words):
    """The strong tagger, trained for an epoch on so many different words."""
    tags = ["O", "B-LOC", *["O"] * 18]
    corpus = [
        Sentence.from_words([f"w{start + n}" for n in range(20)], tags)
        for start in range(0, words, 20)
    ]
    return replace(train(load("window"), corpus, epochs=1), sentence=corpus[0])


def cost(document, ending):
    times = []
    for _ in range(3):
        start = process_time()
        export(document, FOLDER / f"a{ending}")
        times.append(process_time() - start)
    return min(times) / (FOLDER / f"a{ending}").stat().st_size


def longest_wait(window, ending):
    """The longest gap between two turns of the event loop, and the time of the whole export."""
    loop, timer, ticks = QEventLoop(), QTimer(interval=1), [perf_counter()]
    timer.timeout.connect(lambda: ticks.append(perf_counter()))
    window.workspace.said.connect(loop.quit)
    timer.start()
    QTimer.singleShot(0, lambda: Exporter(window).write(FOLDER / f"b{ending}", "snapshot"))
    loop.exec()
    return max(b - a for a, b in pairwise([*ticks, perf_counter()])), perf_counter() - ticks[0]


def main():
    small, large = tagger(5_000), tagger(40_000)
    application()
    window, idle = MainWindow(large), QEventLoop()
    window.show()
    window.workspace.worker.finish()
    QTimer.singleShot(1500, idle.quit)  # The window typesets its cards while it is idle.
    idle.exec()
    weights = sum(array.size for array in large.weights.values())
    print(f"the tagger has {weights:,} weights")
    for ending in ENDINGS:
        growth = cost(large, ending) / cost(small, ending)
        wait, whole = longest_wait(window, ending)
        print(f"{ending:6}cost per byte at 8× the words: {growth:.2f}× (target: at most 1.5)")
        print(
            f"{ending:6}longest wait: {wait / FRAME:.1f} frames (target: at most 6), "
            f"{wait / whole:.0%} of the export"
        )


if __name__ == "__main__":
    main()
