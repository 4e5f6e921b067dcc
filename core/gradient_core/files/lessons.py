"""The lessons that ship with the product: equation files, and an index that orders them."""

import tomllib
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.resources import files

from gradient_core.document.document import Document, Settings, parse
from gradient_core.document.folds import fold_equations
from gradient_core.document.training_setup import Options, Training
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
    #: The lines whose cards then hold their weights too, which would crowd a gated cell.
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
    """By name, in the order of the course."""
    index = tomllib.loads(
        (files("gradient_resources") / "lessons" / "index.toml").read_text("utf-8")
    )
    return {name: Lesson(name, **entry) for name, entry in index.items()}
