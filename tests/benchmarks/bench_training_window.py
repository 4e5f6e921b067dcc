"""The default `window` training in the window: its frames against idle ones, and its memory.

GRADIENT_EXPLORER_DATA=FOLDER python tests/benchmarks/bench_training_window.py
"""

import os
import re
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import numpy as np


def frames(application, window, seconds):
    """Steps back and forth at 60 Hz, and times each frame with the events before it."""
    times, end = [], perf_counter() + seconds
    while (start := perf_counter()) < end:
        window.workspace.go_to(len(times) % (len(window.workspace.trace) - 1))
        application.processEvents()
        times.append(perf_counter() - start)
        sleep(max(0, 1 / 60 - times[-1]))
    return np.array(times)


def main():
    from gradient_core import load
    from gradient_core.training import datasets
    from gradient_explorer.window.launch import application
    from gradient_explorer.window.main_window import MainWindow

    running, corpus = application(), Path(os.environ["GRADIENT_EXPLORER_DATA"], "redocred")
    window = MainWindow(datasets.with_files(load("window"), [corpus / "train.conll"]))
    window.resize(1366, 740)
    window.show()
    window.workspace.worker.finish()
    window.commands["train"].trigger()
    frames(running, window, 3)
    idle = frames(running, window, 4)
    window.session.toggle()
    while window.session.state != "running":
        frames(running, window, 0.2)
    busy = frames(running, window, 8)
    while window.session.is_under_way:
        frames(running, window, 0.5)
    status = Path(f"/proc/{window.session.process.child.pid}/status").read_text()
    for name, of in (("median", np.median), ("mean", np.mean)):
        print(f"{name} frame while training: {of(busy) / of(idle):.2f} × idle, target 1.2")
    peak = int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024
    print(f"peak memory of the training process: {peak:.0f} MB, target 500")
    window.workspace.history.setClean()
    window.close()


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with TemporaryDirectory() as home:
        os.environ["GRADIENT_EXPLORER_HOME"] = home
        main()
