"""Opens whatever a command calls MODEL."""

from dataclasses import replace
from pathlib import Path

from gradient_core import limits
from gradient_core.document.document import Document, Snapshot, parse
from gradient_core.errors import InputError, located, suggestion
from gradient_core.files.decoding import read_text
from gradient_core.files.disk import read_bytes
from gradient_core.files.lessons import lessons


def _read_snapshot(path: Path) -> Snapshot:
    from gradient_core.files.snapshot import parse_npz
    from gradient_core.files.snapshot_json import parse_json

    with located(path):
        return (parse_npz if path.suffix.lower() == ".npz" else parse_json)(read_bytes(path))


def input_files(document: Document, beside: Path) -> list[Path | str]:
    """The files that a model, its data and its vectors came from.

    A data file whose path is no longer known is looked for by its name, next to `beside`.
    """
    training = document.training
    known = {Path(file).name for file in training.files if Path(file).exists()}
    names = set(training.source.split(", ")) - known
    named = [beside] if beside.name in names else []
    return [document.origin, training.options.vectors, *training.files, *named]


def load(model: Path | str) -> Document:
    """An equation file, a project, a snapshot, or a lesson by its name. Raises InputError."""
    path = Path(model)
    if str(model) in lessons() and not path.is_file():
        return lessons()[str(model)].open()
    with located(model):
        exists = path.exists()
    if not exists:
        hint = "" if path.suffix else suggestion(str(model), lessons())
        raise InputError("there is no such file or lesson{hint}", file=str(model), hint=hint)
    if path.suffix.lower() == ".gxp":
        from gradient_core.files.project import read_project

        return read_project(path)
    if path.suffix.lower() in (".json", ".npz"):
        return replace(_read_snapshot(path).open(), origin=str(path))
    text = read_text(path, 4 * limits.EQUATION_CHARACTERS)
    return replace(parse(text, str(model)), title=path.stem)
