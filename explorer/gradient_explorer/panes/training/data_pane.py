"""The pane "Data": the training set, and the ways to fill it and to take it out again."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QFileDialog, QFormLayout, QLineEdit, QWidget

from gradient_core import Document, InputError
from gradient_core.arrays import format_number
from gradient_core.corpus.sources import credit_for
from gradient_core.corpus.writing import conll_text
from gradient_core.document.training_setup import NumericData
from gradient_core.files.disk import write_atomically
from gradient_core.keys import Key
from gradient_core.tagging import sentence_edits
from gradient_core.text.sentence import marked, types_named
from gradient_core.training import datasets, numeric_data
from gradient_explorer.model.training_session import Session
from gradient_explorer.paint.translation import tr
from gradient_explorer.panes.training.session_pane import LineList, SessionPane
from gradient_explorer.widgets import controls

AskForPath = Callable[[str, str, str], Path | None]


def _feeding(document: Document, table: NumericData) -> str:
    try:
        numeric_data.check_columns(document, table)
    except InputError as error:
        if any(table.columns.values()):
            return tr(error.cause)
        return tr("The headings do not say which columns go to which input. Type them below.")
    return tr(numeric_data.feeding(document, table))


class DataPane(SessionPane):
    def __init__(self, session: Session, ask_for_path: AskForPath) -> None:
        super().__init__(session, "data", tr("Data"))
        self._ask_for_path = ask_for_path

    def build(self) -> None:
        button = controls.button
        self.load = button(
            tr("Import…"), tr("Read a corpus, a text or a table of numbers"), self._choose_file
        )
        self.starter = button(
            tr("Starter corpus"),
            tr("Add the sentences that are built in"),
            lambda: self._edit(datasets.with_starter),
        )
        self.download = button(tr("Download…"), tr("Fetch a public corpus"), self._download)
        self.vectors = button(
            tr("Word vectors…"),
            tr("Start training from a file of word vectors"),
            self._choose_vectors,
        )
        self.export = button(
            tr("Export…"), tr("Write the training sentences as CoNLL"), self._export
        )
        self.remove = button(tr("Remove"), tr("Remove the selected sentences"), self._remove)
        self.types = controls.line_edit(
            tr("The kinds of entity to learn, such as PER, LOC; empty for all"), self._set_types
        )
        self.types.setPlaceholderText(tr("all types"))
        controls.set_width(self.types, 150)
        self.summary = controls.ElidedLabel()
        self.list = LineList(tr("The training set"), self._open)
        self.mapping = QWidget()
        self._form = QFormLayout(self.mapping)
        self.feeding = controls.label(wrap=True)
        self._form.addRow(self.feeding)
        self.columns: dict[Key, QLineEdit] = {}
        self._for_sentences = (
            self.starter,
            self.download,
            self.vectors,
            self.export,
            self.remove,
            self.types,
        )
        self.add(
            controls.row(self.load, *self._for_sentences, None),
            controls.row(self.summary),
            self.mapping,
            self.list,
        )

    def refresh(self) -> None:
        document = self.workspace.document
        training, table = (
            document.training,
            None if document.reads_sentence else document.training.numeric,
        )
        for widget in self._for_sentences:
            widget.setVisible(document.reads_sentence)
        self.types.setVisible(document.reads_sentence and not datasets.predicts_text(document))
        for widget in (self.export, self.remove):
            widget.setEnabled(bool(training.corpus))
        self.types.setText(", ".join(training.options.types))
        self.vectors.setText(
            tr("No word vectors") if training.options.vectors else tr("Word vectors…")
        )
        self._show_mapping(document if table else None)
        if table:
            self.list.show_lines(
                len(table.rows), lambda row: "    ".join(map(format_number, table.rows[row][:30]))
            )
            parts = [tr("{count} rows", count=f"{len(table.rows):,}"), ", ".join(table.headings)]
        elif document.reads_sentence:
            self.list.show_lines(len(training.corpus), lambda row: marked(training.corpus[row]))
            counts = tr(
                "Sentences to train on: {train}. Held out: {held}",
                train=f"{len(training.corpus):,}",
                held=f"{len(training.held_out):,}",
            )
            parts = [counts, Path(training.options.vectors).name]
        else:
            self.list.show_lines(0, str)
            parts = [tr("Import a CSV file with a row for each example.")]
        credit = tr(credit_for(training.source)) if training.corpus or table else ""
        self.summary.setText(" · ".join(filter(None, [*parts, credit])))

    def _show_mapping(self, document: Document | None) -> None:
        table = document.training.numeric if document else None
        names = list(numeric_data.data_inputs(document))[:8] if document else []
        self.mapping.setVisible(bool(names))
        if document and table:
            self.feeding.setText(_feeding(document, table))
        for name in self.columns.keys() - set(names):
            self._form.removeRow(self.columns.pop(name))
        for name in names if table else ():
            if name not in self.columns:
                self.columns[name] = controls.line_edit(
                    tr("This input's columns, by heading or number"), partial(self._map, name)
                )
                self._form.addRow(controls.label(name), self.columns[name])
            self.columns[name].setText(
                ", ".join(table.headings[i] for i in table.columns.get(name, ())) if table else ""
            )

    def _edit(self, change: Callable[[Document], Document]) -> None:
        self.workspace.edit(tr("Change the training data"), change)

    def _map(self, name: Key, text: str) -> None:
        self._edit(lambda document: numeric_data.with_columns(document, name, text))

    def _set_types(self, text: str) -> None:
        types = types_named(text, self.workspace.latest.training.corpus)
        self.set_options(tr("Set a training option"), types=types)

    def _open(self, row: int) -> None:
        document = self.workspace.document
        if document.reads_sentence:
            self.workspace.edit(
                tr("Open a sentence"),
                lambda d: sentence_edits.showing(d, document.training.corpus[row]),
                "open",
            )

    def _remove(self) -> None:
        rows = {index.row() for index in self.list.selectedIndexes()}
        if rows:
            self._edit(lambda document: sentence_edits.without_sentences(document, rows))

    def _choose_file(self) -> None:
        if name := QFileDialog.getOpenFileName(self, tr("Import training data"))[0]:
            self.import_file(Path(name))

    def import_file(self, path: Path) -> None:
        from gradient_explorer.panes.training.import_dialogs import ImportDialog

        document = self.workspace.document
        if document.reads_sentence and not datasets.predicts_text(document):
            self._take_from(ImportDialog(self, path))
        else:
            said: list[str] = []
            self._edit(lambda document: datasets.with_files(document, [path], say=said.append))
            if said:
                self.workspace.said.emit(tr(said[0]), False)

    def _download(self) -> None:
        from gradient_explorer.panes.training.import_dialogs import DownloadDialog

        self._take_from(DownloadDialog(self))

    def _take_from(self, dialog: Any) -> None:
        dialog.chosen.connect(
            lambda dataset: self._edit(lambda document: datasets.with_dataset(document, dataset))
        )
        dialog.open()

    def _choose_vectors(self) -> None:
        has_some = bool(self.workspace.document.training.options.vectors)
        name = "" if has_some else QFileDialog.getOpenFileName(self, tr("Word vectors"))[0]
        if name or has_some:
            # A resumed run would ignore the new vectors, so choosing some turns resuming off.
            resume = self.workspace.document.training.options.resume and not name
            self.set_options(tr("Set a training option"), vectors=name, resume=resume)

    def _export(self) -> None:
        if path := self._ask_for_path(tr("Export the training sentences"), "CoNLL", ".conll"):
            with self.workspace.telling_refusals():
                write_atomically(path, conll_text(self.workspace.document.training.corpus).encode())
                self.workspace.said.emit(tr("Saved {name}.", name=path.name), False)
