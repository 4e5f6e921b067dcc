"""The options and the output that commands share."""

import json
import os
import sys
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Any

import numpy as np
import typer

from gradient_core import Document, InputError, limits, load, set_values
from gradient_core.document.draft import plan_of
from gradient_core.document.notices import cautions
from gradient_core.errors import located
from gradient_core.files.array_files import parse_block
from gradient_core.keys import Key
from gradient_core.ops import inputs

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
    draws: bool = False,
) -> Document:
    """The model as the options change it. One that would change nothing is refused.

    `draws` says that the command has its own use for the seed, as worksheets have.
    """
    document = load(model)
    if sentence is not None:
        if not (
            document.reads_sentence or any(map(document.feed.is_word_table, document.graph.nodes))
        ):
            raise InputError("--sentence does not apply: the model reads no sentence", file=model)
        document = replace(document, sentence=document.sentence.retyped(sentence))
    if centre is not None:
        if not any(
            node.op in (inputs.window, inputs.label) for node in document.graph.nodes.values()
        ):
            raise InputError("--centre does not apply: the model has no centre word", file=model)
        if centre > (words := len(document.sentence.words)):
            raise InputError(f"--centre {centre} is past the sentence's {words} words")
        document = replace(document, sentence=replace(document.sentence, centre=centre - 1))
    if seed is not None:
        document = replace(document, settings=replace(document.settings, seed=seed))
    for assignment in assignments or ():
        name, _, value = assignment.partition("=")
        with located(f"--set {assignment}"):
            document = set_values(document, {name.strip(): parse_block(value)})
    if assignments and (names := document.misfits(plan_of(document))):
        cause = f"the trained weights of {', '.join(names)} would no longer fit"
        raise InputError(f"{cause}; to change this size, train again", file=model)
    if seed is not None and not (draws or _depends_on_seed(document)):
        cause = "nothing is random, since every number is written out, set or trained"
        raise InputError(f"--seed does not apply: {cause}", file=model)
    for caution in cautions(document):
        print(f"note: {caution}", file=sys.stderr)
    return document


def _depends_on_seed(document: Document) -> bool:
    plan, feed = plan_of(document), replace(document, reopened=None).feed
    if plan.problems:  # The command has a better message for those.
        return True
    other = replace(feed, seed=feed.seed + 1)
    return any(
        not np.array_equal(feed.tensor(key, call), other.tensor(key, call), equal_nan=True)
        if isinstance(call.op, inputs.Tensor)
        else call.op.is_random and not document.lexicon.is_closed
        for key, call in plan.calls.items()
    )


def refuse_unused(document: Document, assignments: list[str] | None, shown: Iterable[Key]) -> None:
    """For a command that reports on only some nodes: each --set must reach one of those."""
    reached, pending = set[Key](), list(shown)
    while pending:
        if (key := pending.pop()) not in reached:
            reached.add(key)
            pending += document.graph.nodes[key].needs
    for assignment in assignments or ():
        if (name := assignment.partition("=")[0].strip()) not in reached:
            cause = f"--set {name} does not apply: nothing that this command shows depends on it"
            raise InputError(cause, file=document.origin)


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
