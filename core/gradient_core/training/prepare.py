"""From a document with data to one that is ready to train: its lexicon, vectors and defaults."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from math import ceil
from pathlib import Path

import numpy as np

from gradient_core.batches.examples import Examples, Sentences
from gradient_core.corpus.vectors import Vectors, read_vectors
from gradient_core.document import values
from gradient_core.document.document import Document
from gradient_core.document.training_setup import OPTIMIZERS, Options
from gradient_core.errors import InputError, suggestion
from gradient_core.keys import Key
from gradient_core.language.sizes import Named
from gradient_core.ops import inputs
from gradient_core.phrases import Phrase
from gradient_core.tagging.resize import with_lexicon
from gradient_core.text.features import WORD
from gradient_core.text.lexicon import EMPTY_CLOSED
from gradient_core.text.sentence import Sentence, respelt
from gradient_core.text.tags import OUTSIDE, folded, type_of
from gradient_core.training.restart import from_seed

#: Of a file of vectors, this many of the first words are used.
MOST_VECTORS = 200_000
#: A suffix or a shape has to be seen this often to get a vector.
LEAST_FEATURE_COUNT = 3
USUAL_RATES = {"adam": 0.004, "momentum": 0.05, "sgd": 0.3}
#: Small data gets smaller batches and more epochs, to come near this many updates.
USUAL_UPDATES, FEWEST_EPOCHS, MOST_EPOCHS = 1800, 4, 40
#: Vectors from a file are scaled to this mean length, so that the same rates suit any file.
VECTOR_LENGTH = 3.0
CHARACTERS_IN_A_PASSAGE = 64
LARGEST_COUNT = 10**9


def check_options(options: Options) -> None:
    if options.optimizer not in OPTIMIZERS:
        raise InputError(
            "the optimizer is one of {listed}; not {optimizer}",
            listed=", ".join(OPTIMIZERS),
            optimizer=options.optimizer,
        )
    for name in ("rate", "epochs", "weight_decay", "clip", "truncate", "word_dropout"):
        if not 0 <= (getattr(options, name) or 0) < np.inf:
            raise InputError(
                "{name} must be a finite number, 0 or more", name=name.replace("_", " ")
            )
    for name in ("batch", "min_count"):
        if getattr(options, name) is not None and getattr(options, name) < 1:
            raise InputError("{name} must be 1 or more", name=name.replace("_", " "))
    for name in ("batch", "min_count", "epochs", "truncate"):
        if (getattr(options, name) or 0) > LARGEST_COUNT:
            raise InputError(
                "{name} is past the limit of {limit:,}",
                name=name.replace("_", " "),
                limit=LARGEST_COUNT,
            )


def settled(options: Options, examples: Examples, is_trained: bool) -> Options:
    """The options, with what was left open chosen for this much data."""
    batch = options.batch or max(
        min(examples.usual_batch, examples.count // 100), examples.usual_batch // 8
    )
    epochs = min(max(FEWEST_EPOCHS, ceil(USUAL_UPDATES * batch / examples.count)), MOST_EPOCHS)
    rate = USUAL_RATES[options.optimizer] * (2 if isinstance(examples, Sentences) else 1)
    rate /= 8 if is_trained else 1  # Or a few new sentences would undo all that it knows.
    return replace(
        options,
        batch=batch,
        epochs=epochs if options.epochs is None else options.epochs,
        rate=rate if options.rate is None else options.rate,
    )


def passages(text: str) -> tuple[Sentence, ...]:
    """Plain text, cut up for a model that predicts the next character."""
    flat, size = " ".join(text.split()), CHARACTERS_IN_A_PASSAGE
    return tuple(
        Sentence.of(flat[i : i + size], by_character=True) for i in range(0, len(flat), size)
    )


def _asked_types(document: Document) -> dict[Key, str]:
    """The class of each node such as label("LOC"), by the node's key."""
    nodes = document.graph.nodes.items()
    labels = {
        key: node.options.get("of") for key, node in nodes if isinstance(node.op, inputs.Labels)
    }
    return {key: kind for key, kind in labels.items() if isinstance(kind, str)}


def _with_one_spelling(document: Document, resumes: bool) -> Document:
    """Types that differ only in case are one, across the files, the options and the model."""
    training = document.training
    known = [*(document.lexicon.types if resumes else ()), *_asked_types(document).values()]
    both, size = respelt(training.corpus + training.held_out, known), len(training.corpus)
    return replace(document, training=replace(training, corpus=both[:size], held_out=both[size:]))


def _types(document: Document, tags: Counter[str]) -> list[str]:
    if not any(isinstance(node.op, inputs.Labels) for node in document.graph.nodes.values()):
        return []
    found = {folded(kind): kind for kind in sorted(set(map(type_of, tags)) - {OUTSIDE})}
    if not found:
        raise InputError("the training sentences have no labelled entities")
    wanted, has = document.training.options.types, list(found.values())
    for kind in wanted:
        if folded(kind) not in found:
            raise InputError(
                "the corpus has no {kind}{hint} (it has {listed})",
                kind=kind,
                hint=suggestion(kind, has),
                listed=", ".join(has),
            )
    return list(dict.fromkeys(found[folded(kind)] for kind in wanted)) or has


def prepared(document: Document) -> Document:
    """The model as it stands before the first update."""
    check_options(options := document.training.options)
    resumes = options.resume and document.lexicon.is_closed
    if resumes or (options.resume and not document.reads_sentence):
        # A later run from the seed goes back past this one.
        document = replace(document, start=from_seed(document).start)
    else:
        document = from_seed(document)
    document = _with_one_spelling(document, resumes)
    corpus = document.training.corpus
    if not document.reads_sentence:
        return document
    counts = Counter(chain.from_iterable(sentence.words for sentence in corpus))
    if not counts:
        raise InputError("there are no sentences to train on")
    readers = (
        node for node in document.graph.nodes.values() if isinstance(node.op, inputs.FromSentence)
    )
    features = {
        node.options.get("of", WORD) for node in readers if not isinstance(node.op, inputs.Labels)
    }
    least = {**dict.fromkeys(sorted(features), LEAST_FEATURE_COUNT), WORD: options.min_count}
    start = (
        document.lexicon
        if resumes
        else replace(EMPTY_CLOSED, by_character=_is_by_character(corpus, counts))
    )
    tags = Counter(chain.from_iterable(sentence.labels for sentence in corpus))
    lexicon = start.with_words(counts, least).with_types(_types(document, tags))
    for key, kind in _asked_types(document).items():
        if kind not in lexicon.types:
            cause = Phrase(
                "the model asks for {kind}, but it is to learn {listed}",
                kind=kind,
                listed=", ".join(lexicon.types),
            )
            raise InputError(cause, document.graph.spans[key], document.origin)
    inside = sum(count for tag, count in tags.items() if type_of(tag) in lexicon.types)
    if resumes and corpus[0].by_character and not lexicon.by_character:
        raise InputError("the model reads words and the corpus has characters, so it cannot resume")
    if resumes:
        return with_lexicon(document, lexicon)
    lexicon = replace(lexicon, entity_share=inside / tags.total())
    sentence = replace(document.sentence, by_character=lexicon.by_character)
    fresh = replace(document, lexicon=lexicon, sentence=sentence.retyped(sentence.text))
    return (
        _with_vectors(fresh, read_vectors(Path(options.vectors), MOST_VECTORS))
        if options.vectors
        else fresh
    )


def _is_by_character(corpus: Sequence[Sentence], counts: Counter[str]) -> bool:
    return corpus[0].by_character or (
        max(map(len, counts)) == 1 and (" " in counts or len(counts) > 200)
    )


def word_tables(document: Document) -> list[Key]:
    return [key for key in document.graph.nodes if document.feed.is_word_table(key)]


def _with_vectors(document: Document, vectors: Vectors) -> Document:
    """Every word of the file joins the vocabulary, whether or not training sees it."""
    tables = [(key, document.graph.nodes[key].options["shape"]) for key in word_tables(document)]
    tables = [(key, shape) for key, shape in tables if isinstance(shape, tuple) and len(shape) == 2]
    if not tables:
        raise InputError(
            "the model has no table for word vectors, such as E = param(shape=(vocabulary, 50))"
        )
    (key, (_, width)), size = tables[0], vectors.array.shape[1]
    if isinstance(width, Named):
        document = values.set_values(document, {width.name: size})
    elif width != size:
        raise InputError(
            "the vectors have {size} entries, but {key} has {width} columns",
            size=size,
            key=key,
            width=width,
        )
    lexicon = document.lexicon.with_words(dict.fromkeys(vectors.words, 1), {WORD: 1})
    scale = VECTOR_LENGTH / (np.linalg.norm(vectors.array, axis=1).mean() or 1)
    random = np.random.default_rng([document.settings.seed, 3])
    table = random.standard_normal((len(lexicon.words), size), np.float32) * np.float32(
        0.3 / np.sqrt(size)
    )
    table[lexicon.ids(vectors.words)[::-1]] = (
        vectors.array[::-1] * scale
    )  # The first spelling wins.
    return replace(document, lexicon=lexicon, weights={**document.weights, key: table})
