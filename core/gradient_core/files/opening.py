"""Opens a model from a file, or one of the lessons that come with the product.

A lesson is an equation file and an entry in lessons/index.toml, which also gives their order.
"""

import tomllib
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.resources import files
from pathlib import Path

from gradient_core import limits
from gradient_core.document.document import Document, Settings, parse
from gradient_core.document.folds import fold_equations
from gradient_core.document.training_setup import Options, Training
from gradient_core.errors import InputError, located, suggestion
from gradient_core.files.decoding import read_text
from gradient_core.text.sentence import LECTURE_SENTENCE, Sentence

FIRST_SHOWN = "window-basic"


@dataclass(frozen=True)
class Lesson:
    name: str
    chapter: str
    title: str
    guidance: str
    #: The lesson whose equations it shares, if it has none of its own.
    equations: str = ""
    sentence: str = ""
    centre: int = 0
    labels: dict[str, str] = field(default_factory=dict)
    rate: float = Settings().rate
    #: Whether it opens with one card for each equation.
    folded: bool = False
    #: The lines whose cards also hold their weights. Separate cards would crowd a gated cell.
    with_weights: list[str] = field(default_factory=list)
    by_character: bool = False

    def open(self) -> Document:
        model = self.equations or self.name
        text = (files("gradient_resources") / "lessons" / f"{model}.grad").read_text("utf-8")
        document = replace(
            parse(text, self.name),
            title=self.title,
            guidance=" ".join(self.guidance.split()),
            sentence=Sentence.of(self.sentence, self.labels, self.centre, self.by_character)
            if self.sentence
            else LECTURE_SENTENCE,
            settings=Settings(rate=self.rate),
        )
        if (trained := files("gradient_resources") / "trained" / f"{model}.gxp").is_file():
            from gradient_core.files.project import parse_project  # Slow to import.

            shipped = parse_project(trained.read_bytes())
            training = Training(source=shipped.training.source, options=Options(resume=True))
            document = replace(
                document, weights=shipped.weights, lexicon=shipped.lexicon, training=training
            )
        return fold_equations(document, self.with_weights) if self.folded else document


@cache
def lessons() -> dict[str, Lesson]:
    """The lessons by name, in the order of the course."""
    index = tomllib.loads(
        (files("gradient_resources") / "lessons" / "index.toml").read_text("utf-8")
    )
    return {name: Lesson(name, **entry) for name, entry in index.items()}


def input_files(document: Document, beside: Path) -> list[Path | str]:
    """The files that a model, its data and its vectors came from, which must not be overwritten.

    If only the name of a data file is known, and `beside` has that name, it is taken for that file.
    """
    training = document.training
    known = {Path(file).name for file in training.files if Path(file).exists()}
    names = set(training.source.split(", ")) - known
    named = [beside] if beside.name in names else []
    return [document.origin, training.options.vectors, *training.files, *named]


def load(model: Path | str) -> Document:
    """Open an equation file, a project, a snapshot, or a lesson by its name. Raises InputError."""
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
        from gradient_core.files.snapshot_formats import read_snapshot

        return replace(read_snapshot(path).open(), origin=str(path))
    text = read_text(path, 4 * limits.EQUATION_CHARACTERS)
    return replace(parse(text, str(model)), title=path.stem)
