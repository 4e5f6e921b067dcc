"""The few icons of the toolbar, as polygons on a 16 × 16 grid."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap, QPolygonF

from gradient_explorer.look.theme import colour

_Outline = list[tuple[int, int]]


def _bar(left: int) -> _Outline:
    return [(left, 3), (left + 2, 3), (left + 2, 13), (left, 13)]


def _mirrored(outlines: list[_Outline]) -> list[_Outline]:
    return [[(16 - x, y) for x, y in outline] for outline in outlines]


_NEXT = [[(5, 2), (11, 8), (5, 14), (3, 12), (7, 8), (3, 4)]]
_END = [[(3, 3), (11, 8), (3, 13)], _bar(11)]
SHAPES = {
    "next": _NEXT,
    "back": _mirrored(_NEXT),
    "end": _END,
    "start": _mirrored(_END),
    "play": [[(4, 2), (13, 8), (4, 14)]],
    "pause": [_bar(4), _bar(5), _bar(9), _bar(10)],
}


def icon(name: str, code: str) -> QIcon:
    picture = QPixmap(64, 64)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour(code))
        for outline in SHAPES[name]:
            painter.drawPolygon(QPolygonF([QPointF(4 * x, 4 * y) for x, y in outline]))
    return QIcon(picture)
