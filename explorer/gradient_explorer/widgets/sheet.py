"""A scrolling page of blocks."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from gradient_explorer.look.theme import colour, theme
from gradient_explorer.look.words import as_tooltip
from gradient_explorer.widgets.blocks import Block, Hits

MARGIN = 10


class Sheet(QAbstractScrollArea):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(20)
        self.page = Block()
        self.hits: Hits = []

    def show_page(self, page: Block) -> None:
        self.page = page
        self.setAccessibleDescription(page.words())
        self._fit_scroll_bar()
        self.viewport().update()

    def page_width(self) -> float:
        """Room for the scroll bar is always left, so that the page does not jump when it comes."""
        return self.width() - MARGIN - max(MARGIN, self.verticalScrollBar().sizeHint().width() + 2)

    def _fit_scroll_bar(self) -> None:
        height = self.page.height(self.page_width()) + 2 * MARGIN
        self.verticalScrollBar().setRange(0, max(0, round(height) - self.viewport().height()))
        self.verticalScrollBar().setPageStep(self.viewport().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_scroll_bar()

    def paintEvent(self, event: QPaintEvent) -> None:
        self.hits = []
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), colour(theme().pane))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipRect(self.viewport().rect())
            width, top = self.page_width(), MARGIN - self.verticalScrollBar().value()
            self.page.paint(painter, QRectF(MARGIN, top, width, self.page.height(width)), self.hits)

    def _under(self, point: QPointF) -> Hits:
        return [(rect, block) for rect, block in reversed(self.hits) if rect.contains(point)]

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for rect, block in self._under(event.position()):
            if block.click(rect, event.position()):
                break

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            point = QPointF(event.pos())
            tips = (block.tooltip(rect, point) for rect, block in self._under(point))
            QToolTip.showText(event.globalPos(), as_tooltip(next(filter(None, tips), "")), self)
            return True
        return super().viewportEvent(event)
