"""Commands for corpora, training and tagging. Each imports what it needs when it runs."""

import sys
from collections.abc import Callable
from dataclasses import asdict, replace
from pathlib import Path
from statistics import fmean
from time import perf_counter
from typing import TYPE_CHECKING, Annotated, Any

import typer

from gradient_core import Document, InputError, load
from gradient_core.document.training import Options
from gradient_core.document.values import named_sizes
from gradient_core.files.disk import decode
from gradient_core.files.prose import table
from gradient_core.files.report import plain
from gradient_explorer.cli.common import (
    AsJson,
    Assignments,
    Model,
    Seed,
    prepared,
    print_json,
    print_lines,
)

if TYPE_CHECKING:
    from gradient_core.training.scores import Score
    from gradient_core.training.trainer import Trainer

Column = Annotated[
    int | None, typer.Option("--column", min=1, help="The column of the tags, from 1.")
]
TagNames = Annotated[
    str, typer.Option("--tag-names", metavar="O,B-PER,...", help="Names for integer tags.")
]


def _option(text: str, *names: str, **more: Any) -> Any:
    return typer.Option(*names, help=text, show_default=False, **more)


def _listed(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(","))))


def corpus(
    file: Annotated[str, typer.Argument(help="CoNLL, CSV, TSV or JSON Lines; or `starter`.")],
    column: Column = None,
    tag_names: TagNames = "",
    as_json: AsJson = False,
) -> None:
    """Count the sentences, tokens and entities of a corpus."""
    from gradient_core.training.data import open_corpus

    counts = open_corpus(file, column, _listed(tag_names)).counts()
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


def train(
    model: Model,
    files: Annotated[
        list[str], _option("The data; may be repeated. `starter` is built in.", "--corpus")
    ],
    out: Annotated[Path, _option("The project to write.")],
    dev: Annotated[str | None, _option("Held-out sentences, scored as it goes.")] = None,
    types: Annotated[str, _option("The kinds of entity to learn.", metavar="PER,LOC")] = "",
    vectors: Annotated[Path | None, _option("Word vectors to start from.")] = None,
    epochs: Annotated[int | None, _option("Exactly this many.", min=0)] = None,
    batch: Annotated[int | None, _option("Windows, sentences or rows in an update.", min=1)] = None,
    embedding: Annotated[int | None, _option("The size of a word vector.", min=1)] = None,
    hidden: Annotated[int | None, _option("The number of hidden units.", min=1)] = None,
    radius: Annotated[int | None, _option("Words on each side of the centre.", min=0)] = None,
    optimizer: Annotated[str, _option("adam (the default), momentum or sgd.")] = Options.optimizer,
    rate: Annotated[float | None, _option("The learning rate at the start.")] = None,
    anneal: Annotated[bool, _option("Let the rate fall to 0 (the default).")] = Options.anneal,
    weight_decay: Annotated[float, _option("Decoupled weight decay.")] = Options.weight_decay,
    dropout: Annotated[float | None, _option("The rate of the model's dropout nodes.")] = None,
    word_dropout: Annotated[
        float, _option("How often rare words are hidden.")
    ] = Options.word_dropout,
    clip: Annotated[float, _option("The largest gradient norm; 0 for none.")] = Options.clip,
    truncate: Annotated[int, _option("Cut the backward pass every so many steps.")] = 0,
    min_count: Annotated[int, _option("Rarer words are unknown.", min=1)] = Options.min_count,
    freeze_vectors: Annotated[
        bool, _option("Leave the word vectors alone.", "--freeze-vectors")
    ] = False,
    resume: Annotated[bool, _option("Go on from a trained model's weights.", "--resume")] = False,
    mistake: Annotated[
        str | None, _option("Train with a known mistake in the backward pass.")
    ] = None,
    columns: Annotated[
        list[str] | None, _option("An input's columns in a numeric CSV.", "--map", metavar="x=a,b")
    ] = None,
    keep_data: Annotated[bool, _option("Keep the data in the project (the default).")] = True,
    column: Column = None,
    tag_names: TagNames = "",
    seed: Seed = None,
    assignments: Assignments = None,
    as_json: AsJson = False,
) -> None:
    """Train a model, and write it as a project."""
    from gradient_core.files.project import save_project
    from gradient_core.text.sentence import types_named
    from gradient_core.training import data, trainer

    if out.suffix.lower() != ".gxp" or not out.absolute().parent.is_dir():
        raise InputError("--out is a .gxp file in a folder that exists", file=str(out))
    data.check_start(resume, vectors)
    document = data.with_sizes(
        prepared(model, assignments, seed=seed, keeps_weights=False),
        embedding,
        hidden,
        radius,
        dropout,
    )
    mapping = dict(text.partition("=")[::2] for text in columns or ())
    document = data.with_files(document, files, dev, column, _listed(tag_names), mapping)
    options = Options(
        optimizer=optimizer.lower(),
        rate=rate,
        batch=batch,
        epochs=epochs,
        weight_decay=weight_decay,
        clip=clip,
        truncate=truncate,
        anneal=anneal,
        word_dropout=word_dropout,
        min_count=min_count,
        vectors=str(vectors.absolute()) if vectors else "",
        freeze_vectors=freeze_vectors,
        types=types_named(types, document.training.corpus),
        resume=resume,
    )
    document = replace(
        document, training=replace(document.training, options=options, mistake=mistake)
    )
    started = perf_counter()
    trained = trainer.train(document, lambda running: _print_progress(running, started))
    _report_width(trained, embedding)
    history = trained.training.runs[-1]
    if not keep_data:
        trained = replace(
            trained,
            training=replace(trained.training, corpus=(), held_out=(), numeric=None, runs=()),
        )
    save_project(trained, out)
    scores = {name: series.values[-1] for name, series in history.series.items() if "/" not in name}
    if as_json:
        summary = {
            "out": str(out),
            "epochs": history.options.epochs,
            "updates": len(history.losses),
        }
        print_json(
            {
                **summary,
                "losses": _epoch_losses(history.losses, history.options.epochs or 1),
                "held_out": {name: plain(score) for name, score in scores.items()},
            }
        )
    else:
        spent = perf_counter() - started
        print(f"Wrote {out} after {len(history.losses):,} updates in {spent:.1f} s.")


def _report_width(trained: Document, asked: int | None) -> None:
    if asked and (width := named_sizes(trained).get("embedding")) != asked:
        print(
            f"The vectors have {width} entries, so that is the embedding's size.", file=sys.stderr
        )


def _epoch_losses(losses: list[float], epochs: int) -> list[float]:
    size = len(losses) // epochs
    return [fmean(losses[first : first + size]) for first in range(0, len(losses), size or 1)]


def _print_progress(trainer: "Trainer", started: float) -> None:
    from gradient_core.training.sampling import sample

    history, size, spent = trainer.history, trainer.schedule.per_epoch, perf_counter() - started
    scores = [
        f"{name} {series.values[-1]:.4f}"
        for name, series in history.series.items()
        if "/" not in name and series.updates[-1] == trainer.done
    ]
    left = f"{spent * (trainer.total / trainer.done - 1):.0f} s left"
    parts = [
        f"loss {fmean(history.losses[-size:]):.4f}",
        *scores,
        left,
        sample(trainer.document, trainer.network),
    ]
    print(
        f"epoch {trainer.done // size}/{trainer.options.epochs}: {', '.join(filter(None, parts))}",
        file=sys.stderr,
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
        _trained(model), data.labelled_sentences(file, column, _listed(tag_names))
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
    model: Annotated[str, _option("The tagger; by default the one that is shipped.")] = "window",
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


COMMANDS: list[Callable[..., None]] = [corpus, train, evaluate, tag]
