"""The differences between two passes, in a table that sorts and as badges on the graph."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QVBoxLayout, QWidget

from gradient_core.arrays import format_number
from gradient_core.document.document import Snapshot
from gradient_core.engine.run import Run, pass_stages
from gradient_core.work import Work
from gradient_explorer.model.worker import Worker
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.translation import as_tooltip, tr
from gradient_explorer.widgets import controls

if TYPE_CHECKING:
    from gradient_core.export import Difference

MOST_ROWS = 1_000
RELATIVE = 3


class _Row(QTreeWidgetItem):
    def __init__(self, difference: "Difference") -> None:
        self.difference = difference
        role = tr("value") if difference.role == "value" else tr("gradient")
        kinds = {"shape": tr("shape"), "only in A": tr("only A"), "only in B": tr("only B")}
        sizes = [format_number(difference.largest, 3), format_number(difference.relative, 3)]
        cells = [kinds[difference.kind], ""] if difference.kind in kinds else sizes
        super().__init__([difference.name, role, *cells])
        self.keys = (difference.name, role, difference.largest, difference.relative)
        for column in range(len(self.keys)):
            self.setToolTip(column, as_tooltip(difference.detail))

    def __lt__(self, other: QTreeWidgetItem) -> bool:
        assert isinstance(other, _Row)
        column = self.treeWidget().sortColumn()
        return bool(self.keys[column] < other.keys[column])  # type: ignore[operator]


class Comparison(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace, self.worker = workspace, Worker(self)
        self.summary, self.detail = (
            controls.label(wrap=True),
            controls.label(style="muted", wrap=True),
        )
        self.table = controls.described(
            QTreeWidget(), tr("The differences. Click a heading to sort.")
        )
        self.table.setHeaderLabels([tr("name"), tr("of"), tr("max Δ"), tr("relative")])
        self.table.setRootIsDecorated(False)
        self.table.setUniformRowHeights(True)
        self.table.header().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.header().setStretchLastSection(False)
        self.table.setSortingEnabled(True)
        self.table.sortByColumn(RELATIVE, Qt.SortOrder.DescendingOrder)
        self.table.currentItemChanged.connect(self._point_at)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        controls.fill(column, [controls.row(self.summary), self.table, controls.row(self.detail)])
        self.worker.failed.connect(self.summary.setText)
        self._compared: tuple[object, ...] = ()
        self.hide()

    def clear(self) -> None:
        self._compared = ()
        self._reset()
        self.hide()

    def _reset(self) -> None:
        self.worker.cancel()
        self.table.clear()
        self.detail.clear()
        self.workspace.set_marks({}, self)

    def show_pair(self, chosen: Sequence[Snapshot]) -> None:
        """Compare two snapshots, or one snapshot with what is on show."""
        run = self.workspace.run
        compared = (*chosen, run) if len(chosen) < 2 else tuple(chosen)
        self.show()
        if compared == self._compared:
            return
        self._compared = compared
        self._reset()
        if len(compared) != 2:
            self.summary.setText(tr("Select one snapshot, or two."))
            return
        a, b, *_ = *(f"“{snapshot.name}”" for snapshot in chosen), tr("what is on show")
        self.summary.setText(tr("Comparing…"))
        self.worker.start(self._comparing(chosen, run), lambda found: self._fill(found, a, b))

    def _comparing(self, chosen: Sequence[Snapshot], on_show: Run) -> Work[list["Difference"]]:
        from gradient_core.export.differences import compare_stages

        runs = []
        for snapshot in chosen:
            runs.append((yield from pass_stages(snapshot.open().feed)))
        a, b, *_ = *runs, on_show
        return (yield from compare_stages(a, b))

    def _fill(self, found: list["Difference"], a: str, b: str) -> None:
        largest = sorted(found, key=lambda each: -each.relative)[:MOST_ROWS]
        count = tr("Differences: {count}.", count=len(found)) if found else tr("No differences.")
        if len(found) > MOST_ROWS:
            count += " " + tr("The largest {count} are listed.", count=MOST_ROWS)
        self.summary.setText(tr("A is {a}, B is {b}. {count}", a=a, b=b, count=count))
        self.table.addTopLevelItems([_Row(each) for each in largest])
        marks = {}
        for each in found:  # A gradient comes after its value, so its badge is the one kept.
            sign = "Δ" if each.role == "value" else "Δ∂"
            is_number = each.kind == "numbers"
            text = f"{sign} {format_number(each.largest, 2)}" if is_number else "≠"
            marks[each.name] = "carried", text
        self.workspace.set_marks(marks, self)

    def _point_at(self, row: QTreeWidgetItem | None) -> None:
        if isinstance(row, _Row):
            name = row.difference.name
            self.detail.setText(f"{name} {row.difference.detail}")
            self.workspace.select({name} & self.workspace.run.graph.nodes.keys())
