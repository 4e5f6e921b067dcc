"""Blocks for the arrays of a run, labelled with their words where they have any."""

from gradient_core.arrays import Array
from gradient_core.engine.run import Run
from gradient_core.explain.words import shown_part
from gradient_explorer.widgets.blocks import Tensor


def node_tensor(run: Run, key: str, array: Array, code: str = "", centred: bool = True) -> Tensor:
    part, words = shown_part(run, key, array)
    return Tensor(part, code, row_labels=words, centred=centred)
