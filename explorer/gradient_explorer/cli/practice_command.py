"""The `practice` command, which quizzes a student on a model's gradients in the terminal."""

import sys
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np
import typer

from gradient_core import Document, InputError
from gradient_core.errors import located
from gradient_core.files.json_reports import plain, tensors
from gradient_core.files.terminal_text import numbers
from gradient_explorer.cli.model_options import (
    ChosenModel,
    Command,
    takes_model,
)
from gradient_explorer.cli.printing import (
    print_json,
)

if TYPE_CHECKING:
    from gradient_core.checking.practice import Practice, Question


@takes_model(without=["sentence", "centre", "seed"])
def practice(
    chosen: ChosenModel,
    variant: Annotated[
        int | None, typer.Option(min=0, help="A seed for fresh, friendly numbers.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the questions and answers, and ask nothing.")
    ] = False,
) -> None:
    """Ask for each gradient in turn, and name the mistake in a wrong answer."""
    from gradient_core.checking import practice as exercises
    from gradient_core.checking import variants

    document = chosen.open()
    with located(chosen.model):
        if variant is not None:
            drawn = set(variants.varied(document.run()))
            for name in sorted(drawn.intersection(chosen.from_file(document))):
                raise InputError(f"--variant draws new numbers for {name}, so leave out --set-from")
            for name in sorted(drawn.intersection(chosen.assigned)):
                raise InputError(
                    f"--variant draws new numbers for {name}, so leave out --set {name}"
                )
            document = variants.variant(document, variant)
    found = exercises.Practice(document.steps())
    if as_json:
        print_json(_question_report(document, found))
    else:
        _quiz(document, found)


def _question_report(document: Document, practice: "Practice") -> dict[str, Any]:
    run = practice.run
    return {
        "equations": document.text,
        "values": tensors(run, run.values),
        "caution": practice.caution or None,
        "questions": [
            {
                "kind": question.kind,
                "name": question.name,
                "t": question.t,
                "text": question.text,
                "answer": question.answer.shape
                if question.kind == "shape"
                else plain(question.answer),
                "formula": practice.formula(question),
            }
            for question in practice.questions
        ],
    }


def _quiz(document: Document, practice: "Practice") -> None:
    print(document.text.rstrip(), "\n\nThe forward pass gives:")
    for name, value in practice.run.values.items():
        if name in practice.run.graph.settings:
            continue
        array, start = np.asarray(value), f"  {name} = "
        plainly = np.array2string(array, precision=4, prefix=start)
        print(start + (numbers(array, len(start)) if array.ndim > 2 else plainly))
    if practice.caution:
        print(f"\n{practice.caution}")
    if not practice.questions:
        print("\nThis model has no gradient to ask for.")
        return
    print("\nType an answer, ? for a hint, or nothing to be told.")
    right = asked = 0
    try:
        for question in practice.questions:
            right += _ask(practice, question)
            asked += 1
    except (EOFError, KeyboardInterrupt):
        print()
    print(f"\nYou found {right} of {asked}." if asked else "\nNo question was answered.")


def _ask(practice: "Practice", question: "Question") -> bool:
    print(f"\n{question.text}")
    hints = [practice.hint(question), practice.formula(question)]
    while answer := input("> " if sys.stdin.isatty() else "").strip():
        if answer == "?":
            print(hints.pop(0) if len(hints) > 1 else hints[0])
            continue
        try:
            feedback = practice.mark(question, answer)
        except InputError as error:
            print(error.cause)
            continue
        print(feedback.text)
        if feedback.is_right:
            return True
    print(f"It is {question.solution}.")
    return False


COMMANDS: list[Command] = [practice]
