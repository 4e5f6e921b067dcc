"""New, open, save, recent files and recovery: all that could lose work passes through here."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QWidget

from gradient_core import Document, InputError, lessons, load
from gradient_core.files.disk import write_atomically
from gradient_explorer.look.words import tr
from gradient_explorer.state.waiting import Cancelled, awaited
from gradient_explorer.state.workspace import Workspace
from gradient_explorer.widgets.controls import Button, message_box
from gradient_explorer.window.autosave import Autosave, abandoned
from gradient_explorer.window.preferences import preferences

MOST_RECENT = 8


class Files(QObject):
    #: The document is about to be saved or replaced, so work under way should be handed in.
    about_to_discard = Signal()

    def __init__(self, window: QWidget, workspace: Workspace) -> None:
        super().__init__(window)
        self.window, self.workspace = window, workspace
        #: Where Save writes. Only a project holds everything, so for other files it asks.
        self.path: Path | None = None
        self.autosave = Autosave(self)
        self.autosave.failed.connect(self._autosave_failed)
        workspace.edited.connect(self._note_state)
        workspace.history.cleanChanged.connect(self._note_state)

    def close(self) -> None:
        self.workspace.history.setClean()
        self.workspace.history.blockSignals(True)  # It empties itself as it is destroyed.
        self.autosave.close()

    def _autosave_failed(self, cause: str) -> None:
        self.workspace.said.emit(tr("Autosave failed: {cause}", cause=cause), True)

    @property
    def is_modified(self) -> bool:
        return not self.workspace.history.isClean()

    @property
    def name(self) -> str:
        return self.path.name if self.path else tr(self.workspace.latest.title) or tr("Untitled")

    def _note_state(self) -> None:
        self.window.setWindowTitle(f"{self.name.replace('[*]', '[*][*]')}[*] – Gradient Explorer")
        self.window.setWindowModified(self.is_modified)
        if self.is_modified:
            self.autosave.keep(self.workspace.latest, self.path)
        else:
            self.autosave.clear()

    def show(self, document: Document) -> None:
        origin = Path(document.origin)
        is_file = bool(document.origin) and origin.is_file()
        self.path = origin.resolve() if is_file and origin.suffix.lower() == ".gxp" else None
        if is_file:
            self._remember(origin)
        self.workspace.open(document)
        self._note_state()

    def may_discard(self) -> bool:
        """Asks about unsaved changes. False if the user cancels, or saving fails."""
        self.about_to_discard.emit()
        self.workspace.collecting.emit()
        if not self.is_modified:
            return True
        question = tr("Save the changes to “{name}”?", name=self.name)
        answer = message_box(
            self.window, question, buttons=Button.Save | Button.Discard | Button.Cancel
        ).exec()
        return self.save() if answer == Button.Save else answer == Button.Discard

    def new(self) -> None:
        if self.may_discard():
            self.show(Document())

    def open_lesson(self, name: str) -> None:
        if self.may_discard():
            self.show(lessons()[name].open())

    def choose_and_open(self) -> None:
        kinds = f"{tr('Models')} (*.grad *.gxp *.json *.npz);;{tr('All files')} (*)"
        if name := QFileDialog.getOpenFileName(self.window, tr("Open"), self.folder, kinds)[0]:
            self.open(Path(name))

    def open(self, path: Path) -> None:
        read = partial(awaited, tr("Opening…"), partial(load, path.absolute()))
        try:
            document = read()
            was_modified = self.is_modified
            if self.may_discard():
                self.show(read() if was_modified else document)  # It may just have been saved.
        except Cancelled:
            pass
        except InputError as error:
            self.refuse(tr("The file cannot be opened."), error)

    def refuse(self, text: str, error: InputError) -> None:
        message_box(self.window, text, tr(error.message)).open()

    @property
    def folder(self) -> str:
        return str(self.recent[0].parent) if self.recent else ""

    def save(self) -> bool:
        return self._write(self.path) if self.path else self.save_as()

    def ask_for_path(self, title: str, kind: str, suffix: str) -> Path | None:
        """The ending is added before the dialog asks whether to replace a file."""
        dialog = QFileDialog(self.window, title, self.folder, f"{kind} (*{suffix})")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(suffix)
        dialog.selectFile(Path(self.workspace.latest.origin or "model").stem + suffix)
        path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
        dialog.deleteLater()
        if path and path.suffix.lower() != suffix:
            path = path.with_name(path.name + suffix)
            question = tr("“{name}” exists. Replace it?", name=path.name)
            if (
                path.exists()
                and message_box(self.window, question, buttons=Button.Yes | Button.No).exec()
                != Button.Yes
            ):
                return None
        return path

    def save_as(self) -> bool:
        path = self.ask_for_path(tr("Save the project"), tr("Projects"), ".gxp")
        return path is not None and self._write(path)

    def _write(self, path: Path) -> bool:
        from gradient_core.files.project import project_bytes

        self.about_to_discard.emit()
        self.workspace.collecting.emit()
        history, document = self.workspace.history, self.workspace.latest
        index = history.index()
        try:
            data = awaited(tr("Saving…"), partial(project_bytes, document))
            write_atomically(path, data)  # Not awaited: once cancelled, nothing may be written.
        except Cancelled:
            return False
        except InputError as error:
            self.refuse(
                tr("The project was not saved. It is still open, and any old file is unchanged."),
                error,
            )
            return False
        self.path = path
        self._remember(path)
        if history.index() == index:
            history.setClean()
        self._note_state()
        self.workspace.said.emit(tr("Saved {name}.", name=path.name), False)
        return True

    @property
    def recent(self) -> list[Path]:
        return [Path(line) for line in str(preferences().value("recent", "")).split("\n") if line]

    def _remember(self, path: Path) -> None:
        paths = list(dict.fromkeys([path.resolve(), *self.recent]))[:MOST_RECENT]
        preferences().setValue("recent", "\n".join(map(str, paths)))

    def offer_recovery(self) -> None:
        """A copy is deleted only when the user says so, or once it has been kept anew."""
        for copy in abandoned():
            try:
                document = load(copy.path)
            except InputError:
                continue
            original = os.fsdecode(copy.note.read_bytes()) if copy.note.exists() else ""
            name = Path(original).name or document.title or tr("Untitled")
            box = message_box(
                self.window,
                tr("“{name}” had unsaved changes when the program stopped.", name=name),
                buttons=Button.Open | Button.Discard | Button.Cancel,
            )
            box.button(Button.Open).setText(tr("Recover"))
            box.button(Button.Cancel).setText(tr("Later"))
            answer = box.exec()
            if answer == Button.Open and self.may_discard():
                self.show(replace(document, origin=""))
                self.path = Path(original) if original else None
                self.workspace.history.resetClean()
                if self.autosave.flush():
                    copy.discard()
                return
            if answer == Button.Discard:
                copy.discard()
