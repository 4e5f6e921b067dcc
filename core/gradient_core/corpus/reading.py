"""A corpus from a file in any of the formats of docs/data.md."""

from collections.abc import Sequence
from pathlib import Path

from gradient_core.corpus.collecting import Collector
from gradient_core.corpus.contents import unpacked
from gradient_core.corpus.model import Corpus
from gradient_core.corpus.records import is_json, read_records
from gradient_core.corpus.tables import read_table
from gradient_core.engine.program import Work, finish
from gradient_core.errors import located
from gradient_core.files.decoding import decode

CORPUS_BYTES = 250_000_000


def read_corpus(path: Path, column: int | None = None, tag_names: Sequence[str] = ()) -> Corpus:
    """`column` picks the tags, counting from 1. `tag_names` name the integer tags 0, 1, 2…"""
    return finish(corpus_stages(path, column, tag_names))


def corpus_stages(
    path: Path, column: int | None = None, tag_names: Sequence[str] = ()
) -> Work[Corpus]:
    collector = Collector()
    with located(path):
        text = decode((yield from unpacked(Path(path), CORPUS_BYTES))).lstrip("\ufeff")
        yield
        read = read_records if is_json(text, Path(path).name) else read_table
        yield from read(text, column, collector)
        del text
        return (yield from collector.corpus(tag_names))
