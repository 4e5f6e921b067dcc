"""Commands that run one pass and report on it."""

from collections.abc import Callable
from typing import Annotated

import typer

from gradient_core import Timeline
from gradient_core.errors import located
from gradient_core.files import prose, report
from gradient_explorer.cli.common import (
    AsJson,
    Assignments,
    Centre,
    Model,
    Seed,
    SentenceText,
    prepared,
    print_json,
    print_lines,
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
        print_json(report.grad_report(trace))
    else:
        print_lines(prose.grad_lines(trace))


def steps(
    model: Model,
    as_json: AsJson = False,
    assignments: Assignments = None,
    sentence: SentenceText = None,
    centre: Centre = None,
    seed: Seed = None,
) -> None:
    """Print every step: upstream × local = downstream."""
    trace = prepared(model, assignments, sentence, centre, seed).steps()
    if as_json:
        every = list(report.step_reports(trace))
        print_json({"output": trace.run.output, "steps": every, "notes": report.notes(trace)})
    else:
        print_lines(prose.step_lines(trace))


def timeline(
    model: Model,
    state: Annotated[str | None, typer.Option(help="The sequence whose δ is shown.")] = None,
    loss: Annotated[str | None, typer.Option(help="The sequence of losses.")] = None,
    truncate: Annotated[
        int | None,
        typer.Option(min=0, metavar="K", help="A loss reaches only K steps from its own."),
    ] = None,
    table: Annotated[bool, typer.Option(help="Include by_loss, whose size grows as T².")] = True,
    as_json: AsJson = False,
    assignments: Assignments = None,
    sentence: SentenceText = None,
    seed: Seed = None,
) -> None:
    """Print δ_t at every step, and where it came from."""
    run = prepared(model, assignments, sentence, seed=seed).run()
    with located(model):
        found = Timeline(run, state, loss)
        figures = report.timeline_report(found, truncate, table) if as_json else None
    if figures:
        print_json(figures)
    else:
        print_lines(prose.timeline_lines(found, truncate))


COMMANDS: list[Callable[..., None]] = [grad, steps, timeline]
