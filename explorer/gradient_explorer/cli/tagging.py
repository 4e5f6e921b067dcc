"""Commands for corpora and taggers. Each imports what it needs when it runs."""

import sys
from collections.abc import Callable
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gradient_core import Document, load
from gradient_core.files.decoding import decode
from gradient_core.files.prose import table
from gradient_explorer.cli.common import (
    AsJson,
    Model,
    print_json,
    print_lines,
)

if TYPE_CHECKING:
    from gradient_core.training.scores import Score

Column = Annotated[
    int | None, typer.Option("--column", min=1, help="The column of the tags, from 1.")
]
TagNames = Annotated[
    str, typer.Option("--tag-names", metavar="O,B-PER,...", help="Names for integer tags.")
]


def option(text: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=text, show_default=False, **more)


def listed(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(","))))


def corpus(
    file: Annotated[str, typer.Argument(help="CoNLL, CSV, TSV or JSON Lines; or `starter`.")],
    column: Column = None,
    tag_names: TagNames = "",
    as_json: AsJson = False,
) -> None:
    """Count the sentences, tokens and entities of a corpus."""
    from gradient_core.training.data import open_corpus

    counts = open_corpus(file, column, listed(tag_names)).counts()
    if as_json:
        print_json(counts)
        return
    known = [name for name in ("sentences", "tokens", "entities") if counts[name] is not None]
    print(", ".join(f"{counts[name]:,} {name}" for name in known))
    if "entities" not in known:
        print("The tags are numbers. To count entities, name them with --tag-names O,B-PER,...")
    if counts["types"]:
        print(
            *table([(f"  {kind}", f"{count:,}") for kind, count in counts["types"].items()]),
            sep="\n",
        )


def _measures(score: "Score") -> dict[str, float]:
    return {
        "precision": score.precision,
        "recall": score.recall,
        "f1": score.f1,
        "entities": score.expected,
    }


def _trained(model: str) -> Document:
    from gradient_core.training.tagger import require_judgement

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
    as_json: AsJson = False,
) -> None:
    """Score a tagger by entity, over the model's types."""
    from gradient_core.training import data, scores

    found = scores.evaluate(
        _trained(model), data.labelled_sentences(file, column, listed(tag_names))
    )
    if not found.expected:
        print(f"{file} has no entity of the types {', '.join(found.by_type)}.", file=sys.stderr)
    by_type = {kind: _measures(score) for kind, score in found.by_type.items()}
    if as_json:
        print_json({**_measures(found), "types": by_type})
        return
    rows = [
        (kind, *(f"{v:.4f}" if isinstance(v, float) else str(v) for v in row.values()))
        for kind, row in {**by_type, "all": _measures(found)}.items()
    ]
    print_lines(table([("", *_measures(found)), *rows]))


def tag(
    text: Annotated[str, typer.Argument(help="One or more sentences; - reads standard input.")],
    model: Annotated[str, option("The tagger; by default the one that is shipped.")] = "window",
    as_json: AsJson = False,
) -> None:
    """Find the entities in a text."""
    from gradient_core.training import tagger

    found = tagger.tag(_trained(model), decode(sys.stdin.buffer.read()) if text == "-" else text)
    if as_json:
        print_json({"entities": [asdict(entity) for entity in found]})
    else:
        rows = [(" ".join(e.text.split()), e.type, f"{e.confidence:.0%}") for e in found]
        print_lines(table(rows or [("No entities.",)]))


COMMANDS: list[Callable[..., None]] = [corpus, evaluate, tag]
