"""The canvas: turns mouse events into gestures."""

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDropEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
)
from PySide6.QtWidgets import QApplication, QLabel, QVBoxLayout, QWidget

from gradient_core.document.new_blocks import READY_MADE
from gradient_core.document.notices import cautions
from gradient_core.document.values import is_editable
from gradient_core.explain.word_labels import rows_in_use
from gradient_core.ops import OPERATIONS
from gradient_explorer.canvas.card_painter import DETAIL_ZOOM, cell_rects
from gradient_explorer.canvas.copying import Copier
from gradient_explorer.canvas.editing import Editor
from gradient_explorer.canvas.gestures import (
    DragNumber,
    DragWire,
    Gesture,
    MoveCards,
    Pan,
    RubberBand,
)
from gradient_explorer.canvas.grouping import Grouper
from gradient_explorer.canvas.scene import PORT_REACH, Card
from gradient_explorer.canvas.surface import Surface
from gradient_explorer.model.player import Player
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint import heat
from gradient_explorer.paint.pen import pen
from gradient_explorer.paint.theme import theme
from gradient_explorer.paint.translation import tr
from gradient_explorer.widgets.controls import label


def add_notice(canvas: QWidget, workspace: Workspace) -> QLabel:
    notice = label(style="notice", wrap=True)
    notice.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    notice.hide()
    column = QVBoxLayout(canvas)
    column.addStretch()
    column.addWidget(notice)

    def refresh() -> None:
        notice.setText("\n".join(map(tr, cautions(workspace.document, workspace.run.plan))))
        notice.setVisible(bool(notice.text()))

    workspace.changed.connect(refresh)
    return notice


OPERATION_MIME = "application/x-gradient-explorer-operation"
ADDING = Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.ControlModifier


class Canvas(Surface):
    #: A context menu is wanted, for "node", "wire" or "ground", at a point on the screen.
    menu_wanted = Signal(str, object)

    def __init__(self, player: Player) -> None:
        super().__init__(player.workspace)
        self.player, self.editor = player, Editor(self)
        self.copier, self.grouper = Copier(self.editor), Grouper(self.editor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setAcceptDrops(True)
        self._gesture: Gesture | None = None
        self._pressed_at: QPointF | None = None
        self.notice = add_notice(self, self.workspace)
        self.workspace.changed.connect(self._drop_stale_gesture)

    def _drop_stale_gesture(self) -> None:
        """End a drag when the document changes, since an undo may have removed what is dragged."""
        gesture = self._gesture
        if (
            not isinstance(gesture, DragNumber)
            or gesture.card.key not in self.workspace.run.graph.nodes
        ):
            self._gesture = None

    def _draggable_entry(self, card: Card, point: QPointF) -> tuple[int, ...] | None:
        workspace = self.workspace
        if self.camera.zoom < DETAIL_ZOOM or not is_editable(workspace.document, card.key):
            return None
        value, _, _ = self.card_painter.arrays(card)
        if value is None or (entry := heat.cell_at(cell_rects(card)[0], value, point)) is None:
            return None
        if (ids := rows_in_use(workspace.run, card.key)) is not None and len(entry) == 2:
            return int(ids[entry[0]]), entry[1]
        t = self.card_painter.step_of(card)
        return (
            (t - 1, *entry)
            if t and workspace.run.graph.nodes[card.key].op.name == "sequence"
            else None
            if t
            else entry
        )

    def _gesture_at(self, point: QPointF, event: QMouseEvent) -> Gesture | None:
        editor, card = self.editor, self.scene.card_at(point)
        if event.button() == Qt.MouseButton.MiddleButton:
            return Pan(editor, point)
        if event.modifiers() & ADDING:
            if card is None:
                return RubberBand(editor, point)
            self.workspace.select(self.workspace.selection ^ {card.key})
            return None
        port = self.scene.port_at(point, min(PORT_REACH / min(self.camera.zoom, 1), 20))
        if port and not self.is_unrolled:
            return DragWire(editor, point, *port)
        if card is None:
            return Pan(editor, point)
        if (entry := self._draggable_entry(card, point)) is not None:
            return DragNumber(editor, point, card, entry)
        if self.is_unrolled:
            editor.inspect(card.key)
            return None
        return MoveCards(editor, point, card)

    def event(self, event: QEvent) -> bool:
        """With nothing selected, Esc is no shortcut here. It goes on to the window as a key."""
        if (
            isinstance(event, QKeyEvent)
            and (event.type(), event.key()) == (QEvent.Type.ShortcutOverride, Qt.Key.Key_Escape)
            and not (self.workspace.selection or self.editor.wire)
        ):
            event.accept()
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.RightButton:
            self.workspace.collecting.emit()
            self._gesture = self._gesture_at(self.camera.to_scene(event.position()), event)
            self._pressed_at = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = self.camera.to_scene(event.position())
        if self._gesture is None:
            self._show_what_a_drag_does(point)
            return
        if not event.buttons():  # The button was released while a dialog had the mouse.
            self.mouseReleaseEvent(event)
            return
        if self._pressed_at is not None:
            if (
                event.position() - self._pressed_at
            ).manhattanLength() < QApplication.startDragDistance() / 2:
                return
            self._pressed_at = None
        self._gesture.move(point)

    def _show_what_a_drag_does(self, point: QPointF) -> None:
        card = self.scene.card_at(point)
        if self.scene.port_at(point) and not self.is_unrolled:
            self.setCursor(Qt.CursorShape.CrossCursor)
        elif card and self._draggable_entry(card, point) is not None:
            self.setCursor(Qt.CursorShape.SizeHorCursor)
        else:
            self.unsetCursor()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture and self._pressed_at is None:
            gesture.drop()
        elif gesture:
            gesture.click()
        self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = self.camera.to_scene(event.position())
        card = self.scene.card_at(point)
        if card and card.key in self.workspace.diagram.calls:
            self.grouper.open_call(card.key)
        elif card:
            self.player.run_to([card.key], card.t)
            self.workspace.pane_wanted.emit("step")
        elif not self.is_unrolled:
            self.editor.search_operations(point)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        point = self.camera.to_scene(QPointF(event.pos()))
        if event.reason() == QContextMenuEvent.Reason.Mouse:
            card = self.scene.card_at(point)
            if card is None or card.key not in self.workspace.selection:
                self.workspace.select([card.key] if card else [])
            self.editor.select_wire(None if card else self.scene.wire_at(point))
        kind = "node" if self.workspace.selection else "wire" if self.editor.wire else "ground"
        self.menu_wanted.emit(kind, event.globalPos())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(event.mimeData().hasFormat(OPERATION_MIME))

    def dropEvent(self, event: QDropEvent) -> None:
        name = bytes(event.mimeData().data(OPERATION_MIME).data()).decode(errors="replace")
        if name in OPERATIONS or name in READY_MADE:
            self.editor.add(OPERATIONS.get(name, name), self.camera.to_scene(event.position()))

    def paint_overlay(self, painter: QPainter) -> None:
        if self.editor.wire:
            for wire in self.scene.wires_in(self.camera.visible):
                if (wire.link.node, wire.link.port) == self.editor.wire:
                    painter.strokePath(self.scene.path(wire), pen(theme().accent, 3.5))
        if self._gesture and self._pressed_at is None:
            self._gesture.paint(painter)
