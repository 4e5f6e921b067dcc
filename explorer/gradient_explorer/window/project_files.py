"""New, open, save, recent files and recovery. Everything that could lose work is done here."""

import io
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFileDialog, QWidget

from gradient_core import Document, InputError, lessons, load
from gradient_core.files.disk import (
    check_not_input,
    fingerprint,
    is_same_file,
    write_atomically,
    write_keeping_old,
)
from gradient_explorer.model.home_folder import Autosave, Original, abandoned, preferences
from gradient_explorer.model.training_session import Session
from gradient_explorer.model.worker import Cancelled, awaited
from gradient_explorer.paint.translation import tr
from gradient_explorer.widgets.controls import Button, message_box

MOST_RECENT = 8


class Files(QObject):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self.window, self.session = window, session
        workspace = self.workspace = session.workspace
        #: Where Save writes. It is None unless a project is open, as no other file holds
        #: everything.
        self.original: Original | None = None
        self.autosave = Autosave(self)
        self.autosave.worker.failed.connect(self._autosave_failed)
        session.progressed.connect(self._note_state)
        workspace.edited.connect(self._note_state)
        workspace.history.cleanChanged.connect(self._note_state)

    @property
    def path(self) -> Path | None:
        return self.original.path if self.original else None

    def close(self) -> None:
        self.session.progressed.disconnect(self._note_state)
        self.workspace.history.setClean()
        # Qt clears the history while destroying it, which would send signals to a closed window.
        self.workspace.history.blockSignals(True)
        self.autosave.close()

    def _autosave_failed(self, cause: str) -> None:
        self.workspace.said.emit(tr("Autosave failed: {cause}", cause=cause), True)

    @property
    def is_modified(self) -> bool:
        return not self.workspace.history.isClean() or bool(self.session.unadopted)

    @property
    def name(self) -> str:
        return self.path.name if self.path else tr(self.workspace.latest.title) or tr("Untitled")

    def _note_state(self) -> None:
        self.window.setWindowTitle(f"{self.name.replace('[*]', '[*][*]')}[*] – Gradient Explorer")
        self.window.setWindowModified(self.is_modified)
        latest, progress = self.workspace.latest, self.session.unadopted
        if progress:
            self.autosave.keep(partial(progress.for_recovery, latest), self.original)
        elif self.is_modified:
            self.autosave.keep(lambda: latest, self.original)
        else:
            self.autosave.clear()

    def show(self, document: Document, read_as: str = "") -> None:
        """Show a document. `read_as` is its file's fingerprint at the time that it was read."""
        origin = Path(document.origin)
        is_file = bool(document.origin) and origin.is_file()
        self.original = None
        if is_file and origin.suffix.lower() == ".gxp":
            self.original = Original(origin.resolve(), read_as or fingerprint(origin))
        if is_file:
            self._remember(origin)
        self.workspace.open(document)
        self._note_state()

    def may_discard(self) -> bool:
        """Asks about unsaved changes. False if the user cancels, or saving fails."""
        self.session.pause_now()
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
        def read() -> tuple[Document, str]:
            read_as = fingerprint(path)
            return awaited(tr("Opening…"), partial(load, path.absolute())), read_as

        try:
            found = read()
            was_modified = self.is_modified
            if self.may_discard():
                self.show(*(read() if was_modified else found))  # It may just have been saved.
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
        if not self.path:
            return self.save_as()
        if self._is_as_left(self.path) or not self.path.exists():
            return self._write(self.path)
        box = message_box(
            self.window,
            tr("“{name}” has been changed by another window or program.", name=self.name),
            tr("If you replace it, that version is kept beside it."),
            Button.Save | Button.Yes | Button.Cancel,
        )
        box.button(Button.Save).setText(tr("Save as…"))
        box.button(Button.Yes).setText(tr("Replace"))
        answer = box.exec()
        if answer == Button.Save:
            return self.save_as()
        return answer == Button.Yes and self._write(self.path)

    def _is_as_left(self, path: Path) -> bool:
        """Whether the file holds just what this window last read from it or wrote to it."""
        own = self.original
        return bool(own and is_same_file(path, own.path) and fingerprint(path) == own.fingerprint)

    def choose_path(self, title: str, endings: dict[str, str], tag: str = "") -> Path | None:
        """Ask where to write. `endings` gives the ending for each of the dialog's filters.

        The proposed name is the model's, followed by `tag`. The dialog adds the ending before it
        asks whether to replace a file.
        """
        first = next(iter(endings.values()))
        dialog = QFileDialog(self.window, title, self.folder, ";;".join(endings))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(first)
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(endings[chosen]))
        dialog.selectFile(Path(self.workspace.latest.origin or "model").stem + tag + first)
        path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
        dialog.deleteLater()
        return path

    def ask_for_path(self, title: str, kind: str, suffix: str) -> Path | None:
        """Ask where to write a file whose name must end in `suffix`."""
        path = self.choose_path(title, {f"{kind} (*{suffix})": suffix})
        if path and path.suffix.lower() != suffix:
            path = path.with_name(path.name + suffix)
            question = tr("“{name}” exists. Replace it?", name=path.name)
            if (
                path.exists()
                and message_box(self.window, question, buttons=Button.Yes | Button.No).exec()
                != Button.Yes
            ):
                return None
        return path if path and (suffix == ".gxp" or self.may_export_to(path)) else None

    def may_export_to(self, path: Path) -> bool:
        from gradient_core.files.opening import input_files

        try:
            check_not_input(path, [self.path or "", *input_files(self.workspace.latest, path)])
        except InputError as error:
            self.refuse(tr("Nothing was exported, and any old file is unchanged."), error)
            return False
        return True

    def save_as(self) -> bool:
        path = self.ask_for_path(tr("Save the project"), tr("Projects"), ".gxp")
        return path is not None and self._write(path)

    def _write(self, path: Path) -> bool:
        from gradient_core.files.project import project_bytes

        self.session.pause_now()
        self.workspace.collecting.emit()
        history, document = self.workspace.history, self.workspace.latest
        index = history.index()
        try:
            data = awaited(tr("Saving…"), partial(project_bytes, document))
            # The writing is not awaited, since a cancelled call would still go on and write.
            write = write_atomically if self._is_as_left(path) else write_keeping_old
            copy = write(path, data)
        except Cancelled:
            return False
        except InputError as error:
            self.refuse(
                tr("The project was not saved. It is still open, and any old file is unchanged."),
                error,
            )
            return False
        self.original = Original(path, fingerprint(io.BytesIO(data)))
        self._remember(path)
        if history.index() == index:
            history.setClean()
        self._note_state()
        told = tr("Saved {name}.", name=path.name)
        if copy:
            told += " " + tr("The project that was there is kept as {name}.", name=copy.name)
        self.workspace.said.emit(told, False)
        return True

    @property
    def recent(self) -> list[Path]:
        return [Path(line) for line in str(preferences().value("recent", "")).split("\n") if line]

    def _remember(self, path: Path) -> None:
        paths = list(dict.fromkeys([path.resolve(), *self.recent]))[:MOST_RECENT]
        preferences().setValue("recent", "\n".join(map(str, paths)))

    def offer_recovery(self) -> None:
        """Offer the work that a crash left behind.

        A copy is deleted only if the user discards it, or after this window has made its own copy.
        """
        for copy in abandoned():
            try:
                document = load(copy.path)
            except InputError:
                continue
            original = copy.original()
            name = original.path.name if original else document.title or tr("Untitled")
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
                self.original = original
                self.workspace.history.resetClean()
                if self.autosave.flush():
                    copy.discard()
                return
            if answer == Button.Discard:
                copy.discard()
