"""Cut, copy, paste and duplicate. The clipboard holds equations, so any editor can take them."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtGui import QGuiApplication

from gradient_core import parse
from gradient_core.document import clipboard
from gradient_core.document.document import Document
from gradient_explorer.canvas.editing import Editor
from gradient_explorer.paint.diagram import SIZES
from gradient_explorer.paint.placement import free_spot
from gradient_explorer.paint.translation import tr


class Copier:
    def __init__(self, editor: Editor) -> None:
        self.editor, self.surface, self.workspace = editor, editor.surface, editor.workspace
        #: What was copied last, with the places and weights that its text leaves out.
        self._copied: Document | None = None

    def copy(self) -> None:
        if keys := self.editor.selected:
            self._copied = clipboard.extract(
                replace(self.workspace.document, positions=self.workspace.positions), keys
            )
            QGuiApplication.clipboard().setText(self._copied.text)

    def cut(self) -> None:
        self.copy()
        self.editor.delete()

    def paste(self) -> None:
        text = QGuiApplication.clipboard().text()
        self._paste(
            tr("Paste"),
            lambda _: (
                self._copied
                if self._copied and self._copied.text == text
                else parse(text, tr("the clipboard"))
            ),
        )

    def duplicate(self) -> None:
        if keys := self.editor.selected:
            self._paste(tr("Duplicate"), lambda document: clipboard.extract(document, keys))

    def _paste(self, text: str, part_of: Callable[[Document], Document]) -> None:
        def change(document: Document) -> Document:
            part = part_of(document)
            xs, ys = zip(*part.positions.values() or [(0, 0)], strict=True)
            width, height = SIZES["matrix"]
            size = round(max(xs) - min(xs)) + width, round(max(ys) - min(ys)) + height
            _, top = free_spot(
                self.workspace.diagram, self.workspace.positions, (min(xs), min(ys)), size
            )
            document, keys = clipboard.paste(document, part, (0, top - min(ys)))
            self.workspace.select_after_edit(keys)
            return document

        if self.editor.edit(text, change) and (
            cards := [c for c in map(self.surface.scene.card, self.editor.selected) if c]
        ):
            self.surface.camera.reveal([card.rect for card in cards], self.surface.scene.bounds)
