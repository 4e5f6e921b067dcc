"""Dialogs that bring in data: a preview of the user's corpus, and the public downloads."""

import re
from collections.abc import Sequence
from functools import partial
from html import escape
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QGridLayout,
    QLineEdit,
    QProgressBar,
    QPushButton,
    QRadioButton,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

from gradient_core.corpus.columns import UnclearTags
from gradient_core.corpus.corpus import Corpus, Dataset, TagColumn
from gradient_core.corpus.downloads import download_stages, is_cached
from gradient_core.corpus.reading import corpus_stages, how_read
from gradient_core.corpus.sources import SOURCES, Source
from gradient_core.errors import excerpt
from gradient_core.text.sentence import Sentence
from gradient_core.text.tags import entities
from gradient_core.work import Work
from gradient_explorer.model.worker import Worker
from gradient_explorer.paint.theme import magnification, theme
from gradient_explorer.paint.translation import later, tr
from gradient_explorer.widgets import controls
from gradient_explorer.widgets.controls import button, described, label, row

SENTENCES_SHOWN = 25
WORDS_SHOWN = 80
TYPES_SHOWN = 12
ENCODINGS = {
    "utf-8": "Unicode",
    "utf-16": "Unicode",
    "cp1252": later("Western European"),
    "cp1250": later("Central European"),
    "cp1251": later("Cyrillic"),
    "koi8-r": later("Cyrillic"),
    "cp1253": later("Greek"),
    "cp1254": later("Turkish"),
    "cp1255": later("Hebrew"),
    "cp1256": later("Arabic"),
    "cp1257": later("Baltic"),
    "cp874": later("Thai"),
    "cp949": later("Korean"),
    "cp932": later("Japanese"),
    "euc-jp": later("Japanese"),
    "gb18030": later("Simplified Chinese"),
    "big5": later("Traditional Chinese"),
    "iso8859-2": later("Central European"),
    "mac-roman": later("Western European"),
}


class _DataDialog(QDialog):
    """Does one piece of work at a time, shows its progress or its error, and ends in a Dataset."""

    chosen = Signal(object)

    def __init__(self, parent: QWidget | None, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.worker = Worker(self)
        self.error = label(style="error", wrap=True)
        self.error.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.error.hide()
        self.progress = described(QProgressBar(), tr("Progress"))
        self.worker.failed.connect(self._fail)
        self.finished.connect(self.worker.cancel)

    def _fail(self, message: str) -> None:
        self.error.setText(message)
        self.error.show()

    def _choose(self, dataset: Dataset) -> None:
        self.accept()
        self.chosen.emit(dataset)


def _marked_up(sentence: Sentence) -> str:
    gap, space = ("", " ") if sentence.by_character else (" ", "␣")
    words = [escape(excerpt(word)) or space for word in sentence.words[:WORDS_SHOWN]]
    for start, stop, kind in entities(sentence.labels[:WORDS_SHOWN]):
        words[start] = f'<b style="color: {theme().accent}">{words[start]}'
        words[stop - 1] += f'</b>&nbsp;<small style="color: {theme().muted}">'
        words[stop - 1] += f"{escape(excerpt(kind))}</small> "
    more = " …" if len(sentence.words) > WORDS_SHOWN else ""
    return f'<p style="margin: 4px">{gap.join(words)}{more}</p>'


class ImportDialog(_DataDialog):
    """Shows how a corpus file is understood, before any of it is used."""

    def __init__(self, parent: QWidget | None, path: Path) -> None:
        super().__init__(parent, tr("Import {file}", file=path.name))
        self._path = path
        self._corpus: Corpus | None = None
        self._column: int | None = None
        self._tag_names: Sequence[str] = ()
        self.summary = label(style="heading", wrap=True)
        self.types = label(wrap=True)
        self.read_as = label(style="muted", wrap=True)
        self.encodings = controls.choice(
            tr("Pick the file's encoding if its letters look wrong"), lambda _: self._read()
        )
        self.encodings.setMaximumWidth(round(300 * magnification()))
        self.encodings.addItem(tr("Detect"), None)
        for name, script in ENCODINGS.items():
            self.encodings.addItem(f"{name} · {tr(script)}", name)
        self.preview = described(QTextBrowser(), tr("The first sentences, with their entities"))
        self.preview.setTabChangesFocus(True)
        self.columns = controls.choice(tr("The column that holds the tags"), self._pick_column)
        self.columns.setPlaceholderText(tr("Pick one"))
        self.columns.setMaximumWidth(round(480 * magnification()))
        self.names = described(QLineEdit(), tr("Names of the tags 0, 1, 2…, between commas"))
        self.names.setPlaceholderText("O, B-PER, I-PER, B-LOC, I-LOC")
        self.names.textEdited.connect(self._name_tags)
        self.as_training = described(QRadioButton(tr("&Training set")), tr("Learn from these"))
        self.as_training.setChecked(True)
        self.as_held_out = described(
            QRadioButton(tr("&Held-out set")), tr("Measure the model on these, never learn them")
        )
        self.confirm = button(tr("Import"), tr("Use these sentences"), self._import)
        self.confirm.setObjectName("primary")
        cancel = button(tr("Cancel"), tr("Close without importing"), self.reject)
        self._column_row = controls.stacked(row(tr("Tag column"), self.columns, None, margin=0))
        self._names_row = controls.stacked(row(tr("Tag names"), self.names, margin=0))
        self.progress.setRange(0, 0)
        last = row(tr("Use as"), self.as_training, self.as_held_out, None, self.progress, margin=0)
        last.addWidget(cancel)
        last.addWidget(self.confirm)
        layout = QVBoxLayout(self)
        controls.fill(layout, [self.summary, self.types, self.read_as])
        layout.addLayout(row(tr("Encoding"), self.encodings, None, margin=0))
        controls.fill(layout, [self._column_row, self._names_row])
        controls.fill(layout, [self.error, self.preview, last])
        self._column_row.hide()
        self._names_row.hide()
        self.confirm.setDefault(True)
        self.resize(round(680 * magnification()), 480)
        self._read()

    def _read(self) -> None:
        self._corpus = None
        self.confirm.setEnabled(False)
        self.error.hide()
        self.progress.show()
        self.summary.setText(tr("Reading {file}…", file=self._path.name))
        self.worker.start(self._stages(), self._show, wait=0)

    def _stages(self) -> Work[Corpus]:
        encoding = self.encodings.currentData()
        try:
            return (yield from corpus_stages(self._path, self._column, self._tag_names, encoding))
        except UnclearTags as error:
            self._offer(error.candidates, None)
            raise

    def _offer(self, columns: Sequence[TagColumn], chosen: int | None) -> None:
        self.columns.clear()
        for number, description in columns:
            self.columns.addItem(f"{number} · {description}", number)
        self.columns.setCurrentIndex(self.columns.findData(chosen))
        is_plain = len(columns) == 1 and chosen and self._column is None
        self._column_row.setVisible(bool(columns) and not is_plain)

    def _fail(self, message: str) -> None:
        super()._fail(message)
        self.progress.hide()
        self.summary.setText(tr("This cannot be imported as it is"))
        self.types.hide()
        self.read_as.hide()

    def _show(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self.progress.hide()
        self.preview.setHtml("".join(map(_marked_up, corpus.sentences[:SENTENCES_SHOWN])))
        self._show_counts(corpus)
        self.types.show()
        self.read_as.setText(tr(how_read(self._path, corpus.read_as)))
        self.read_as.show()
        self._offer(corpus.tag_columns, corpus.column)
        self._names_row.setVisible(corpus.needs_tag_names or bool(self._tag_names))
        self.confirm.setEnabled(not corpus.needs_tag_names)
        if corpus.needs_tag_names:
            self.names.setFocus()

    def _show_counts(self, corpus: Corpus) -> None:
        counts = corpus.counts()
        size = tr(
            "{format} · {sentences:,} sentences · {tokens:,} tokens",
            format=tr(corpus.format),
            **counts,
        )
        if counts["sentences"] == 1:
            size = tr(
                "{format} · 1 sentence · {tokens:,} tokens", format=tr(corpus.format), **counts
            )
        if corpus.needs_tag_names:
            self.summary.setText(size)
            self.types.setText(
                tr(
                    "The tags are numbers, up to {highest}. Type their names in order, from 0.",
                    highest=max(corpus.unnamed_tags),
                )
            )
            return
        self.summary.setText(tr("{size} · {entities:,} entities", size=size, **counts))
        types = [f"{excerpt(kind, 24)}\u00a0{count:,}" for kind, count in counts["types"].items()]
        if len(types) > TYPES_SHOWN:
            types[TYPES_SHOWN:] = [tr("and {count} more types", count=len(types) - TYPES_SHOWN)]
        self.types.setText(" · ".join(types) or tr("No word is tagged as an entity."))

    def _pick_column(self, _: str) -> None:
        self._column, self._tag_names = self.columns.currentData(), ()
        self.names.clear()
        self._read()

    def _name_tags(self, text: str) -> None:
        # A list pasted from Python or from a data set's card is as good as a plain one.
        self._tag_names = re.findall(r"""[^\s,;'"\[\]]+""", text)
        self._read()

    def _import(self) -> None:
        if self._corpus is not None:
            sentences, name = self._corpus.labelled_sentences(), self._path.name
            train, held_out = (sentences, ()) if self.as_training.isChecked() else ((), sentences)
            self._choose(Dataset(name, train, held_out, files=(str(self._path.absolute()),)))


class DownloadDialog(_DataDialog):
    """The public sources, each with its size, licence and credit, and one button."""

    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent, tr("Download public data"))
        self.buttons: dict[str, QPushButton] = {}
        grid = QGridLayout()
        grid.setHorizontalSpacing(16)
        grid.setVerticalSpacing(12)
        grid.setColumnStretch(0, 1)
        self._states = [label(style="muted") for _ in SOURCES]
        for line, source in enumerate(SOURCES):
            self.buttons[source.name] = button("", "", partial(self._start, source))
            about = controls.stacked(
                label(source.name, "heading"),
                label(tr(source.summary)),
                label(f"{source.authors} · {tr(source.licence)}", "muted"),
            )
            grid.addWidget(about, line, 0)
            grid.addWidget(self._states[line], line, 1, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(self.buttons[source.name], line, 2)
        self.stop = button(tr("Stop"), tr("Stop this download"), self.worker.cancel)
        self._close = button(tr("Close"), tr("Close without choosing"), self.reject)
        layout = QVBoxLayout(self)
        layout.setSizeConstraint(QVBoxLayout.SizeConstraint.SetFixedSize)
        layout.setSpacing(12)
        last = row(self.progress, self.stop, None, self._close, margin=0)
        last.setStretchFactor(self.progress, 1)
        controls.fill(layout, [grid, self.error, last])
        self.worker.busy_changed.connect(self._refresh)
        self.worker.progressed.connect(lambda share: self.progress.setValue(round(1000 * share)))
        self._refresh()

    def _refresh(self) -> None:
        is_busy = self.worker.is_busy
        self.progress.setVisible(is_busy)
        self.stop.setVisible(is_busy)
        for source, state in zip(SOURCES, self._states, strict=True):
            size = tr("{size:.1f} MB", size=source.size / 1e6)
            action, is_here = self.buttons[source.name], is_cached(source)
            state.setText(tr("{size}, downloaded", size=size) if is_here else size)
            action.setText(tr("Use") if is_here else tr("Download"))
            described(action, f"{action.text()} {source.name}")
            action.setEnabled(not is_busy)

    def _start(self, source: Source) -> None:
        self.error.hide()
        self.progress.setRange(0, 1000)
        self.progress.setValue(0)
        self.progress.setFormat(f"{source.name} · %p%")
        self.worker.start(download_stages(source), self._choose, wait=0)
        self.stop.setFocus()
