"""The engine of Gradient Explorer. It needs no window; docs/python.md is its manual.

>>> run = parse("x = 4\\ny = x ** 3").run()
>>> float(run.gradients["x"])
48.0
"""

from gradient_core.document.model import Document, parse
from gradient_core.document.values import set_values
from gradient_core.engine.run import Run
from gradient_core.errors import InputError
from gradient_core.explain.timeline import Timeline
from gradient_core.explain.trace import Step, Trace
from gradient_core.files.lessons import lessons
from gradient_core.files.load import load
from gradient_core.text.sentence import Sentence

__all__ = [
    "Document",
    "InputError",
    "Run",
    "Sentence",
    "Step",
    "Timeline",
    "Trace",
    "lessons",
    "load",
    "parse",
    "set_values",
]
