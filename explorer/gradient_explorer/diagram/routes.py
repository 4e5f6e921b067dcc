"""Where wires pass between cards. One that ran behind a card would seem to start there."""

from collections.abc import Iterable
from typing import NamedTuple

from gradient_core.document.model import Point

#: The distance that a wire keeps from a card. Between two cards of a column there is just room.
CLEARANCE = 7
#: A wire with more cards than this in its way does not go round them.
MOST_AVOIDED = 60


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Passage(NamedTuple):
    """A level stretch of a wire, past one column of cards."""

    left: float
    right: float
    height: float


def _columns(cards: Iterable[Box]) -> list[list[Box]]:
    columns: list[list[Box]] = []
    for card in sorted(cards):
        if not columns or card.left >= max(other.right for other in columns[-1]) + CLEARANCE:
            columns.append([])
        columns[-1].append(card)
    return columns


def passages(start: Point, end: Point, cards: Iterable[Box]) -> list[Passage]:
    """For a wire from left to right. There are none if nothing is in its way."""
    (first, here), (last, goal) = start, end
    before = [card for card in cards if first < card.right < last]
    # A narrow card's wire first runs out level, past the wider ones of its own column.
    clear = max((card.right for card in before if card.left < first), default=first)
    found = [Passage(first, clear, here)] if clear > first else []
    between = [card for card in before if clear < card.left]
    top, bottom = sorted((here, goal))
    if len(between) > MOST_AVOIDED or all(c.bottom < top or c.top > bottom for c in between):
        return found
    shift = 3 * (round(here / (2 * CLEARANCE)) % 3 - 1)  # So that wires in one gap keep apart.
    for column in _columns(between):
        taken = [(card.top - CLEARANCE, card.bottom + CLEARANCE) for card in column]
        heights = (here, goal, *(edge for span in taken for edge in span))
        free = (y for y in heights if not any(low + 1 < y < high - 1 for low, high in taken))
        _, best = min((abs(y - here) + 1.01 * abs(y - goal), y) for y in free)
        here = best + shift * (best not in (here, goal))
        found.append(Passage(column[0].left, max(card.right for card in column), here))
    return found


def lane(source: Box, target: Box, cards: Iterable[Box]) -> float:
    """A height at which a wire can run back under the cards between its ends."""
    height = min(source.bottom, target.bottom) + 2 * CLEARANCE
    between = (card for card in cards if card.right >= target.left and card.left <= source.right)
    for card in sorted(between, key=lambda card: card.top):
        if card.top - 2 * CLEARANCE < height < card.bottom + 2 * CLEARANCE:
            height = card.bottom + 2 * CLEARANCE
    return height
