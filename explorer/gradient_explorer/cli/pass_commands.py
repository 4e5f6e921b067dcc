"""Commands that run one pass and report on it."""

from collections.abc import Callable
from typing import Annotated

import typer

from gradient_core import InputError, Timeline
from gradient_core.errors import located
from gradient_core.files import json_reports, terminal_text
from gradient_explorer.cli.shared_options import (
    AsJson,
    Assignments,
    Centre,
    Model,
    Seed,
    SentenceText,
    prepared,
    print_json,
    print_lines,
    refuse_unused,
)


def grad(
    model: Model,
    as_json: AsJson = False,
    assignments: Assignments = None,
    sentence: SentenceText = None,
    centre: Centre = None,
    seed: Seed = None,
) -> None:
    """Print every value and gradient."""
    trace = prepared(model, assignments, sentence, centre, seed).steps()
    if as_json:
        print_json(json_reports.grad_report(trace))
    else:
        print_lines(terminal_text.grad_lines(trace))


def steps(
    model: Model,
    as_json: AsJson = False,
    assignments: Assignments = None,
    sentence: SentenceText = None,
    centre: Centre = None,
    seed: Seed = None,
) -> None:
    """Print every step: upstream × local = downstream."""
    document = prepared(model, assignments, sentence, centre, seed)
    trace = document.steps()
    computed = [key for key, node in document.graph.nodes.items() if node.inputs]
    refuse_unused(document, assignments, [trace.run.output, *computed])
    if as_json:
        every = list(json_reports.step_reports(trace))
        print_json({"output": trace.run.output, "steps": every, "notes": json_reports.notes(trace)})
    else:
        print_lines(terminal_text.step_lines(trace))


def timeline(
    model: Model,
    state: Annotated[str | None, typer.Option(help="The sequence whose δ is shown.")] = None,
    loss: Annotated[str | None, typer.Option(help="The sequence of losses.")] = None,
    truncate: Annotated[
        int | None,
        typer.Option(min=0, metavar="K", help="A loss reaches only K steps from its own."),
    ] = None,
    table: Annotated[
        bool | None,
        typer.Option(help="Whether --json has by_loss, whose size grows as T². By default it has."),
    ] = None,
    as_json: AsJson = False,
    assignments: Assignments = None,
    sentence: SentenceText = None,
    seed: Seed = None,
) -> None:
    """Print δ_t at every step, and where it came from."""
    if table is not None and not as_json:
        raise InputError("--table and --no-table apply only with --json")
    document = prepared(model, assignments, sentence, seed=seed)
    run = document.run()
    with located(model):
        found = Timeline(run, state, loss)
        refuse_unused(document, assignments, [run.output, found.state, found.loss or run.output])
        if truncate is not None and not found.loss:
            cause = "no loss belongs to a step. Write it as C[t], and use C[T]"
            raise InputError(f"--truncate does not apply: {cause}")
        figures = (
            json_reports.timeline_report(found, truncate, table is not False) if as_json else None
        )
    if figures:
        print_json(figures)
    else:
        print_lines(terminal_text.timeline_lines(found, truncate))


COMMANDS: list[Callable[..., None]] = [grad, steps, timeline]
