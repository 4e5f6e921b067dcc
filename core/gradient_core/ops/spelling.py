"""How an operation is written in a generated script.

A script handles one example, so its arrays have no axis of rows. A sequence stands in it as
`name[t]`, with t counted from 0 up to T.
"""

from collections.abc import Sequence
from enum import StrEnum

from gradient_core.arrays import Shape
from gradient_core.ops.notation import Binding, Fragment


class Library(StrEnum):
    """Each value is what a script calls that library."""

    NUMPY = "np"
    TORCH = "torch"


def called(function: str, *args: object) -> Fragment:
    texts = (arg.text if isinstance(arg, Fragment) else str(arg) for arg in args)
    return Fragment(f"{function}({', '.join(texts)})")


def listed(args: Sequence[Fragment]) -> str:
    return f"[{', '.join(arg.text for arg in args)}]"


def zeros(shape: Shape, library: Library) -> Fragment:
    if library is Library.TORCH:
        return called("torch.zeros", shape, "dtype=torch.float64")
    return called("np.zeros", shape[0] if len(shape) == 1 else shape)


def each_step(entry: Fragment) -> str:
    return f"{entry.within(Binding.SUM)} for t in range(T)"


def sum_over_steps(entry: Fragment) -> Fragment:
    return called("sum", each_step(entry))


def at_index(entry: Fragment, index: object) -> Fragment:
    """`name[t]`, at another step."""
    return Fragment(f"{entry.text.removesuffix('[t]')}[{index}]")


def either(one: Fragment, condition: str, other: Fragment) -> Fragment:
    text = f"{one.within(Binding.SUM)} if {condition} else {other.within(Binding.SUM)}"
    return Fragment(text, Binding.CONDITION)


def unchanged(value: Fragment, library: Library) -> Fragment:
    """In PyTorch a value needs a tensor of its own to have a gradient of its own."""
    is_torch = library is Library.TORCH
    return Fragment(f"{value.within(Binding.ATOM)}.clone()") if is_torch else value
