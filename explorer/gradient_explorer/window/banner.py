"""The lesson's few lines of guidance, above the canvas."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QWidget

from gradient_explorer.look.words import tr
from gradient_explorer.state.workspace import Workspace
from gradient_explorer.widgets import controls


class Banner(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.setObjectName("banner")
        self.workspace, self.is_wanted = workspace, True
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.text = controls.label(wrap=True)
        close = controls.button("×", tr("Hide the guidance (F1)"), self.toggle)
        close.setStyleSheet("border: none; background: transparent; padding: 2px 6px;")
        line = QHBoxLayout(self)
        line.setContentsMargins(12, 6, 4, 6)
        line.addWidget(self.text, 1)
        line.addWidget(close, 0, Qt.AlignmentFlag.AlignTop)
        workspace.opened.connect(self._show)

    def toggle(self) -> None:
        self.is_wanted = not self.is_wanted
        self._show()

    def _show(self) -> None:
        text = tr(self.workspace.document.guidance[:1000])
        self.text.setText(text.replace("/∂", "/\N{WORD JOINER}∂"))  # No line ends within ∂s/∂W.
        self.setVisible(self.is_wanted and bool(self.text.text()))
