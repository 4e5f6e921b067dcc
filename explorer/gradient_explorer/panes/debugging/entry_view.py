"""One entry's numerical check: the secant against the tangent, and the error against h."""

import numpy as np

from gradient_core.arrays import format_number, steepest_entry
from gradient_core.checking.numerical import Picture, parse_entry, picture
from gradient_core.checking.slopes import MEANINGS
from gradient_core.keys import NOWHERE, Key
from gradient_core.work import Work
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.blocks import Text, note
from gradient_explorer.paint.theme import theme
from gradient_explorer.paint.translation import tr
from gradient_explorer.panes.debugging.debug_view import DebugView
from gradient_explorer.panes.debugging.numerical_view import LOOKS
from gradient_explorer.widgets.controls import (
    choice,
    line_edit,
    number,
    row,
    set_width,
    show_choices,
    show_value,
)
from gradient_explorer.widgets.plot import Curve, Plot

#: The first h is large, so that the secant can be told apart from the tangent.
FIRST_STEP = 0.5


class EntryView(DebugView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "entry", tr("One entry: secant and tangent"))
        self.node = choice(tr("The node to nudge"), self._node_chosen)
        self.entry = line_edit(tr("The entry to nudge, counted from 0"), self._start)
        self.step = number(tr("The step h of the secant"), 1e-9, 1e9, self._start)
        show_value(self.step, FIRST_STEP)
        set_width(self.node, 74)
        self.curve, self.errors = Plot(tr("Secant and tangent")), Plot(tr("Error against h"))
        self.errors.clicked.connect(lambda power: self.step.setValue(10.0 ** round(power)))
        self.add(row(self.node, tr("entry"), self.entry, "h", self.step), self.sheet)
        self.sheet.setMinimumHeight(76)
        for plot in (self.curve, self.errors):
            plot.setMinimumHeight(80)
            self.column.addWidget(plot, 3)
        self.column.setStretchFactor(self.sheet, 1)
        self.picture: Picture | None = None
        self._name = NOWHERE

    def choose(self, name: Key, entry: tuple[int, ...] | None) -> None:
        """Choose the entry to nudge. With None, it is the one whose gradient is largest."""
        gradient = self.workspace.run.gradient(name)
        if entry is None and gradient.size:
            entry = steepest_entry(gradient)
        self._name = name
        self.entry.setText(", ".join(map(str, entry or ())))
        self.entry.setEnabled(bool(gradient.ndim))

    def _node_chosen(self, name: str) -> None:
        self.choose(Key(name), None)
        self._start()

    def compute(self) -> None:
        run, names = self.workspace.run, self.names()
        if not run.has_gradient(self._name):
            self.choose(next((name for name in names if name in run.parameters), names[0]), None)
        elif self.entry.text().count(",") + bool(self.entry.text()) != run.value(self._name).ndim:
            self.choose(self._name, None)
        show_choices(self.node, list(dict.fromkeys([*names, self._name])), self._name)
        self._start()

    def forget(self) -> None:
        super().forget()
        self.picture = None
        self.curve.hide()
        self.errors.hide()

    def _start(self, _: object = None) -> None:
        if self.workspace.run.has_gradient(self._name):
            self.worker.start(self._drawing(), self._show_picture)

    def _drawing(self) -> Work[Picture]:
        entry = parse_entry(self.entry.text())
        return (yield from picture(self.workspace.run, self._name, entry, self.step.value()))

    def _show_picture(self, found: Picture) -> None:
        self.picture = found
        self.redraw()

    def show_problem(self, text: str) -> None:
        self.forget()
        super().show_problem(text)

    def redraw(self) -> None:
        if (found := self.picture) is None:
            return
        colours, slope, secant = theme(), found.slope, found.secant
        tone, caption = LOOKS[slope.verdict]
        slopes = tr(
            "Tangent {tangent}; secant {secant} at h = {h}.",
            tangent=format_number(slope.analytic, 7),
            secant=format_number(secant.central, 7),
            h=format_number(secant.h),
        )
        verdict = Text(f"{tr(caption)}: {tr(MEANINGS[slope.verdict])}", getattr(colours, tone))
        self.show_blocks([verdict, note(slopes)], 2)
        ends, sides = found.nudges[[0, -1]], np.array([-secant.h, secant.h])
        change = tr("change in {output}, by nudge", output=self.workspace.run.output)
        powers = np.log10([each.h for each in found.sweep])
        noise = np.array([each.noise for each in found.sweep])
        self.curve.show()
        self.curve.show_curves(
            [
                Curve(change, found.nudges, found.changes, colours.text),
                Curve(tr("tangent"), ends, ends * slope.analytic, colours.local),
                Curve(
                    tr("secant"), sides, sides * [secant.left, secant.right], colours.carried, True
                ),
            ]
        )
        self.errors.show()
        self.errors.show_curves(
            [
                Curve(tr("|secant − tangent|, by log₁₀ h"), powers, found.errors, colours.carried),
                Curve(tr("rounding"), powers, noise, colours.muted, dashed=True),
            ],
            log=True,
        )
        self.errors.set_cursor(float(np.log10(secant.h)))
