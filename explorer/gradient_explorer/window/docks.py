"""A dock that holds several panes as tabs, and steps aside when none of them applies."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QHBoxLayout, QStackedWidget, QTabBar, QWidget

from gradient_explorer.widgets.pane import Pane


class Dock(QDockWidget):
    def __init__(self, name: str, panes: list[Pane]) -> None:
        super().__init__(panes[0].title)
        self.setObjectName(name)
        self.panes = panes
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.setAccessibleName(", ".join(pane.title for pane in panes))
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        title = QWidget(objectName="paneTitle")
        title.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        strip = QHBoxLayout(title)
        strip.setContentsMargins(4, 0, 0, 2)
        strip.addWidget(self.tabs)
        strip.addStretch()  # The empty part is the handle that drags the dock.
        self.setTitleBarWidget(title)
        self._stack = QStackedWidget()
        for pane in panes:
            self.tabs.addTab(pane.title)
            self._stack.addWidget(pane)
        self.setWidget(self._stack)
        self.tabs.currentChanged.connect(self._stack.setCurrentIndex)
        #: False once the user has put the dock away.
        self.is_wanted = True
        #: A pane that the user asked for, although it has nothing to show.
        self._insisted: Pane | None = None

    @property
    def current(self) -> Pane:
        return self.panes[self._stack.currentIndex()]

    def bring_forward(self, pane: Pane) -> None:
        self.is_wanted, self._insisted = True, None if pane.applies() else pane
        self.adapt()
        self.tabs.setCurrentIndex(self.panes.index(pane))

    def put_away(self) -> None:
        self.is_wanted = False
        self.adapt()

    def forget_insistence(self) -> None:
        self._insisted = None

    def adapt(self) -> None:
        applying = [pane.applies() or pane is self._insisted for pane in self.panes]
        if any(applying):
            for number, applies in enumerate(applying):
                if self.tabs.isTabVisible(number) != applies:
                    self.tabs.setTabVisible(number, applies)
            if not applying[self._stack.currentIndex()]:
                self.tabs.setCurrentIndex(applying.index(True))
            self._stack.setCurrentIndex(self.tabs.currentIndex())
        self.setVisible(self.is_wanted and any(applying))
