"""The pane "Snapshots": capture, reopen and compare."""

from dataclasses import replace

from PySide6.QtCore import QItemSelectionModel, QSignalBlocker, Qt, QTimer
from PySide6.QtWidgets import QAbstractItemView, QListWidget, QListWidgetItem

from gradient_core.arrays import format_number
from gradient_core.document.document import Document, Snapshot
from gradient_core.work import Work
from gradient_explorer.model.worker import Worker
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.translation import as_tooltip, tr
from gradient_explorer.panes.snapshots.comparison import Comparison
from gradient_explorer.widgets import controls
from gradient_explorer.widgets.pane import Pane


class SnapshotsPane(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "snapshots", tr("Snapshots"))
        self.worker = Worker(self)
        self.worker.failed.connect(lambda cause: workspace.said.emit(cause, True))
        self.capture_button = controls.button(
            tr("Capture"), tr("Keep every number of this step"), self.capture
        )
        self.reopen_button = controls.button(
            tr("Reopen"), tr("Show the selected snapshot's model and numbers"), self.reopen
        )
        self.delete_button = controls.button(
            tr("Delete"), tr("Delete the selected snapshots"), self.delete
        )
        self.list = controls.described(QListWidget(), tr("The snapshots. F2 renames one."))
        self.list.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.list.setEditTriggers(QAbstractItemView.EditTrigger.EditKeyPressed)
        self.list.setMinimumHeight(44)
        self.list.itemSelectionChanged.connect(self._show_selection)
        self.list.itemActivated.connect(lambda _: self.reopen())
        # The list is rebuilt on a change, which must wait until its editor has closed.
        self.list.itemChanged.connect(lambda _: QTimer.singleShot(0, self, self._rename))
        self.note = controls.line_edit(tr("A note on the selected snapshot"), self._set_note)
        self.note.setPlaceholderText(tr("Note"))
        self.compare = controls.check_box(
            tr("Compare"),
            tr("Compare two selected snapshots, or one with what is on show"),
            lambda _: self._show_selection(),
        )
        self.hint = controls.label(
            tr(
                "A snapshot keeps every number of this step, with the project. "
                "Capture one, change something, and compare."
            ),
            "muted",
            wrap=True,
        )
        self.comparison = Comparison(workspace)
        self.add(
            controls.row(self.capture_button, self.reopen_button, self.delete_button, None),
            controls.row(self.hint),
        )
        self.column.addWidget(self.list, 1)
        self.add(controls.row(self.note, self.compare))
        self.column.addWidget(self.comparison, 3)
        self._listed: tuple[Snapshot, ...] = ()
        workspace.opened.connect(self._start_afresh)
        workspace.changed.connect(self._follow_edits)

    @property
    def chosen(self) -> list[Snapshot]:
        rows = sorted(index.row() for index in self.list.selectedIndexes())
        return [self._listed[row] for row in rows]

    def _start_afresh(self) -> None:
        self.worker.cancel()
        self.compare.setChecked(False)
        self.comparison.clear()
        if shown := self.workspace.document.snapshot_on_show:
            self._announce(shown)

    def _announce(self, snapshot: Snapshot) -> None:
        told = tr("These are the snapshot's stored numbers, until you change the model.")
        if snapshot.outdated is not None:
            told = tr("A marked line is no longer allowed, so the stored numbers cannot be shown.")
        self.workspace.said.emit(f"{told} {snapshot.note}", False)

    def _follow_edits(self) -> None:
        """The badges on the graph must stay true while another pane is in front."""
        if self.compare.isChecked() and not self.isVisible():
            self.refresh()

    def refresh(self) -> None:
        snapshots = self.workspace.document.snapshots
        if snapshots != self._listed:
            # Renaming replaces a snapshot, but its recording stays.
            kept = {snapshot.recording for snapshot in self.chosen}
            self._listed = snapshots
            with QSignalBlocker(self.list):
                self.list.clear()
                for snapshot in snapshots:
                    item = QListWidgetItem(snapshot.name, self.list)
                    item.setFlags(item.flags() | Qt.ItemFlag.ItemIsEditable)
                    item.setToolTip(as_tooltip(snapshot.note))
                    if snapshot.recording in kept:
                        self.list.setCurrentItem(item, QItemSelectionModel.SelectionFlag.Select)
        self.hint.setVisible(not snapshots)
        self._show_selection()

    def _show_selection(self) -> None:
        chosen = self.chosen
        self.reopen_button.setEnabled(len(chosen) == 1)
        self.delete_button.setEnabled(bool(chosen))
        self.note.setEnabled(len(chosen) == 1)
        if not self.note.isModified():
            self.note.setText(chosen[0].note if len(chosen) == 1 else "")
        self.compare.setEnabled(bool(self._listed))
        if self.compare.isChecked() and self._listed:
            self.comparison.show_pair(chosen)
        else:
            self.comparison.clear()

    def _keep(self, text: str, changes: dict[Snapshot, Snapshot | None]) -> None:
        def changed(document: Document) -> Document:
            kept = (changes.get(snapshot, snapshot) for snapshot in document.snapshots)
            return replace(document, snapshots=tuple(filter(None, kept)))

        self.workspace.edit(text, changed)

    def capture(self) -> None:
        self.workspace.collecting.emit()
        self.worker.start(self._capturing(), self._add)

    def _capturing(self) -> Work[Snapshot]:
        from gradient_core.files.snapshot import capture_stages

        workspace = self.workspace
        while workspace.worker.is_busy:
            yield
        document, run = workspace.document, workspace.run
        loss = f"{run.output} = {format_number(run.loss)}" if run.is_complete else ""
        name = tr(
            "{number}. {loss}, step {step}",
            number=len(document.snapshots) + 1,
            loss=loss,
            step=workspace.cursor,
        )
        return (yield from capture_stages(document, run, workspace.cursor, name, ""))

    def _add(self, snapshot: Snapshot) -> None:
        self.workspace.edit(
            tr("Capture a snapshot"), lambda d: replace(d, snapshots=(*d.snapshots, snapshot))
        )
        self.workspace.pane_wanted.emit(self.name)
        self.refresh()
        self.list.setCurrentRow(
            self.list.count() - 1, QItemSelectionModel.SelectionFlag.ClearAndSelect
        )

    def reopen(self) -> None:
        """Show the selected snapshot. This is an edit, so Undo brings back what was on show."""
        if len(self.chosen) != 1:
            return
        snapshot, workspace = self.chosen[0], self.workspace

        def reopened(now: Document) -> Document:
            return replace(
                snapshot.open(),
                snapshots=now.snapshots,
                training=now.training,
                start=now.start,
                origin=now.origin,
            )

        workspace.edit(tr("Reopen a snapshot"), reopened)
        workspace.worker.finish()  # Nothing is computed, so this is quick.
        workspace.go_to(snapshot.step)
        self._announce(snapshot)

    def delete(self) -> None:
        self._keep(tr("Delete snapshots"), dict.fromkeys(self.chosen))

    def _set_note(self, note: str) -> None:
        self._keep(tr("Change a note"), {each: replace(each, note=note) for each in self.chosen})

    def _rename(self) -> None:
        names = [self.list.item(row).text() for row in range(self.list.count())]
        pairs = zip(self._listed, names, strict=True)
        self._keep(
            tr("Rename a snapshot"),
            {s: replace(s, name=name) for s, name in pairs if name != s.name},
        )
