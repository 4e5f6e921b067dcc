"""Practice in a terminal."""

import sys
from typing import Any

import numpy as np

from gradient_core import Document, InputError
from gradient_core.checking.practice import Practice, Question
from gradient_core.files.json_reports import plain, tensors


def question_report(document: Document, practice: Practice) -> dict[str, Any]:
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


def quiz(document: Document, practice: Practice) -> None:
    print(document.text.rstrip(), "\n\nThe forward pass gives:")
    for name, value in practice.run.values.items():
        if name in practice.run.graph.settings:
            continue
        print(
            f"  {name} = {np.array2string(np.asarray(value), precision=4, prefix=f'  {name} = ')}"
        )
    if practice.caution:
        print(f"\n{practice.caution}")
    print("\nType an answer, ? for a hint, or nothing to be told.")
    right = asked = 0
    try:
        for question in practice.questions:
            right += _ask(practice, question)
            asked += 1
    except (EOFError, KeyboardInterrupt):
        print()
    print(f"\nYou found {right} of {asked}.")


def _ask(practice: Practice, question: Question) -> bool:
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
