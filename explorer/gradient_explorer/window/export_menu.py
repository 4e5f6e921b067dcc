"""The Export menu."""

from typing import TYPE_CHECKING

from gradient_explorer.paint.translation import tr
from gradient_explorer.panes.snapshots.snapshots_pane import SnapshotsPane
from gradient_explorer.widgets.pane import Pane
from gradient_explorer.window.commands import Command, Menu

if TYPE_CHECKING:
    from gradient_explorer.window.exporter import Exporter
    from gradient_explorer.window.main_window import MainWindow

PICTURES = ".png .svg .pdf"


def export_panes(window: "MainWindow") -> list[Pane]:
    return [SnapshotsPane(window.workspace)]


def export_menu(window: "MainWindow") -> Menu:
    """Ctrl+E and a letter writes a file. Ctrl+Shift+C and a letter copies."""

    def exporter() -> "Exporter":
        from gradient_explorer.window.exporter import Exporter  # Not needed at start-up.

        return Exporter(window)

    def to_file(name: str, text: str, letter: str, endings: str, kind: str = "") -> Command:
        def run() -> None:
            exporter().to_file(text.removesuffix("…"), kind or name, endings.split())

        return Command(f"export-{name}", text, f"Ctrl+E,{letter}", run)

    def picture(subject: str, text: str, letter: str) -> Command:
        keys = f"Ctrl+Shift+C,{letter}"
        return Command(f"copy-{subject}", text, keys, lambda: exporter().copy_picture(subject))

    def tensor(form: str, text: str, letter: str) -> Command:
        keys = f"Ctrl+Shift+C,{letter}"
        return Command(f"copy-{form}", text, keys, lambda: exporter().copy_tensor(form))

    pane = window.docks.panes["snapshots"]
    assert isinstance(pane, SnapshotsPane)
    return [
        Command("capture", tr("Capture a snapshot"), "Ctrl+T", pane.capture),
        to_file("snapshot", tr("Snapshot as JSON or NPZ…"), "S", ".json .npz"),
        to_file("numbers", tr("Values and gradients as CSV…"), "V", ".csv"),
        to_file("curves-csv", tr("Training curves as CSV…"), "U", ".csv", "curves"),
        None,
        to_file("graph", tr("Picture of the graph…"), "G", PICTURES),
        to_file("inspector", tr("Picture of this step…"), "I", PICTURES),
        to_file("timeline", tr("Picture of the timeline…"), "T", PICTURES),
        to_file("curves", tr("Picture of the training curves…"), "C", PICTURES),
        to_file("steps", tr("PDF with a page for each step…"), "P", ".pdf"),
        to_file("replay", tr("Web page that steps through the pass…"), "H", ".html"),
        None,
        to_file("derivation", tr("Derivation as LaTeX…"), "D", ".tex"),
        to_file("worksheet", tr("Worksheets with an answer key…"), "W", ".pdf .tex"),
        to_file("numpy", tr("NumPy script…"), "N", ".py"),
        to_file("torch", tr("PyTorch module…"), "M", ".py"),
        None,
        picture("graph", tr("Copy a picture of the graph"), "G"),
        picture("inspector", tr("Copy a picture of this step"), "I"),
        picture("timeline", tr("Copy a picture of the timeline"), "T"),
        picture("curves", tr("Copy a picture of the training curves"), "C"),
        tensor("numpy", tr("Copy a tensor as NumPy…"), "N"),
        tensor("latex", tr("Copy a tensor as LaTeX…"), "L"),
        tensor("text", tr("Copy a tensor for a spreadsheet…"), "S"),
    ]
