"""Times the window: `python tests/benchmarks/bench_window.py [NAME ...]`.

Each time runs from the action to the end of its painting, in a window of 1366 × 740. Without a
display it paints offscreen. Memory is read from /proc, so those lines need Linux.
"""

import gc
import os
import subprocess
import sys
import tempfile
import tracemalloc
from pathlib import Path
from statistics import median
from time import perf_counter

import numpy as np

FRAME = 1 / 60
HOME = "GRADIENT_EXPLORER_HOME"
FIRST_PAINT = """
import os
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QMainWindow

def leave():
    print(open("/proc/self/statm").read(), flush=True)
    os._exit(0)

class Watch(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Expose:  # The window paints itself in answer to this.
            QTimer.singleShot(0, leave)
        return False

show, watch = QMainWindow.show, Watch()
QMainWindow.show = lambda window: (show(window), window.windowHandle().installEventFilter(watch))
"""
EMPTY_WINDOW = """
import pyqtgraph
application, window = QApplication([]), QMainWindow()
window.setCentralWidget(pyqtgraph.PlotWidget())
window.resize(1366, 740)
window.show()
application.exec()
"""
OUR_WINDOW = "from gradient_explorer.cli.main import main\nmain()"


def report(what, value, target, unit):
    verdict = "met" if value <= target else "MISSED"
    print(f"{what:<62}{value:8.2f} {unit:<7} target {target:<4g} {verdict}", flush=True)


def megabytes(statm=None):
    pages = int((statm or Path("/proc/self/statm").read_text()).split()[1])
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def chain(nodes):
    from gradient_core import parse

    lines = (f"v{i + 1} = tanh(v{i})" for i in range(nodes - 1))
    return parse("v0 = param([0.5, -1])\n" + "\n".join(lines))


def long_lstm(steps, hidden=128):
    from gradient_core import load
    from gradient_core.document.values import set_values

    return set_values(load("lstm-memory"), {"steps": steps, "hidden": hidden})


class Bench:
    def __init__(self):
        from gradient_core import Document
        from gradient_explorer.window.launch import application
        from gradient_explorer.window.main_window import MainWindow

        self.application, self.window = application(), MainWindow(Document())
        self.workspace, self.canvas = self.window.workspace, self.window.canvas
        self.window.resize(1366, 740)
        self.window.docks.reset()
        self.window.show()
        gc.freeze()  # As the application does once it has started.

    def time(self, action, *arguments):
        start = perf_counter()
        action(*arguments)
        self.application.processEvents()
        while self.workspace.worker.is_busy or self.window.analysis.is_busy:
            self.application.processEvents()
        return perf_counter() - start

    def open(self, document):
        seconds = self.time(self.window.files.show, document)
        for _ in range(100):  # The cards' formulas are set in idle moments.
            self.application.processEvents()
        return seconds

    def visit(self, positions):
        """The time of each step, when first seen and when seen again."""
        return [[self.time(self.workspace.go_to, each) for each in positions] for _ in range(2)]

    def steps(self):
        """The same for 15 steps in a row, from each of four places in the pass."""
        workspace, first, again = self.workspace, [], []
        for share in (0.1, 0.35, 0.6, 0.85):
            for times in (first, again):
                self.time(workspace.go_to, int(share * len(workspace.trace)))
                count = min(15, len(workspace.trace) - 1 - workspace.cursor)
                times += [self.time(workspace.go_to, workspace.cursor + 1) for _ in range(count)]
        return first, again

    def edit(self, rounds=15):
        """Drags a number of the first parameter or input, with the cursor on the last gradient."""
        from gradient_core.document.values import is_editable, set_values

        workspace, run = self.workspace, self.workspace.run
        key = next(
            k for k in (*run.parameters, *run.plan.order) if is_editable(workspace.document, k)
        )
        self.time(workspace.go_to, len(workspace.trace) - 2)

        def change(document):
            return set_values(document, {key: np.round(workspace.run.value(key) + 0.01, 2)})

        return median(self.time(workspace.edit, "Drag", change, "drag") for _ in range(rounds))

    def lessons(self):
        from gradient_core import lessons, load

        first, steps, edits = [], {}, {}
        for name in lessons():
            self.open(load(name))
            cold, warm = self.steps()
            first += cold
            steps[name], edits[name] = median(warm), self.edit(7)
        for what, times, frames in (("A step", steps, 1), ("Edit to redrawn gradients", edits, 3)):
            worst = max(times, key=times.get)
            report(f"{what}, median lesson", median(times.values()) / FRAME, frames, "frames")
            report(f"{what}, slowest lesson ({worst})", times[worst] / FRAME, frames, "frames")
        report(
            "A step with its first typesetting, 99th percentile",
            np.quantile(first, 0.99) * 1e3,
            100,
            "ms",
        )

    def large_graph(self):
        from PySide6.QtCore import QPointF

        edits, camera = [], self.canvas.camera
        for nodes in (100, 1000):
            self.open(chain(nodes))
            edits.append(self.edit())
        report("An edit on 1,000 nodes over one on 100", edits[1] / edits[0], 10, "times")
        self.canvas.fit()
        middle, worst = camera.centre, {}
        for zoom in np.geomspace(camera.zoom, 1.5, 12):
            moves = [(middle + QPointF(n, n) / zoom, zoom * (1 + n / 500)) for n in range(9)]
            worst[zoom] = [
                median(self.time(camera.look_at, *move) for move in moves) for _ in range(6)
            ][-1]
        zoom = max(worst, key=worst.get)
        report(
            f"Pan and zoom of 1,000 nodes, slowest zoom ({zoom:.2f})",
            worst[zoom] / FRAME,
            1,
            "frames",
        )

    def long_sequence(self):
        self.open(long_lstm(500))
        what, count = "Scrubbing an LSTM, T = 500, 128 units", len(self.workspace.trace)
        report(f"{what}, step by step", median(self.steps()[1]) / FRAME, 1, "frames")
        _, leaps = self.visit(range(1, count, count // 150))
        report(f"{what}, in leaps of seven t", median(leaps) / FRAME, 1, "frames")
        costs = []
        for steps in (500, 5000):
            self.open(chain(2))
            seconds = self.open(long_lstm(steps))
            self.open(chain(2))
            tracemalloc.start()  # The process's own size would hide what the allocator had spare.
            self.open(long_lstm(steps))
            costs.append((seconds, tracemalloc.get_traced_memory()[1]))
            tracemalloc.stop()
        for what, short, long in zip(("time", "memory"), *costs, strict=True):
            report(f"Opening T = 5,000 over T = 500, {what}", long / short, 12, "times")

    def memory(self):
        from gradient_core import load

        self.open(load("window-basic"))
        sizes = []
        for rounds in (20, 400):
            for _ in range(rounds):
                for position in range(20):
                    self.time(self.workspace.go_to, position)
                self.edit(5)
            gc.collect()
            sizes.append(megabytes())
        report("Memory gained over 10,000 steps and edits", sizes[1] - sizes[0], 10, "MB")

    def start(self):
        times, sizes = {EMPTY_WINDOW: [], OUR_WINDOW: []}, {}
        # Installed code has its bytecode, so the first run of each is left to write that.
        cached = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": os.environ[HOME]}
        for program in [*times] * 8:
            begun = perf_counter()
            words = [sys.executable, "-c", FIRST_PAINT + program]
            statm = subprocess.check_output(words, text=True, timeout=60, env=os.environ | cached)
            times[program].append(perf_counter() - begun)
            sizes[program] = megabytes(statm)
        empty, ours = (median(each[1:]) for each in times.values())
        report(f"First paint ({ours:.2f} s) over an empty window's", ours / empty, 1.5, "times")
        report("Memory at first paint", sizes[OUR_WINDOW], 250, "MB")


def main():
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ[HOME] = home
        bench = Bench()
        for name in sys.argv[1:] or ("start", "lessons", "large_graph", "long_sequence", "memory"):
            getattr(bench, name)()
        bench.window.files.close()


if __name__ == "__main__":
    main()
