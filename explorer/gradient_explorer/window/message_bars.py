"""The two bars that speak to the user: a lesson's guidance above, and the status bar below."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QStatusBar, QWidget

from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.theme import theme
from gradient_explorer.paint.translation import tr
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
        # The joiner keeps a line from breaking inside ∂s/∂W.
        self.text.setText(text.replace("/∂", "/\N{WORD JOINER}∂"))
        self.setVisible(self.is_wanted and bool(self.text.text()))


class Status(QStatusBar):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(sizeGripEnabled=False)
        self.workspace = workspace
        self.message = controls.ElidedLabel()
        self.addWidget(self.message, 1)
        self.progress = controls.described(
            QProgressBar(maximum=0, textVisible=False), tr("Computing")
        )
        self.progress.setFixedSize(140, 12)
        self.cancel = controls.button(
            tr("Cancel"), tr("Stop computing, and take the change back"), workspace.give_up
        )
        self.cancel.setStyleSheet("padding: 0 8px;")
        for widget in (self.progress, self.cancel):
            self.addPermanentWidget(widget)
            widget.hide()
        self._fade = QTimer(self, singleShot=True)
        self._fade.timeout.connect(self.message.clear)
        workspace.said.connect(self.say)
        workspace.worker.busy_changed.connect(self._show_progress)

    def say(self, text: str, is_refusal: bool) -> None:
        self.message.setText("  " + ("⚠ " if is_refusal else "") + " ".join(text.split()))

        self.message.setStyleSheet(
            f"color: {theme().error}; font-weight: bold;" if is_refusal else ""
        )
        self._fade.start(12_000 if is_refusal else 6000)

    def _show_progress(self) -> None:
        for widget in (self.progress, self.cancel):
            widget.setVisible(self.workspace.worker.is_busy)
