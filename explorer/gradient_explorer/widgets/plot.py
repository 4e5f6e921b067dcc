"""A plot of named curves. pyqtgraph is slow to import, so it is loaded after the window opens."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from html import escape
from importlib import import_module
from itertools import zip_longest
from typing import Any

import numpy as np
from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QVBoxLayout, QWidget

from gradient_core.arrays import Array, format_number
from gradient_core.work import Work, as_work, in_thread
from gradient_explorer.paint.pen import pen
from gradient_explorer.paint.theme import font, magnification, theme
from gradient_explorer.widgets.controls import label
from gradient_explorer.widgets.touchpad import Touchpad

#: A curve with more points than this is drawn thin and unsmoothed, or Qt would take seconds.
FEW_POINTS = 250


@dataclass(frozen=True)
class Curve:
    name: str
    x: Array
    y: Array
    code: str
    dashed: bool = False


def loading() -> Work[None]:
    """Import pyqtgraph without stalling the window.

    PySide makes each Qt class on first use. That is done on this thread, a class at a time, and the
    rest of the import is done on another.
    """
    for module in (QtCore, QtGui, QtWidgets):
        for name in dir(module):
            getattr(module, name)
            yield
    for name in ("PySide6.QtOpenGLWidgets", "PySide6.QtSvg", "PySide6.QtTest"):
        import_module(name)
        yield
    yield from in_thread(as_work(partial(import_module, "pyqtgraph")))


def _log_ticks(values: Sequence[float], scale: float, spacing: float) -> list[str]:
    return [
        f"1e{value:.0f}".replace("-", "−")
        if abs(value) > 3 and spacing >= 1
        else format_number(10.0 ** min(value, 308), 2)
        for value in values
    ]


def _legend_entry(curve: Curve) -> str:
    name = escape(curve.name).replace(" ", "&nbsp;")
    return f'<span style="color: {curve.code}">{"┅" if curve.dashed else "━"}&nbsp;{name}</span>'


class Plot(QWidget):
    #: The x at which the user clicked.
    clicked = Signal(float)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.legend = label(wrap=True)
        self.legend.setTextFormat(Qt.TextFormat.RichText)
        self.legend.setFont(font(11))
        self.legend.setContentsMargins(8, 0, 4, 0)
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 4, 0)
        self._column.setSpacing(0)
        self._column.addWidget(self.legend)
        self.widget: Any = None
        self.curves: Sequence[Curve] = ()
        self.is_log = False
        self._items: list[Any] = []

    def _build(self) -> None:
        import pyqtgraph

        self.widget = pyqtgraph.PlotWidget(enableMenu=False)
        self.widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.widget.setMouseEnabled(x=True, y=False)
        self.widget.showGrid(y=True, alpha=0.12)
        self._cursor, self._mark = pyqtgraph.InfiniteLine(), pyqtgraph.InfiniteLine()
        for line in (self._cursor, self._mark):
            line.hide()
            self.widget.addItem(line, ignoreBounds=True)
        self.widget.scene().sigMouseClicked.connect(
            lambda event: self.clicked.emit(
                self.widget.getViewBox().mapSceneToView(event.scenePos()).x()
            )
        )
        self._column.addWidget(self.widget, 1)
        Touchpad(self.widget.viewport(), self._pan, self._zoom_at)

    def _pan(self, pixels: QPointF) -> None:
        if abs(pixels.x()) > abs(pixels.y()):  # A plot moves only sideways.
            box = self.widget.getViewBox()
            box.translateBy(x=-pixels.x() * box.viewPixelSize()[0])

    def _zoom_at(self, factor: float, point: QPointF) -> None:
        box = self.widget.getViewBox()
        box.scaleBy(
            x=1 / factor, center=box.mapSceneToView(self.widget.mapToScene(point.toPoint()))
        )

    def show_curves(
        self, curves: Sequence[Curve], log: bool = False, mark: float | None = None
    ) -> None:
        """Draw the curves. NaN, infinity, and zero on a log axis leave gaps, and set no range."""
        import pyqtgraph

        if self.widget is None:
            self._build()
        colours, self.curves, self.is_log = theme(), curves, log
        self.widget.setBackground(colours.pane)
        for side in ("left", "bottom"):
            axis = self.widget.getAxis(side)
            axis.setPen(colours.border)
            axis.setTextPen(colours.muted)
            axis.setStyle(
                tickFont=font(round(10 * magnification())), maxTickLevel=1, maxTextLevel=1
            )
        left = self.widget.getAxis("left")
        left.tickStrings = (
            _log_ticks if log else lambda values, *_: [format_number(value, 3) for value in values]
        )
        is_counted = all(curve.x.dtype.kind == "i" for curve in curves)
        self.widget.getAxis("bottom").tickStrings = lambda values, *_: [
            (f"{x:,.0f}" if x == round(x) else "") if is_counted else format_number(x, 3)
            for x in values
        ]
        left.setWidth(52 * magnification())
        # Items are reused, since destroying one can raise an error.
        while len(self._items) < len(curves):
            self._items.append(self.widget.plot())
            self._items[-1].setDownsampling(auto=True, method="peak")
        # pyqtgraph measures pens in the screen's physical pixels.
        pixel = self.devicePixelRatioF() * magnification()
        for item, curve in zip_longest(self._items, curves):
            if curve is None:
                item.setData([], [])
                continue
            with np.errstate(all="ignore"):
                y = np.log10(curve.y) if log else np.array(curve.y, float)
            y[~np.isfinite(y)] = np.nan
            few, style = (
                len(y) <= FEW_POINTS,
                Qt.PenStyle.DashLine if curve.dashed else Qt.PenStyle.SolidLine,
            )
            width = 2 * pixel if few else 1 if curve.dashed else round(pixel)
            shown = slice(None) if np.isfinite(y).any() else slice(0)
            dots = {
                "symbol": "o" if np.isfinite(y).sum() <= 12 else None,
                "symbolSize": 5,
                "symbolBrush": curve.code,
                "symbolPen": None,
            }
            item.setData(
                curve.x[shown],
                y[shown],
                pen=pyqtgraph.mkPen(curve.code, width=width, style=style),
                antialias=few,
                connect="finite",
                **dots,
            )
        if not curves:  # Otherwise the axes of the previous curves would stay.
            self.widget.setRange(xRange=(0, 1), yRange=(0, 1))
            self.widget.enableAutoRange()
        self._cursor.setPen(colours.wire)
        self._mark.setPen(pyqtgraph.mkPen(colours.error, style=Qt.PenStyle.DashLine))
        self._mark.setVisible(mark is not None)
        self._mark.setValue(mark or 0)
        self.legend.setText(" &nbsp; ".join(map(_legend_entry, curves)))

    def paint_into(self, painter: QPainter) -> None:
        """Paint the plot into an exported picture.

        We draw the lines ourselves, because pyqtgraph uses a kind of pen that many SVG viewers
        lack.
        """
        scene, area = self.widget.scene(), self.widget.sceneRect()
        lines = [item.curve for item in self._items[: len(self.curves)]]
        for item in self._items:
            item.setPen((0, 0, 0, 0))  # A hidden item would no longer set the range.
            # Otherwise the dots would be drawn as bitmaps.
            item.scatter.setExportMode(True, {"antialias": True})
        scene.render(painter, area, area)
        for line, curve in zip(lines, self.curves, strict=True):
            path = line.sceneTransform().map(line.getPath())
            painter.strokePath(
                path, pen(curve.code, 2 if len(curve.x) <= FEW_POINTS else 1.2, curve.dashed)
            )

    def set_cursor(self, x: float | None) -> None:
        if self.widget is not None:
            self._cursor.setVisible(x is not None)
            self._cursor.setValue(x or 0)
