"""Line numbers. Errors name them, and they tell a wrapped line from a new one."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from gradient_explorer.look.pen import RIGHT, draw_text, text_width
from gradient_explorer.look.theme import colour, magnification, theme


class Gutter(QWidget):
    def __init__(self, editor: QPlainTextEdit) -> None:
        super().__init__(editor)
        self._editor = editor
        editor.blockCountChanged.connect(self.fit)
        editor.updateRequest.connect(lambda: self.update())
        self.fit()

    @property
    def _pixels(self) -> int:
        return round(9 * magnification())

    def fit(self) -> None:
        editor = self._editor
        width = round(text_width("0" * len(str(max(editor.blockCount(), 10))), self._pixels)) + 5
        editor.setViewportMargins(width, 0, 0, 0)
        self.setGeometry(0, 0, width, editor.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        editor, block = self._editor, self._editor.firstVisibleBlock()
        top = editor.blockBoundingGeometry(block).translated(editor.contentOffset()).top()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour(theme().inset))
            while block.isValid() and top < self.height():
                line = QRectF(0, top, self.width() - 2, editor.fontMetrics().height())
                number = str(block.blockNumber() + 1)
                draw_text(painter, line, number, theme().muted, self._pixels, RIGHT)
                top += editor.blockBoundingRect(block).height()
                block = block.next()
