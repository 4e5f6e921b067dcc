"""Gets a model ready for its first update: its starting weights, vocabulary and word vectors."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np

from gradient_core.corpus.vectors import Vectors, read_vectors
from gradient_core.document import values
from gradient_core.document.document import Document
from gradient_core.errors import InputError
from gradient_core.language.sizes import Named
from gradient_core.tagging import entity_types
from gradient_core.text.lexicon import EMPTY_CLOSED, WORD, Lexicon
from gradient_core.text.sentence import Sentence
from gradient_core.training.restart import from_seed
from gradient_core.training.run_options import check_options, features_read, word_tables

#: Of a file of vectors, this many of the first words are used.
MOST_VECTORS = 200_000
#: A suffix or a shape has to be seen this often to get a vector.
LEAST_FEATURE_COUNT = 3
#: Vectors from a file are scaled to this mean length, so that the same rates suit any file.
VECTOR_LENGTH = 3.0


def prepared(document: Document) -> Document:
    """The model as it stands before the first update."""
    check_options(options := document.training.options)
    resumes = options.resume and document.lexicon.is_closed
    if resumes or (options.resume and not document.reads_sentence):
        # Only the starting values are noted, so that a later run from the seed can go back to them.
        document = replace(document, start=from_seed(document).start)
    else:
        document = from_seed(document)
    document = entity_types.with_one_spelling(document, resumes)
    if not document.reads_sentence:
        return document
    lexicon = entity_types.with_types_to_learn(_vocabulary(document, resumes), document)
    if not resumes:
        return _with_new_lexicon(document, lexicon)
    if document.training.corpus[0].by_character and not lexicon.by_character:
        raise InputError("the model reads words and the corpus has characters, so it cannot resume")
    return entity_types.with_lexicon(document, lexicon)


def _vocabulary(document: Document, resumes: bool) -> Lexicon:
    """Numbers the words of the corpus, and those of their features that the model reads."""
    corpus = document.training.corpus
    counts = Counter(chain.from_iterable(sentence.words for sentence in corpus))
    if not counts:
        raise InputError("there are no sentences to train on")
    least = dict.fromkeys(sorted(features_read(document)), LEAST_FEATURE_COUNT)
    least[WORD] = document.training.options.min_count
    if resumes:
        return document.lexicon.with_words(counts, least)
    empty = replace(EMPTY_CLOSED, by_character=_is_by_character(corpus, counts))
    return empty.with_words(counts, least)


def _with_new_lexicon(document: Document, lexicon: Lexicon) -> Document:
    training = document.training
    lexicon = replace(lexicon, entity_share=entity_types.share_of(lexicon.types, training.corpus))
    sentence = replace(document.sentence, by_character=lexicon.by_character)
    fresh = replace(document, lexicon=lexicon, sentence=sentence.retyped(sentence.text))
    if not training.options.vectors:
        return fresh
    return _with_vectors(fresh, read_vectors(Path(training.options.vectors), MOST_VECTORS))


def _is_by_character(corpus: Sequence[Sentence], counts: Counter[str]) -> bool:
    return corpus[0].by_character or (
        max(map(len, counts)) == 1 and (" " in counts or len(counts) > 200)
    )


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
    table = random.standard_normal((len(lexicon.words), size), np.float32)
    table *= np.float32(0.3 / np.sqrt(size))
    # "Paris" and "paris" share a row. Writing in reverse leaves the file's first one in it.
    table[lexicon.ids(vectors.words)[::-1]] = vectors.array[::-1] * scale
    return replace(document, lexicon=lexicon, weights={**document.weights, key: table})
