"""The base of scrolling views that paint themselves, at the size that type has now."""

from PySide6.QtCore import QEvent, QPointF, QRectF
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame, QToolTip

from gradient_explorer.look.theme import colour, magnification, theme
from gradient_explorer.look.words import as_tooltip


class DrawnView(QAbstractScrollArea):
    """Its methods and scroll bars work in pixels at the usual size, whatever the magnification."""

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
