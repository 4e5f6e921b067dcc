"""A pop-up that finds one of many things by typing a few letters."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, QPoint, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from gradient_explorer.paint.pen import LEFT, RIGHT
from gradient_explorer.paint.theme import colour, magnification, theme
from gradient_explorer.paint.translation import as_tooltip, tr
from gradient_explorer.widgets.controls import Index, described, label

MOST_LISTED = 200
SIZE = QSize(580, 330)


@dataclass(frozen=True)
class Found:
    names: tuple[str, ...]
    detail: str
    choose: Callable[[], object]
    #: Its shortcut, which is shown but not searched.
    keys: str = ""

    def rank(self, query: str) -> int | None:
        """How well the query matches: 0 is best, and None is not at all.

        An exact name comes first, then a name that starts with the query, and then any mention.
        """
        lower, names = query.lower(), [name.lower() for name in self.names]
        everything = f"{' '.join(names)} {self.detail.lower()}"
        tests = (
            query in self.names,
            lower in names,
            any(name.startswith(lower) for name in names),
            any(lower in name for name in names),
            all(word in everything for word in lower.split()),
        )
        return tests.index(True) if any(tests) else None


class FoundRow(QStyledItemDelegate):
    """The name, then its detail in a softer colour, and the keys at the right."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, option.fontMetrics.height() + 8)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        colours, metrics, room = theme(), option.fontMetrics, option.rect.adjusted(8, 0, -8, 0)
        is_current = QStyle.StateFlag.State_Selected in option.state
        if is_current:
            painter.fillRect(option.rect, colour(colours.accent))
        detail, keys = index.data(Qt.ItemDataRole.UserRole)
        for text, code, side in (
            (keys, colours.muted, RIGHT),
            (index.data(), colours.text, LEFT),
            (detail, colours.muted, LEFT),
        ):
            painter.setPen(colour(colours.on_accent if is_current else code))
            shown = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room.width())
            painter.drawText(room, side, shown)
            taken = metrics.horizontalAdvance(shown) + 12
            name_column = max(taken, 9 * metrics.height())
            room.adjust(*((0, 0, -taken, 0) if side == RIGHT else (name_column, 0, 0, 0)))


class SearchPopup(QFrame):
    """Lists the entries that match the query. `typed` may make one more from the query itself."""

    def __init__(
        self,
        parent: QWidget,
        prompt: str,
        entries: Sequence[Found],
        typed: Callable[[str], Found | None] = lambda query: None,
    ) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self._entries, self._typed = entries, typed
        self.query = described(QLineEdit(placeholderText=prompt), prompt)
        self.list = described(QListWidget(), prompt)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setItemDelegate(FoundRow(self.list))
        self.nothing = label(tr("Nothing matches."), "muted")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 4, 4, 4)
        layout.addWidget(self.query)
        layout.addWidget(self.nothing)
        layout.addWidget(self.list)
        self.query.textChanged.connect(self._filter)
        self.query.returnPressed.connect(self._choose)
        self.query.installEventFilter(self)
        self.list.itemClicked.connect(self._choose)
        self._filter("")

    def open_at(self, point: QPoint) -> None:
        self.resize(SIZE * magnification())
        screen = self.screen().availableGeometry()
        self.move(
            min(point.x(), screen.right() - self.width()),
            min(point.y(), screen.bottom() - self.height()),
        )
        self.show()
        self.query.setFocus()

    def open_over(self, window: QWidget) -> None:
        left = (window.width() - round(SIZE.width() * magnification())) // 2
        self.open_at(window.mapToGlobal(QPoint(left, 80)))

    def _filter(self, text: str) -> None:
        query = text.strip()
        ranked = [
            (rank, entry) for entry in self._entries if (rank := entry.rank(query)) is not None
        ]
        self._shown = [entry for _, entry in sorted(ranked, key=lambda pair: pair[0])][:MOST_LISTED]
        if query and (made := self._typed(query)):
            self._shown.insert(0, made)
        self.list.clear()
        for entry in self._shown:
            item, detail = QListWidgetItem(entry.names[0], self.list), entry.detail.replace("`", "")
            item.setData(Qt.ItemDataRole.UserRole, [detail, entry.keys])
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, f"{detail} {entry.keys}")
            item.setToolTip(as_tooltip(detail))
        self.nothing.setVisible(not self._shown)
        self.list.setCurrentRow(0)

    def _choose(self) -> None:
        if self._shown:
            entry = self._shown[self.list.currentRow()]
            self.close()
            entry.choose()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            return QApplication.sendEvent(self.list, event)
        return False
