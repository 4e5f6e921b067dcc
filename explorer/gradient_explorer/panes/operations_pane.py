"""The pane "Operations": everything that can be put on the canvas."""

from collections.abc import Sequence

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtWidgets import QAbstractItemView, QFrame, QTreeWidget, QTreeWidgetItem

from gradient_core.document.new_blocks import READY_MADE
from gradient_core.ops import OPERATIONS, activations, arithmetic, inputs, linear
from gradient_core.phrases import Phrase
from gradient_explorer.canvas.canvas_view import OPERATION_MIME
from gradient_explorer.canvas.editing import Editor
from gradient_explorer.paint.translation import as_tooltip, tr
from gradient_explorer.widgets.controls import label, row
from gradient_explorer.widgets.pane import Pane

NAME = Qt.ItemDataRole.UserRole
BLOCKS = Phrase("Blocks")
#: What a first network needs. These groups start open, and the others closed.
FIRST_GROUPS = (inputs.param.group, arithmetic.GROUP, linear.GROUP, activations.GROUP)


def _add_item(heading: QTreeWidgetItem, name: str, summary: str, sign: str = "") -> None:
    item = QTreeWidgetItem(heading, [name + sign])
    item.setData(0, NAME, name)
    item.setToolTip(0, as_tooltip(tr(summary)))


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
        listed = [op for op in OPERATIONS.values() if op.group]
        for group in dict.fromkeys([*FIRST_GROUPS, BLOCKS, *(op.group for op in listed)]):
            heading = QTreeWidgetItem(self.tree, [tr(group)])
            heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
            for op in (op for op in listed if op.group == group):
                sign = "" if op.spelling.isidentifier() else f"   {op.spelling}"
                _add_item(heading, op.name, op.summary, sign)
            for name, summary in READY_MADE.items() if group == BLOCKS else ():
                _add_item(heading, name, summary)
            heading.setExpanded(group in (*FIRST_GROUPS, BLOCKS))
        self.tree.itemActivated.connect(self._add)
        self.add(
            self.tree,
            row(label(tr("Drag one onto the canvas, or onto a wire."), "muted", wrap=True)),
        )

    def _add(self, item: QTreeWidgetItem) -> None:
        if name := item.data(0, NAME):
            self._editor.add(OPERATIONS.get(name, name))
