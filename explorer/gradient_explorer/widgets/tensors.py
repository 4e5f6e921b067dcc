"""Blocks for the arrays of a run, labelled with their words where they have any."""

from gradient_core.arrays import Array
from gradient_core.engine.run import Run
from gradient_core.explain.words import row_words, rows_in_use
from gradient_explorer.widgets.blocks import Tensor


def shown_part(run: Run, key: str, array: Array) -> tuple[Array, list[str] | None]:
    """Of a table of words only the rows in use; anything else whole. With the rows' words."""
    if (ids := rows_in_use(run, key)) is not None and array.ndim == 2:
        return array[ids], [run.feed.lexicon.words[number] for number in ids]
    return array, row_words(run, key) if array.ndim == 2 else None


def node_tensor(run: Run, key: str, array: Array, code: str = "", centred: bool = True) -> Tensor:
    part, words = shown_part(run, key, array)
    return Tensor(part, code, row_labels=words, centred=centred)
