"""Gives a document its training data from files, and the sizes that options ask for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from gradient_core.corpus.corpus import Dataset
from gradient_core.corpus.reading import (
    how_read,
    open_corpora,
    open_corpus,
)
from gradient_core.corpus.starter import STARTER, STARTER_CREDIT, VARIED_STARTER, is_built_in
from gradient_core.document import values
from gradient_core.document.document import Document
from gradient_core.errors import InputError, located
from gradient_core.files.decoding import read_decoded
from gradient_core.keys import Key
from gradient_core.ops import activations, inputs
from gradient_core.phrases import Phrase
from gradient_core.tagging.sentence_edits import with_labelled_data
from gradient_core.training.numeric_data import feeding, read_numeric
from gradient_core.training.plain_text import with_text


def predicts_text(document: Document) -> bool:
    return any(node.op is inputs.next_words for node in document.graph.nodes.values())


def with_files(
    document: Document,
    files: Sequence[str | Path],
    held_out: str | Path | None = None,
    column: int | None = None,
    tag_names: Sequence[str] = (),
    mapping: Mapping[str, str] | None = None,
    encoding: str | None = None,
    say: Callable[[str], object] = lambda line: None,
) -> Document:
    """Gives the document its training data from files.

    The model decides whether they are read as labelled sentences, as plain text, or as numbers.
    `say` is told how each file was read, and which columns feed which input.
    """
    source, training = ", ".join(Path(file).name for file in files), document.training
    every = [*files, *([held_out] if held_out else [])]
    if not document.reads_sentence:
        if len(every) > 1 or is_built_in(files[0]):
            raise InputError("a model that reads no sentences trains on one table of numbers")
        text, found = read_decoded(Path(files[0]), encoding)
        with located(files[0]):
            numeric = read_numeric(document, text, mapping)
        say(how_read(files[0], Phrase("a table of numbers, {encoding}", encoding=found)))
        training = replace(training, numeric=numeric)
        if numeric.columns:
            say(feeding(replace(document, training=training), numeric))
    elif predicts_text(document):
        texts = []
        for file in every:
            text, found = read_decoded(Path(file), encoding)
            say(how_read(file, Phrase("plain text, {encoding}", encoding=found)))
            texts.append(text)
        training = with_text(document, "\n".join(texts[: len(files)]), source).training
        if held_out:
            training = replace(
                training, held_out=with_text(document, texts[-1], "").training.corpus
            )
    else:
        parts = []
        corpora = open_corpora(every, column, tag_names, encoding)
        for file, corpus in zip(every, corpora, strict=True):
            with located(file):
                parts.append(corpus.labelled_sentences())
            if not is_built_in(file):
                say(how_read(file, corpus.read_as))
        sentences = tuple(sentence for part in parts[: len(files)] for sentence in part)
        training = replace(training, corpus=sentences, held_out=parts[-1] if held_out else ())
    paths = tuple(str(Path(file).absolute()) for file in every if not is_built_in(file))
    return replace(document, training=replace(training, source=source, files=paths))


def dropouts(document: Document) -> list[Key]:
    return [key for key, node in document.graph.nodes.items() if node.op is activations.dropout]


def with_sizes(
    document: Document,
    embedding: int | None = None,
    hidden: int | None = None,
    radius: int | None = None,
    dropout: float | None = None,
) -> Document:
    sizes = {name: size for name, size in (("embedding", embedding), ("hidden", hidden)) if size}
    document = values.set_values(document, sizes) if sizes else document
    if radius is not None:
        document = values.set_radius(document, radius)
    for key in dropouts(document) if dropout is not None else ():
        document = values.set_option(document, key, "rate", dropout)
    return document


def with_dataset(document: Document, dataset: Dataset) -> Document:
    """Gives the document this data: as plain text or with its labels, as the model needs."""
    if predicts_text(document):
        text = dataset.text or "\n".join(sentence.text for sentence in dataset.train)
        return with_text(document, text, dataset.source)
    return with_labelled_data(document, dataset)


def with_starter(document: Document) -> Document:
    """Adds the built-in corpus to the document's sentences, holding a tenth of it out."""
    starter, training = open_corpus(STARTER).sentences, document.training
    # Nothing is held out from a model that was trained on this corpus, as the shipped tagger was.
    # Its score would mean nothing.
    has_seen = not {STARTER, VARIED_STARTER}.isdisjoint(training.source.split(", "))
    kept = tuple(sentence for number, sentence in enumerate(starter) if has_seen or number % 10)
    dataset = Dataset(
        STARTER if has_seen else STARTER_CREDIT,
        tuple(dict.fromkeys(training.corpus + kept)),
        training.held_out or (() if has_seen else starter[::10]),
    )
    return with_dataset(document, dataset)


def with_some_data(document: Document) -> Document:
    """Gives the starter corpus to a model of sentences that has no data yet, so Train works."""
    needs_data = document.reads_sentence and not document.training.corpus
    return with_starter(document) if needs_data else document
