"""Turns LaTeX into something that Qt can paint. That is slow, so each formula is cached."""

import re
from collections import OrderedDict
from functools import cache, partial
from importlib import import_module
from math import ceil
from typing import Any

from PySide6.QtCore import QByteArray, QRectF
from PySide6.QtGui import QImage, QPaintEngine, QPainter
from PySide6.QtSvg import QSvgRenderer

from gradient_explorer.paint.pen import draw_text
from gradient_explorer.paint.stamps import painted_image
from gradient_explorer.paint.theme import theme

#: Formulas are set at this size in pixels, and scaled when drawn.
SIZE = 20
MOST_KEPT = 1500

_FOREIGN = re.compile(r"[^\x00-\u024f\u0370-\u04ff\u2000-\u2bff]+")
_formulas: OrderedDict[tuple[str, str], "Formula"] = OrderedDict()


@cache
def _ziamath() -> Any:
    ziamath: Any = import_module("ziamath")  # Slow to import, so the window opens first.

    import_module("gradient_explorer.paint.typeset_rows")
    ziamath.config.svg2 = False  # Qt draws no <symbol>.
    ziamath.config.precision = 2
    return ziamath


def coloured(latex: str, code: str) -> str:
    return rf"\textcolor{{{code}}}{{{latex}}}"


class Formula:
    """A typeset formula.

    The maths font lacks some scripts, such as Korean. Such letters are typeset as invisible
    squares, and Qt then writes the real letters in their place.
    """

    def __init__(self, latex: str, code: str) -> None:
        runs: list[str] = []

        def reserve(match: re.Match[str]) -> str:
            runs.append(match[0])
            return coloured(rf"\text{{{'■' * len(match[0])}}}", f"#0102{len(runs) - 1:02x}")

        svg = _ziamath().Latex(_FOREIGN.sub(reserve, latex, count=255), size=SIZE, color=code).svg()
        # Without this, formulas in SVG and PDF look smeared.
        svg = svg.replace("<svg ", '<svg stroke-width="0" ', 1)
        blocks: list[int] = []

        def hide(match: re.Match[str]) -> str:
            blocks.append(int(match[1], 16))
            return f'id="block{len(blocks) - 1}" fill-opacity="0"'

        self._renderer = QSvgRenderer(QByteArray(re.sub(r'fill="#0102(..)"', hide, svg).encode()))
        box = self._renderer.viewBoxF()
        self.width, self.height = box.width(), box.height()
        self._code = code
        places = [QRectF() for _ in runs]
        for number, run in enumerate(blocks):
            places[run] |= self._renderer.boundsOnElement(f"block{number}").translated(
                -box.topLeft()
            )
        self._runs = list(zip(runs, places, strict=True))
        self._image: tuple[float, QImage] | None = None

    def draw(self, painter: QPainter, x: float, y: float, scale: float) -> None:
        """Draw the formula.

        A screen gets a cached image, which is ten times faster. SVG and PDF get outlines.
        """
        if painter.paintEngine().type() != QPaintEngine.Type.Raster:
            self._draw_outlines(painter, x, y, scale)
            return
        transform = painter.deviceTransform()
        zoom = transform.m11()
        if self._image is None or self._image[0] != scale * zoom:
            size = ceil(self.width * scale * zoom) + 2, ceil(self.height * scale * zoom) + 2
            paint = partial(self._draw_outlines, x=1, y=1, scale=scale * zoom)
            self._image = scale * zoom, painted_image(QRectF(0, 0, *size), 1, paint)
        image = self._image[1]
        left = (round(x * zoom + transform.dx()) - 1 - transform.dx()) / zoom
        top = (round(y * zoom + transform.dy()) - 1 - transform.dy()) / zoom
        painter.drawImage(QRectF(left, top, image.width() / zoom, image.height() / zoom), image)

    def _draw_outlines(self, painter: QPainter, x: float, y: float, scale: float) -> None:
        painter.save()
        painter.translate(x, y)
        painter.scale(scale, scale)
        self._renderer.render(painter, QRectF(0, 0, self.width, self.height))
        for text, place in self._runs:
            pixels = max(1, round(place.width() / len(text)))
            draw_text(painter, place.adjusted(-SIZE, -SIZE, SIZE, SIZE), text, self._code, pixels)
        painter.restore()

    def draw_in(self, painter: QPainter, rect: QRectF, pixels: float) -> None:
        """Draw the formula in the middle of `rect`, smaller if it would not fit."""
        scale = min(
            pixels / SIZE, rect.width() / max(self.width, 1), rect.height() / max(self.height, 1)
        )
        centre = rect.center()
        self.draw(
            painter,
            centre.x() - self.width * scale / 2,
            centre.y() - self.height * scale / 2,
            scale,
        )


def typeset(latex: str, code: str = "") -> Formula:
    key = latex, code or theme().text
    if key not in _formulas:
        _formulas[key] = Formula(*key)
        if len(_formulas) > MOST_KEPT:
            _formulas.popitem(last=False)
    _formulas.move_to_end(key)
    return _formulas[key]


def is_typeset(latex: str) -> bool:
    return (latex, theme().text) in _formulas
