"""Arithmetic in a shape, a slice or a rate, such as `5 * embedding`."""

import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import prod
from typing import Any

from gradient_core.arrays import Shape, describe_shape
from gradient_core.errors import OperationError
from gradient_core.keys import NOW, Key
from gradient_core.notation.code import part_text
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
    "%": operator.mod,
    "**": operator.pow,
}


@dataclass(frozen=True, slots=True)
class Named:
    """A size given by name. `of_data` tells one of DATA_SIZES from a node."""

    name: Key
    of_data: bool = False
    #: For a size of that node's array: an axis, a slice of its shape, "size" or "ndim".
    which: int | Slice | str | None = None
    #: Whether a sequence's sizes are those of one step.
    per_step: bool = False
    #: For one of the names in `B, T, C = x.shape`: its position, and how many there are.
    unpacked: tuple[int, int] | None = None

    def __repr__(self) -> str:
        array, which = self.name.at(NOW) if self.per_step else self.name, self.which
        if which is None:
            return self.name
        if isinstance(which, str):
            return f"{array}.{which}"
        if self.unpacked and isinstance(which, Slice):
            first = which.start or 0
            which = first + self.unpacked[0] * (which.step or 1)
        return f"{array}.shape[{part_text(which)}]".removesuffix("[:]")

    def of(self, shape: Shape) -> int | Shape:
        """The size that is asked for, given the array's shape."""
        which = self.which
        if isinstance(which, str):
            return prod(shape) if which == "size" else len(shape)
        if isinstance(which, Slice) and which.step != 0:
            sizes = shape[slice(*which)]
            if not self.unpacked:
                return sizes
            if len(sizes) == self.unpacked[1]:
                return sizes[self.unpacked[0]]
        elif isinstance(which, int) and -len(shape) <= which < len(shape):
            return shape[which]
        raise OperationError(
            "{name} is {shape}, so it has no such sizes",
            name=self.name,
            shape=describe_shape(shape),
        )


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
        if type(left) is tuple or type(right) is tuple:
            raise OperationError("a whole shape is no number; pick one size, as in x.shape[0]")
        return Arithmetic(option.sign, left, right)
    if isinstance(option, tuple):
        parts = [substitute(part, replace) for part in option]
        if isinstance(option, Slice):
            return Slice(*parts)
        # A shape that stood among sizes, as in (*x.shape[:-1], 2), gives them its own.
        is_spliced = [
            type(new) is tuple and isinstance(old, Named)
            for old, new in zip(option, parts, strict=True)
        ]
        return tuple(
            each
            for part, spliced in zip(parts, is_spliced, strict=True)
            for each in (part if spliced else [part])
        )
    return option


def resolve(options: Mapping[str, Any], replace: Callable[[Named], Any]) -> dict[str, Any]:
    return {name: substitute(value, replace) for name, value in options.items()}


def names_in(option: Any, measured: bool = True) -> list[Key]:
    """The nodes that an option names. Without `measured`, not those whose shape it reads."""
    if isinstance(option, Named):
        return [] if option.of_data or not (measured or option.which is None) else [option.name]
    if isinstance(option, Arithmetic):
        option = option.left, option.right
    parts = option if isinstance(option, tuple) else ()
    return [name for part in parts for name in names_in(part, measured)]
