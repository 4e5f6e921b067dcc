"""Checks on an operation's options. Users type them, so they can be anything."""

from math import isnan

from gradient_core import limits
from gradient_core.arrays import describe_shape
from gradient_core.errors import OperationError
from gradient_core.ops.operation import Term

Axis = int | tuple[int, ...] | None


def whole(value: object, name: str, least: int = -limits.TENSOR_ENTRIES) -> int:
    if type(value) is not int or abs(value) > limits.TENSOR_ENTRIES:
        raise OperationError(
            "{name} is a whole number up to {limit:,}, not {value}",
            name=name,
            limit=limits.TENSOR_ENTRIES,
            value=value,
        )
    if value < least:
        raise OperationError(
            "{name} is at least {least}, not {value}", name=name, least=least, value=value
        )
    return value


def wholes(value: object, name: str, least: int = -limits.TENSOR_ENTRIES) -> tuple[int, ...]:
    """One whole number or several, as a tuple."""
    return tuple(whole(each, name, least) for each in (value if type(value) is tuple else [value]))


def real(value: object, name: str) -> float:
    if not isinstance(value, int | float) or isnan(value):
        raise OperationError("{name} is a number, not {value}", name=name, value=value)
    return float(value)


def one_of(value: object, name: str, *choices: str) -> str:
    if not isinstance(value, str) or value not in choices:
        listed = ", ".join(f'"{choice}"' for choice in choices)
        raise OperationError(
            "{name} is one of {listed}; not {value}", name=name, listed=listed, value=value
        )
    return value


def axis_of(x: Term, axis: object, more: int = 0) -> int:
    """An axis of x, counted from the first. `more` makes room for axes that are being added."""
    number, rank = whole(axis, "axis"), x.rank + more
    if not -rank <= number < rank:
        raise OperationError(
            "axis {axis} is out of range for {shape}", axis=axis, shape=describe_shape(x.shape)
        )
    return number % rank


def axes_of(x: Term, axis: object, more: int = 0) -> tuple[int, ...]:
    """The same for one axis, several, or None for all."""
    if axis is None:
        return tuple(range(x.rank))
    axes = tuple(axis_of(x, each, more) for each in wholes(axis, "axis"))
    if len(set(axes)) < len(axes):
        raise OperationError("{axis} names one axis twice", axis=axis)
    return axes


def require_rank(x: Term, name: str, least: int, most: int = limits.RANK) -> None:
    if not least <= x.rank <= most:
        raise OperationError(
            "{name} needs a value with {count} axes, not {shape}",
            name=name,
            count=least if least == most else f"{least}–{most}",
            shape=describe_shape(x.shape),
        )
