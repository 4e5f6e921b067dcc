import pytest
from loopback import serving
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QTextBrowser, QWidget

from gradient_core.corpus.sources import SOURCES
from gradient_explorer.panes.training import import_dialogs
from gradient_explorer.panes.training.import_dialogs import DownloadDialog, ImportDialog

LONG = b"Ann\tB-PER\nleft\tO\n\n" * 5000


@pytest.fixture
def opened(qtbot):
    """Opens a dialog, and lists in its `datasets` what it emits."""
    qtbot.addWidget(parent := QWidget())

    def open_dialog(kind, *arguments):
        dialog = kind(parent, *arguments)
        dialog.datasets = []
        dialog.chosen.connect(dialog.datasets.append)
        dialog.open()
        return dialog

    return open_dialog


@pytest.fixture
def previewed(qtbot, opened, tmp_path):
    def preview(text):
        (path := tmp_path / "mine.txt").write_text(text, "utf-8")
        dialog = opened(ImportDialog, path)
        assert not dialog.confirm.isEnabled()
        qtbot.waitUntil(lambda: not dialog.worker.is_busy)
        return dialog

    return preview


@pytest.fixture
def server(monkeypatch):
    with serving(monkeypatch) as running:
        monkeypatch.setattr(import_dialogs, "SOURCES", (running.publish(SOURCES[1], LONG),))
        yield running


def click(qtbot, widget):
    qtbot.mouseClick(widget, Qt.MouseButton.LeftButton)


def test_the_preview_counts_and_shows_text_as_text(qtbot, previewed):
    dialog = previewed("<b>Ann</b>\tB-<i>\nleft\tO\n\nOslo\tB-LOC\n")
    assert dialog.summary.text() == "CoNLL · 2 sentences · 3 tokens · 2 entities"
    assert dialog.types.text().split() == ["<i>", "1", "·", "LOC", "1"]
    assert dialog.preview.toPlainText().split() == ["<b>Ann</b>", "<i>", "left", "Oslo", "LOC"]
    assert not dialog.columns.isVisible()
    assert not dialog.names.isVisible()
    qtbot.keyClick(dialog, Qt.Key.Key_Return)
    (dataset,) = dialog.datasets
    assert (dataset.name, len(dataset.train), dataset.held_out) == ("mine.txt", 2, ())


def test_another_column_as_the_held_out_set(qtbot, previewed):
    dialog = previewed("Real\tB-ORG\tO\nMadrid\tI-ORG\tB-LOC\n")
    qtbot.keyClick(dialog.columns, Qt.Key.Key_Down)
    qtbot.waitUntil(dialog.confirm.isEnabled)
    qtbot.keyClick(dialog.as_held_out, Qt.Key.Key_Space)
    click(qtbot, dialog.confirm)
    (dataset,) = dialog.datasets
    assert (dataset.train, dataset.held_out[0].labels) == ((), ("O", "B-LOC"))


def test_integer_tags_cannot_be_imported_until_they_are_named(qtbot, previewed):
    dialog = previewed('{"tokens": ["Ann", "Lee", "left"], "ner_tags": [1, 2, 0]}')
    assert "Type their names" in dialog.types.text()
    assert not dialog.confirm.isEnabled()
    qtbot.keyClicks(dialog.names, "O, B-PER")
    qtbot.waitUntil(dialog.error.isVisible)
    assert "give 3 names" in dialog.error.text()
    assert "Ann Lee left" in dialog.preview.toPlainText()
    qtbot.keyClicks(dialog.names, ", 'I-PER'")
    qtbot.waitUntil(dialog.confirm.isEnabled)
    assert not dialog.error.isVisible()
    click(qtbot, dialog.confirm)
    assert dialog.datasets[0].train[0].labels == ("B-PER", "I-PER", "O")


def test_a_fault_is_shown_in_place(qtbot, previewed):
    dialog = previewed("a O\nb B-X\nlost\n")
    assert "line 3" in dialog.error.text()
    qtbot.keyClick(dialog, Qt.Key.Key_Return)
    assert dialog.datasets == []


def test_one_click_downloads_and_the_next_time_needs_no_connection(qtbot, opened, server):
    for caption in ("Download", "Use"):
        dialog = opened(DownloadDialog)
        assert dialog.buttons["wikigold"].text() == caption
        with qtbot.waitSignal(dialog.chosen) as emitted:
            click(qtbot, dialog.buttons["wikigold"])
        assert len(emitted.args[0].train) == 4500
        assert "Balasuriya" in emitted.args[0].credit
        server.go_offline()


def test_a_download_shows_progress_and_can_be_stopped_and_retried(qtbot, opened, server):
    server.second_half.clear()
    dialog = opened(DownloadDialog)
    click(qtbot, dialog.buttons["wikigold"])
    qtbot.waitUntil(lambda: 0 < dialog.progress.value() < len(LONG))
    click(qtbot, dialog.stop)
    assert not dialog.progress.isVisible()
    assert (dialog.buttons["wikigold"].text(), dialog.datasets) == ("Download", [])
    server.second_half.set()
    with qtbot.waitSignal(dialog.chosen):
        click(qtbot, dialog.buttons["wikigold"])


def test_offline_it_says_so(qtbot, opened, server):
    server.go_offline()
    dialog = opened(DownloadDialog)
    click(qtbot, dialog.buttons["wikigold"])
    qtbot.waitUntil(dialog.error.isVisible)
    assert "offline" in dialog.error.text()
    assert dialog.buttons["wikigold"].isEnabled()


def test_every_control_is_named(opened, previewed):
    for dialog in (opened(DownloadDialog), previewed("a O\n")):
        for kind in (QAbstractButton, QComboBox, QLineEdit, QTextBrowser):
            assert all(
                each.accessibleName() and each.toolTip() for each in dialog.findChildren(kind)
            )


def test_a_file_without_clear_tags_offers_its_candidates(qtbot, previewed):
    dialog = previewed("Ann NNP\nleft VBD\n")
    assert not dialog.confirm.isEnabled()
    assert dialog.columns.isVisible()
    qtbot.keyClick(dialog.columns, Qt.Key.Key_Down)
    qtbot.waitUntil(dialog.confirm.isEnabled)
    assert dialog.types.text().split() == ["NNP", "1", "·", "VBD", "1"]


def test_the_encoding_is_shown_and_can_be_changed(qtbot, previewed):
    dialog = previewed("Zoë\tB-PER\n")
    assert dialog.read_as.text() == "Read mine.txt as CoNLL, UTF-8, tags in column 2."
    qtbot.keyClicks(dialog.encodings, "cp1252")
    qtbot.waitUntil(lambda: "cp1252" in dialog.read_as.text())
    assert dialog.preview.toPlainText().startswith("ZoÃ«")
