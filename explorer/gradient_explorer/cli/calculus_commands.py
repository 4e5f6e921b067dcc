"""The commands that show the calculus of a model: `derive`, `jacobian` and `cost`.

Each imports its own part of the core when it runs, so that the other commands start quickly.
"""

import re
from typing import Annotated

import numpy as np
import typer

from gradient_core import InputError, Run, load
from gradient_core.document.values import current_value
from gradient_core.errors import excerpt, located
from gradient_core.files.json_reports import plain
from gradient_core.keys import Key
from gradient_explorer.cli.model_options import (
    ChosenModel,
    Command,
    takes_model,
)
from gradient_explorer.cli.printing import (
    AsJson,
    show,
)

#: How much of a Jacobian is printed unless rows and columns are asked for.
SHOWN_ROWS, SHOWN_COLUMNS = 40, 200


def _run_for_shapes(chosen: ChosenModel) -> Run:
    """Run the model for a command that depends only on shapes. Refuse a --set that changes none."""
    document = chosen.open()
    run = document.run()
    chosen.refuse_unused(document, [run.output])
    if any(wire.local.usual for wire in run.backward.wires.values()):
        return run  # The numbers decide whether there is a tie, and so how a rule is written.
    names = [name for name in chosen.assigned if name not in run.graph.settings]
    before = load(chosen.model) if names or chosen.set_from else document

    def is_idle(name: Key) -> bool:
        is_same = current_value(before, name).shape == current_value(document, name).shape
        return is_same and name not in run.graph.settings

    for name in filter(is_idle, names):
        reason = "the result depends on its shape, and not on its numbers"
        raise chosen.idle(f"--set {name}", reason)
    if chosen.set_from and all(map(is_idle, chosen.from_file(document))):
        raise chosen.idle("--set-from", "the result depends on shapes, and it changes none")
    return run


@takes_model(without=["sentence", "centre", "seed"])
def derive(
    chosen: ChosenModel,
    latex: Annotated[bool, typer.Option("--latex", help="Print LaTeX for amsmath.")] = False,
    as_json: AsJson = False,
) -> None:
    """Print the backward pass as matrix calculus."""
    from gradient_core.explain.derivation import Derivation

    if latex and as_json:
        raise InputError("--json holds the LaTeX already, so give either --json or --latex")
    found = Derivation(_run_for_shapes(chosen))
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
    show(as_json, lambda: report, [found.latex.rstrip()] if latex else texts)


@takes_model()
def jacobian(
    chosen: ChosenModel,
    of: Annotated[str, typer.Argument(help="What is differentiated: a name, or a step as s[3].")],
    by: Annotated[str, typer.Argument(help="What it is differentiated by.")],
    rows: Annotated[str | None, typer.Option(metavar="A:B", help="Entries of OF, from 0.")] = None,
    columns: Annotated[str | None, typer.Option(metavar="A:B", help="Entries of BY.")] = None,
    as_json: AsJson = False,
) -> None:
    """Print ∂OF/∂BY in Jacobian form, with the shortcut that avoids building it."""
    from gradient_core.explain.jacobian import Jacobian

    document = chosen.open()
    run = document.run()
    with located(chosen.model):
        found = Jacobian(run, of, by)
        chosen.refuse_unused(document, [found.of.key, found.by.key])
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
    show(as_json, lambda: report, [*lines, numbers])


def _span(text: str | None, size: int, shown: int) -> tuple[int, int]:
    """Read a range such as 2:5. If none is given, the first `shown` entries are meant."""
    if text is None:
        return 0, min(size, shown)
    match = re.fullmatch(r"(\d{0,12}):(\d{0,12})", text)
    start, stop = (int(match[1] or 0), min(int(match[2] or size), size)) if match else (0, 0)
    if start >= stop:
        raise InputError(f"“{excerpt(text)}” is not a range within 0:{size}")
    return start, stop


@takes_model(without=["centre", "seed"])
def cost(chosen: ChosenModel, as_json: AsJson = False) -> None:
    """Count the arithmetic in forward, backward and numerical gradients."""
    from gradient_core.explain import cost as costs

    found = costs.cost(_run_for_shapes(chosen))
    counts = {way: getattr(found, way) for way in costs.WAYS}
    lines = [f"Operations on single numbers, for the gradients of {found.entries:,} entries:"]
    lines += [
        f"{costs.WAYS[way]:30}{count:>22,}{count / max(found.forward, 1):>14,.1f} × forward"
        for way, count in counts.items()
    ]
    show(as_json, lambda: {"names": found.names, "entries": found.entries, **counts}, lines)


COMMANDS: list[Command] = [derive, jacobian, cost]
