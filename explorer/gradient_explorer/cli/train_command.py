"""The `train` command. It imports the trainer when it runs, so other commands start quickly."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from pathlib import Path
from statistics import fmean
from time import perf_counter
from typing import TYPE_CHECKING, Annotated

import typer

from gradient_core import InputError
from gradient_core.arrays import Array
from gradient_core.document.training_setup import Options
from gradient_core.errors import IdleOption, located
from gradient_core.files.array_files import given_array
from gradient_core.files.disk import check_not_input, check_writable, write_keeping_old
from gradient_core.files.json_reports import plain
from gradient_core.files.opening import input_files
from gradient_core.keys import Key
from gradient_explorer.cli.model_options import (
    ArraysFile,
    Assignments,
    ChosenModel,
    Command,
    Model,
    Seed,
)
from gradient_explorer.cli.printing import (
    AsJson,
    print_json,
    report_old_copy,
)
from gradient_explorer.cli.tagging_commands import Column, Encoding, TagNames, listed, option

if TYPE_CHECKING:
    from gradient_core.training.trainer import Trainer

#: By the shell's convention, an interrupted command exits with this plus the signal's number.
SIGNALLED = 128
#: A small table gets many more epochs than this by default, and only some of them are reported.
PROGRESS_LINES = 30


def train(
    context: typer.Context,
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
    encoding: Encoding = None,
    seed: Seed = None,
    assignments: Assignments = None,
    set_from: ArraysFile = None,
    as_json: AsJson = False,
) -> None:
    """Train a model, and write it as a project. Ctrl-C stops it, and writes what there is."""
    from gradient_core.files.project import project_bytes
    from gradient_core.training.api import trainer_with

    if out.suffix.lower() != ".gxp" or not out.absolute().parent.is_dir():
        raise InputError("--out is a .gxp file in a folder that exists", file=str(out))
    document = ChosenModel(model).open()
    chosen = ChosenModel(model, assignments, set_from=set_from)
    read = [*input_files(document, out), *chosen.files[1:], *files, dev or "", vectors or ""]
    check_not_input(out, read)
    check_writable(out)
    # Each field of Options is an option of this command under the same name.
    options = {field.name: context.params[field.name] for field in fields(Options)}
    options["optimizer"] = optimizer.lower()
    try:
        trainer = trainer_with(
            document,
            files,
            dev,
            columns=_pairs("--map", columns),
            column=column,
            tag_names=listed(tag_names),
            encoding=encoding,
            values=_values(assignments, chosen.from_file(document)),
            seed=seed,
            mistake=mistake,
            embedding=embedding,
            hidden=hidden,
            radius=radius,
            dropout=dropout,
            say=lambda line: print(line, file=sys.stderr),
            **options,
        )
    except IdleOption as error:
        raise error.as_flag(columns="map", values="set") from None
    started = perf_counter()
    every = 1 if epochs else max((trainer.options.epochs or 0) // PROGRESS_LINES, 1)
    with _signals_noted() as signals:

        def after_update() -> bool:
            is_due = not trainer.done % (every * trainer.schedule.per_epoch)
            if not signals and (is_due or trainer.done == trainer.total):
                _print_progress(trainer, started)
            return bool(signals)

        trainer.run(after_update)
        trained = trainer.result()
        if not keep_data:
            bare = replace(
                trained.training, corpus=(), held_out=(), own=(), numeric=None, runs=(), files=()
            )
            trained = replace(trained, training=bare)
        with located(out):
            copy = write_keeping_old(out, project_bytes(trained))
    _report(trainer, out, copy, perf_counter() - started, as_json)
    if trainer.done < trainer.total:
        raise typer.Exit(SIGNALLED + signals[0])


def _pairs(flag: str, texts: list[str] | None) -> dict[str, str]:
    pairs: dict[str, str] = {}
    for name, sign, value in (text.partition("=") for text in texts or ()):
        if not sign:
            raise InputError(f"{flag} takes NAME=VALUE, and {name} has no =")
        if name.strip() in pairs:
            raise InputError(f"{flag} gives {name} twice")
        pairs[name.strip()] = value
    return pairs


def _values(assignments: list[str] | None, from_file: dict[Key, Array]) -> dict[str, Array]:
    values = {str(name): array for name, array in from_file.items()}
    for name, text in _pairs("--set", assignments).items():
        with located(f"--set {name}={text}"):
            values[name] = given_array(text)
    return values


@contextmanager
def _signals_noted() -> Iterator[list[int]]:
    """Collect Ctrl-C and `kill` in a list, so that neither stops an update or a save halfway."""
    noted: list[int] = []
    handlers = {
        number: signal.signal(number, lambda received, _: noted.append(received))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield noted
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _report(trainer: "Trainer", out: Path, copy: Path | None, spent: float, as_json: bool) -> None:
    history, size, kept = trainer.history, trainer.schedule.per_epoch, report_old_copy(copy)
    if is_cut_short := trainer.done < trainer.total:
        print(
            f"Interrupted after {trainer.done:,} of {trainer.total:,} updates. The weights so far "
            f"are saved in {out}; train that with --resume to go on.",
            file=sys.stderr,
        )
    if not as_json:
        print(f"Wrote {out} after {trainer.done:,} updates in {spent:.1f} s.")
        return
    losses = [fmean(history.losses[first : first + size]) for first in range(0, trainer.done, size)]
    scores = {name: series.values[-1] for name, series in history.series.items() if "/" not in name}
    print_json(
        {
            "out": str(out),
            "epochs": trainer.done // size,
            "updates": trainer.done,
            "losses": losses,
            "held_out": {name: plain(score) for name, score in scores.items()},
            "interrupted": is_cut_short,
            **kept,
        }
    )


def _print_progress(trainer: "Trainer", started: float) -> None:
    from gradient_core.training.plain_text import sample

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


COMMANDS: list[Command] = [train]
