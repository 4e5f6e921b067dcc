"""The blocks that a page of explanation is made of. They say what is shown, and not how.

The window, the slides, the web page and the terminal each draw these same blocks in their own way.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from gradient_core.arrays import Array
from gradient_core.explain.product import Product
from gradient_core.keys import Key
from gradient_core.notation.printer import Formula


class Tone(StrEnum):
    PLAIN = "plain"
    STRONG = "strong"
    QUIET = "quiet"
    ERROR = "error"


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Note:
    text: str
    tone: Tone = Tone.QUIET


@dataclass(frozen=True)
class Formulas:
    """One line of maths. Each piece has a role, such as "upstream", that gives it its colour."""

    pieces: Sequence[tuple[Formula, str]]
    is_main: bool = False


@dataclass(frozen=True)
class Numbers:
    caption: str
    array: Array
    role: str = ""
    #: The word that each row belongs to.
    words: Sequence[str] | None = None


@dataclass(frozen=True)
class Multiplication:
    """Upstream × local = downstream, with one entry of the result picked out."""

    product: Product
    entry: int
    #: What is said in place of a local gradient that is not drawn.
    undrawn: str


@dataclass(frozen=True)
class Sum:
    """The messages that add up at a fan-out. With a single one so far, there is no total."""

    title: str
    parts: Sequence[Numbers]
    total: Numbers | None


@dataclass(frozen=True)
class Descent:
    """A parameter's old value − rate × its gradient = its new value."""

    name: str
    rate: str
    old: Numbers
    gradient: Numbers
    new: Numbers


@dataclass(frozen=True)
class Legend:
    """What each colour stands for: a role, its name and its meaning."""

    rows: Sequence[tuple[str, str, str]]


@dataclass(frozen=True)
class GoTo:
    position: int


@dataclass(frozen=True)
class Select:
    node: Key


class Command(StrEnum):
    OTHER_CONVENTION = "other convention"
    KEEP_UPDATE = "keep update"


@dataclass(frozen=True)
class Box:
    """Blocks that belong together. Where the reader can click, a click does `action`."""

    blocks: Sequence["Block"]
    action: GoTo | Select | Command | None = None
    hint: str = ""


Block = Heading | Note | Formulas | Numbers | Multiplication | Sum | Descent | Legend | Box
