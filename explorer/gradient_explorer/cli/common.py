"""The options and the output that commands share."""

import json
import sys
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Any

import typer

from gradient_core import Document, InputError, load, set_values
from gradient_core.errors import located
from gradient_core.files.tensors import parse_block

FOUND_DIFFERENCE = 1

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
Seed = Annotated[int | None, typer.Option("--seed", min=0, help="The seed of all that is random.")]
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
    return document


def print_json(report: Any) -> None:
    print_lines([json.dumps(report, allow_nan=False)])


def print_lines(lines: Iterable[str]) -> None:
    for line in lines:
        print(line)
    sys.stdout.flush()  # Here a closed pipe ends the command quietly; at exit it would not.
