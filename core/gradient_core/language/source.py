"""Cuts equation text into definitions, and reads each one's syntax with `ast`. Nothing is run."""

import ast
import keyword
import re
import unicodedata
import warnings
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar

from gradient_core import limits
from gradient_core.errors import InputError, Span, excerpt
from gradient_core.phrases import Phrase

T = TypeVar("T")

IN_PLACE = Phrase(
    "entries cannot be changed in place; make a new value with where(...), masked_fill(...) or "
    "one_hot(...)"
)
#: What slides and word processors write for Python's signs.
PASTED = {
    "^": "**",
    "ᵀ": ".T ",  # The space parts it from the x of uᵀx.
    **dict.fromkeys("−–—‐‑", "-"),
    **dict.fromkeys("×·⋅∗⊙", "*"),
    "÷": "/",
    **dict.fromkeys("“”", '"'),
    **dict.fromkeys("‘’", "'"),
    "…": "...",
}
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
_LOWERED = str.maketrans(_RAISED, "0123456789-")
_KEYWORDS = "|".join(word for word in keyword.kwlist if word not in ("True", "False", "None"))
_STRING = r'"""(?s:.*?)"""|"[^"\n]*"|' + r"'[^'\n]*'"
#: How the lines begin that are not equations. Anywhere else these words are ordinary names.
_STATEMENT = re.compile(r"def(?=\s+[^\s=]+\s*\()|return\b(?!\s*(?:=|\[[^]]*\]\s*=[^=]))")
_IMPORT = re.compile(r"import\s+\w|from\s+[\w.]+\s+import\s")
_CONTROL = re.compile(
    r"^(for|while|if|with|class)\s.*:|\b(for(?=\s.+\sin\s)|if(?=\s.+\selse\s)|lambda(?=[\w\s,]*:))"
)
_CONTINUED = r"\\(?=[ \t\r]*\n)"
_STRUCTURE = re.compile(rf"{_STRING}|#[^\n]*|{_CONTINUED}\s*?\n|[][(){{}}\n]")
_NOT_PLAIN = re.compile(
    rf"{_STRING}|#[^\n]*|{_CONTINUED}|\b(?:{_KEYWORDS})\b|[{_RAISED}]+|[^ -\]_-~]"
)


def is_name(text: str) -> bool:
    """Whether `text` can name a node."""
    plain = "".join(char if char.isascii() else _stand_in(char) for char in text)
    return plain.isidentifier() and text not in ("True", "False", "None")


def _stand_in(char: str) -> str:
    if char in PASTED:
        return PASTED[char]
    if char.isspace() or unicodedata.category(char) == "Cf":
        return " "
    return "q" if f"a{char}".isidentifier() or char in "₀₁₂₃₄₅₆₇₈₉′" else "?"


@dataclass(frozen=True, slots=True)
class Definition:
    """The text of one definition, without the comment that follows it."""

    text: str
    span: Span
    indent: int = 0


def definitions(text: str) -> Iterator[Definition]:
    """One for each line that is not blank or a comment. Open brackets or a \\ continue it."""
    if len(text) > limits.EQUATION_CHARACTERS:
        raise InputError(
            "the equations are past the limit of {limit:,} characters",
            limit=limits.EQUATION_CHARACTERS,
        )
    opened: list[Span] = []
    line, first_line, start, comment = 1, 1, 0, None
    for match in _STRUCTURE.finditer(text + "\n"):
        token, here = match[0], match.start()
        if token in "([{":
            opened.append(Span(line, here, here + 1))
            if len(opened) > limits.BRACKET_DEPTH:
                cause = Phrase(
                    "brackets are nested past the limit of {limit}", limit=limits.BRACKET_DEPTH
                )
                raise InputError(cause, opened[-1])
        elif token in ")]}":
            if not opened:
                raise InputError(
                    "syntax error: this {token} closes nothing",
                    Span(line, here, here + 1),
                    token=token,
                )
            opened.pop()
        elif token[0] == "#" and not opened:
            comment = here
        elif token[0] in '"\\':
            line += token.count("\n")
        elif token == "\n":
            line += 1
            if not opened:
                raw = text[start : here if comment is None else comment]
                code = raw.strip().strip("\ufeff\u200b").strip()
                if code and not (code.startswith('"""') and code.endswith('"""')):
                    begin = start + raw.index(code)
                    yield Definition(
                        code, Span(first_line, begin, begin + len(code)), begin - start
                    )
                first_line, start, comment = line, here + 1, None
    if opened:
        raise InputError(
            "syntax error: this {bracket} is never closed", opened[0], bracket=text[opened[0].start]
        )


class Syntax:
    """A definition's syntax tree, which can point back into the text as it was typed.

    `ast` reads a stand-in: one ASCII line, with pasted signs replaced and with keywords and other
    scripts masked. Names are then taken from the original, so `lambda` and `ϵ` stay as typed.
    """

    def __init__(self, definition: Definition) -> None:
        self.definition = definition
        self._ends: list[int] = []
        self._growth = [0]
        #: Names that stand for an earlier value than the one that keeps the name.
        self.meant: dict[ast.Name, str] = {}
        self._kept = match.end() if (match := _STATEMENT.match(definition.text)) else 0
        if _IMPORT.match(definition.text):
            stand_in = definition.text
        else:
            stand_in = _NOT_PLAIN.sub(self._plain, definition.text)
        is_header = definition.text[: self._kept] == "def"
        try:
            with warnings.catch_warnings(action="ignore"):
                body = ast.parse(stand_in + " 0" * is_header).body
        except SyntaxError as error:
            column = min(max((error.offset or 1) - 1, 0), len(stand_in) - 1)
            place = self._span(
                column, max(column + 1, min((error.end_offset or 0) - 1, len(stand_in)))
            )
            raise InputError(self._explain(error, place), place) from None
        except (RecursionError, MemoryError):
            cause = Phrase("this definition is nested too deeply; split it over several names")
            raise InputError(cause, definition.span) from None
        self.statement = body[0] if len(body) == 1 else ast.Pass()
        match self.statement:
            case ast.Assign([target], value):
                self.target, self.value = target, value
            case ast.AugAssign(ast.Name() as target, sign, value):
                old = ast.copy_location(ast.Name(target.id), target)
                self.target = target
                self.value = ast.copy_location(ast.BinOp(old, sign, value), self.statement)
            case ast.AugAssign():
                raise self.refusal(IN_PLACE)
            case ast.Expr(ast.Call(ast.Attribute(attr="seed" | "manual_seed"))):
                raise self.refusal(
                    "a library's seed would not give the same numbers here; leave this line out, "
                    "and write the numbers or load them from a file"
                )
            case ast.Return(ast.expr() as value):
                self.target = self.value = value
            case ast.FunctionDef() | ast.Import() | ast.ImportFrom():
                return
            case _:
                raise self.refusal(
                    "syntax error: expected one `name = expression`, not “{text}”",
                    text=excerpt(definition.text),
                )
        #: The right side as `ast` read it, with no comments and no words in quotes.
        self.plain_value = stand_in[self.value.col_offset :]

    @property
    def targets(self) -> list[ast.expr]:
        return self.target.elts if isinstance(self.target, ast.Tuple | ast.List) else [self.target]

    def _plain(self, match: re.Match[str]) -> str:
        found = match[0]
        if match.start() < self._kept:
            return found
        if found[0] in "#\\":
            return " " * len(found)
        if found[0] in _RAISED:
            plain = f"**{found.translate(_LOWERED)}"
        elif len(found) > 1:
            return f'"{"q" * (len(found) - 2)}"' if found[0] in "'\"" else "q" * len(found)
        else:
            plain = _stand_in(found)
        if len(plain) > len(found):
            self._ends.append(match.start() + self._growth[-1] + len(plain))
            self._growth.append(self._growth[-1] + len(plain) - len(found))
        return plain

    def _explain(self, error: SyntaxError, place: Span) -> str:
        offset = place.start - self.definition.span.start
        rest = excerpt(self.definition.text[offset:], 24)
        if word := _CONTROL.search(self.definition.text[:2000]):
            return Phrase(
                "`{word}` is not part of the equation language; write a loop over time with "
                "s[t-1], a choice with where(...), and a layer with def",
                word=word[1] or word[2],
            )
        if "=" not in self.definition.text and not self._kept:
            return Phrase("syntax error: expected `name = expression`; a note starts with #")
        if subscript := re.search(r"([^\W_]+)_\{([^{}]{1,9})\}", self.definition.text[:2000]):
            wanted = f"{subscript[1]}[{subscript[2]}]"
            return Phrase("syntax error: a step is written {wanted}", wanted=wanted)
        before = self.definition.text[:offset].rstrip()[-1:]
        is_side_by_side = re.match(r"[\w)\]]\w", before + rest)
        if is_side_by_side or "literal" in error.msg or "comma" in error.msg:
            return Phrase("syntax error at “{rest}”; is a *, a @ or a comma missing?", rest=rest)
        if not rest or (offset == len(self.definition.text) - 1 and rest in "+-*/@=^,.×−"):
            return Phrase("syntax error: the expression is not finished")
        return Phrase("syntax error at “{rest}”", rest=rest)

    def _offset(self, column: int) -> int:
        return column - self._growth[bisect_right(self._ends, column)] if self._ends else column

    def _span(self, first: int, last: int) -> Span:
        whole, start = self.definition.span, self._offset(first)
        line = whole.line + self.definition.text.count("\n", 0, start)
        return Span(line, whole.start + start, min(whole.end, whole.start + self._offset(last)))

    def span(self, part: ast.expr | ast.keyword) -> Span:
        return self._span(part.col_offset, part.end_col_offset or part.col_offset)

    def text(self, part: ast.expr) -> str:
        """That part of the definition, as it was typed."""
        last = part.end_col_offset or part.col_offset
        return self.definition.text[self._offset(part.col_offset) : self._offset(last)]

    def name(self, part: ast.Name) -> str:
        if part in self.meant:
            return self.meant[part]
        is_masked = "q" in part.id
        return unicodedata.normalize("NFC", self.text(part)) if is_masked else part.id

    def _word_at(self, column: int) -> str:
        word = re.match(r"[^\s=:,()]*", self.definition.text[self._offset(column) :])
        return unicodedata.normalize("NFC", word[0] if word else "")

    def keyword_name(self, keyword: ast.keyword) -> str:
        return self._word_at(keyword.col_offset) if keyword.arg else "**"

    def parameter_name(self, parameter: ast.arg) -> str:
        return self._word_at(parameter.col_offset)

    def attribute_name(self, part: ast.Attribute) -> str:
        return unicodedata.normalize("NFC", self.text(part)[-len(part.attr) :])

    @property
    def block_name(self) -> str:
        return unicodedata.normalize("NFC", self.definition.text[3:].partition("(")[0].strip())

    def path(self, part: ast.expr) -> list[str] | None:
        """The names in a.b.c; None for anything else."""
        names = []
        while isinstance(part, ast.Attribute):
            names.append(self.attribute_name(part))
            part = part.value
        return [self.name(part), *names[::-1]] if isinstance(part, ast.Name) else None

    def around(self, whole: ast.expr, holes: list[tuple[ast.expr, T]]) -> tuple[str | T, ...]:
        """The text of `whole` in pieces, with something else in the place of some of its parts."""
        text, pieces, at = self.definition.text, list[str | T](), self._offset(whole.col_offset)
        for part, filling in sorted(dict(holes).items(), key=lambda hole: hole[0].col_offset):
            pieces += [text[at : self._offset(part.col_offset)], filling]
            at = self._offset(part.end_col_offset or 0)
        return (*pieces, text[at : self._offset(whole.end_col_offset or 0)])

    def error(self, cause: str, at: ast.expr | ast.keyword, /, **fields: object) -> InputError:
        return InputError(cause, self.span(at), "", **fields)

    def refusal(self, cause: str, **fields: object) -> InputError:
        """An error about the whole line."""
        return InputError(cause, self.definition.span, "", **fields)
