"""A pop-up that finds one of many things by typing a few letters."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QListWidget, QVBoxLayout, QWidget

from gradient_explorer.widgets.controls import described

MOST_LISTED = 200


@dataclass(frozen=True)
class Found:
    names: tuple[str, ...]
    detail: str
    choose: Callable[[], object]
    #: Shown, but not searched.
    keys: str = ""

    def rank(self, query: str) -> int | None:
        """The exact name first, then names that start so, then any mention."""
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


class SearchPopup(QFrame):
    """`typed` may offer one more entry, made from the query itself."""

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
        layout = QVBoxLayout(self)
        layout.setContentsMargins(4, 4, 4, 4)
        layout.addWidget(self.query)
        layout.addWidget(self.list)
        self.query.textChanged.connect(self._filter)
        self.query.returnPressed.connect(self._choose)
        self.query.installEventFilter(self)
        self.list.itemClicked.connect(self._choose)
        self._filter("")

    def open_at(self, point: QPoint) -> None:
        self.resize(500, 280)
        screen = self.screen().availableGeometry()
        self.move(
            min(point.x(), screen.right() - self.width()),
            min(point.y(), screen.bottom() - self.height()),
        )
        self.show()
        self.query.setFocus()

    def _filter(self, text: str) -> None:
        query = text.strip()
        ranked = [
            (rank, entry) for entry in self._entries if (rank := entry.rank(query)) is not None
        ]
        self._shown = [entry for _, entry in sorted(ranked, key=lambda pair: pair[0])][:MOST_LISTED]
        if query and (made := self._typed(query)):
            self._shown.insert(0, made)
        self.list.clear()
        self.list.addItems(
            [f"{entry.names[0]}    {entry.detail}{entry.keys}" for entry in self._shown]
        )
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
