"""A slider over the whole pass, in three parts: forward, backward and update."""

from PySide6.QtCore import QPointF, QRectF, QSignalBlocker, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractSlider, QSizePolicy

from gradient_core.explain.step_order import BACKWARD, FORWARD, SEED, START, UPDATE
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.pen import LEFT, draw_box, draw_text, pen
from gradient_explorer.paint.theme import colour, magnification, theme
from gradient_explorer.paint.translation import tr

EDGE, UPDATE_WIDTH = 9, 50


class Scrubber(QAbstractSlider):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.setOrientation(Qt.Orientation.Horizontal)
        self.setAccessibleName(tr("Position in the pass"))
        self.setToolTip(tr("Drag through the forward pass, the backward pass and the update"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.valueChanged.connect(workspace.go_to)
        workspace.changed.connect(self._follow)
        workspace.moved.connect(self._follow)

    def _follow(self) -> None:
        with QSignalBlocker(self):
            self.setRange(0, len(self.workspace.trace) - 1)
            self.setValue(self.workspace.cursor)
        self.update()

    def parts(self) -> list[tuple[str, str, range, QRectF]]:
        order, colours = self.workspace.trace.order, theme()
        width = (self.width() / magnification() - 2 * EDGE - UPDATE_WIDTH) / 2
        return [
            (
                tr("forward"),
                colours.accent,
                order.span(START, FORWARD),
                QRectF(EDGE, 22, width - 5, 6),
            ),
            (
                tr("backward"),
                colours.downstream,
                order.span(SEED, BACKWARD),
                QRectF(EDGE + width, 22, width - 5, 6),
            ),
            (
                tr("update"),
                colours.muted,
                order.span(UPDATE),
                QRectF(EDGE + 2 * width, 22, UPDATE_WIDTH, 6),
            ),
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        cursor = self.workspace.cursor
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(magnification(), magnification())
            for name, code, positions, bar in self.parts():
                draw_text(
                    painter,
                    QRectF(bar.left(), 1, bar.width() + EDGE, 15),
                    name,
                    code if cursor in positions else theme().muted,
                    11,
                    LEFT,
                )
                draw_box(
                    painter,
                    bar,
                    code,
                    radius=3,
                    alpha=255 if positions and cursor >= positions[-1] else 70 if positions else 20,
                )
            for _, code, positions, bar in self.parts():
                if cursor in positions:
                    share = (
                        (cursor - positions.start) / (len(positions) - 1)
                        if len(positions) > 1
                        else float(cursor > 0)
                    )
                    draw_box(
                        painter,
                        QRectF(bar.left(), bar.top(), share * bar.width(), bar.height()),
                        code,
                        radius=3,
                    )
                    painter.setPen(pen(code, 3 if self.hasFocus() else 2))
                    painter.setBrush(colour(theme().pane))
                    painter.drawEllipse(
                        QPointF(bar.left() + share * bar.width(), bar.center().y()), 7, 7
                    )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x = event.position().x() / magnification()
        reached = [
            part for part in self.parts() if part[2] and x >= part[3].left() - 2
        ] or self.parts()[:1]
        _, _, positions, bar = reached[-1]
        self.setValue(
            positions[round(min(max((x - bar.left()) / bar.width(), 0), 1) * (len(positions) - 1))]
        )
