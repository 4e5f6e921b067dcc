"""The slices of a tensor in small, from which one is picked for the table."""

import numpy as np
from PySide6.QtCore import QRectF, QSignalBlocker, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from gradient_core import limits
from gradient_core.arrays import Array, slice_at
from gradient_explorer.paint import heat
from gradient_explorer.paint.pen import draw_box, pen
from gradient_explorer.paint.theme import theme
from gradient_explorer.paint.translation import tr
from gradient_explorer.widgets import controls

OVERVIEW_HEIGHT = 64


class Overview(QWidget):
    """Every slice that fits, on one colour scale. A click picks one."""

    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(OVERVIEW_HEIGHT)
        self.setAccessibleName(tr("The slices. Click one to see its numbers."))
        self.setToolTip(self.accessibleName())
        self.array: Array = np.zeros((1, 1, 1))
        self.current = 0

    @property
    def area(self) -> QRectF:
        return QRectF(self.rect()).adjusted(3, 3, -3, -3)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            heat.draw_cells(painter, self.area, self.array, numbers=False)
            for tile in heat.tiles(self.area, self.array)[self.current :][:1]:
                draw_box(painter, tile, None, pen(theme().text, 2.5), 0)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for number, tile in enumerate(heat.tiles(self.area, self.array)):
            if tile.contains(event.position()):
                self.picked.emit(number)


class SlicePicker(QWidget):
    """The overview, and a number for each axis before the last two. Hidden for a matrix."""

    picked = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.overview = Overview()
        self.overview.picked.connect(self.picked)
        self.axes = [
            controls.whole_number(tr("The index along axis {axis}", axis=axis), 0, 0, self._typed)
            for axis in range(limits.RANK - 1)
        ]
        self.label = controls.label(style="muted")
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.overview)
        layout.addLayout(controls.row(tr("Slice"), *self.axes, self.label, None))

    def show_array(self, array: Array, current: int, is_sequence: bool) -> None:
        self.setVisible(array.ndim > 2 and array.size > 0)
        if array.ndim < 3 or not array.size:
            return
        self.overview.array, self.overview.current = array, current
        self.overview.update()
        index = np.unravel_index(current, array.shape[:-2])
        for axis, box in enumerate(self.axes):
            box.setVisible(axis < len(index))
            if axis < len(index):
                with QSignalBlocker(box):
                    box.setMaximum(array.shape[axis] - 1)
                    box.setValue(int(index[axis]))
        self.label.setText(f"t = {index[0] + 1}" if is_sequence else slice_at(array, current)[0])

    def _typed(self, _: int) -> None:
        sizes = self.overview.array.shape[:-2]
        index = [box.value() for box in self.axes[: len(sizes)]]
        self.picked.emit(int(np.ravel_multi_index(index, sizes)))
