"""Arithmetic in a shape, a slice or a rate, such as `5 * embedding`."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from gradient_core.errors import OperationError
from gradient_core.keys import Key
from gradient_core.notation.printer import ATOM, SIGN, Fragment, put
from gradient_core.ops.indexing import Slice
from gradient_core.text.lexicon import SIZE_NAMES

#: Sizes that come from the data, unless the equations define these names themselves.
DATA_SIZES = (*SIZE_NAMES, "classes")

ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "//": operator.floordiv,
    "**": operator.pow,
}


@dataclass(frozen=True, slots=True)
class Named:
    """A size given by name. `of_data` tells one of DATA_SIZES from a node."""

    name: Key
    of_data: bool = False

    def __repr__(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True)
class Arithmetic:
    sign: str
    left: Any
    right: Any

    def _fragment(self) -> Fragment:
        sides = [
            side._fragment()
            if isinstance(side, Arithmetic)
            else Fragment(repr(side), SIGN if repr(side)[0] == "-" else ATOM)
            for side in (self.left, self.right)
        ]
        return put(self.sign, sides)

    def __repr__(self) -> str:
        return self._fragment().text


def tidy(number: float) -> int | float:
    """A whole number as an int, so that it can be a size."""
    return int(number) if abs(number) < 2**53 and number == int(number) else number


def calculate(sign: str, left: float, right: float) -> int | float:
    try:
        return tidy(float(ARITHMETIC[sign](float(left), float(right))))
    except (ArithmeticError, TypeError):
        raise OperationError(
            "{left} {sign} {right} is not a finite, real number", left=left, sign=sign, right=right
        ) from None


def substitute(option: Any, replace: Callable[[Named], Any]) -> Any:
    """The option with each name replaced, and arithmetic on plain numbers worked out."""
    if isinstance(option, Named):
        return replace(option)
    if isinstance(option, Arithmetic):
        left, right = substitute(option.left, replace), substitute(option.right, replace)
        if isinstance(left, int | float) and isinstance(right, int | float):
            return calculate(option.sign, left, right)
        return Arithmetic(option.sign, left, right)
    if isinstance(option, tuple):
        parts = [substitute(part, replace) for part in option]
        return Slice(*parts) if isinstance(option, Slice) else tuple(parts)
    return option


def resolve(options: Mapping[str, Any], replace: Callable[[Named], Any]) -> dict[str, Any]:
    return {name: substitute(value, replace) for name, value in options.items()}


def names_in(option: Any) -> list[Key]:
    """The nodes that an option names."""
    if isinstance(option, Named):
        return [] if option.of_data else [option.name]
    if isinstance(option, Arithmetic):
        return names_in(option.left) + names_in(option.right)
    return [name for part in option for name in names_in(part)] if isinstance(option, tuple) else []
