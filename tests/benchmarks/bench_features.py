"""Every feature through Python, the command line and the window, on a lesson and on large inputs.

    python tests/benchmarks/bench_features.py [INPUT ...]

Times are in units of `gradient-explorer grad slope`, the least that any command takes. "Stall" is
the window's longest turn of its event loop, in milliseconds, against the target of 100.
"""

import os
import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path
from time import perf_counter

import numpy as np
from bench_corpus import sentences
from bench_window import HOME, Bench, chain, long_lstm
from PySide6.QtCore import QTimer
from shiboken6 import isValid

import gradient_core as gx
from gradient_core.corpus.writing import conll_text
from gradient_core.document.retype import retype
from gradient_core.document.training_setup import Training
from gradient_core.export import export
from gradient_explorer.model.worker import Worker
from gradient_explorer.panes.training.import_dialogs import ImportDialog
from gradient_explorer.widgets.plot import loading
from gradient_explorer.window.exporter import Exporter

COMMAND = Path(sys.executable).with_name("gradient-explorer")
SENTENCE = "Maria moved to Lisbon in May 1998, and John stayed in Rome. "


def with_corpus():
    training = Training(tuple(sentences(1_000_000)))
    return replace(gx.load("window"), training=training)


MODELS = {
    "rnn lesson": lambda: gx.load("rnn"),
    "trained tagger": lambda: gx.load("window"),
    "1,000 nodes": lambda: chain(1000),
    "5,000 nodes": lambda: chain(5000),
    "tagger with a corpus": with_corpus,
    "LSTM, T = 500": lambda: long_lstm(500),
}


class Features(Bench):
    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.unit = min(self.command("grad", "slope") for _ in range(5))
        print(f"One unit is {self.unit:.2f} s.\n{'':28}  Python  command   window    stall")
        self.row("load plots, after the start", window=lambda: Worker(self.window).start(loading()))

    def command(self, *words, text=None):
        start = perf_counter()
        done = subprocess.run([COMMAND, *words], input=text, capture_output=True, text=True)
        assert done.returncode < 2, done.stderr
        return perf_counter() - start

    def turns(self, action):
        """When the event loop came round, until all the window's work was done."""
        turns, ticker = [perf_counter()], QTimer(interval=0)
        ticker.timeout.connect(lambda: turns.append(perf_counter()))
        ticker.start()
        action()
        for _ in range(3):
            self.application.processEvents()
        workers = [each for each in self.window.findChildren(Worker) if not each.is_unhurried]
        while any(worker.is_busy for worker in workers if isValid(worker)):
            self.application.processEvents()
        self.application.processEvents()
        return [*turns, perf_counter()]

    def waited(self, action):
        """The whole time, and the longest turn."""
        turns = self.turns(action)
        return turns[-1] - turns[0], np.diff(turns).max()

    def row(self, name, python=None, command=None, window=None, text=None):
        start = perf_counter()
        times = [python and (python(), perf_counter() - start)[1]]
        times.append(command and self.command(*command, text=text))
        whole, stall = self.waited(window) if window else (None, None)
        cells = "".join(f"{time / self.unit:9.2f}" if time else " " * 9 for time in (*times, whole))
        print(f"{name:27}{cells}{f'{stall * 1e3:9.0f}' if stall else ''}", flush=True)

    def model(self, name):
        document, project = MODELS[name](), self.folder / "model.gxp"
        window, workspace, docks = self.window, self.workspace, self.window.docks
        run, mine, out = document.run(), self.folder / "mine.npz", self.folder / "out"
        np.savez(mine, **{key: -run.gradient(key) for key in run.parameters})
        text = f"{document.text}\nextra = 2 * {run.output}"
        gx.save_project(document, project)
        self.open(chain(2))
        docks.show("step")
        print(name)

        def view(pane, name):
            docks.show(pane)
            docks.panes[pane].show_view(name)
            return docks.panes[pane].view

        def exported(ending, kind, python=True):
            path = out.with_suffix(ending)
            self.row(
                f"  export {ending}",
                python and (lambda: export(document, path)),
                ("export", project, path, *["--in-view"] * (kind == "graph")),
                lambda: Exporter(window).write(path, kind),
            )

        def opened():
            window.files.open(project)

        self.row("  open and run", lambda: gx.load(project).run(), ("grad", project), opened)
        self.row("  save", lambda: gx.save_project(document, project), None, window.files.save)
        self.row(
            "  edit",
            lambda: retype(document, text)[0].run(),
            window=lambda: workspace.edit("Typing", lambda old: retype(old, text)[0]),
        )
        self.row("  undo", window=workspace.undo)
        self.row("  tidy the layout", window=window.canvas.editor.tidy)
        self.row("  leap to a step", lambda: document.steps(run)[-3], None, self.leap)
        if run.plan.loops:
            command = "timeline", project
            self.row("  timeline", lambda: gx.Timeline(run).own, command)
            for pane in ("by-loss", "norms", "shares", "timeline"):
                self.row(f"    pane {pane}", window=partial(docks.show, pane))
        self.row(
            "  derivation",
            lambda: gx.Derivation(run).latex,
            ("derive", project),
            lambda: docks.show("derivation"),
        )
        self.row(
            "  numerical check",
            lambda: gx.check(run),
            ("check", project),
            lambda: view("check", "numerical"),
        )
        self.row(
            "  diagnosis",
            lambda: gx.diagnose(run, mine),
            ("check", project, "--against", mine),
            lambda: view("check", "mine").watch(mine),
        )
        docks.show("step")
        exported(".npz", "snapshot")
        exported(".py", "numpy")
        if len(workspace.diagram.kinds) < 400:
            exported(".svg", "graph", python=False)
        workspace.history.setClean()

    def leap(self):
        self.workspace.go_to(len(self.workspace.trace) * 3 // 4)

    def text(self):
        tagger, path = gx.load("window"), self.folder / "corpus.conll"
        self.open(tagger)
        entry = self.window.docks.panes["sentence"].entry
        for count in (1, 20, 2000):
            text = SENTENCE * count
            self.row(
                f"tag {14 * count:,} words",
                lambda text=text: gx.tag(tagger, text),
                ("tag", "-"),
                count < 100 and (lambda text=text: entry.textEdited.emit(text)),
                text,
            )
        for tokens in (20_000, 1_000_000):
            path.write_text(conll_text(sentences(tokens)), "utf-8")
            self.row(
                f"import {tokens:,} tokens",
                lambda: gx.read_corpus(path),
                ("corpus", path),
                lambda: ImportDialog(self.window, path).show(),
            )
        self.workspace.history.setClean()


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ[HOME] = home
        bench = Features(Path(home))
        for name in (*MODELS, "text"):
            if len(sys.argv) == 1 or any(word in name for word in sys.argv[1:]):
                bench.text() if name == "text" else bench.model(name)
        bench.window.files.close()


if __name__ == "__main__":
    main()
