"""The paths of wires: straight on, through the gaps between cards, or back underneath them."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainterPath

from gradient_explorer.diagram.routes import Passage

#: The distance between wires that run side by side.
TRACK = 8


def _swing(path: QPainterPath, end: QPointF) -> None:
    start = path.currentPosition()
    bend = QPointF(max(abs(end.x() - start.x()) / 2, 24), 0)
    path.cubicTo(start + bend, end - bend, end)


def curve(start: QPointF, end: QPointF, passages: Sequence[Passage] = ()) -> QPainterPath:
    path = QPainterPath(start)
    for left, right, height in passages:
        if left > path.currentPosition().x():
            _swing(path, QPointF(left, height))
        path.lineTo(right, height)
    _swing(path, end)
    return path


def back(start: QPointF, end: QPointF, lane: float, track: int) -> QPainterPath:
    """Back along the height `lane`. Wires side by side each have their own `track`, from 0."""
    path = QPainterPath(start)
    right, left = start.x() + 13 + TRACK * track, end.x() - 13 - TRACK * (track == 0)
    lane += TRACK * track
    corners = [
        QPointF(right, start.y()),
        QPointF(right, lane),
        QPointF(left, lane),
        QPointF(left, end.y()),
        end,
    ]
    for corner, following in pairwise(corners):
        towards, away = QLineF(corner, path.currentPosition()), QLineF(corner, following)
        radius = min(12, towards.length(), away.length() / 2)
        towards.setLength(radius)
        away.setLength(radius)
        path.lineTo(towards.p2())
        path.quadTo(corner, away.p2())
    path.lineTo(end)
    return path
