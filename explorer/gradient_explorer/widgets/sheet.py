"""A scrolling page of blocks."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from gradient_explorer.paint.blocks import Block, Hits
from gradient_explorer.paint.theme import colour, magnification, theme
from gradient_explorer.paint.translation import as_tooltip


class DrawnView(QAbstractScrollArea):
    """A scrolling view that paints itself.

    Subclasses measure in unmagnified pixels, and this class scales them for a presentation.
    """

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFrameShape(QFrame.Shape.NoFrame)

    @property
    def area(self) -> QRectF:
        return QRectF(QPointF(), self.viewport().size().toSizeF() / magnification())

    def paint(self, painter: QPainter) -> None:
        raise NotImplementedError

    def fit_scroll_bars(self) -> None:
        raise NotImplementedError

    def click(self, point: QPointF) -> None:
        raise NotImplementedError

    def tooltip(self, point: QPointF) -> str:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.fillRect(self.viewport().rect(), colour(theme().pane))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(magnification(), magnification())
            painter.setClipRect(self.area)
            self.paint(painter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit_scroll_bars()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.click(event.position() / magnification())

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        text = self.tooltip(QPointF(event.pos()) / magnification())
        QToolTip.showText(event.globalPos(), as_tooltip(text), self)
        return True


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
                self.viewport().update()  # A block may have turned to other slices.
                break

    def tooltip(self, point: QPointF) -> str:
        tips = (block.tooltip(rect, point) for rect, block in self._under(point))
        return next(filter(None, tips), "")
