"""Routes wires between cards. A wire that ran behind a card would seem to start there."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from math import dist
from typing import NamedTuple

from gradient_core.document.document import Point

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
    """The gaps through which a wire passes from left to right. None if nothing is in its way."""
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


#: The distance between wires that run side by side.
TRACK = 8
#: A shorter wire has no room to go round anything.
SHORTEST_DETOUR = 64
#: A letter of an SVG path, and its points: M moves, L is a line, Q and C are curves.
Stroke = tuple[str, Sequence[Point]]


def output_of(card: Box) -> Point:
    return card.right, (card.top + card.bottom) / 2


def port_of(card: Box, number: int, count: int) -> Point:
    spacing = min(22, (card.bottom - card.top - 8) / count)
    return card.left, (card.top + card.bottom) / 2 + (number - (count - 1) / 2) * spacing


def goes_back(source: Box, target: Box) -> bool:
    return target.left < source.right + TRACK


def _swing(start: Point, end: Point) -> Stroke:
    bend = max(abs(end[0] - start[0]) / 2, 24)
    return "C", [(start[0] + bend, start[1]), (end[0] - bend, end[1]), end]


def curve(start: Point, end: Point, through: Sequence[Passage] = ()) -> list[Stroke]:
    strokes: list[Stroke] = [("M", [start])]
    for left, right, height in through:
        if left > start[0]:
            strokes.append(_swing(start, (left, height)))
        strokes.append(("L", [start := (right, height)]))
    return [*strokes, _swing(start, end)]


def forward(start: Point, end: Point, near: Callable[[], Iterable[Box]]) -> list[Stroke]:
    """A wire from left to right, through the gaps between the cards that are `near`."""
    is_long = end[0] - start[0] >= SHORTEST_DETOUR
    return curve(start, end, passages(start, end, near()) if is_long else ())


def _towards(start: Point, goal: Point, length: float) -> Point:
    share = length / (dist(start, goal) or 1)
    return start[0] + share * (goal[0] - start[0]), start[1] + share * (goal[1] - start[1])


def back(start: Point, end: Point, lane: float, track: int) -> list[Stroke]:
    """A wire from right to left, at the height `lane`. Neighbours each have a `track`, from 0."""
    strokes: list[Stroke] = [("M", [start])]
    right, left = start[0] + 13 + TRACK * track, end[0] - 13 - TRACK * (track == 0)
    lane += TRACK * track
    corners = [(right, start[1]), (right, lane), (left, lane), (left, end[1]), end]
    for corner, following in pairwise(corners):
        radius = min(12, dist(corner, start), dist(corner, following) / 2)
        strokes.append(("L", [_towards(corner, start, radius)]))
        strokes.append(("Q", [corner, start := _towards(corner, following, radius)]))
    return [*strokes, ("L", [end])]


def as_svg(strokes: Iterable[Stroke]) -> str:
    return "".join(kind + " ".join(f"{x:.1f},{y:.1f}" for x, y in at) for kind, at in strokes)
