"""A corpus from a file in any of the formats of docs/data.md."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gradient_core.corpus.collecting import Collector
from gradient_core.corpus.contents import unpacked
from gradient_core.corpus.records import is_json, read_json
from gradient_core.corpus.sentences import Corpus
from gradient_core.corpus.table_corpora import read_table
from gradient_core.errors import InputError, located
from gradient_core.files.decoding import decoded
from gradient_core.work import Work, finish

CORPUS_BYTES = 250_000_000


def read_corpus(
    path: Path,
    column: int | None = None,
    tag_names: Sequence[str] = (),
    encoding: str | None = None,
) -> Corpus:
    """`column` picks the tags, counting from 1. `tag_names` name the integer tags 0, 1, 2…"""
    corpus = finish(corpus_stages(path, column, tag_names, encoding))
    with located(path):
        check_options_apply([corpus], column, tag_names, encoding)
    return corpus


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


def check_options_apply(
    corpora: Sequence[Corpus], column: int | None, tag_names: Sequence[str], encoding: str | None
) -> None:
    """Each option that is given must have changed how at least one of these was read."""
    if column is not None and all(corpus.column is None for corpus in corpora):
        raise InputError(
            "--column does not apply: {format} has no column of tags", format=corpora[0].format
        )
    if tag_names and not any(corpus.has_numbered_tags for corpus in corpora):
        raise InputError("--tag-names does not apply: the tags are names already, not numbers")
    if encoding and not any(corpus.encoding for corpus in corpora):
        raise InputError("--encoding does not apply to the corpus that is built in")
