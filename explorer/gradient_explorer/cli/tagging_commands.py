"""The commands for labelled text and for taggers: `corpus`, `evaluate` and `tag`.

Each imports its own part of the core when it runs, so that the other commands start quickly.
"""

import sys
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gradient_core import Document, InputError, load
from gradient_core.errors import located
from gradient_core.files.decoding import decoded
from gradient_core.files.terminal_text import table
from gradient_core.text.sentence import marked
from gradient_explorer.cli.model_options import (
    Command,
    Model,
)
from gradient_explorer.cli.printing import (
    AsJson,
    print_json,
    print_lines,
    show,
)

if TYPE_CHECKING:
    from gradient_core.tagging.scores import Score

Column = Annotated[
    int | None, typer.Option("--column", min=1, help="The column of the tags, from 1.")
]
TagNames = Annotated[
    str, typer.Option("--tag-names", metavar="O,B-PER,...", help="Names for integer tags.")
]
Encoding = Annotated[
    str | None,
    typer.Option("--encoding", metavar="NAME", help="Such as cp1251, if it is not told right."),
]


def option(text: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=text, show_default=False, **more)


def listed(text: str) -> tuple[str, ...]:
    """Split at commas. An empty name in the middle stays, since a name's place is its number."""
    return tuple(map(str.strip, text.rstrip(", ").split(","))) if text.strip(", ") else ()


def corpus(
    file: Annotated[str, typer.Argument(help="CoNLL, CoNLL-U, CSV, TSV or JSON; or `starter`.")],
    column: Column = None,
    tag_names: TagNames = "",
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Count the sentences, tokens and entities of a corpus."""
    from gradient_core.corpus.reading import how_read, open_corpus

    found = open_corpus(file, column, listed(tag_names), encoding)
    counts, first = found.counts(), found.sentences[0]
    if as_json:
        labels = None if found.needs_tag_names else first.labels
        shown = {"first": {"words": first.words, "labels": labels}, "read_as": found.read_as}
        print_json({**counts, **shown})
        return
    singular = {"sentences": "sentence", "tokens": "token", "entities": "entity"}
    known = [name for name in singular if counts[name] is not None]
    print(", ".join(f"{counts[n]:,} {singular[n] if counts[n] == 1 else n}" for n in known))
    if "entities" not in known:
        print("The tags are numbers. To count entities, name them with --tag-names O,B-PER,...")
    if counts["types"]:
        print_lines(table([(f"  {kind}", f"{n:,}") for kind, n in counts["types"].items()]))
    print_lines([how_read(file, found.read_as), f"The first sentence: {marked(first)}"])


def _measures(score: "Score") -> dict[str, float]:
    return {
        "precision": score.precision,
        "recall": score.recall,
        "f1": score.f1,
        "entities": score.expected,
    }


def _trained(model: str) -> Document:
    from gradient_core.tagging.judgements import require_judgement

    document = load(model)
    require_judgement(document)
    if document.reads_sentence and not document.lexicon.is_closed:
        print(f"{model} has not been trained, so its labels are arbitrary.", file=sys.stderr)
    return document


def evaluate(
    model: Model,
    file: Annotated[str, typer.Argument(metavar="CORPUS", help="Labelled sentences.")],
    column: Column = None,
    tag_names: TagNames = "",
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Score a tagger by entity, over the model's types."""
    from gradient_core.corpus import reading
    from gradient_core.tagging import scores

    document = _trained(model)
    read = reading.open_corpus(file, column, listed(tag_names), encoding)
    with located(file):
        found = scores.evaluate(document, read.labelled_sentences())
    print(reading.how_read(file, read.read_as), file=sys.stderr)
    if not found.expected:
        print(f"{file} has no entity of the types {', '.join(found.by_type)}.", file=sys.stderr)
    by_type = {kind: _measures(score) for kind, score in found.by_type.items()}
    overall = _measures(found)
    rows = [
        (kind, *(f"{v:.4f}" if isinstance(v, float) else str(v) for v in row.values()))
        for kind, row in {**by_type, "all": overall}.items()
    ]
    show(as_json, lambda: {**overall, "types": by_type}, table([("", *overall), *rows]))


def tag(
    text: Annotated[str, typer.Argument(help="One or more sentences; - reads standard input.")],
    model: Annotated[str, option("The tagger; by default the one that is shipped.")] = "window",
    encoding: Encoding = None,
    as_json: AsJson = False,
) -> None:
    """Find the entities in a text."""
    from gradient_core.tagging import tagger

    if text == "-":
        with located("standard input"):
            text = decoded(sys.stdin.buffer.read(), encoding).text
    elif encoding:
        raise InputError("--encoding applies only to standard input, which - reads")
    found = tagger.tag(_trained(model), text)
    rows = [(" ".join(e.text.split()), e.type, f"{e.confidence:.0%}") for e in found]
    lines = table(rows or [("No entities.",)])
    show(as_json, lambda: {"entities": [asdict(entity) for entity in found]}, lines)


COMMANDS: list[Command] = [corpus, evaluate, tag]
