"""Reads the parts of a definition that are not wires: numbers, shapes, slices and words."""

import ast
from collections.abc import Callable
from typing import Any

from gradient_core import limits
from gradient_core.errors import OperationError, excerpt
from gradient_core.language.sizes import Arithmetic, Named, substitute, tidy
from gradient_core.language.source import Syntax
from gradient_core.notation.code import SIGNS
from gradient_core.ops.inputs import Numbers
from gradient_core.phrases import Phrase


def written_number(part: ast.expr) -> float | None:
    """The value of `3` or `-3`; None for anything else."""
    sign = 1.0
    if isinstance(part, ast.UnaryOp) and isinstance(part.op, ast.USub | ast.UAdd):
        sign, part = -1.0 if isinstance(part.op, ast.USub) else 1.0, part.operand
    if isinstance(part, ast.Constant) and type(part.value) in (int, float):
        return sign * float(str(part.value))  # By way of text, a huge integer becomes infinity.
    return None


def is_written_out(part: ast.expr) -> bool:
    """Whether this is a number, or lists that hold nothing else."""
    if isinstance(part, ast.List):
        return all(map(is_written_out, part.elts))
    return written_number(part) is not None


class OptionReader:
    def __init__(self, syntax: Syntax, size_named: Callable[[ast.Name], Named]) -> None:
        self.syntax, self.size_named = syntax, size_named

    def option(self, part: ast.expr) -> Any:
        """A number or a size, a tuple of those, a word in quotes, True, False or None."""
        if isinstance(part, ast.Tuple | ast.List):
            return tuple(self.size(item) for item in part.elts)
        if isinstance(part, ast.Constant) and isinstance(part.value, str):
            return self.syntax.text(part)[1:-1]
        if isinstance(part, ast.Constant) and (part.value is None or isinstance(part.value, bool)):
            return part.value
        return self.size(part)

    def size(self, part: ast.expr, depth: int = 0) -> Any:
        if (number := written_number(part)) is not None:
            return tidy(number)
        if isinstance(part, ast.Name):
            return self.size_named(part)
        if depth > limits.BRACKET_DEPTH:
            raise self.syntax.error(
                "a size has at most {limit} operations", part, limit=limits.BRACKET_DEPTH
            )
        if isinstance(part, ast.UnaryOp) and isinstance(part.op, ast.USub):
            size = Arithmetic("*", -1, self.size(part.operand, depth + 1))
        elif isinstance(part, ast.BinOp) and SIGNS.get(type(part.op), "@") != "@":
            sides = (self.size(side, depth + 1) for side in (part.left, part.right))
            size = Arithmetic(SIGNS[type(part.op)], *sides)
        else:
            raise self.syntax.error(
                Phrase("expected a number, not “{part}”", part=excerpt(self.syntax.text(part))),
                part,
            )
        try:
            return substitute(size, lambda named: named)
        except OperationError as error:
            raise self.syntax.error(error.cause, part) from None

    def numbers(self, part: ast.expr, has_keyword: bool = True) -> Numbers:
        def entries(item: ast.expr, depth: int) -> Any:
            if isinstance(item, ast.List | ast.Tuple):
                if depth == 3:
                    raise self.syntax.error("values are scalars, vectors or matrices", item)
                return [entries(inner, depth + 1) for inner in item.elts]
            number = written_number(item)
            if number is None and not isinstance(number := self.size(item), int | float):
                cause = Phrase(
                    "write numbers here, not {number}; for a size, write shape={number}",
                    number=number,
                )
                raise self.syntax.error(cause, item)
            return number

        nested = entries(part, 0)
        reads_as_shape = (
            not has_keyword
            and isinstance(part, ast.Tuple)
            and bool(nested)
            and "." not in self.syntax.text(part)
            and all(isinstance(n, int | float) and 0 < n < 2**53 and n % 1 == 0 for n in nested)
        )
        try:
            return Numbers(nested, reads_as_shape)
        except ValueError:
            raise self.syntax.error("the rows of this list differ in length", part) from None
