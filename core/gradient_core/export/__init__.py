"""Exports: snapshots, tables, LaTeX and code. docs/export.md is the manual."""

from gradient_core.export.core_formats import export
from gradient_core.export.differences import Difference, compare
from gradient_core.export.request import TooLarge
from gradient_core.export.scripts import numpy_script, torch_module
from gradient_core.files.snapshot import capture

__all__ = ["Difference", "TooLarge", "capture", "compare", "export", "numpy_script", "torch_module"]
