"""Keeps trained weights when a window of words is made wider or narrower.

Each word of a window has a slot, and each slot has its own columns in the weight matrix that the
window feeds. When the radius changes, those columns have to move with their slots.
"""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from gradient_core.arrays import Array
from gradient_core.document.document import Document
from gradient_core.document.draft import plan_of
from gradient_core.engine.plan import Plan
from gradient_core.keys import Key
from gradient_core.ops import indexing, inputs, linear, shapes


def windows(document: Document) -> list[Key]:
    return [key for key, node in document.graph.nodes.items() if node.op is inputs.window]


def _entries(plan: Plan, key: Key) -> list[Hashable]:
    """Label each entry of a vector by its origin. In a window, that is the slot's offset."""
    found: list[Hashable] = []
    pending = [key]
    while pending:
        node = plan.graph.nodes[key := pending.pop()]
        shape, sources = plan.values[key].shape, list(node.sources)
        if node.op is indexing.index and plan.graph.nodes[sources[-1]].op is inputs.window:
            width = int(np.prod(shape[1:]))
            found += [
                (key, slot - shape[0] // 2, i) for slot in range(shape[0]) for i in range(width)
            ]
        elif node.op in (shapes.concat, shapes.flatten):
            pending += sources[::-1]
        elif same_shape := [source for source in sources if plan.values[source].shape == shape]:
            pending.append(same_shape[0])
        else:
            found += [(key, i) for i in range(int(np.prod(shape)))]
    return found


def with_slots_kept(document: Document, changed: Document) -> Document:
    """Move the weights of the slots that remain. New slots get 0, so they have no effect yet."""
    if not changed.weights or not (keys := windows(changed)):
        return changed
    before, after, weights = plan_of(document), plan_of(changed), dict(changed.weights)
    common = before.values.keys() & after.values.keys() & set(keys)
    if all(before.values[key].shape == after.values[key].shape for key in common):
        return changed
    for key in before.calls.keys() & after.calls.keys():
        node = before.graph.nodes[key]
        if node.op is not linear.matmul or after.graph.nodes[key].inputs != node.inputs:
            continue
        sources = list(node.sources)
        for (matrix, vector), axis in ((sources, -1), (sources[::-1], 0)):
            if matrix not in weights:
                continue
            old, shape = weights[matrix], after.values[matrix].shape
            if old.shape == before.values[matrix].shape != shape and after.values[vector].rank == 1:
                moved = _moved(old, _entries(before, vector), _entries(after, vector), axis)
                weights[matrix] = moved if moved.shape == shape else old
    return replace(changed, weights=weights)


class Uncut:
    """Remembers the weights from before a window was narrowed, so that widening it loses none."""

    def __init__(self) -> None:
        self._first = self._last = Document()

    def restored(self, before: Document, after: Document) -> Document:
        """Call this for each edit. Any other change of the weights clears the memory."""
        if not before.shares_weights(self._last):
            self._first = before
        resized = {
            key: self._first.weights[key]
            for key in self._first.weights.keys() & before.weights.keys() & after.weights.keys()
            if before.weights[key].shape != after.weights[key].shape
        }
        if resized and windows(after):
            again = with_slots_kept(
                self._first, replace(after, weights={**after.weights, **resized})
            )
            fits = all(again.weights[key].shape == after.weights[key].shape for key in resized)
            after = again if fits else after
        if not before.shares_weights(after, but_for=resized):
            self._first = after
        self._last = after
        return after


def _moved(old: Array, before: list[Hashable], after: list[Hashable], axis: int) -> Array:
    """Reorder an axis from the labels `before` to the labels `after`. New entries are 0."""
    place = {entry: number for number, entry in enumerate(before)}
    padded = np.concatenate([old, np.zeros_like(old.take([0], axis))], axis)
    return np.asarray(padded.take([place.get(entry, -1) for entry in after], axis))
