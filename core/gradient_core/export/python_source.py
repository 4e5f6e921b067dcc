"""Writes names and arrays as Python source, for the generated scripts."""

import keyword
import unicodedata
from base64 import b64encode
from collections.abc import Iterable
from itertools import count
from math import isfinite
from textwrap import fill

import numpy as np

from gradient_core.arrays import Array
from gradient_core.keys import ALL_STEPS, Key, Step
from gradient_core.notation.libraries import NUMPY_LACKS

#: The names that the generated scripts use themselves.
_OWN = """np torch F nn base64 t T self super sum range reversed len print float int isinstance list
    tensor unpack Model model values gradients name gradient value inputs parts found output"""
RESERVED = frozenset([*keyword.kwlist, *_OWN.split(), *NUMPY_LACKS])


def _step_word(step: Step) -> str:
    if step == ALL_STEPS:
        return "all"
    if step.anchor == "t":
        word, steps = "before" if step.offset < 0 else "after", abs(step.offset)
        return word if steps == 1 else f"{word}{steps}"
    return str(step) if step.anchor else str(step).replace("-", "minus")


def plain_identifier(wanted: str) -> str:
    """Make a Python identifier: s[t-1] becomes s_before, s[T] s_T, and h#add1 h_add1."""
    key = Key(wanted)
    if step := key.step:
        wanted = f"{key.name}_{_step_word(step)}"
    # Python normalises identifiers like this, which could otherwise turn two names into one.
    wanted = unicodedata.normalize("NFKC", wanted)
    text = "".join(sign if f"a{sign}".isidentifier() else "_" for sign in wanted).strip("_")
    return text if text.isidentifier() else f"v{text}"


class Identifiers:
    """Hands out identifiers that clash neither with each other nor with the reserved ones."""

    def __init__(self, reserved: Iterable[str] = RESERVED) -> None:
        self._taken = set(reserved)

    def new(self, key: str) -> str:
        wanted = plain_identifier(key)
        others = (f"{wanted}_{number if number > 1 else ''}" for number in count(1))
        found = (
            wanted if wanted not in self._taken else next(n for n in others if n not in self._taken)
        )
        self._taken.add(found)
        return found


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
    """Source text from which `np.array` or `torch.tensor` makes this array."""
    if not array.size:
        return f"np.zeros({array.shape})"
    if not is_packed(array):
        return nested(array, indent)
    with np.errstate(all="ignore"):
        dtype = "<f4" if np.array_equal(array.astype("<f4"), array) else "<f8"
    return (
        f'unpack({array.shape}, "{dtype}", "{b64encode(array.astype(dtype).tobytes()).decode()}")'
    )
