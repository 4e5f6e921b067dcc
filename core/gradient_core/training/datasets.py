"""Gives a document its training data from files, and the sizes that options ask for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from gradient_core.corpus.reading import check_options_apply, corpus_stages
from gradient_core.corpus.sentences import Corpus, Dataset
from gradient_core.corpus.starter import starter_corpus
from gradient_core.document import values
from gradient_core.document.document import Document
from gradient_core.errors import InputError, located
from gradient_core.files.decoding import read_decoded
from gradient_core.keys import Key
from gradient_core.ops import activations, inputs
from gradient_core.phrases import Phrase
from gradient_core.tagging.sentence_edits import with_other_names
from gradient_core.text.sentence import Sentence, split_sentences
from gradient_core.text.tags import folded, type_of
from gradient_core.training.numeric_data import feeding, read_numeric
from gradient_core.training.prepare import passages
from gradient_core.work import finish

STARTER, VARIED_STARTER = "starter", "starter-varied"
#: Of a plain text, one passage in this many is held out.
HELD_OUT_EVERY = 20


def _is_built_in(file: str | Path) -> bool:
    return file in (STARTER, VARIED_STARTER) and not Path(file).is_file()


def _built_in(name: str | Path) -> Corpus:
    starter = starter_corpus()
    if name == STARTER:
        return starter
    varied = 2 * starter.sentences + with_other_names(starter.sentences, 10)
    return replace(starter, sentences=varied)


def _open_corpora(
    files: Sequence[str | Path], column: int | None, tag_names: Sequence[str], encoding: str | None
) -> list[Corpus]:
    corpora = [
        _built_in(file)
        if _is_built_in(file)
        else finish(corpus_stages(Path(file), column, tag_names, encoding))
        for file in files
    ]
    with located(", ".join(map(str, files))):
        check_options_apply(corpora, column, tag_names, encoding)
    return corpora


def open_corpus(
    file: str | Path,
    column: int | None = None,
    tag_names: Sequence[str] = (),
    encoding: str | None = None,
) -> Corpus:
    """A file, or the corpus that is built in. `column` counts from 1."""
    return _open_corpora([file], column, tag_names, encoding)[0]


def labelled_sentences(
    file: str | Path,
    column: int | None = None,
    tag_names: Sequence[str] = (),
    encoding: str | None = None,
) -> tuple[Sentence, ...]:
    with located(file):
        return open_corpus(file, column, tag_names, encoding).labelled_sentences()


def how_read(file: str | Path, read_as: str) -> str:
    return Phrase("Read {file} as {read_as}.", file=Path(file).name, read_as=read_as)


def predicts_text(document: Document) -> bool:
    return any(node.op is inputs.next_words for node in document.graph.nodes.values())


def with_text(document: Document, text: str, source: str) -> Document:
    parts = (
        passages(text)
        if document.sentence.by_character
        else tuple(map(Sentence.of, split_sentences(text)))
    )
    kept = tuple(part for number, part in enumerate(parts, 1) if number % HELD_OUT_EVERY)
    held_out = parts[HELD_OUT_EVERY - 1 :: HELD_OUT_EVERY]
    return replace(
        document, training=replace(document.training, corpus=kept, held_out=held_out, source=source)
    )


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
    """The model says how they are read: as labelled sentences, as plain text, or as numbers.

    `say` is given a line on how each file was read, and one on which columns feed which input.
    """
    source, training = ", ".join(Path(file).name for file in files), document.training
    every = [*files, *([held_out] if held_out else [])]
    if not document.reads_sentence:
        if len(every) > 1 or _is_built_in(files[0]):
            raise InputError("a model that reads no sentences trains on one table of numbers")
        text, found = read_decoded(Path(files[0]), encoding)
        with located(files[0]):
            numeric = read_numeric(document, text, mapping)
        say(how_read(files[0], Phrase("a table of numbers, {encoding}", encoding=found)))
        if numeric.columns:
            say(feeding(document, numeric))
        training = replace(training, numeric=numeric)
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
        for file, corpus in zip(
            every, _open_corpora(every, column, tag_names, encoding), strict=True
        ):
            with located(file):
                parts.append(corpus.labelled_sentences())
            if not _is_built_in(file):
                say(how_read(file, corpus.read_as))
        sentences = tuple(sentence for part in parts[: len(files)] for sentence in part)
        training = replace(training, corpus=sentences, held_out=parts[-1] if held_out else ())
    paths = tuple(str(Path(file).absolute()) for file in every if not _is_built_in(file))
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
    """A part that the dataset lacks stays as it was."""
    source, training = f"{dataset.name}. {dataset.credit}".strip(". "), document.training
    if predicts_text(document):
        return with_text(document, dataset.text or "\n".join(s.text for s in dataset.train), source)
    if dataset.text:
        raise InputError(
            "this text has no labels; it suits the lesson on predicting the next character"
        )
    files = tuple(dict.fromkeys(training.files + dataset.files))
    training = replace(training, held_out=dataset.held_out or training.held_out, files=files)
    if dataset.train:
        resume = training.options.resume and _suits(document, dataset.train)
        added = tuple(sentence for sentence in training.own if sentence not in dataset.train)
        options = replace(training.options, resume=resume)
        training = replace(training, corpus=dataset.train + added, source=source, options=options)
    return replace(document, training=training)


def _suits(document: Document, corpus: Sequence[Sentence]) -> bool:
    """Whether what a model has learned is of use for these sentences."""
    labels = {label for sentence in corpus for label in sentence.labels}
    shares_types = not {folded(type_of(tag)) for tag in labels}.isdisjoint(
        map(folded, document.lexicon.types)
    )
    return shares_types and corpus[0].by_character == document.lexicon.by_character


def with_starter(document: Document) -> Document:
    """The corpus that is built in, with a tenth held out, after any sentences that are there."""
    starter, training = open_corpus(STARTER).sentences, document.training
    # A model that has seen all of it, as the shipped tagger has, would get full marks on any part.
    has_seen = not {STARTER, VARIED_STARTER}.isdisjoint(training.source.split(", "))
    kept = tuple(sentence for number, sentence in enumerate(starter) if has_seen or number % 10)
    dataset = Dataset(
        STARTER if has_seen else Phrase("The starter corpus"),
        tuple(dict.fromkeys(training.corpus + kept)),
        training.held_out or (() if has_seen else starter[::10]),
        credit="" if has_seen else Phrase("Model-written and model-labelled"),
    )
    return with_dataset(document, dataset)


def with_some_data(document: Document) -> Document:
    """So that Train works at once, a model of sentences that has none gets the starter corpus."""
    return (
        with_starter(document)
        if document.reads_sentence and not document.training.corpus
        else document
    )
