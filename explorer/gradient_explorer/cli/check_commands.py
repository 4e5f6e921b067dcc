"""Commands that check gradients, and that explain or teach them.

Each imports its own part of the core, so that the other commands start without it.
"""

import re
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from time import monotonic
from typing import Annotated, Any

import numpy as np
import typer

from gradient_core import Document, InputError, Run, load, set_values
from gradient_core.document.values import current_value
from gradient_core.errors import excerpt, located
from gradient_core.files.disk import check_not_input, check_writable
from gradient_core.files.json_reports import plain
from gradient_explorer.cli.shared_options import (
    FOUND_DIFFERENCE,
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

#: How much of a Jacobian is printed unless rows and columns are asked for.
SHOWN_ROWS, SHOWN_COLUMNS = 40, 200
SECONDS_BETWEEN_PROGRESS = 2
#: More values than this are offered as a file, and not as options to copy.
MOST_VALUES_PRINTED = 40


def _show(as_json: bool, report: Callable[[], Any], lines: Iterable[str]) -> None:
    if as_json:
        print_json(report())
    else:
        print_lines(lines)


def check(
    model: Model,
    against: Annotated[
        Path | None, typer.Option(help="Your own gradients: an .npz or .json file, by name.")
    ] = None,
    save_values: Annotated[
        Path | None,
        typer.Option(metavar="FILE.npz", help="With --against: write values that hide no mistake."),
    ] = None,
    set_from: Annotated[
        Path | None, typer.Option(metavar="FILE.npz", help="Take inputs and parameters from here.")
    ] = None,
    node: Annotated[list[str] | None, typer.Option(help="Check only this name.")] = None,
    entry: Annotated[
        str | None, typer.Option(metavar="I,J", help="Check only this entry of --node, from 0.")
    ] = None,
    mistake: Annotated[
        str | None, typer.Option(help="Make this known mistake, and see the check catch it.")
    ] = None,
    as_json: AsJson = False,
    assignments: Assignments = None,
    sentence: SentenceText = None,
    centre: Centre = None,
    seed: Seed = None,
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
        check_not_input(save_values, [model, against or "", set_from or ""])
        check_writable(save_values)
    document = prepared(model, assignments, sentence, centre, seed, draws=False)
    if set_from:
        document = _with_values(document, set_from, assignments)
    run = document.run()
    refuse_unused(document, assignments, [run.output])
    with located(model):
        if against:
            is_ok = _check_against(run, against, save_values, as_json)
        else:
            is_ok = _check_numerically(run, node or None, entry, mistake, as_json)
    if not is_ok:
        raise typer.Exit(FOUND_DIFFERENCE)


def _assigned(assignments: list[str] | None) -> list[str]:
    return [assignment.partition("=")[0].strip() for assignment in assignments or ()]


def _with_values(document: Document, path: Path, assignments: list[str] | None) -> Document:
    """A name that --set gives keeps that value."""
    from gradient_core.checking.given_gradients import read_values

    values = read_values(path, document)
    with located(path):
        kept = {name: values[name] for name in values if name not in _assigned(assignments)}
        return set_values(document, kept)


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
    _show(as_json, lambda: check_reports.diagnosis_report(found), lines)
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
    _show(as_json, lambda: check_reports.check_report(found), check_reports.check_lines(found))
    return found.ok


def mistakes(as_json: AsJson = False) -> None:
    """List the mistakes that `check --against` can name."""
    from gradient_core.checking.mistakes import MISTAKES

    described = {name: mistake.description for name, mistake in MISTAKES.items()}
    _show(as_json, lambda: described, (f"{name:24}{text}" for name, text in described.items()))


def _structure(model: str, assignments: list[str] | None, sentence: str | None = None) -> Run:
    """For a command whose result depends on shapes and sizes, and on no other numbers."""
    document = prepared(model, assignments, sentence)
    run = document.run()
    refuse_unused(document, assignments, [run.output])
    if any(wire.local.usual for wire in run.backward.wires.values()):
        return run  # The numbers decide whether there is a tie, and so how a rule is written.
    names = [name for name in _assigned(assignments) if name not in run.graph.settings]
    before = load(model) if names else document
    for name in names:
        if current_value(before, name).shape == current_value(document, name).shape:
            cause = "the result depends on its shape, and not on its numbers"
            raise InputError(f"--set {name} does not apply: {cause}", file=model)
    return run


def derive(
    model: Model,
    latex: Annotated[bool, typer.Option("--latex", help="Print LaTeX for amsmath.")] = False,
    as_json: AsJson = False,
    assignments: Assignments = None,
) -> None:
    """Print the backward pass as matrix calculus."""
    from gradient_core.explain.derivation import Derivation

    if latex and as_json:
        raise InputError("--json holds the LaTeX already, so give either --json or --latex")
    found = Derivation(_structure(model, assignments))
    lines = [
        {
            "node": line.node,
            "kind": "gradient" if line.term else "definition",
            "latex": line.latex,
            "text": line.text,
        }
        for line in found.lines
    ]
    remarks = found.remarks(found.lines)
    texts = [*(f"# {remark}" for remark in remarks), *(line["text"] for line in lines)]
    report = {"output": found.run.output, "remarks": remarks, "lines": lines}
    _show(as_json, lambda: report, [found.latex.rstrip()] if latex else texts)


def jacobian(
    model: Model,
    of: Annotated[str, typer.Argument(help="What is differentiated: a name, or a step as s[3].")],
    by: Annotated[str, typer.Argument(help="What it is differentiated by.")],
    rows: Annotated[str | None, typer.Option(metavar="A:B", help="Entries of OF, from 0.")] = None,
    columns: Annotated[str | None, typer.Option(metavar="A:B", help="Entries of BY.")] = None,
    as_json: AsJson = False,
    assignments: Assignments = None,
    sentence: SentenceText = None,
    centre: Centre = None,
    seed: Seed = None,
) -> None:
    """Print ∂OF/∂BY in Jacobian form, with the shortcut that avoids building it."""
    from gradient_core.explain.jacobian import Jacobian

    document = prepared(model, assignments, sentence, centre, seed, draws=False)
    run = document.run()
    with located(model):
        found = Jacobian(run, of, by)
        refuse_unused(document, assignments, [found.of.key, found.by.key])
        down = _span(rows, found.shape[0], SHOWN_ROWS)
        across = _span(columns, found.shape[1], SHOWN_COLUMNS)
        block, shortcut = found.block(slice(*down), slice(*across)), found.shortcut_formula()
    report = {"shape": found.shape, "rows": down, "columns": across, "jacobian": plain(block)}
    formula, meanings = found.formula(), found.meanings()
    report |= {"formula": formula.latex, "shortcut": shortcut and shortcut.latex}
    report |= {"definitions": [meaning.latex for meaning in meanings]}
    lines = [meaning.text for meaning in meanings]
    lines.append(f"{formula.text}    ({found.shape[0]} × {found.shape[1]}, Jacobian form)")
    if shortcut:
        lines.append(f"Backward never builds it: {shortcut.text}")
    if block.shape != found.shape:
        lines.append("Rows {}:{} and columns {}:{}:".format(*down, *across))
    numbers = np.array2string(block + 0.0, 100, precision=5, threshold=block.size)
    _show(as_json, lambda: report, [*lines, numbers])


def _span(text: str | None, size: int, shown: int) -> tuple[int, int]:
    if text is None:
        return 0, min(size, shown)
    match = re.fullmatch(r"(\d{0,12}):(\d{0,12})", text)
    start, stop = (int(match[1] or 0), min(int(match[2] or size), size)) if match else (0, 0)
    if start >= stop:
        raise InputError(f"“{excerpt(text)}” is not a range within 0:{size}")
    return start, stop


def cost(
    model: Model,
    as_json: AsJson = False,
    assignments: Assignments = None,
    sentence: SentenceText = None,
) -> None:
    """Count the arithmetic in forward, backward and numerical gradients."""
    from gradient_core.explain import cost as costs

    found = costs.cost(_structure(model, assignments, sentence))
    counts = {way: getattr(found, way) for way in costs.WAYS}
    lines = [f"Operations on single numbers, for the gradients of {found.entries:,} entries:"]
    lines += [
        f"{costs.WAYS[way]:30}{count:>22,}{count / max(found.forward, 1):>14,.1f} × forward"
        for way, count in counts.items()
    ]
    _show(as_json, lambda: {"names": found.names, "entries": found.entries, **counts}, lines)


def practice(
    model: Model,
    variant: Annotated[
        int | None, typer.Option(min=0, help="A seed for fresh, friendly numbers.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the questions and answers, and ask nothing.")
    ] = False,
    assignments: Assignments = None,
) -> None:
    """Ask for each gradient in turn, and name the mistake in a wrong answer."""
    from gradient_core.checking import practice as exercises
    from gradient_core.checking import variants
    from gradient_explorer.cli.quiz import question_report, quiz

    document = prepared(model, assignments)
    with located(model):
        if variant is not None:
            for name in sorted(set(_assigned(assignments)) & set(variants.varied(document.run()))):
                raise InputError(
                    f"--variant draws new numbers for {name}, so leave out --set {name}"
                )
            document = variants.variant(document, variant)
    found = exercises.Practice(document.steps())
    if as_json:
        print_json(question_report(document, found))
    else:
        quiz(document, found)


COMMANDS: list[Callable[..., None]] = [check, mistakes, derive, jacobian, cost, practice]
