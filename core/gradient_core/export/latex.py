"""Whole LaTeX documents: the derivation, and worksheets with their answer key."""

from gradient_core.engine.program import Work
from gradient_core.export.escaping import escape_text, portable_maths
from gradient_core.export.handouts import handout, worksheets
from gradient_core.export.request import Request
from gradient_core.export.templates import render


def _document(template: str, request: Request, **fields: object) -> str:
    title = request.document.title or "Backpropagation"
    return render(
        template, title=title, note=request.remark, text=escape_text, maths=portable_maths, **fields
    )


def derivation_document(request: Request) -> str:
    return _document("derivation.tex.jinja", request, sheet=handout(request.run))


def worksheet_document(request: Request) -> Work[bytes]:
    sheets = yield from worksheets(request)
    return _document("worksheet.tex.jinja", request, sheets=sheets).encode(errors="replace")
