"""Changes of a trained model's words and classes that keep what it has learned."""

from dataclasses import replace

import numpy as np

from gradient_core.document import values
from gradient_core.document.document import Document
from gradient_core.errors import InputError
from gradient_core.language.sizes import Named
from gradient_core.ops import inputs
from gradient_core.text.lexicon import UNKNOWN_ID, Lexicon
from gradient_core.text.sentence import renamed
from gradient_core.text.tags import OUTSIDE, renamed_tags, type_of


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
        raise InputError("“{name}” cannot be a class: write one word, without B- or I-", name=name)
    if name in (OUTSIDE, *document.feed.lexicon.types):
        raise InputError("there is a class {name} already", name=name)
    return name


def add_type(document: Document, name: str) -> Document:
    return with_lexicon(
        document,
        document.lexicon.with_types([*document.feed.lexicon.types, _checked_type(document, name)]),
    )


def rename_type(document: Document, old: str, new: str) -> Document:
    """In the model, the sentence and the training data alike."""
    new, training = _checked_type(document, new), document.training
    names = {old: new}
    for key, node in document.graph.nodes.items():
        if isinstance(node.op, inputs.Labels) and node.options.get("of") == old:
            document = values.set_option(document, key, "of", new)
    return replace(
        document,
        lexicon=replace(document.lexicon, classes=renamed_tags(document.lexicon.classes, names)),
        sentence=renamed([document.sentence], names)[0],
        training=replace(
            training,
            corpus=renamed(training.corpus, names),
            own=renamed(training.own, names),
            held_out=renamed(training.held_out, names),
            options=replace(training.options, types=renamed_tags(training.options.types, names)),
        ),
    )
