"""What dragging does: a class for each gesture. Points are in the scene's coordinates."""

from dataclasses import replace
from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from gradient_core.arrays import format_number
from gradient_core.document import values, wiring
from gradient_core.document.document import Document
from gradient_core.keys import NOWHERE, Key
from gradient_explorer.canvas.editing import Editor
from gradient_explorer.canvas.scene import Card, Scene, Wire, painter_path
from gradient_explorer.paint.pen import draw_box, pen
from gradient_explorer.paint.theme import colour, theme
from gradient_explorer.paint.translation import tr
from gradient_explorer.paint.wires import curve


class Gesture:
    def __init__(self, editor: Editor, start: QPointF) -> None:
        self.editor, self.surface, self.workspace = editor, editor.surface, editor.workspace
        self.start = self.point = start

    def move(self, point: QPointF) -> None:
        self.point = point
        self.surface.update()

    def drop(self) -> None:
        """The button came up after a drag."""

    def click(self) -> None:
        """The button came up where it went down."""

    def paint(self, painter: QPainter) -> None:
        pass


class Pan(Gesture):
    def move(self, point: QPointF) -> None:
        camera = self.surface.camera
        camera.look_at(camera.centre + self.start - point, camera.zoom)

    def click(self) -> None:
        self.workspace.select([])
        self.editor.select_wire(self.surface.scene.wire_at(self.start))


class RubberBand(Gesture):
    @property
    def rect(self) -> QRectF:
        return QRectF(self.start, self.point).normalized()

    def drop(self) -> None:
        cards = self.surface.scene.cards_in(self.rect)
        self.workspace.select(self.workspace.selection | {card.key for card in cards})

    def paint(self, painter: QPainter) -> None:
        draw_box(painter, self.rect, theme().accent, pen(theme().accent, 0), 0, alpha=30)


class MoveCards(Gesture):
    """A single free node that is dropped on a wire goes into it."""

    def __init__(self, editor: Editor, start: QPointF, card: Card) -> None:
        super().__init__(editor, start)
        self.card = card
        self.positions = self.workspace.positions
        self.target: Wire | None = None
        if card.key not in self.workspace.selection:
            self.workspace.select([card.key])

    def move(self, point: QPointF) -> None:
        workspace, shift = self.workspace, point - self.start
        moving = {
            workspace.diagram.card(key) for key in workspace.selection
        } & workspace.positions.keys()
        moved = {
            key: (round(x + shift.x()), round(y + shift.y()))
            for key in moving
            for x, y in [workspace.positions[key]]
        }
        self.positions = {**workspace.positions, **moved}
        self.surface.scene = Scene.folded(workspace.diagram, self.positions)
        wire = self.surface.scene.wire_at(point, 22) if len(moving) == 1 else None
        fits = wire and wiring.can_insert(
            workspace.run.graph, self.card.key, wire.link.node, wire.link.port
        )
        self.target = wire if fits else None
        super().move(point)

    def drop(self) -> None:
        def change(document: Document) -> Document:
            document = replace(document, positions={**document.positions, **self.positions})
            if self.target is None:
                return document
            return wiring.insert(
                document, self.card.key, self.target.link.node, self.target.link.port
            )

        apply = self.editor.rewire if self.target else self.editor.edit
        if not apply(tr("Insert") if self.target else tr("Move"), change):
            self.surface.rebuild()

    def click(self) -> None:
        self.editor.inspect(self.card.key)

    def paint(self, painter: QPainter) -> None:
        if self.target:
            painter.strokePath(self.surface.scene.path(self.target), pen(theme().accent, 4))


class DragNumber(Gesture):
    """Dragging right raises a number, and left lowers it. The whole drag is one step to undo."""

    def __init__(self, editor: Editor, start: QPointF, card: Card, entry: tuple[int, ...]) -> None:
        super().__init__(editor, start)
        self.card, self.entry = card, entry
        self.array = np.array(self.workspace.run.value(card.key))
        self.first = float(self.array[entry])
        size = abs(self.first) if np.isfinite(self.first) else 0
        self.digits = 2 - max(0, int(np.log10(max(size, 1))))
        if card.key in self.workspace.run.graph.indices:
            self.digits = 0

    def move(self, point: QPointF) -> None:
        pixels = (point.x() - self.start.x()) * self.surface.camera.zoom
        per_pixel = (
            0.04 if self.card.key in self.workspace.run.graph.indices else 2 * 10.0**-self.digits
        )
        self.array[self.entry] = value = round(self.first + pixels * per_pixel, self.digits)
        changed = {self.card.key: self.array.copy()}
        if self.workspace.edit(
            tr("Drag a number"), lambda d: values.set_values(d, changed), gesture=self
        ):
            self.workspace.said.emit(f"{format_number(self.first)} → {format_number(value)}", False)

    def click(self) -> None:
        self.editor.inspect(self.card.key)


class DragWire(Gesture):
    """Draws a wire from an output to a port, or from a free port back to an output.

    Dragging from a port that has a wire picks that wire up.
    """

    def __init__(
        self, editor: Editor, start: QPointF, card: Card, port: tuple[Key, int] | None
    ) -> None:
        super().__init__(editor, start)
        self.card = card
        inputs = self.workspace.run.graph.nodes[port[0]].inputs if port else ()
        wired = inputs[port[1]] if port and port[1] < len(inputs) else None
        self.source = wired if port else card.key
        self.taken_from = port if wired else None
        self.port = None if wired else port
        self.fits = cache(lambda source, port: wiring.fits(self.workspace.run.plan, source, *port))

    def _ends(self, card: Card) -> list[tuple[QPointF, Key, tuple[Key, int]]]:
        """The places on a card where this wire could end."""
        if self.port:
            return [(card.output, card.key, self.port)]
        return [(card.port(port), self.source or NOWHERE, port) for port in card.ports]

    def _aim(self) -> tuple[QPointF, Key, tuple[Key, int]] | None:
        scene, nodes = self.surface.scene, self.workspace.run.graph.nodes
        if near := scene.port_at(self.point, 16):
            for end in self._ends(near[0]):
                if end[0] == (near[0].port(near[1]) if near[1] else near[0].output):
                    return end
        card = scene.card_at(self.point)
        if card is None or card is self.card:
            return None
        free = [
            end
            for end in self._ends(card)
            if self.port or nodes[end[2][0]].inputs[end[2][1] :][:1] in ((), (None,))
        ]
        return free[0] if free else None

    def drop(self) -> None:
        if aim := self._aim():
            if aim[2] != self.taken_from:
                self.editor.connect_card(aim[1], *aim[2], self.taken_from, self.point)
        elif self.taken_from:
            self.editor.disconnect_port(*self.taken_from)
        elif self.surface.scene.card_at(self.point) is None:
            self.editor.search_operations(self.point, self.source, self.port)

    def click(self) -> None:
        self.editor.inspect(self.card.key)

    def paint(self, painter: QPainter) -> None:
        scene, accent = self.surface.scene, theme().accent
        painter.setPen(pen(accent, 2))
        painter.setBrush(colour(accent, 70))
        for card in scene.cards_in(self.surface.camera.visible)[:200]:
            for point, source, port in self._ends(card):
                if self.fits(source, port):
                    painter.drawEllipse(point, 9, 9)
        aim = self._aim()
        loose = aim[0] if aim else self.point
        origin = scene.card(self.workspace.diagram.card(self.source or NOWHERE)) or self.card
        start, end = (loose, self.card.port(self.port)) if self.port else (origin.output, loose)
        path = painter_path(curve((start.x(), start.y()), (end.x(), end.y())))
        painter.strokePath(
            path, pen(accent if not aim or self.fits(*aim[1:]) else theme().error, 2.5)
        )
