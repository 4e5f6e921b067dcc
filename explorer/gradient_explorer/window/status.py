"""The status bar: messages, and work under way."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar

from gradient_explorer.look.theme import theme
from gradient_explorer.look.words import tr
from gradient_explorer.state.workspace import Workspace
from gradient_explorer.widgets import controls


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
        workspace.job.busy_changed.connect(self._show_progress)

    def say(self, text: str, is_refusal: bool) -> None:
        self.message.setText("  " + ("⚠ " if is_refusal else "") + " ".join(text.split()))

        self.message.setStyleSheet(
            f"color: {theme().error}; font-weight: bold;" if is_refusal else ""
        )
        self._fade.start(12_000 if is_refusal else 6000)

    def _show_progress(self) -> None:
        for widget in (self.progress, self.cancel):
            widget.setVisible(self.workspace.job.is_busy)
