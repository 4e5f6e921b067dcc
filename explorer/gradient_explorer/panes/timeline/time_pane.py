"""The base class of the panes about time: their shared controls, and why they may be empty."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QLayout, QWidget

from gradient_core import limits
from gradient_core.document import values
from gradient_core.explain.flow import Breakdown
from gradient_core.explain.timeline import Timeline, states_of
from gradient_core.explain.word_labels import step_words
from gradient_core.keys import Key
from gradient_explorer.paint.translation import tr
from gradient_explorer.panes.timeline.time_analysis import Analysis
from gradient_explorer.widgets import controls
from gradient_explorer.widgets.pane import Pane


def breakdown_text(broken: Breakdown) -> str:
    if broken.kind == "overflows":
        return tr("δ first overflows at t = {t}.", t=broken.t)
    return tr("δ first underflows at t = {t}.", t=broken.t)


class TimePane(Pane):
    def __init__(self, analysis: Analysis, name: str, title: str) -> None:
        super().__init__(analysis.workspace, name, title)
        self.analysis = analysis
        self.state = controls.choice(tr("The sequence whose δ is shown"), lambda _: self._choose())
        self.loss = controls.choice(tr("The sequence of losses"), lambda _: self._choose())
        self.steps = controls.whole_number(
            tr("The length of the sequence"), 1, limits.STEPS, self._set_steps
        )
        self.reach = controls.whole_number(
            tr("How many steps from its own a loss reaches"),
            -1,
            limits.STEPS,
            self._truncate,
            tr("off"),
        )
        for box in (self.steps, self.reach):
            controls.set_width(box, 64)
        self.excuse = controls.label(style="muted", wrap=True)
        self.excuse.setAlignment(Qt.AlignmentFlag.AlignCenter)
        analysis.changed.connect(self.invalidate)

    def lay_out(self, more_controls: list[QWidget | str | None], *parts: QWidget | QLayout) -> None:
        shared = controls.row(
            tr("δ of"),
            self.state,
            tr("loss"),
            self.loss,
            "T",
            self.steps,
            tr("truncate"),
            self.reach,
            *more_controls,
        )
        self.body = controls.stacked(shared, *parts)
        self.add(self.body, self.excuse)

    def applies(self) -> bool:
        run = self.workspace.run
        return bool(states_of(run) if run.is_complete else run.graph.sequences)

    def refresh(self) -> None:
        timeline, run = self.analysis.drawable, self.workspace.run
        self.body.setVisible(timeline is not None)
        self.excuse.setVisible(timeline is None)
        if timeline is None:
            self.excuse.setText(self._excuse())
            return
        names = states_of(run)
        controls.show_choices(self.state, names, timeline.state)
        controls.show_choices(self.loss, names, timeline.loss)
        controls.show_value(self.steps, timeline.steps)
        reach = self.analysis.reach(timeline)
        controls.show_value(self.reach, -1 if reach is None else reach)
        self.reach.setEnabled(timeline.is_in_step)
        self.steps.setEnabled(step_words(run, timeline.state) is None)
        self.show_timeline(timeline)

    def _excuse(self) -> str:
        run = self.workspace.run
        if not run.graph.sequences:
            return tr(
                "This pane follows δ through the steps of a recurrent network, "
                "and this model has no steps. Open a lesson under “Through time”, "
                "or write a state such as s[t] = tanh(W @ s[t-1] + x[t])."
            )
        if not run.is_complete:
            return tr("The timeline appears when the output can be computed.")
        if not run.most_steps:
            return tr("The sequence is empty, so there are no steps to show.")
        return tr("No sequence in this model has a gradient.")

    def show_timeline(self, timeline: Timeline) -> None:
        raise NotImplementedError

    def go_to_step(self, x: float) -> None:
        """Go to δ at the step nearest to a click on a plot."""
        if timeline := self.analysis.drawable:
            self.analysis.go_to(min(max(round(x), 1), timeline.steps) - 1, backward=True)

    def hideEvent(self, event: QHideEvent) -> None:
        if self.analysis.is_busy:
            self.analysis.stop()
            self.analysis.changed.emit()

    def _choose(self) -> None:
        self.analysis.choose(Key(self.state.currentText()), Key(self.loss.currentText()))

    def _set_steps(self, steps: int) -> None:
        state = Key(self.state.currentText())
        self.workspace.edit(
            tr("Set the length"), lambda document: values.set_steps(document, steps, state), "steps"
        )

    def _truncate(self, reach: int) -> None:
        self.workspace.set_settings(tr("Truncate"), truncate=None if reach < 0 else reach)
