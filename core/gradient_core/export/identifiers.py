"""A model's names as Python identifiers that clash with nothing in a generated script."""

import keyword
import re
import unicodedata
from collections.abc import Iterable
from itertools import count

from gradient_core.notation.libraries import NUMPY_LACKS

#: What the scripts themselves use.
_OWN = """np torch F nn base64 t T self super sum range reversed len print float int isinstance list
    tensor unpack Model model values gradients name gradient value inputs parts found output"""
RESERVED = frozenset([*keyword.kwlist, *_OWN.split(), *NUMPY_LACKS])


def plain_identifier(key: str) -> str:
    """s[t-1] as s_before, s[T] as s_T, and h#add1 as h_add1."""
    key = unicodedata.normalize("NFKC", key)  # Python would, and so could make two names one.
    key = re.sub(r"\[t-1\]", "_before", re.sub(r"\[t\+1\]", "_after", key)).replace("[:]", "_all")
    key = re.sub(r"\[t-", "_before", re.sub(r"\[t\+", "_after", key)).replace("[-", "_minus")
    text = "".join(sign if f"a{sign}".isidentifier() else "_" for sign in key).strip("_")
    return text if text.isidentifier() else f"v{text}"


class Identifiers:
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
