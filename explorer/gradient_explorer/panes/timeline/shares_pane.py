"""The pane "Shares": what each step adds to the gradient of a shared weight."""

from dataclasses import replace

import numpy as np
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout

from gradient_core.explain import flow
from gradient_core.explain.timeline import Timeline, shared_across_steps
from gradient_core.keys import Key
from gradient_explorer.paint.blocks import Block, Column, Row, Text, note
from gradient_explorer.paint.small_multiples import node_tensor
from gradient_explorer.paint.theme import theme
from gradient_explorer.paint.translation import tr
from gradient_explorer.panes.timeline.time_analysis import Analysis
from gradient_explorer.panes.timeline.time_pane import TimePane
from gradient_explorer.widgets import controls
from gradient_explorer.widgets.plot import Curve, Plot
from gradient_explorer.widgets.sheet import Sheet


class SharesPane(TimePane):
    def __init__(self, analysis: Analysis) -> None:
        super().__init__(analysis, "shares", tr("Shares"))
        self.parameter = controls.choice(
            tr("A parameter that all steps share"), lambda _: self.invalidate()
        )
        self.plot, self.sheet = Plot(tr("Each step's share")), Sheet(tr("This step's share"))
        self.plot.clicked.connect(self.go_to_step)
        both = QHBoxLayout()
        both.addWidget(self.plot, 2)
        both.addWidget(self.sheet, 3)
        self.lay_out([tr("shares of"), self.parameter, None], both)

    def show_timeline(self, timeline: Timeline) -> None:
        run = timeline.run
        shared = shared_across_steps(run, timeline.clock)
        wanted = [
            Key(self.parameter.currentText()),
            *flow.recurrent_weights(run, timeline.clock),
            *shared,
        ]
        controls.show_choices(
            self.parameter, shared, next((key for key in wanted if key in shared), None)
        )
        curves, steps = [], np.arange(1, timeline.steps + 1)
        if (key := Key(self.parameter.currentText())) and (
            norms := self.analysis.result(
                "shares", key, lambda: flow.share_norms(run, key, timeline.direction)
            )
        ):
            curves = [
                Curve(tr("‖share‖"), steps, norms.each, theme().accent),
                Curve(tr("‖running sum‖"), steps, norms.running, theme().downstream, True),
            ]
        self.plot.show_curves(curves)
        self.follow_cursor()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.invalidate()

    def follow_cursor(self) -> None:
        timeline, key, t = (
            self.analysis.drawable,
            Key(self.parameter.currentText()),
            self.analysis.t,
        )
        if timeline is None:
            return
        if not key:
            self.sheet.show_page(note(tr("No parameter is shared by the steps.")))
            return
        run, colours = timeline.run, theme()
        rows = range(t - 1, timeline.steps) if timeline.direction > 0 else range(t)
        parts = [
            (
                tr("share of t = {t}", t=t),
                flow.share_rows(run, key, slice(t - 1, t))[0],
                colours.accent,
            ),
            (
                tr("sum, t = {first}…{last}", first=rows[0] + 1, last=rows[-1] + 1),
                self.analysis.result("sum", (key, t), lambda: flow.summed_shares(run, key, rows)),
                colours.downstream,
            ),
            (f"∂{run.output}/∂{key}", run.gradient(key), colours.text),
        ]
        if (truncated := self.analysis.truncated(timeline)) and key in truncated.parameters:
            parts.append((tr("truncated"), truncated.parameters[key], colours.upstream))
        tallest = max(self.sheet.area.height() - 56, 40)
        columns: list[Block] = [
            Column(
                [
                    Text(title, code, 11, True, True),
                    note("…")
                    if array is None
                    else replace(node_tensor(run, key, array, code), tallest=tallest),
                ],
                3,
            )
            for title, array, code in parts
        ]
        width = (self.sheet.page_width() + 10) / len(columns) - 10
        self.sheet.show_page(Row(columns, 10, [width] * len(columns)))
        self.plot.set_cursor(t)
