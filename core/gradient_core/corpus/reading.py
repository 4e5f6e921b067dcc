"""Reads labelled sentences from a file, in any of the formats of docs/data.md."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gradient_core.corpus.collecting import Collector
from gradient_core.corpus.corpus import Corpus
from gradient_core.corpus.file_contents import unpacked
from gradient_core.corpus.json_corpora import is_json, read_json
from gradient_core.corpus.starter import built_in, is_built_in
from gradient_core.corpus.table_corpora import read_table
from gradient_core.errors import IdleOption, InputError, located
from gradient_core.files.decoding import decoded
from gradient_core.phrases import Phrase
from gradient_core.text.sentence import Sentence
from gradient_core.work import Work, finish

CORPUS_BYTES = 250_000_000
#: A file, the word "starter", several of those, or sentences.
Data = str | Path | Sequence[str | Path] | Sequence[Sentence]


def read_corpus(
    path: Path,
    column: int | None = None,
    tag_names: Sequence[str] = (),
    encoding: str | None = None,
) -> Corpus:
    """Reads a corpus, working out its format from its contents.

    `column` picks the column of tags, counting from 1. If the tags are the numbers 0, 1, 2, ...,
    then `tag_names` gives their names in that order.
    """
    return open_corpus(Path(path), column, tag_names, encoding)


def open_corpus(
    file: str | Path,
    column: int | None = None,
    tag_names: Sequence[str] = (),
    encoding: str | None = None,
) -> Corpus:
    """Like `read_corpus`, but `file` may also name a corpus that is built in."""
    return open_corpora([file], column, tag_names, encoding)[0]


def open_corpora(
    files: Sequence[str | Path], column: int | None, tag_names: Sequence[str], encoding: str | None
) -> list[Corpus]:
    corpora = [
        built_in(file)
        if is_built_in(file)
        else finish(corpus_stages(Path(file), column, tag_names, encoding))
        for file in files
    ]
    with located(", ".join(map(str, files))):
        _check_options_apply(corpora, column, tag_names, encoding)
    return corpora


def corpus_stages(
    path: Path,
    column: int | None = None,
    tag_names: Sequence[str] = (),
    encoding: str | None = None,
) -> Work[Corpus]:
    collector = Collector()
    with located(path):
        text, encoding = decoded((yield from unpacked(Path(path), CORPUS_BYTES)), encoding)
        yield
        read = read_json if is_json(text, Path(path).name) else read_table
        yield from read(text, column, collector)
        del text
        return replace((yield from collector.corpus(tag_names)), encoding=encoding)


def _check_options_apply(
    corpora: Sequence[Corpus], column: int | None, tag_names: Sequence[str], encoding: str | None
) -> None:
    """Refuses an option that made no difference to how any of these corpora was read."""
    if column is not None and all(corpus.column is None for corpus in corpora):
        raise InputError(
            "--column does not apply: {format} has no column of tags", format=corpora[0].format
        )
    if tag_names and not any(corpus.has_numbered_tags for corpus in corpora):
        raise InputError("--tag-names does not apply: the tags are names already, not numbers")
    if encoding and not any(corpus.encoding for corpus in corpora):
        raise InputError("--encoding does not apply to the corpus that is built in")


def files_in(given: Data) -> list[str | Path]:
    if isinstance(given, str | Path):
        return [given]
    is_listed = isinstance(given, Sequence)  # Sentences may come from an iterator.
    return [each for each in given if isinstance(each, str | Path)] if is_listed else []


def labelled_sentences(
    given: Data,
    column: int | None = None,
    tag_names: Sequence[str] = (),
    encoding: str | None = None,
) -> tuple[Sentence, ...]:
    """All the sentences that are given, whether as they are or in files."""
    sentences: list[Sentence] = []
    for each in [given] if isinstance(given, str | Path) else given:
        if isinstance(each, str | Path):
            with located(each):
                sentences += open_corpus(each, column, tag_names, encoding).labelled_sentences()
        else:
            sentences.append(each)
    return tuple(sentences)


def refuse_file_options(**options: object) -> None:
    """Refuses any option for reading files that was given with data that is in no file."""
    for name in filter(options.get, options):
        raise IdleOption(name, Phrase("the data are not read from a file"))


def how_read(file: str | Path, read_as: str) -> str:
    return Phrase("Read {file} as {read_as}.", file=Path(file).name, read_as=read_as)
