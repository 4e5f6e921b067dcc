"""Chooses, adds and renames the types of entity that a model knows, such as PER and LOC."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from gradient_core.document import values
from gradient_core.document.document import Document
from gradient_core.errors import InputError, suggestion
from gradient_core.keys import Key
from gradient_core.language.sizes import Named
from gradient_core.ops import inputs
from gradient_core.phrases import Phrase
from gradient_core.text.lexicon import UNKNOWN_ID, Lexicon
from gradient_core.text.sentence import Sentence, renamed, respelt, types_of
from gradient_core.text.tags import OUTSIDE, folded, renamed_tags, spellings, type_of


def with_lexicon(document: Document, lexicon: Lexicon) -> Document:
    """Grows the model's weights to fit a larger lexicon, keeping what it has learned.

    `lexicon` must only add to the document's own. A new word starts with the vector of <unk>, and a
    new class starts with weights of 0.
    """
    weights, sizes = dict(document.weights), lexicon.sizes
    for key in weights.keys() & document.graph.nodes.keys():
        shape = document.graph.nodes[key].options.get("shape")
        for axis, size in enumerate(shape if isinstance(shape, tuple) else (shape,)):
            old = weights[key]
            if not (isinstance(size, Named) and size.of_data and axis < old.ndim):
                continue
            if (missing := sizes[size.name] - old.shape[axis]) > 0:
                unknown = old.take([min(UNKNOWN_ID, old.shape[axis] - 1)], axis)
                fill = unknown * 0 if size.name == "classes" else unknown
                weights[key] = np.concatenate([old, fill.repeat(missing, axis)], axis)
    return replace(document, weights=weights, lexicon=lexicon)


def _checked_type(document: Document, name: str) -> str:
    name = name.strip()
    if not name or len(name.split()) > 1 or type_of(name) != name or '"' in name:
        raise InputError("“{name}” cannot be a class: write one word, without B- or I-", name=name)
    if name in (OUTSIDE, *document.feed.lexicon.types):
        raise InputError("there is a class {name} already", name=name)
    return name


def add_type(document: Document, name: str) -> Document:
    types = [*document.feed.lexicon.types, _checked_type(document, name)]
    return with_lexicon(document, document.lexicon.with_types(types))


def rename_type(document: Document, old: str, new: str) -> Document:
    """Renames a type everywhere: in the model, in its sentence and in the training data."""
    new, training = _checked_type(document, new), document.training
    names = {old: new}
    for key, kind in _asked_types(document).items():
        if kind == old:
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


def label_nodes(document: Document) -> list[Key]:
    """The nodes that read the right tags, such as label() and labels()."""
    return [key for key, node in document.graph.nodes.items() if isinstance(node.op, inputs.Labels)]


def _asked_types(document: Document) -> dict[Key, str]:
    """The type that each node such as label("LOC") asks about, by the node's key."""
    asked = {key: document.graph.nodes[key].options.get("of") for key in label_nodes(document)}
    return {key: kind for key, kind in asked.items() if isinstance(kind, str)}


def with_one_spelling(document: Document, resumes: bool) -> Document:
    """Spells each type one way in all the training data: as the model does, if it has the type."""
    training = document.training
    known = [*(document.lexicon.types if resumes else ()), *_asked_types(document).values()]
    both, size = respelt(training.corpus + training.held_out, known), len(training.corpus)
    return replace(document, training=replace(training, corpus=both[:size], held_out=both[size:]))


def with_types_to_learn(lexicon: Lexicon, document: Document) -> Lexicon:
    """Adds the classes for the types that the options choose, or for all that the corpus has."""
    lexicon = lexicon.with_types(_chosen_types(document) if label_nodes(document) else ())
    for key, kind in _asked_types(document).items():
        if kind not in lexicon.types:
            cause = Phrase(
                "the model asks for {kind}, but it is to learn {listed}",
                kind=kind,
                listed=", ".join(lexicon.types),
            )
            raise InputError(cause, document.graph.spans[key], document.origin)
    return lexicon


def _chosen_types(document: Document) -> list[str]:
    if not (present := sorted(types_of(document.training.corpus))):
        raise InputError("the training sentences have no labelled entities")
    chosen = spellings(document.training.options.types, present)
    for kind, spelt in chosen.items():
        if spelt not in present:
            raise InputError(
                "the corpus has no {kind}{hint} (it has {listed})",
                kind=kind,
                hint=suggestion(kind, present),
                listed=", ".join(present),
            )
    return list(chosen.values()) or present


def share_of(types: Sequence[str], corpus: Sequence[Sentence]) -> float:
    """The share of all words that lie in an entity of one of these types."""
    tags = Counter(chain.from_iterable(sentence.labels for sentence in corpus))
    return sum(count for tag, count in tags.items() if type_of(tag) in types) / tags.total()


def can_resume_on(document: Document, corpus: Sequence[Sentence]) -> bool:
    """Whether what a model has learned is of use for these sentences."""
    learned = set(map(folded, document.lexicon.types))
    shares_types = any(folded(kind) in learned for kind in types_of(corpus))
    return shares_types and corpus[0].by_character == document.lexicon.by_character
