"""Whole LaTeX documents: the derivation, and worksheets with their answer key."""

import re
import unicodedata

from gradient_core.export.handouts import handout, worksheets
from gradient_core.export.request import Request, render
from gradient_core.work import Work

_SPECIAL = {
    **{sign: "\\" + sign for sign in "#%&_{}"},
    "$": r"\texttt{\char36}",
    '"': r"\texttt{\char34}",
    "`": r"\texttt{\char18}",
    "\\": r"\texttt{\char92}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": "$<$",
    ">": "$>$",
    "|": "$|$",
    "[": "{[}",
    "]": "{]}",
    "-": "-{}",
    "−": "$-$",
    "×": r"$\times$",
    "∂": r"$\partial$",
    "→": r"$\to$",
    "⋆": r"$\star$",
    "ᵀ": r"$^\top$",
    "⊙": r"$\odot$",
    "⊗": r"$\otimes$",
    "·": r"$\cdot$",
    "≤": r"$\le$",
    "≥": r"$\ge$",
    "≠": r"$\ne$",
    "∞": r"$\infty$",
    "‖": r"$\|$",
    "√": r"$\surd$",
}
_GREEK = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma
    tau upsilon phi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"""
_COMMANDS = {
    unicodedata.lookup(
        f"GREEK {'CAPITAL' if name.istitle() else 'SMALL'} LETTER {name.replace('ambda', 'amda')}"
    ): f"{{\\{name}}}"
    for name in _GREEK.split()
}
#: The characters outside ASCII that LaTeX's default fonts can print.
_IN_FONT = re.compile("[À-ÏÑ-ÖØ-Ýß-ïñ-öø-ýÿ‘’“”–—…]")


def _foreign(sign: str) -> str:
    """Write a character that LaTeX's default fonts may lack.

    The preamble's `glyph` command prints it under XeLaTeX or LuaLaTeX, and otherwise its number.
    """
    if _IN_FONT.match(sign):
        return sign
    return rf"\glyph{{{ord(sign):04X}}}{{{sign if sign.isprintable() else ''}}}"


def escape_text(text: str) -> str:
    """Make a user's text safe for LaTeX, so that none of it is taken for a command."""

    def escaped(sign: str) -> str:
        if sign in _COMMANDS:
            return f"${_COMMANDS[sign]}$"
        return _SPECIAL.get(sign) or (sign if " " <= sign <= "~" else _foreign(sign))

    return "".join(map(escaped, " ".join(text.split())))


def portable_maths(latex: str) -> str:
    """Make one of our formulas compile in any LaTeX, although its names may be in any alphabet."""

    def replaced(match: re.Match[str]) -> str:
        return _COMMANDS.get(match[0]) or rf"{{\text{{{escape_text(match[0])}}}}}"

    return re.sub(r"[^\x00-\x7f]", replaced, latex)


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
