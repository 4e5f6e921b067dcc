"""The engine of Gradient Explorer. It needs no window; docs/python.md is its manual.

>>> run = parse("x = 4\\ny = x ** 3").run()
>>> float(run.gradients["x"])
48.0
"""

from importlib import import_module
from typing import TYPE_CHECKING

from gradient_core.document.document import Document, Snapshot, parse
from gradient_core.document.values import set_values
from gradient_core.engine.run import Run
from gradient_core.errors import InputError
from gradient_core.explain.timeline import Timeline
from gradient_core.explain.trace import Step, Trace
from gradient_core.files.opening import lessons, load
from gradient_core.text.sentence import Sentence

if TYPE_CHECKING:
    from gradient_core.checking.diagnosis import diagnose
    from gradient_core.checking.numerical import check
    from gradient_core.corpus.reading import read_corpus
    from gradient_core.explain.derivation import Derivation
    from gradient_core.explain.jacobian import Jacobian
    from gradient_core.files.project import save_project
    from gradient_core.tagging.scores import evaluate
    from gradient_core.tagging.tagger import tag
    from gradient_core.training.api import train
    from gradient_core.training.replay import replay

#: Imported on first use, so that a short script or a command starts quickly.
_LATER = {
    "save_project": "files.project",
    "Jacobian": "explain.jacobian",
    "Derivation": "explain.derivation",
    "diagnose": "checking.diagnosis",
    "check": "checking.numerical",
    "read_corpus": "corpus.reading",
    "evaluate": "tagging.scores",
    "train": "training.api",
    "replay": "training.replay",
    "tag": "tagging.tagger",
}

__all__ = [
    "Derivation",
    "Document",
    "InputError",
    "Jacobian",
    "Run",
    "Sentence",
    "Snapshot",
    "Step",
    "Timeline",
    "Trace",
    "check",
    "diagnose",
    "evaluate",
    "lessons",
    "load",
    "parse",
    "read_corpus",
    "replay",
    "save_project",
    "set_values",
    "tag",
    "train",
]


def __getattr__(name: str) -> object:
    if name not in _LATER:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_LATER[name]}"), name)
