"""Arrays as Python source that reads back to the last bit."""

from base64 import b64encode
from math import isfinite
from textwrap import fill

import numpy as np

from gradient_core.arrays import Array

#: Nobody reads more numbers than this, so a larger array is packed into one line.
LARGEST_WRITTEN = 2_000
WIDTH = 88

UNPACK = '''def unpack(shape, dtype, text):
    """A large array, from its bytes in base 64."""
    return np.frombuffer(base64.b64decode(text), dtype).reshape(shape).astype(float)'''


def _number(value: float) -> str:
    return repr(value) if isfinite(value) else f"{'-' * (value < 0)}np.{abs(value)}"


def _one_line(array: Array) -> str:
    return f"[{', '.join(map(_one_line, array))}]" if array.ndim else _number(array.item())


def nested(array: Array, indent: str = "") -> str:
    """A number or nested lists, with a line for each row where one line is too long."""
    line, inner = _one_line(array), indent + "    "
    if len(line) <= WIDTH - 24:
        return line
    if array.ndim == 1:
        rows = fill(
            line[1:-1], WIDTH, initial_indent=inner, subsequent_indent=inner, break_on_hyphens=False
        )
    else:
        rows = ",\n".join(inner + nested(row, inner) for row in array)
    return f"[\n{rows},\n{indent}]"


def is_packed(array: Array) -> bool:
    return array.size > LARGEST_WRITTEN


def entries(array: Array, indent: str = "") -> str:
    """What `np.array` and `torch.tensor` make this array from."""
    if not array.size:
        return f"np.zeros({array.shape})"
    if not is_packed(array):
        return nested(array, indent)
    with np.errstate(all="ignore"):
        dtype = "<f4" if np.array_equal(array.astype("<f4"), array) else "<f8"
    return (
        f'unpack({array.shape}, "{dtype}", "{b64encode(array.astype(dtype).tobytes()).decode()}")'
    )
