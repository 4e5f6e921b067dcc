"""The commands that write a model to a file and compare two models: `export` and `diff`."""

from pathlib import Path
from typing import Annotated

import typer

from gradient_core import InputError, load
from gradient_core.arrays import format_number
from gradient_core.errors import IdleOption
from gradient_core.files import terminal_text
from gradient_core.files.disk import check_not_input
from gradient_core.files.json_reports import plain
from gradient_explorer.cli.model_options import ChosenModel, Command, Model, takes_model
from gradient_explorer.cli.printing import (
    FOUND_DIFFERENCE,
    AsJson,
    print_json,
    print_lines,
    report_old_copy,
)

KINDS = (
    "What to write. .svg .png .pdf: graph, inspector, timeline or curves; .pdf also steps or "
    "worksheet. .tex: derivation or worksheet. .py: numpy or torch. .csv: numbers or curves. "
    "The first is the default."
)
STEP = "The step to show, as `steps` numbers them. The default is the end of the backward pass."
OWN_NUMBERS = "The first worksheet has the model's numbers, not round ones."


@takes_model()
def export(
    chosen: ChosenModel,
    out: Annotated[
        Path,
        typer.Argument(
            help="Its ending chooses: .json .npz .csv .svg .png .pdf .html .tex .py .gxp"
        ),
    ],
    kind: Annotated[str | None, typer.Option("--as", metavar="KIND", help=KINDS)] = None,
    step: Annotated[int | None, typer.Option(metavar="N", help=STEP)] = None,
    note: Annotated[
        str | None, typer.Option(help="Kept in a snapshot; printed on handouts.")
    ] = None,
    variants: Annotated[int, typer.Option(metavar="N", help="How many worksheets.")] = 1,
    own_numbers: Annotated[bool, typer.Option("--own-numbers", help=OWN_NUMBERS)] = False,
    in_view: Annotated[bool, typer.Option("--in-view", help="Only the part at the step.")] = False,
    as_json: AsJson = False,
) -> None:
    """Write a snapshot, a table, a picture, a web page, LaTeX, code or a project."""
    from gradient_core.export import TooLarge
    from gradient_core.export.core_formats import format_of
    from gradient_explorer.exporting import formats

    target = format_of(out, kind, formats.FORMATS)
    for name, value in vars(chosen).items() if target.kind == "curves" else ():
        if name != "model" and value is not None:
            idle = IdleOption(name, "the curves are those of runs that are over")
            raise idle.as_flag(assignments="set")
    draws = target.kind in ("worksheet", "project")
    document = chosen.open(draws=draws)
    check_not_input(out, chosen.files[1:])
    given = {*chosen.assigned, *chosen.from_file(document)}
    if target.kind == "worksheet" and given:
        from gradient_core.checking.variants import varied

        # A worksheet draws round numbers, which must not replace those that --set gives.
        own_numbers |= not given.isdisjoint(varied(document.run()))
    if target.ending in formats.PICTURE_ENDINGS:
        from gradient_explorer.window.display import require_qt

        require_qt(needs_display=False)
    try:
        copy = formats.export(
            document,
            out,
            kind,
            step=step,
            note=note,
            variants=variants,
            own_numbers=own_numbers,
            in_view=in_view,
        )
    except IdleOption as error:
        raise error.as_flag() from None
    except TooLarge as error:
        offer = "add --in-view for the part at the step that --step chooses"
        raise InputError(f"{error.cause}; {offer}", file=error.file) from None
    kept = report_old_copy(copy)
    if as_json:
        print_json({"path": str(out), "ending": target.ending, "kind": target.kind, **kept})
    else:
        print(f"Wrote {out} ({target.kind}).")


def diff(
    a: Model,
    b: Model,
    rtol: Annotated[
        float | None, typer.Option(help="The relative tolerance.  [default: 1e-9]")
    ] = None,
    atol: Annotated[
        float | None, typer.Option(help="The absolute tolerance.  [default: 1e-12]")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Compare the values and gradients of two models or snapshots, name by name."""
    from gradient_core.export.differences import ATOL, RTOL, compare

    rtol, atol = RTOL if rtol is None else rtol, ATOL if atol is None else atol
    found = compare(load(a), load(b), rtol, atol)
    if as_json:
        by_name: dict[str, dict[str, object]] = {}
        for each in found:
            by_name.setdefault(each.name, {})[each.role] = {
                "kind": each.kind,
                "largest": plain(each.largest),
                "relative": plain(each.relative),
                "count": each.count,
                "detail": each.detail,
            }
        print_json({"same": not found, "rtol": rtol, "atol": atol, "differences": by_name})
    elif found:
        rows = [
            [
                each.name,
                each.role,
                format_number(each.largest),
                format_number(each.relative),
                each.detail,
            ]
            if each.kind == "numbers"
            else [each.name, each.role, each.kind, "", each.detail]
            for each in found
        ]
        print_lines(terminal_text.table([["name", "", "largest", "relative", "A → B"], *rows]))
    else:
        print(f"The same, within rtol {rtol:g} and atol {atol:g}.")
    if found:
        raise typer.Exit(FOUND_DIFFERENCE)


COMMANDS: list[Command] = [export, diff]
