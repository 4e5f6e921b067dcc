"""`export`, which chooses a format by the file's ending, and the formats that need no Qt."""

from collections.abc import Callable, Sequence
from pathlib import Path

from gradient_core.document.document import Document, Snapshot
from gradient_core.errors import IdleOption, InputError, located, suggestion
from gradient_core.export.latex_documents import derivation_document, worksheet_document
from gradient_core.export.number_tables import csv_bytes, csv_stages
from gradient_core.export.request import Format, Request
from gradient_core.export.scripts import numpy_script, torch_module
from gradient_core.files.disk import check_not_input, write_atomically, write_keeping_old
from gradient_core.files.opening import input_files
from gradient_core.files.project import project_stages
from gradient_core.files.snapshot import capture_stages, checked_step
from gradient_core.files.snapshot_formats import json_stages, npz_stages
from gradient_core.phrases import Phrase
from gradient_core.work import Work, finish

Writer = Callable[[Request], Work[bytes]]


def _snapshot(stages: Callable[[Snapshot], Work[bytes]]) -> Writer:
    def write(request: Request) -> Work[bytes]:
        document, shown = request.document, request.document.snapshot_on_show
        name = shown.name if shown else ""
        taken = yield from capture_stages(
            document, request.run, request.position, name, request.remark
        )
        return (yield from stages(taken))

    return write


def _text(text: Callable[[Request], str]) -> Writer:
    def write(request: Request) -> Work[bytes]:
        yield
        return text(request).encode(errors="replace")

    return write


def _curves(request: Request) -> Work[bytes]:
    from gradient_core.training.curves import curves_csv

    require_curves(request.document)
    yield
    return csv_bytes(curves_csv(request.document))


def require_curves(document: Document) -> None:
    if not document.training.runs:
        raise InputError("there are no training curves yet; train the model first")


FORMATS = (
    Format(".json", "snapshot", _snapshot(json_stages)),
    Format(".npz", "snapshot", _snapshot(npz_stages)),
    Format(".csv", "numbers", csv_stages),
    Format(".csv", "curves", _curves),
    Format(".tex", "derivation", _text(derivation_document)),
    Format(".tex", "worksheet", worksheet_document),
    Format(".py", "numpy", _text(lambda request: numpy_script(request.run))),
    Format(".py", "torch", _text(lambda request: torch_module(request.run))),
    Format(".gxp", "project", lambda request: project_stages(request.document)),
)
#: The options that each kind of export uses. It refuses the others.
OPTIONS = {
    "snapshot": ("step", "note"),
    "numbers": ("step", "in_view"),
    "derivation": ("note",),
    "worksheet": ("note", "variants", "own_numbers"),
    "replay": ("step", "note", "in_view"),
    "graph": ("step", "in_view"),
    "inspector": ("step",),
    "timeline": ("step", "in_view"),
    "steps": ("step", "note", "in_view"),
}
#: These kinds hold every step, so `step` has an effect only together with `in_view`.
WHOLE_PASS = ("numbers", "steps")


def _refuse_idle(request: Request, kind: str) -> None:
    """Refuse an option that this kind of export would ignore."""
    for option in ("step", "note", "variants", "own_numbers", "in_view"):
        is_given = getattr(request, option) != getattr(Request, option)
        if is_given and option not in OPTIONS.get(kind, ()):
            kinds = ", ".join(each for each, options in OPTIONS.items() if option in options)
            reason = Phrase("it is for {kinds}, and this is the {kind}", kinds=kinds, kind=kind)
            raise IdleOption(option, reason)
    if kind in WHOLE_PASS and request.step is not None and not request.in_view:
        raise IdleOption("step", Phrase("this export has all steps, unless it is the part in view"))


def format_of(path: Path, kind: str | None, formats: Sequence[Format]) -> Format:
    """The format for this file's ending. `kind` chooses among several with the same ending."""
    ending = path.suffix.lower()
    kinds = {each.kind: each for each in formats if each.ending == ending}
    if not kinds:
        known = " ".join(dict.fromkeys(each.ending for each in formats))
        cause = (
            Phrase("the ending {ending} is unknown", ending=ending)
            if ending
            else Phrase("the name has no ending")
        )
        raise InputError(
            Phrase("{cause}; the known ones are {known}", cause=cause, known=known), file=str(path)
        )
    if kind and kind not in kinds:
        cause = Phrase(
            "{ending} holds {listed}, not {kind}{hint}",
            ending=ending,
            listed=" or ".join(kinds),
            kind=kind,
            hint=suggestion(kind, kinds),
        )
        raise InputError(cause, file=str(path))
    return kinds[kind] if kind else next(iter(kinds.values()))


def export(
    model: Document | Snapshot,
    path: Path | str,
    kind: str | None = None,
    *,
    step: int | None = None,
    note: str | None = None,
    variants: int = 1,
    own_numbers: bool = False,
    in_view: bool = False,
    formats: Sequence[Format] = FORMATS,
) -> Path | None:
    """Write a file in the format that its ending names. If that fails, an old file stays whole.

    If it replaces a project, the old one is kept as a copy, whose path is returned.
    `gradient_explorer.exporting.formats.export` takes the same arguments, and can also draw.
    """
    document = model.open() if isinstance(model, Snapshot) else model
    path = Path(path)
    chosen = format_of(path, kind, formats)
    request = Request(document, step, note, variants, in_view, own_numbers=own_numbers)
    _refuse_idle(request, chosen.kind)
    check_not_input(path, input_files(document, path))
    with located(document.origin):
        if step is not None:
            checked_step(request.trace, step)
        try:
            data = finish(chosen.write(request))
        except UnicodeEncodeError:
            raise InputError("the note or the sentence holds bytes that are not text") from None
    if chosen.kind == "project":
        return write_keeping_old(path, data)
    write_atomically(path, data)
    return None
