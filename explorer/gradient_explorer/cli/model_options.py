"""MODEL, and the options that change it before a command runs: --set, --sentence and so on.

An option that would have no effect is refused. Otherwise a user could take the result for that of
the changed model.
"""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import wraps
from inspect import Signature, signature
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer

from gradient_core import Document, InputError, limits, load, set_values
from gradient_core.arrays import Array
from gradient_core.document.draft import plan_of
from gradient_core.document.notices import cautions
from gradient_core.errors import located
from gradient_core.files.array_files import given_array, names_a_file
from gradient_core.keys import Key
from gradient_core.ops import inputs

Command = Callable[..., None]

Model = Annotated[
    str, typer.Argument(help="A .grad file, a project, a snapshot, or a lesson's name.")
]
Assignments = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="NAME=VALUE",
        help="Change a size, an input or a parameter. VALUE may be a .npy or .csv file.",
    ),
]
ArraysFile = Annotated[
    Path | None,
    typer.Option("--set-from", metavar="FILE.npz", help="Set every name that this file holds."),
]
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


@dataclass(frozen=True)
class ChosenModel:
    """The model that the command line names, and the changes that it asks for."""

    model: Model
    assignments: Assignments = None
    sentence: SentenceText = None
    centre: Centre = None
    seed: Seed = None
    set_from: ArraysFile = None

    @property
    def assigned(self) -> list[Key]:
        """The names that --set gives a value."""
        return [Key(each.partition("=")[0].strip()) for each in self.assignments or ()]

    @property
    def files(self) -> list[Path | str]:
        """The files that are read, and so must not be overwritten."""
        values = (each.partition("=")[2].strip() for each in self.assignments or ())
        return [self.model, self.set_from or "", *filter(names_a_file, values)]

    def from_file(self, document: Document) -> dict[Key, Array]:
        """The arrays of --set-from. Where --set names the same node, --set wins."""
        if self.set_from is None:
            return {}
        from gradient_core.checking.given_gradients import read_values

        found = read_values(self.set_from, document)
        return {Key(name): found[name] for name in found if name not in self.assigned}

    def open(self, *, draws: bool = False) -> Document:
        """Load the model and make the changes.

        `draws` says that the command draws random numbers itself, so that --seed always matters.
        """
        document = self._with_sentence(load(self.model))
        if self.seed is not None:
            document = replace(document, settings=replace(document.settings, seed=self.seed))
        for name, assignment in zip(self.assigned, self.assignments or (), strict=True):
            with located(f"--set {assignment}"):
                document = set_values(document, {name: given_array(assignment.partition("=")[2])})
        if arrays := self.from_file(document):
            with located(str(self.set_from)):
                document = set_values(document, arrays)
        if (self.assignments or arrays) and (names := document.misfits(plan_of(document))):
            cause = f"the trained weights of {', '.join(names)} would no longer fit"
            raise InputError(f"{cause}; to change this size, train again", file=self.model)
        if self.seed is not None and not (draws or _depends_on_seed(document)):
            reason = "nothing is random, since every number is written out, set or trained"
            raise self.idle("--seed", reason)
        for caution in cautions(document):
            print(f"note: {caution}", file=sys.stderr)
        return document

    def _with_sentence(self, document: Document) -> Document:
        nodes = document.graph.nodes
        if self.sentence is not None:
            if not (document.reads_sentence or any(map(document.feed.is_word_table, nodes))):
                raise self.idle("--sentence", "the model reads no sentence")
            document = replace(document, sentence=document.sentence.retyped(self.sentence))
        if self.centre is None:
            return document
        if not any(node.op in (inputs.window, inputs.label) for node in nodes.values()):
            raise self.idle("--centre", "the model has no centre word")
        if self.centre > (words := len(document.sentence.words)):
            raise InputError(f"--centre {self.centre} is past the sentence's {words} words")
        return replace(document, sentence=replace(document.sentence, centre=self.centre - 1))

    def refuse_unused(self, document: Document, shown: Iterable[Key]) -> None:
        """Refuse a --set that has no effect on the nodes that the command shows."""
        reached, pending = set[Key](), list(shown)
        while pending:
            if (key := pending.pop()) not in reached:
                reached.add(key)
                pending += document.graph.nodes[key].needs
        for name in self.assigned:
            if name not in reached:
                raise self.idle(f"--set {name}", "nothing that this command shows depends on it")
        if (arrays := self.from_file(document)) and reached.isdisjoint(arrays):
            raise self.idle("--set-from", "nothing that this command shows depends on its names")

    def idle(self, option: str, reason: str) -> InputError:
        return InputError(f"{option} does not apply: {reason}", file=self.model)


def _depends_on_seed(document: Document) -> bool:
    plan, feed = plan_of(document), replace(document, reopened=None).feed
    if plan.problems:  # The command will report those with a better message.
        return True
    other = replace(feed, seed=feed.seed + 1)
    return any(
        not np.array_equal(feed.tensor(key, call), other.tensor(key, call), equal_nan=True)
        if isinstance(call.op, inputs.Tensor)
        else call.op.is_random and not document.lexicon.is_closed
        for key, call in plan.calls.items()
    )


def takes_model(*, without: Iterable[str] = ()) -> Callable[[Command], Command]:
    """Decorate a command whose first parameter is a ChosenModel.

    Typer reads a command's options from its signature. So the decorated command has the fields of
    ChosenModel in its signature, except those in `without`, and gathers them into one argument.
    """
    fields = signature(ChosenModel).parameters
    model, *changes = (fields[name] for name in fields if name not in without)

    def decorate(command: Command) -> Command:
        _, *own = signature(command).parameters.values()
        whole = Signature([model, *own, *changes])

        @wraps(command)
        def gathering(*args: Any, **kwargs: Any) -> None:
            given = whole.bind(*args, **kwargs).arguments
            chosen = ChosenModel(**{name: given.pop(name) for name in fields if name in given})
            command(chosen, **given)

        vars(gathering)["__signature__"] = whole
        return gathering

    return decorate
