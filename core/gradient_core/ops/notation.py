"""Pieces of written maths, which know when they need brackets."""

import re
from enum import IntEnum
from typing import NamedTuple

_SUBSCRIPTED = re.compile(r"(?:\w|\\mathit\{[^{}]*\})_\{(?:[^{}]|\{[^{}]*\})*\}")


class Binding(IntEnum):
    """How tightly an expression holds together."""

    CONDITION = 0
    SUM = 1
    PRODUCT = 2
    SIGN = 3
    POWER = 4
    ATOM = 5


class Fragment(NamedTuple):
    text: str
    binding: Binding = Binding.ATOM

    def within(self, binding: int) -> str:
        """The text, in brackets if it holds together less tightly than `binding`."""
        return self.text if self.binding >= binding else f"({self.text})"


def infix(left: Fragment, sign: str, right: Fragment, binding: Binding) -> Fragment:
    return Fragment(f"{left.within(binding)}{sign}{right.within(binding + 1)}", binding)


def number(value: float) -> Fragment:
    """A number, written so that it reads back exactly."""
    text = repr(float(value)).removesuffix(".0").replace("inf", "1e999")
    return Fragment(text, Binding.SIGN if text.startswith("-") else Binding.ATOM)


def latex_number(value: float) -> Fragment:
    mantissa, _, exponent = f"{value:.6g}".replace("inf", r"\infty").partition("e")
    if exponent:
        return Fragment(rf"{mantissa} \times 10^{{{int(exponent)}}}", Binding.PRODUCT)
    return Fragment(mantissa, Binding.SIGN if value < 0 else Binding.ATOM)


def raised(base: Fragment, exponent: str) -> Fragment:
    """A power in LaTeX. On a subscripted symbol, the exponent stands over the subscript."""
    text = base.within(Binding.ATOM)
    is_symbol = _SUBSCRIPTED.fullmatch(text)
    return Fragment(f"{text}^{exponent}" if is_symbol else f"{{{text}}}^{exponent}", Binding.POWER)


def transposed(fragment: Fragment) -> Fragment:
    return raised(fragment, r"\top")
