"""A dock that holds several panes as tabs. It hides when none of them has anything to show."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QDockWidget,
    QFrame,
    QHBoxLayout,
    QMenu,
    QStackedWidget,
    QTabBar,
    QWidget,
)

from gradient_explorer.paint.translation import tr
from gradient_explorer.widgets.controls import described, menu_button
from gradient_explorer.widgets.pane import Pane

#: What the style adds to the width of a tab's text.
TAB_PADDING = 15


class Stack(QStackedWidget):
    """Only the pane in front sets the minimum size, so a large hidden pane takes up no room."""

    def minimumSizeHint(self) -> QSize:
        front = self.currentWidget()
        return front.minimumSizeHint() if front else QSize()


class Tabs(QTabBar):
    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.sizeHint().height())


class Dock(QDockWidget):
    """Tabs that do not fit go into the menu "More". The tab in front always shows."""

    def __init__(self, name: str, panes: list[Pane], window: QWidget | None = None) -> None:
        super().__init__(panes[0].title, window)
        self.setObjectName(name)
        self.panes = panes
        self.tabs = Tabs(drawBase=False, expanding=False, usesScrollButtons=False)
        described(self.tabs, ", ".join(pane.title for pane in panes))
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.more = menu_button(tr("More"), tr("More panes"), QMenu(self))
        self.more.setObjectName("more")
        self.more.menu().aboutToShow.connect(self._list_hidden_tabs)
        title = QWidget()
        title.setObjectName("paneTitle")
        title.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        strip = QHBoxLayout(title)
        strip.setContentsMargins(4, 0, 0, 2)
        strip.setSpacing(0)
        strip.addWidget(self.tabs)
        strip.addWidget(self.more)
        strip.addStretch()  # The empty part is the handle that drags the dock.
        self.setTitleBarWidget(title)
        self._stack = Stack()
        # This comes first, because each change of parent makes Qt restyle every widget inside.
        self.setWidget(self._stack)
        for pane in panes:
            self.tabs.addTab(pane.title)
            self._stack.addWidget(pane)
        self.tabs.currentChanged.connect(self.put_in_front)
        self.topLevelChanged.connect(self._frame)
        #: False once the user has put the dock away.
        self.is_wanted = True
        #: A pane that the user asked for, although it has nothing to show.
        self._insisted: Pane | None = None
        #: The numbers of the panes that have a tab, or a place under "More".
        self._offered = list(range(len(panes)))

    @property
    def current(self) -> Pane:
        return self.panes[self._stack.currentIndex()]

    def bring_forward(self, pane: Pane) -> None:
        self.is_wanted, self._insisted = True, None if pane.applies() else pane
        self.put_in_front(self.panes.index(pane))
        self.adapt()

    def put_in_front(self, number: int) -> None:
        self._stack.setCurrentIndex(number)
        self._stack.updateGeometry()
        self._fit_tabs()

    def put_away(self) -> None:
        self.is_wanted = False
        self.adapt()

    def forget_insistence(self) -> None:
        self._insisted = None

    def adapt(self) -> None:
        offered = [
            number
            for number, pane in enumerate(self.panes)
            if pane.applies() or pane is self._insisted
        ]
        if offered:
            self._offered = offered
            if self._stack.currentIndex() not in offered:
                self.put_in_front(offered[0])
            self._fit_tabs()
        self.setVisible(self.is_wanted and bool(offered))

    def _frame(self, is_floating: bool) -> None:
        self._stack.setFrameShape(QFrame.Shape.Box if is_floating else QFrame.Shape.NoFrame)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_tabs()

    def _fit_tabs(self) -> None:
        front, sizes = self._stack.currentIndex(), self.tabs.fontMetrics()
        widths = {
            number: sizes.horizontalAdvance(self.panes[number].title) + TAB_PADDING
            for number in (*self._offered, front)
        }
        room, is_crowded = self.width() - 6, sum(widths.values()) > self.width() - 6
        if is_crowded:
            room -= self.more.sizeHint().width()
        while len(widths) > 1 and sum(widths.values()) > room:
            del widths[max(widths.keys() - {front})]
        self.more.setVisible(is_crowded)
        changes = [n for n in range(len(self.panes)) if self.tabs.isTabVisible(n) != (n in widths)]
        with QSignalBlocker(self.tabs):
            for number in changes:
                self.tabs.setTabVisible(number, number in widths)
            if changes:  # Qt has to lay the tabs out again, or it scrolls the first out of sight.
                self.tabs.setIconSize(self.tabs.iconSize())
                self.tabs.adjustSize()
            self.tabs.setCurrentIndex(front)

    def _list_hidden_tabs(self) -> None:
        self.more.menu().clear()
        for number in self._offered:
            if not self.tabs.isTabVisible(number):
                title = self.panes[number].title
                self.more.menu().addAction(title, partial(self.put_in_front, number))
