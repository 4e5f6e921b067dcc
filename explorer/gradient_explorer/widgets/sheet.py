"""A scrolling page of blocks."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from gradient_explorer.look.theme import magnification
from gradient_explorer.widgets.blocks import Block, Hits
from gradient_explorer.widgets.drawn import DrawnView

MARGIN = 10


class Sheet(DrawnView):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(20)
        self.page = Block()
        self.hits: Hits = []

    def show_page(self, page: Block) -> None:
        self.page = page
        self.setAccessibleDescription(page.words())
        self.fit_scroll_bars()
        self.viewport().update()

    def page_width(self) -> float:
        """Room for the scroll bar is always left, so that the page does not jump when it comes."""
        bar = max(MARGIN, self.verticalScrollBar().sizeHint().width() + 2)
        return max((self.width() - bar) / magnification() - MARGIN, 60)

    def fit_scroll_bars(self) -> None:
        height, room = self.page.height(self.page_width()) + 2 * MARGIN, self.area.height()
        self.verticalScrollBar().setRange(0, max(0, round(height - room)))
        self.verticalScrollBar().setPageStep(round(room))

    def paint(self, painter: QPainter) -> None:
        self.hits = []
        width, top = self.page_width(), MARGIN - self.verticalScrollBar().value()
        self.page.paint(painter, QRectF(MARGIN, top, width, self.page.height(width)), self.hits)

    def _under(self, point: QPointF) -> Hits:
        return [(rect, block) for rect, block in reversed(self.hits) if rect.contains(point)]

    def click(self, point: QPointF) -> None:
        for rect, block in self._under(point):
            if block.click(rect, point):
                break

    def tooltip(self, point: QPointF) -> str:
        tips = (block.tooltip(rect, point) for rect, block in self._under(point))
        return next(filter(None, tips), "")
