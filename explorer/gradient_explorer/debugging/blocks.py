"""Blocks for equations and verdicts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from gradient_core.explain.derivation import Line
from gradient_core.notation import formulas as f
from gradient_core.notation.printer import Formula
from gradient_explorer.look.pen import draw_box
from gradient_explorer.look.theme import theme
from gradient_explorer.widgets.blocks import Block, Box, Column, Hits, Maths, Row, Text

MOST_SUMMANDS = 12


@dataclass
class Equation(Block):
    """Breaks between its pieces where it is too wide."""

    pieces: Sequence[Formula]
    pixels: int = 15
    _laid_out: dict[float, Column] = field(default_factory=dict)

    @classmethod
    def of(cls, line: Line, pixels: int = 15) -> "Equation":
        first, *rest = f.summands(line.right)
        more = [f.form("plus", f.sign("…"))] * (len(rest) >= MOST_SUMMANDS)
        right = f.form("which is", first)
        return cls([line.left, right, *rest[: MOST_SUMMANDS - 1], *more], pixels)

    def _maths(self, latex: str) -> Maths:
        return Maths(latex, self.pixels, centred=False)

    def _rows(self, width: float) -> Column:
        if width not in self._laid_out:
            first, *rest = (piece.latex for piece in self.pieces)
            rows = [first]
            for piece in rest:
                if self._maths(joined := f"{rows[-1]} {piece}").width() * 0.92 <= width:
                    rows[-1] = joined
                else:
                    rows.append(rf"\quad {piece}")
            self._laid_out[width] = Column([self._maths(row) for row in rows], 3)
        return self._laid_out[width]

    def height(self, width: float) -> float:
        return self._rows(width).height(width)

    def paint(self, painter: QPainter, rect: QRectF, hits: Hits) -> None:
        self._rows(rect.width()).paint(painter, rect, hits)

    def words(self) -> str:
        return " ".join(piece.text for piece in self.pieces)


@dataclass
class Bar(Block):
    share: float
    code: str

    def height(self, width: float) -> float:
        return 10

    def paint(self, painter: QPainter, rect: QRectF, hits: Hits) -> None:
        draw_box(painter, rect, theme().inset, radius=2)
        length = max(rect.width() * min(self.share, 1), 2)
        draw_box(painter, QRectF(rect.left(), rect.top(), length, 10), self.code, radius=2)


def verdict_row(
    name: str, verdict: str, tone: str, detail: str, clicked: Callable[[], object], hint: str
) -> Block:
    """`tone` names a colour of the theme."""
    cells = [
        Text(name, bold=True),
        Text(verdict, getattr(theme(), tone)),
        Text(detail, theme().muted, 11),
    ]
    return Box(Row(cells, widths=(64, 86)), clicked, hint=hint, padding=4)
