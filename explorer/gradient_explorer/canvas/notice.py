"""What casts doubt on the numbers. It lies over the canvas, so that nothing moves as one types."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QVBoxLayout, QWidget

from gradient_core.document.cautions import cautions
from gradient_explorer.look.words import tr
from gradient_explorer.state.workspace import Workspace
from gradient_explorer.widgets.controls import label


def add_notice(canvas: QWidget, workspace: Workspace) -> QLabel:
    notice = label(style="notice", wrap=True)
    notice.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    notice.hide()
    column = QVBoxLayout(canvas)
    column.addStretch()
    column.addWidget(notice)

    def refresh() -> None:
        notice.setText("\n".join(map(tr, cautions(workspace.document, workspace.run.plan))))
        notice.setVisible(bool(notice.text()))

    workspace.changed.connect(refresh)
    return notice
