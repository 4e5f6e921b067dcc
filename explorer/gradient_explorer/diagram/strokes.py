"""The shapes of wires, for the canvas and the web page alike."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from math import dist

from gradient_core.document.model import Point
from gradient_explorer.diagram.routes import Box, Passage, passages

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
    """Through the gaps between the cards that are `near`."""
    is_long = end[0] - start[0] >= SHORTEST_DETOUR
    return curve(start, end, passages(start, end, near()) if is_long else ())


def _towards(start: Point, goal: Point, length: float) -> Point:
    share = length / (dist(start, goal) or 1)
    return start[0] + share * (goal[0] - start[0]), start[1] + share * (goal[1] - start[1])


def back(start: Point, end: Point, lane: float, track: int) -> list[Stroke]:
    """Back along the height `lane`. Wires side by side each have their own `track`, from 0."""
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
