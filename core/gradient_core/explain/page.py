"""The blocks that a page of explanation is made of. They say what is shown, and not how.

The window, the slides, the web page and the terminal each draw these same blocks in their own way.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from gradient_core.arrays import Array, entry_label, format_number
from gradient_core.explain.product import Operand, Product, as_factor
from gradient_core.keys import Key
from gradient_core.notation.printer import Formula
from gradient_core.phrases import Phrase

#: Of a pooling with more outputs than this, not every route is shown.
MOST_ROUTES = 16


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
    column_words: Sequence[str] | None = None
    #: The entries that stand out, counted row by row.
    lit: Sequence[int] = ()
    #: Whether a click on an entry has that one worked out.
    is_pickable: bool = False
    #: Whether the entries are parts of 1, for which two decimals are enough.
    are_shares: bool = False


@dataclass(frozen=True)
class Multiplication:
    """Upstream × local = downstream, with one entry of the result picked out."""

    product: Product
    entry: int
    #: What is said in place of a local gradient that is not drawn.
    undrawn: str
    #: Where the local gradient is not drawn, the upstream entries that feed `entry`, if known.
    feeders: Array | None = None

    def lit(self, operand: Operand) -> Array:
        """The entries of a factor that go into the picked one; of the result, that one itself."""
        product = self.product
        if not product.kind and self.feeders is None:
            return np.empty(0, int)
        if operand is product.result:
            return np.array([self.entry])
        if self.feeders is not None:
            return self.feeders
        return product.sources(self.entry)[operand is product.right]


NOTHING_FEEDS = Phrase("No upstream entry depends on this one, so it gets nothing.")


class Summand(NamedTuple):
    place: str
    #: An upstream entry and its slope. None for the rest of a long sum, taken together.
    factors: tuple[float, float] | None
    product: float


@dataclass(frozen=True)
class Summands:
    """One downstream entry, called `name`, as a sum of upstream × local."""

    name: str
    rows: Sequence[Summand]
    total: float


class Patch(NamedTuple):
    caption: str
    #: Two arrays of one shape, and their products. None for a part that is not drawn.
    grids: tuple[Array, Array, Array] | None
    total: float


@dataclass(frozen=True)
class Overlay:
    """One entry of a convolution or of its gradient: patches laid on one another, and summed."""

    name: str
    #: The caption and the role of each of a patch's three arrays.
    headings: Sequence[tuple[str, str]]
    patches: Sequence[Patch]
    total: float

    @property
    def is_small(self) -> bool:
        """Whether even a narrow page has room for the number of every product."""
        return all(patch.grids and max(patch.grids[0].shape) <= 3 for patch in self.patches)

    @property
    def equation(self) -> str:
        parts = [as_factor(patch.total) for patch in self.patches]
        sides = [self.name, *[" + ".join(parts)] * (len(parts) > 1), format_number(self.total)]
        return " = ".join(sides)


@dataclass(frozen=True)
class Routes:
    """In one channel of a max pooling, the way from each output to the entry that won."""

    upstream: Numbers
    values: Numbers
    #: For each output, the entries of `values` in its window, with −1 for padding.
    members: Array
    winners: Array
    #: The entry of `values` that is picked, and the place of its first entry in the whole input.
    entry: int
    first: int

    @property
    def lines(self) -> list[str]:
        """The first routes in signs: each output's place, its gradient, and where that goes."""
        up, shape = self.upstream.array, self.values.array.shape
        return [
            f"{entry_label(up.shape, output)}: {format_number(up.flat[output])} → "
            + entry_label(shape, max(winner, 0))
            for output, winner in enumerate(self.winners[:MOST_ROUTES])
        ]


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


Block = (
    Heading
    | Note
    | Formulas
    | Numbers
    | Multiplication
    | Summands
    | Overlay
    | Routes
    | Sum
    | Descent
    | Legend
    | Box
)
