"""The command that trains a model. It imports what it needs when it runs."""

import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from time import perf_counter
from typing import TYPE_CHECKING, Annotated

from gradient_core import Document, InputError
from gradient_core.document.training import Options
from gradient_core.document.values import named_sizes
from gradient_core.files.report import plain
from gradient_explorer.cli.common import (
    AsJson,
    Assignments,
    Model,
    Seed,
    prepared,
    print_json,
)
from gradient_explorer.cli.tagging import Column, TagNames, listed, option

if TYPE_CHECKING:
    from gradient_core.training.trainer import Trainer


def train(
    model: Model,
    files: Annotated[
        list[str], option("The data; may be repeated. `starter` is built in.", "--corpus")
    ],
    out: Annotated[Path, option("The project to write.")],
    dev: Annotated[str | None, option("Held-out sentences, scored as it goes.")] = None,
    types: Annotated[str, option("The kinds of entity to learn.", metavar="PER,LOC")] = "",
    vectors: Annotated[Path | None, option("Word vectors to start from.")] = None,
    epochs: Annotated[int | None, option("Exactly this many.", min=0)] = None,
    batch: Annotated[int | None, option("Windows, sentences or rows in an update.", min=1)] = None,
    embedding: Annotated[int | None, option("The size of a word vector.", min=1)] = None,
    hidden: Annotated[int | None, option("The number of hidden units.", min=1)] = None,
    radius: Annotated[int | None, option("Words on each side of the centre.", min=0)] = None,
    optimizer: Annotated[str, option("adam (the default), momentum or sgd.")] = Options.optimizer,
    rate: Annotated[float | None, option("The learning rate at the start.")] = None,
    anneal: Annotated[bool, option("Let the rate fall to 0 (the default).")] = Options.anneal,
    weight_decay: Annotated[float, option("Decoupled weight decay.")] = Options.weight_decay,
    dropout: Annotated[float | None, option("The rate of the model's dropout nodes.")] = None,
    word_dropout: Annotated[
        float, option("How often rare words are hidden.")
    ] = Options.word_dropout,
    clip: Annotated[float, option("The largest gradient norm; 0 for none.")] = Options.clip,
    truncate: Annotated[int, option("Cut the backward pass every so many steps.")] = 0,
    min_count: Annotated[int, option("Rarer words are unknown.", min=1)] = Options.min_count,
    freeze_vectors: Annotated[
        bool, option("Leave the word vectors alone.", "--freeze-vectors")
    ] = False,
    resume: Annotated[bool, option("Go on from a trained model's weights.", "--resume")] = False,
    mistake: Annotated[
        str | None, option("Train with a known mistake in the backward pass.")
    ] = None,
    columns: Annotated[
        list[str] | None, option("An input's columns in a numeric CSV.", "--map", metavar="x=a,b")
    ] = None,
    keep_data: Annotated[bool, option("Keep the data in the project (the default).")] = True,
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
    document = data.with_files(document, files, dev, column, listed(tag_names), mapping)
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


COMMANDS: list[Callable[..., None]] = [train]
