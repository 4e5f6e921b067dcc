"""Changes of a trained model's sizes that keep what it has learned."""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from gradient_core.arrays import Array
from gradient_core.document import values
from gradient_core.document.model import Document
from gradient_core.document.wiring import plan_of
from gradient_core.engine.plan import Plan
from gradient_core.errors import InputError
from gradient_core.graph.sizes import Named
from gradient_core.ops import indexing, inputs, linear
from gradient_core.text.lexicon import UNKNOWN_ID, Lexicon
from gradient_core.text.sentence import Sentence
from gradient_core.text.tags import OUTSIDE, type_of


def with_lexicon(document: Document, lexicon: Lexicon) -> Document:
    """`lexicon` only adds to the document's. A new word starts as <unk>, a new class from 0."""
    weights, sizes = dict(document.weights), lexicon.sizes
    for key in weights.keys() & document.graph.nodes.keys():
        shape = document.graph.nodes[key].options.get("shape")
        for axis, size in enumerate(shape if isinstance(shape, tuple) else (shape,)):
            old = weights[key]
            if (
                isinstance(size, Named)
                and size.of_data
                and axis < old.ndim
                and sizes[size.name] > old.shape[axis]
            ):
                fill = old.take([min(UNKNOWN_ID, old.shape[axis] - 1)], axis) * (
                    size.name != "classes"
                )
                weights[key] = np.concatenate(
                    [old, fill.repeat(sizes[size.name] - old.shape[axis], axis)], axis
                )
    return replace(document, weights=weights, lexicon=lexicon)


def _checked_type(document: Document, name: str) -> str:
    name = name.strip()
    if not name or len(name.split()) > 1 or type_of(name) != name or '"' in name:
        raise InputError(f"“{name}” cannot be a class: write one word, without B- or I-")
    if name in (OUTSIDE, *document.feed.lexicon.types):
        raise InputError(f"there is a class {name} already")
    return name


def add_type(document: Document, name: str) -> Document:
    return with_lexicon(
        document,
        document.lexicon.with_types([*document.feed.lexicon.types, _checked_type(document, name)]),
    )


def rename_type(document: Document, old: str, new: str) -> Document:
    """In the model, the sentence and the training data alike."""
    new, training = _checked_type(document, new), document.training
    names = {prefix + old: prefix + new for prefix in ("", "B-", "I-")}

    def renamed(tags: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(names.get(tag, tag) for tag in tags)

    def relabelled(*sentences: Sentence) -> tuple[Sentence, ...]:
        return tuple(
            s if names.keys().isdisjoint(s.labels) else replace(s, labels=renamed(s.labels))
            for s in sentences
        )

    for key, node in document.graph.nodes.items():
        if isinstance(node.op, inputs.Labels) and node.options.get("of") == old:
            document = values.set_option(document, key, "of", new)
    return replace(
        document,
        lexicon=replace(document.lexicon, classes=renamed(document.lexicon.classes)),
        sentence=relabelled(document.sentence)[0],
        training=replace(
            training,
            corpus=relabelled(*training.corpus),
            held_out=relabelled(*training.held_out),
            options=replace(training.options, types=renamed(training.options.types)),
        ),
    )


def _entries(plan: Plan, key: str) -> list[Hashable]:
    """Where each entry of a vector comes from. A window's are known by their slot's offset."""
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
        elif node.op in (linear.concat, linear.flatten):
            pending += sources[::-1]
        elif same_shape := [source for source in sources if plan.values[source].shape == shape]:
            pending.append(same_shape[0])
        else:
            found += [(key, i) for i in range(int(np.prod(shape)))]
    return found


def with_radius(document: Document, radius: int) -> Document:
    """The slots that remain keep their weights. New ones start at 0, and change nothing yet."""
    changed = values.set_radius(document, radius)
    before, after, weights = plan_of(document), plan_of(changed), dict(changed.weights)
    for key in before.calls.keys() & after.calls.keys():
        if before.calls[key].op is not linear.matmul:
            continue
        sources = list(before.graph.nodes[key].sources)
        for (matrix, vector), axis in ((sources, -1), (sources[::-1], 0)):
            old, shape = weights.get(matrix), after.values[matrix].shape
            if (
                old is not None
                and old.shape == before.values[matrix].shape != shape
                and after.values[vector].rank == 1
            ):
                weights[matrix] = _moved(
                    old, _entries(before, vector), _entries(after, vector), axis
                )
    return replace(changed, weights=weights)


def _moved(old: Array, before: list[Hashable], after: list[Hashable], axis: int) -> Array:
    place = {entry: number for number, entry in enumerate(before)}
    padded = np.concatenate([old, np.zeros_like(old.take([0], axis))], axis)
    return np.asarray(padded.take([place.get(entry, -1) for entry in after], axis))
