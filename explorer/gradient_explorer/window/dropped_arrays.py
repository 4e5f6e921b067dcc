"""Gives the model the arrays of .npy and .npz files that are dropped on the window."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QWidget

from gradient_core import Document, InputError, set_values
from gradient_core.arrays import Array
from gradient_core.document.values import is_editable
from gradient_core.errors import excerpt, located
from gradient_core.files.array_files import read_array
from gradient_core.keys import Key
from gradient_explorer.canvas.canvas_view import Canvas
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.translation import tr


def holds_arrays(path: Path) -> bool:
    """A snapshot may be an .npz file too, but that is opened as a model of its own."""
    from gradient_core.files.snapshot_formats import is_snapshot  # Slow to import.

    ending = path.suffix.lower()
    return ending == ".npy" or (ending == ".npz" and not is_snapshot(path))


def card_under(canvas: Canvas, window: QWidget, point: QPointF) -> Key | None:
    """The node whose card is at this point of the window."""
    inside = canvas.mapFrom(window, point)
    if not canvas.isVisible() or not canvas.rect().contains(inside.toPoint()):
        return None
    card = canvas.scene.card_at(canvas.camera.to_scene(inside))
    return card.key if card else None


def _named_arrays(document: Document, path: Path, card: Key | None) -> dict[str, Array]:
    from gradient_core.checking.given_gradients import read_values  # Slow to import.

    if path.suffix.lower() == ".npz":
        return read_values(path, document)
    name = card or Key(path.stem)
    if name in document.graph.nodes and is_editable(document, name):
        return {name: read_array(path)}
    if card:
        raise InputError("this card is computed; drop the file on an input or a parameter")
    raise InputError(
        "no input or parameter is called {name}; drop the file on a card", name=excerpt(name)
    )


def take_arrays(workspace: Workspace, paths: Sequence[Path], card: Key | None) -> None:
    """Set the values in one step that can be undone. If any file is refused, nothing changes.

    A single .npy file goes to the card that it fell on. Other arrays go by their names.
    """
    arrays: dict[str, Array] = {}

    def change(document: Document) -> Document:
        for path in paths:
            with located(path):
                found = _named_arrays(document, path, card if len(paths) == 1 else None)
                document = set_values(document, found)
            arrays.update(found)
        return document

    if workspace.edit(tr("Load numbers"), change):
        workspace.said.emit(
            tr("New numbers for {names}.", names=excerpt(", ".join(arrays), 80)), False
        )
