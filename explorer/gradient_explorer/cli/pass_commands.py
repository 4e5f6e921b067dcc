"""The commands that run one pass and print it: `grad`, `steps` and `timeline`."""

from typing import Annotated

import typer

from gradient_core import InputError, Timeline
from gradient_core.errors import located
from gradient_core.files import json_reports, terminal_text
from gradient_explorer.cli.model_options import ChosenModel, Command, takes_model
from gradient_explorer.cli.printing import AsJson, show


@takes_model()
def grad(chosen: ChosenModel, as_json: AsJson = False) -> None:
    """Print every value and gradient."""
    trace = chosen.open().steps()
    show(as_json, lambda: json_reports.grad_report(trace), terminal_text.grad_lines(trace))


@takes_model()
def steps(chosen: ChosenModel, as_json: AsJson = False) -> None:
    """Print every step: upstream × local = downstream."""
    document = chosen.open()
    trace = document.steps()
    computed = [key for key, node in document.graph.nodes.items() if node.inputs]
    chosen.refuse_unused(document, [trace.run.output, *computed])
    show(as_json, lambda: json_reports.steps_report(trace), terminal_text.step_lines(trace))


@takes_model(without=["centre"])
def timeline(
    chosen: ChosenModel,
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
) -> None:
    """Print δ_t at every step, and where it came from."""
    if table is not None and not as_json:
        raise InputError("--table and --no-table apply only with --json")
    document = chosen.open()
    run = document.run()
    with located(chosen.model):
        found = Timeline(run, state, loss)
        chosen.refuse_unused(document, [run.output, found.state, found.loss or run.output])
        if truncate is not None and not found.loss:
            cause = "no loss belongs to a step. Write it as C[t], and use C[T]"
            raise InputError(f"--truncate does not apply: {cause}")
        show(
            as_json,
            lambda: json_reports.timeline_report(found, truncate, table is not False),
            terminal_text.timeline_lines(found, truncate),
        )


COMMANDS: list[Command] = [grad, steps, timeline]
