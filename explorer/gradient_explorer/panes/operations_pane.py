"""The pane "Operations": everything that can be put on the canvas."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtWidgets import QAbstractItemView, QFrame, QTreeWidget, QTreeWidgetItem

from gradient_core.ops import OPERATIONS, inputs
from gradient_explorer.canvas.canvas_view import OPERATION_MIME
from gradient_explorer.canvas.editing import Editor
from gradient_explorer.paint.translation import as_tooltip, tr
from gradient_explorer.widgets.controls import label, row
from gradient_explorer.widgets.pane import Pane

NAME = Qt.ItemDataRole.UserRole


class OperationTree(QTreeWidget):
    def mimeData(self, items: Sequence[QTreeWidgetItem]) -> QMimeData:
        data = QMimeData()
        data.setData(OPERATION_MIME, items[0].data(0, NAME).encode())
        return data


class OperationsPane(Pane):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor.workspace, "operations", tr("Operations"))
        self._editor = editor
        self.tree = OperationTree()
        self.tree.setAccessibleName(self.title)
        self.tree.setHeaderHidden(True)
        self.tree.setFrameShape(QFrame.Shape.NoFrame)
        self.tree.setDragDropMode(QAbstractItemView.DragDropMode.DragOnly)
        groups: dict[str, QTreeWidgetItem] = {}
        for op in sorted(OPERATIONS.values(), key=lambda op: not isinstance(op, inputs.Tensor)):
            if not op.group:
                continue
            if op.group not in groups:
                groups[op.group] = QTreeWidgetItem(self.tree, [tr(op.group)])
                groups[op.group].setFlags(Qt.ItemFlag.ItemIsEnabled)
            sign = "" if op.spelling.isidentifier() else f"   {op.spelling}"
            item = QTreeWidgetItem(groups[op.group], [op.name + sign])
            item.setData(0, NAME, op.name)
            item.setToolTip(0, as_tooltip(tr(op.summary)))
        self.tree.expandAll()
        self.tree.itemActivated.connect(self._add)
        self.add(
            self.tree,
            row(label(tr("Drag one onto the canvas, or onto a wire."), "muted", wrap=True)),
        )

    def _add(self, item: QTreeWidgetItem) -> None:
        if name := item.data(0, NAME):
            self._editor.add(OPERATIONS[name])
