"""The pane "Norms": vanishing and exploding gradients, and what causes and cures them."""

from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QHBoxLayout

from gradient_core.arrays import Array, format_number, norm
from gradient_core.document import values
from gradient_core.explain import flow
from gradient_core.explain.timeline import Timeline
from gradient_explorer.paint.theme import theme
from gradient_explorer.paint.translation import tr
from gradient_explorer.panes.timeline.time_analysis import Analysis
from gradient_explorer.panes.timeline.time_pane import TimePane, breakdown_text
from gradient_explorer.widgets import controls
from gradient_explorer.widgets.plot import Curve, Plot

#: A long sequence's Jacobians are worked out at this many evenly spread steps.
MOST_JACOBIANS = 200
PIN_COLOURS = ("muted", "accent", "carried", "text")


class NormsPane(TimePane):
    def __init__(self, analysis: Analysis) -> None:
        super().__init__(analysis, "norms", tr("Norms"))
        self.pinned: list[Curve] = []
        self.scale = controls.number(
            tr("The scale of the recurrent weights"), 0.01, 1000, self._rescale
        )
        self.scale.setStepType(controls.NumberBox.StepType.DefaultStepType)
        self.scale.setSingleStep(0.1)
        self.clip = controls.number(
            tr("The largest norm of the gradient that an update uses"),
            0,
            1e9,
            self._set_clip,
            tr("off"),
        )
        self.pin = controls.button(
            tr("Pin"), tr("Keep this curve, to compare with other settings and models"), self._pin
        )
        self.unpin = controls.button(tr("Unpin all"), tr("Remove the pinned curves"), self._unpin)
        self.deltas, self.causes = Plot(tr("The norm of δ")), Plot(tr("Each step's Jacobian"))
        self.remark = controls.label(style="muted", wrap=True)
        plots = QHBoxLayout()
        for plot, share in ((self.deltas, 3), (self.causes, 2)):
            plot.clicked.connect(self.go_to_step)
            plots.addWidget(plot, share)
        self.lay_out(
            [tr("scale of W"), self.scale, tr("clip"), self.clip, None, self.pin, self.unpin],
            plots,
            controls.row(self.remark),
        )

    def show_timeline(self, timeline: Timeline) -> None:
        run, settings, analysis, colours = (
            timeline.run,
            self.workspace.document.settings,
            self.analysis,
            theme(),
        )
        weights = flow.recurrent_weights(run, timeline.clock)
        self.scale.setEnabled(bool(weights))
        controls.show_value(
            self.scale, run.plan.calls[weights[0]].options["scale"] if weights else 1
        )
        controls.show_value(self.clip, settings.clip or 0)
        self.unpin.setEnabled(bool(self.pinned))
        steps = np.arange(1, timeline.steps + 1)

        def curve(name: str, rows: Array, code: str, dashed: bool = False) -> Curve:
            return Curve(name, steps, norm(rows, 1), code, dashed)

        curves, remarks = (
            [curve(tr("‖δ‖ of {state}", state=timeline.state), timeline.delta, colours.downstream)],
            [],
        )
        if truncated := analysis.truncated(timeline):
            curves.append(
                curve(
                    tr("truncated: a loss reaches {steps} steps", steps=settings.truncate),
                    truncated.delta,
                    colours.upstream,
                    True,
                )
            )
            remarks += [
                tr(
                    "‖∂{output}/∂{name}‖: {full} in full, {cut} truncated.",
                    output=run.output,
                    name=key,
                    full=format_number(float(norm(run.gradient(key)))),
                    cut=format_number(float(norm(truncated.parameters[key]))),
                )
                for key in weights[:1]
                if key in truncated.parameters
            ]
        if (
            analysis.followed is not None
            and (terms := analysis.followed_back(timeline)) is not None
        ):
            curves.append(
                curve(tr("from loss {k} alone", k=analysis.followed + 1), terms, colours.local)
            )
        if settings.clip and run.parameters:
            update = self.workspace.trace.update
            curves.append(
                replace(
                    curves[0],
                    name=tr("after clipping"),
                    y=curves[0].y * update.scale,
                    code=colours.accent,
                    dashed=True,
                )
            )
            remarks.append(
                tr(
                    "Clipped: the gradient's norm is {norm}, so it is multiplied by {scale}.",
                    norm=format_number(update.gradient_norm),
                    scale=format_number(update.scale),
                )
            )
        if broken := flow.breakdown(timeline):
            remarks.append(breakdown_text(broken))
        pins = [
            replace(pin, code=getattr(colours, PIN_COLOURS[i % len(PIN_COLOURS)]))
            for i, pin in enumerate(self.pinned)
        ]
        self.deltas.show_curves([*curves, *pins], log=True, mark=broken.t if broken else None)
        self.causes.show_curves(self._causes(timeline))
        self.remark.setText(
            " ".join(remarks)
            or tr(
                "The whole backward pass, on a log axis. "
                "Where a step's Jacobian is below 1, what it carries back must shrink."
            )
        )
        self.follow_cursor()

    def _causes(self, timeline: Timeline) -> list[Curve]:
        rows = range(0, timeline.steps, -(-timeline.steps // MOST_JACOBIANS))
        norms = self.analysis.result("jacobians", None, lambda: flow.jacobian_norms(timeline, rows))
        name = f"‖∂{timeline.state}[t{timeline.direction:+d}]/∂{timeline.state}[t]‖₂"
        name += f" ({tr('every {count} steps', count=rows.step)})" if rows.step > 1 else ""
        curves = [
            Curve(
                name + ("…" if norms is None else ""),
                np.array(rows) + 1,
                np.full(len(rows), np.nan) if norms is None else norms,
                theme().local,
            )
        ]
        if (saturated := flow.saturation(timeline.run, timeline.state)) is not None:
            curves.append(
                Curve(
                    tr("share of saturated units"),
                    np.arange(1, timeline.steps + 1),
                    saturated,
                    theme().upstream,
                    True,
                )
            )
        return curves

    def follow_cursor(self) -> None:
        for plot in (self.deltas, self.causes):
            plot.set_cursor(self.analysis.marked_t)

    def _rescale(self, scale: float) -> None:
        clock = timeline.clock if (timeline := self.analysis.timeline) else 0
        weights = flow.recurrent_weights(self.workspace.run, clock)
        self.workspace.edit(
            tr("Scale the weights"),
            lambda document: values.rescale(document, weights, scale),
            "scale",
        )

    def _set_clip(self, clip: float) -> None:
        self.workspace.set_settings(tr("Clip"), clip=clip or None)

    def _pin(self) -> None:
        title = tr(self.workspace.document.title) or tr("Untitled")
        name = f"{title}, {self.state.currentText()}, × {self.scale.value():g}"
        self.pinned.append(replace(self.deltas.curves[0], name=name, dashed=True))
        self.invalidate()

    def _unpin(self) -> None:
        self.pinned.clear()
        self.invalidate()
