"""Short forms for the painting that every drawn pane does."""

from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetricsF, QIcon, QPainter, QPen, QPixmap, QPolygonF

from gradient_explorer.paint.theme import colour, font

CENTRE = int(Qt.AlignmentFlag.AlignCenter)
LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
RIGHT = int(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)


@cache
def metrics(pixels: int, bold: bool = False) -> QFontMetricsF:
    return QFontMetricsF(font(pixels, bold))


@lru_cache(4096)
def text_width(text: str, pixels: int, bold: bool = False) -> float:
    return metrics(pixels, bold).horizontalAdvance(text)


@lru_cache(256)
def pen(code: str, width: float = 1, dashed: bool = False) -> QPen:
    return QPen(colour(code), width, Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine)


def draw_text(
    painter: QPainter,
    rect: QRectF,
    text: str,
    code: str,
    pixels: int = 12,
    align: int = CENTRE,
    bold: bool = False,
) -> None:
    """One line, shortened with … if it does not fit."""
    if text_width(text, pixels, bold) > rect.width() + 0.5:
        text = metrics(pixels, bold).elidedText(text, Qt.TextElideMode.ElideRight, rect.width())
    painter.setFont(font(pixels, bold))
    painter.setPen(colour(code))
    painter.drawText(rect, align | int(Qt.TextFlag.TextDontClip), text)


def draw_box(
    painter: QPainter,
    rect: QRectF,
    fill: str | None,
    outline: QPen | None = None,
    radius: float = 6,
    alpha: int = 255,
) -> None:
    painter.setPen(outline or Qt.PenStyle.NoPen)
    painter.setBrush(colour(fill, alpha) if fill else Qt.BrushStyle.NoBrush)
    if radius:
        painter.drawRoundedRect(rect, radius, radius)
    else:
        painter.drawRect(rect)


def draw_arrowhead(
    painter: QPainter, tip: QPointF, direction: int, code: str, size: float = 9
) -> None:
    """Draw an arrowhead that points right for a `direction` of +1, and left for −1."""
    back = tip.x() - direction * size
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour(code))
    painter.drawPolygon(
        QPolygonF([tip, QPointF(back, tip.y() - size / 2), QPointF(back, tip.y() + size / 2)])
    )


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
