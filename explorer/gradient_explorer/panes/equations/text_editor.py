"""A text editor with completion. Undo belongs to the document, so it keeps none of its own."""

import re
from collections.abc import Mapping, Sequence
from os.path import commonprefix

from PySide6.QtCore import QEvent, QRectF, QStringListModel, Qt
from PySide6.QtGui import (
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QSyntaxHighlighter,
    QTextCursor,
)
from PySide6.QtWidgets import QCompleter, QFrame, QPlainTextEdit, QWidget

from gradient_core.errors import Span
from gradient_core.language.dialect import MODULES
from gradient_explorer.paint.pen import RIGHT, draw_text, text_width
from gradient_explorer.paint.theme import code_font, colour, magnification, theme

_TOKEN = re.compile(
    r"""(?P<muted>\#.*|"{3}.*)|(?P<local>"[^"]*"|'[^']*'|(?<!\w)\d[\d.]*(?:e[-+]?\d+)?)"""
    rf"|(?P<accent>\w+(?=\()|\b(?:{'|'.join(MODULES)})\.)|(?P<error>\.\.\.)"
    r"|(?P<carried>(?<=\[)[tT]\b|(?<!\S)(?:def|return|import|from|as)(?=\s+[^\s=]))"
)
LONGEST_LINE = 2000
INDENT = "    "
#: Words that begin a line which is no equation.
STATEMENTS = ("def ", "return ", "import ")


def utf16_length(text: str) -> int:
    """Qt counts positions in UTF-16, in which a letter such as 𝑥 takes two."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def _next_indent(line: str) -> str:
    """A block's lines are indented, from its def to its return."""
    code = line.partition("#")[0].strip()
    indent = line[: len(line) - len(line.lstrip())]
    if code.startswith("def ") and code.endswith(":"):
        return indent + INDENT
    return "" if code.startswith("return ") else indent


class Highlighter(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        for match in _TOKEN.finditer(text, 0, LONGEST_LINE):
            code = getattr(theme(), match.lastgroup or "text")
            self.setFormat(
                utf16_length(text[: match.start()]), utf16_length(match[0]), colour(code)
            )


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


#: A longer text is not coloured, since that stalls the window for 10 ms a thousand lines.
MOST_COLOURED_LINES = 2000


class EquationEditor(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__()
        self.setFont(code_font())
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setUndoRedoEnabled(False)
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)
        self.highlighter = Highlighter(self)
        self.highlighter.setDocument(self.document())
        self.gutter = Gutter(self)
        self.words = QStringListModel(self)
        #: What is offered in a formula, and after each library's prefix.
        self.vocabulary: Mapping[str, Sequence[str]] = {}
        self.completer = QCompleter(self.words, self)
        self.completer.setWidget(self)
        self.completer.activated.connect(self._complete)

    @property
    def text(self) -> str:
        """Unlike toPlainText, this changes no character."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def show_text(self, text: str) -> None:
        """Replace only what differs, so that the caret and the scroll position stay."""
        old, is_coloured = self.text, text.count("\n") < MOST_COLOURED_LINES
        if not is_coloured:
            self.highlighter.setDocument(None)
        start = len(commonprefix([old, text]))
        kept = len(commonprefix([old[start:][::-1], text[start:][::-1]]))
        self.cursor_over(Span(0, start, len(old) - kept), old).insertText(
            text[start : len(text) - kept]
        )
        if is_coloured and self.highlighter.document() is None:
            self.highlighter.setDocument(self.document())
            self.highlighter.rehighlight()  # Done later, this would be mistaken for typing.

    def cursor_over(self, span: Span, text: str) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(utf16_length(text[: span.start]))
        cursor.setPosition(utf16_length(text[: span.end]), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def caret_offset(self) -> int:
        units = self.text.encode("utf-16-le", "surrogatepass")[: 2 * self.textCursor().position()]
        return len(units.decode("utf-16-le", "surrogatepass"))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.gutter.fit()
        if self.hasFocus():  # An error that appears below would cover the line being typed.
            self.ensureCursorVisible()

    def event(self, event: QEvent) -> bool:
        history = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and any(map(event.matches, history))
        ):
            event.ignore()
            return False
        return super().event(event)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Tab accepts a suggestion if one is showing. Otherwise it leaves the editor."""
        popup = self.completer.popup()
        return not (popup and popup.isVisible()) and super().focusNextPrevChild(forwards)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self.completer.popup()
        assert popup is not None
        if popup.isVisible() and event.key() in (
            Qt.Key.Key_Tab,
            Qt.Key.Key_Return,
            Qt.Key.Key_Enter,
            Qt.Key.Key_Escape,
        ):
            # Enter ends the line unless a suggestion was picked: `y = x` must not become `y = x2`.
            picked = popup.currentIndex().data()
            if event.key() == Qt.Key.Key_Tab:
                picked = picked or self.completer.currentCompletion()
            popup.hide()
            if event.key() == Qt.Key.Key_Escape:
                return
            if picked:
                self._complete(picked)
                return
        is_asked = (
            event.key() == Qt.Key.Key_I and event.modifiers() == Qt.KeyboardModifier.ControlModifier
        )
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.insertPlainText("\n" + _next_indent(self._before_caret))
            self.ensureCursorVisible()
        elif not is_asked:
            super().keyPressEvent(event)
        before = self._before_caret
        word = re.search(r"(?:(\w+)\.)?([^\W\d]\w*)?$", before[-80:])
        owner, prefix = word.groups("") if word else ("", "")
        is_formula = "=" in before or before.lstrip().startswith("return ")
        is_first_word = before.strip() == prefix and not is_asked
        words = self.vocabulary.get(owner, self.vocabulary.get("", ()))
        self.words.setStringList(list(STATEMENTS if is_first_word else words))
        self.completer.setCompletionPrefix(prefix)
        is_typing = (
            len(prefix) > 1
            and event.text().isprintable()
            and event.text()
            and (is_formula or is_first_word)
            and "#" not in before
        )
        if (is_asked or is_typing) and self.completer.completionCount() > (
            self.completer.currentCompletion() == prefix
        ):
            place = self.cursorRect()
            place.setWidth(200)
            self.completer.complete(place)
        else:
            popup.hide()

    @property
    def _before_caret(self) -> str:
        cursor = self.textCursor()
        return cursor.block().text()[: cursor.positionInBlock()]

    def _complete(self, word: str) -> None:
        self.insertPlainText(word[len(self.completer.completionPrefix()) :])
