"""The options and the output that commands share."""

import json
import os
import sys
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Any

import typer

from gradient_core import Document, InputError, limits, load, set_values
from gradient_core.document.cautions import cautions
from gradient_core.document.draft import plan_of
from gradient_core.document.slots import outgrown
from gradient_core.errors import located
from gradient_core.files.tensors import parse_block

FOUND_DIFFERENCE = 1
#: As for any program whose reader, such as `head`, has had enough.
CLOSED_PIPE = 141

Model = Annotated[
    str, typer.Argument(help="A .grad file, a project, a snapshot, or a lesson's name.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print strict JSON.")]
SentenceText = Annotated[
    str | None, typer.Option("--sentence", help="The sentence that the model reads.")
]
Centre = Annotated[
    int | None, typer.Option("--centre", min=1, help="The window's centre word, from 1.")
]
Seed = Annotated[
    int | None,
    typer.Option("--seed", min=0, max=limits.SEED, help="The seed of all that is random."),
]
Assignments = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Change a size, an input or a parameter."),
]


def prepared(
    model: str,
    assignments: list[str] | None = None,
    sentence: str | None = None,
    centre: int | None = None,
    seed: int | None = None,
    *,
    keeps_weights: bool = True,
) -> Document:
    document = load(model)
    if sentence is not None:
        document = replace(document, sentence=document.sentence.retyped(sentence))
    if centre is not None:
        if centre > (words := len(document.sentence.words)):
            raise InputError(f"--centre {centre} is past the sentence's {words} words")
        document = replace(document, sentence=replace(document.sentence, centre=centre - 1))
    if seed is not None:
        document = replace(document, settings=replace(document.settings, seed=seed))
    for assignment in assignments or ():
        name, _, value = assignment.partition("=")
        with located(f"--set {assignment}"):
            document = set_values(document, {name.strip(): parse_block(value)})
    if assignments and keeps_weights and (names := outgrown(document, plan_of(document))):
        cause = f"the trained weights of {', '.join(names)} would no longer fit"
        raise InputError(f"{cause}; to change this size, train again", file=model)
    for caution in cautions(document):
        print(f"note: {caution}", file=sys.stderr)
    return document


def print_json(report: Any) -> None:
    print_lines([json.dumps(report, allow_nan=False)])


def print_lines(lines: Iterable[str]) -> None:
    try:
        for line in lines:
            print(line)
        sys.stdout.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or exiting fails as well.
        if isinstance(error, BrokenPipeError):
            raise typer.Exit(CLOSED_PIPE) from None
        with located("the output"):
            raise
