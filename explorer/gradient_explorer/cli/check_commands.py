"""The commands that check gradients: `check` and `mistakes`.

Each imports its own part of the core when it runs, so that the other commands start quickly.
"""

import sys
from pathlib import Path
from time import monotonic
from typing import Annotated

import typer

from gradient_core import InputError, Run
from gradient_core.errors import located
from gradient_core.files.disk import check_not_input, check_writable
from gradient_explorer.cli.model_options import (
    ChosenModel,
    Command,
    takes_model,
)
from gradient_explorer.cli.printing import FOUND_DIFFERENCE, AsJson, show

SECONDS_BETWEEN_PROGRESS = 2
#: Up to this many numbers are printed as --set options to copy. More need --save-values.
MOST_VALUES_PRINTED = 40


@takes_model()
def check(
    chosen: ChosenModel,
    against: Annotated[
        Path | None, typer.Option(help="Your own gradients: an .npz or .json file, by name.")
    ] = None,
    save_values: Annotated[
        Path | None,
        typer.Option(metavar="FILE.npz", help="With --against: write values that hide no mistake."),
    ] = None,
    node: Annotated[list[str] | None, typer.Option(help="Check only this name.")] = None,
    entry: Annotated[
        str | None, typer.Option(metavar="I,J", help="Check only this entry of --node, from 0.")
    ] = None,
    mistake: Annotated[
        str | None, typer.Option(help="Make this known mistake, and see the check catch it.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check the gradients by central differences, or find what is wrong with yours."""
    if against:
        others = {"--node": node or None, "--entry": entry, "--mistake": mistake}
        for option in (option for option, value in others.items() if value is not None):
            raise InputError(f"--against checks the names in its file, so leave out {option}")
    elif save_values:
        raise InputError("--save-values needs --against, since the values depend on your numbers")
    if entry is not None and not node:
        raise InputError("--entry needs --node")
    if save_values:
        if save_values.suffix.lower() != ".npz":
            raise InputError("--save-values writes an .npz file, so end its name in .npz")
        check_not_input(save_values, [*chosen.files, against or ""])
        check_writable(save_values)
    document = chosen.open()
    run = document.run()
    chosen.refuse_unused(document, [run.output])
    with located(chosen.model):
        if against:
            is_ok = _check_against(run, against, save_values, as_json)
        else:
            is_ok = _check_numerically(run, node or None, entry, mistake, as_json)
    if not is_ok:
        raise typer.Exit(FOUND_DIFFERENCE)


def _check_against(run: Run, against: Path, save_values: Path | None, as_json: bool) -> bool:
    from gradient_core.checking import check_reports
    from gradient_core.checking.diagnosis import diagnose
    from gradient_core.checking.given_gradients import write_values
    from gradient_core.checking.variants import varied

    found = diagnose(run, against)
    lines, telling = list(check_reports.diagnosis_lines(found)), found.telling_values
    if save_values:
        write_values(save_values, {name: run.value(name) for name in varied(run)} | telling)
        lines.append(f"Wrote {'those' if telling else 'the present'} values to {save_values}.")
    if telling and save_values:
        lines.append(f"Run your code on them, and check again with --set-from {save_values}.")
    elif telling and sum(value.size for value in telling.values()) <= MOST_VALUES_PRINTED:
        options = (f'--set "{name}={value.tolist()}"' for name, value in telling.items())
        lines += ["Run your code on these, and check again with them:", f"  {' '.join(options)}"]
    elif telling:
        lines.append("To have them written to a file, add --save-values values.npz.")
    show(as_json, lambda: check_reports.diagnosis_report(found), lines)
    return found.ok


def _check_numerically(
    run: Run, names: list[str] | None, entry: str | None, mistake: str | None, as_json: bool
) -> bool:
    from gradient_core.checking import check_reports
    from gradient_core.checking.numerical import NumericalCheck, parse_entry
    from gradient_core.checking.switch import with_mistake

    wrong = None if mistake is None else with_mistake(run, mistake).required().gradients
    found = NumericalCheck(run, names, None if entry is None else parse_entry(entry), wrong)
    told = monotonic()
    for _ in found.stages():
        if monotonic() - told > SECONDS_BETWEEN_PROGRESS:
            told = monotonic()
            print(f"checked {len(found.nodes)} of {len(found.names)} names", file=sys.stderr)
    show(as_json, lambda: check_reports.check_report(found), check_reports.check_lines(found))
    return found.ok


def mistakes(as_json: AsJson = False) -> None:
    """List the mistakes that `check --against` can name."""
    from gradient_core.checking.mistakes import MISTAKES

    described = {name: mistake.description for name, mistake in MISTAKES.items()}
    show(as_json, lambda: described, (f"{name:24}{text}" for name, text in described.items()))


COMMANDS: list[Command] = [check, mistakes]
