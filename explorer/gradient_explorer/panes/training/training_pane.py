"""The pane "Training": run, pause, watch the curves, and click one to land in that update."""

from itertools import cycle
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame, QHBoxLayout, QProgressBar, QScrollArea

from gradient_core.arrays import format_number
from gradient_core.document.training_setup import History
from gradient_core.training import curves
from gradient_explorer.model.training_session import PAUSED, RUNNING, STARTING, Session
from gradient_explorer.paint.theme import theme
from gradient_explorer.paint.translation import later, tr
from gradient_explorer.panes.training.session_pane import SessionPane
from gradient_explorer.widgets import controls
from gradient_explorer.widgets.plot import Curve, Plot

if TYPE_CHECKING:
    from gradient_core.training.replay import Landing

KINDS = {
    later("loss"): (curves.TRAINING_LOSS, curves.HELD_OUT_LOSS),
    later("entity F1"): (curves.F1,),
    later("gradient norm"): (curves.GRADIENT_NORM,),
    later("update ÷ weight"): (curves.UPDATE_RATIO,),
}
NAMES = {curves.TRAINING_LOSS: later("training"), curves.HELD_OUT_LOSS: later("held out")}
COLOURS = ("accent", "upstream", "local", "downstream", "carried", "muted", "text")
MOST_POINTS, MOST_RUNS = 1500, 4
WEAK_F1 = 0.5


def _summary(run: History) -> str:
    first, last = curves.first_and_last_loss(run)
    parts = [
        tr("Loss {first} → {last}.", first=format_number(first, 3), last=format_number(last, 3))
    ]
    if len(run.losses) < run.planned:
        parts.insert(
            0, tr("Stopped at {done} of {total}.", done=len(run.losses), total=run.planned)
        )
    if scores := run.series.get(curves.F1):
        parts.append(tr("Held-out F1 {f1}.", f1=f"{scores.values[-1]:.1%}"))
    rose, invite = (
        tr("It rose: try a smaller rate."),
        tr("Click a point on a curve to step through that update."),
    )
    if scores and scores.values[-1] < WEAK_F1 and len(run.losses) == run.planned:
        invite = tr("Larger sizes or more data would raise it.") + f" {invite}"
    return " ".join([*parts, rose if last > 1.5 * first else invite])


class TrainingPane(SessionPane):
    def __init__(self, session: Session) -> None:
        super().__init__(session, "training", tr("Training"))
        self._landed: tuple[History, int] | None = None
        session.changed.connect(self.invalidate)
        session.landed.connect(self._note_landing)

    def build(self) -> None:
        from gradient_explorer.panes.training.options_form import OptionsForm

        session = self.session
        self.form = OptionsForm(self)
        area = QScrollArea(widgetResizable=True)
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setWidget(self.form)
        self.form.setAutoFillBackground(False)
        area.viewport().setAutoFillBackground(False)
        controls.set_width(area, 296)
        self.start = controls.button(
            tr("Start"), tr("Start, pause or resume training"), session.toggle
        )
        self.start.setObjectName("primary")
        self.once = controls.button(
            tr("One update"), tr("Take one update, and pause"), lambda: session.go("step")
        )
        self.stop = controls.button(
            tr("Stop"), tr("End the run, and keep its weights"), session.stop
        )
        self.progress = controls.described(
            QProgressBar(textVisible=False), tr("How far the run is")
        )
        self.progress.setFixedSize(90, 10)
        self.status = controls.ElidedLabel()
        self.problem = controls.label(style="error", wrap=True)
        self.kind = controls.choice(
            tr("What is plotted"), lambda _: self.invalidate(), map(tr, KINDS)
        )
        self.run = controls.choice(tr("The run that a click lands in"), lambda _: self.invalidate())
        self.smoothing = controls.whole_number(
            tr("The share of a curve that is averaged"),
            0,
            25,
            lambda _: self.invalidate(),
            tr("raw"),
        )
        self.smoothing.setSuffix(" %")
        controls.show_value(self.smoothing, 3)
        self.log = controls.check_box(
            tr("log"), tr("A logarithmic axis"), lambda _: self.invalidate()
        )
        self.update_box = controls.whole_number(
            tr("The update to land in"), 0, 10**9, self._land, "–"
        )
        self.example = controls.whole_number(
            tr("The example of its batch"), 1, 10**5, lambda _: self._land(self.update_box.value())
        )
        controls.set_width(self.update_box, 70)
        controls.set_width(self.example, 54)
        self.forget = controls.button(tr("Forget"), tr("Remove this run's curves"), self._forget)
        self.plot = Plot(tr("Training curves"))
        self.plot.clicked.connect(lambda x: self._land(max(round(x), 1)))
        self.sample = controls.label(style="muted", wrap=True)
        both = QHBoxLayout()
        both.addWidget(area)
        view = controls.row(
            self.kind,
            tr("smooth"),
            self.smoothing,
            self.log,
            None,
            self.run,
            self.forget,
            tr("update"),
            self.update_box,
            tr("example"),
            self.example,
            margin=4,
        )
        both.addWidget(controls.stacked(view, self.plot, controls.row(self.sample)), 1)
        top = controls.row(self.start, self.once, self.stop, self.progress)
        top.addWidget(self.status, 1)
        self.add(top, controls.row(self.problem))
        self.column.addLayout(both, 1)
        self.column.setSpacing(0)

    def refresh(self) -> None:
        session, runs = self.session, self.session.runs
        self.form.refresh()
        self.start.setText(
            {STARTING: tr("Pause"), RUNNING: tr("Pause"), PAUSED: tr("Resume")}.get(
                session.state, tr("Start")
            )
        )
        self.stop.setEnabled(session.is_under_way)
        names = [run.name for run in runs]
        is_new = (
            session.is_under_way
            or self.run.count() != len(names)
            or self.run.currentText() not in names
        )
        controls.show_choices(
            self.run, names, names[-1] if names and is_new else self.run.currentText()
        )
        for widget in (self.run, self.update_box, self.example):
            widget.setEnabled(bool(runs))
        if not runs:
            controls.show_value(self.update_box, 0)
        self.forget.setEnabled(bool(runs) and not session.is_under_way)
        self.problem.setVisible(session.is_problem)
        self.problem.setText(session.message)
        self.status.setText("" if session.is_problem else session.message or self._progress_text())
        self.progress.setVisible(session.is_under_way)
        self.progress.setRange(0, 1000 * bool(session.report))
        if report := session.report:
            self.progress.setValue(
                1000 * len(report.history.losses) // max(report.history.planned, 1)
            )
        self.sample.setVisible(bool(session.sample))
        self.sample.setText(tr("Sample: {text}", text=session.sample))
        mark = (
            self._landed[1]
            if self._landed and self._landed[0].name == self.run.currentText()
            else None
        )
        self.plot.setAccessibleName(self.kind.currentText())
        self.plot.show_curves(self._curves(runs), self.log.isChecked(), mark)

    def _progress_text(self) -> str:
        report, training = self.session.report, self.workspace.document.training
        if report and self.session.is_under_way:
            done, total = len(report.history.losses), report.history.planned
            return tr(
                "Update {done} of {total}, about {seconds} s left",
                done=f"{done:,}",
                total=f"{total:,}",
                seconds=round(report.seconds_left),
            )
        if (run := self._chosen()) and run.losses:
            return _summary(run)
        if not self.workspace.document.reads_sentence:
            return "" if training.numeric else tr("Load a table of numbers under Data first.")
        if self.workspace.document.lexicon.is_closed and not training.options.resume:
            return tr("It will start from new weights. Undo brings these back.")
        if training.corpus:
            return tr("Sentences to train on, under Data: {count}.", count=len(training.corpus))
        return tr("With no data of your own, it trains on the starter corpus.")

    def _curves(self, runs: list[History]) -> list[Curve]:
        wanted, found = list(KINDS.values())[self.kind.currentIndex()], list[Curve]()
        colours = cycle(getattr(theme(), name) for name in COLOURS)
        by_parameter = self.kind.currentIndex() > 1
        chosen = [run for run in runs if run.name == self.run.currentText()]
        others = [] if by_parameter else [run for run in runs if run not in chosen][1 - MOST_RUNS :]
        for run in (*chosen, *others):
            code = next(colours)
            for name, (updates, values) in curves.curves_of(run).items():
                kind, _, parameter = name.partition("/")
                if kind in wanted and len(values):
                    is_sparse = kind in (curves.HELD_OUT_LOSS, curves.F1)
                    shown = curves.smoothed(
                        values, 0 if is_sparse else self.smoothing.value() / 100
                    )
                    every = 1 + len(values) // MOST_POINTS if self.smoothing.value() else 1
                    label = parameter or f"{run.name} {tr(NAMES.get(kind, ''))}"
                    repeats_colour = by_parameter and len(found) // len(COLOURS) % 2 == 1
                    found.append(
                        Curve(
                            label,
                            updates[::every],
                            shown[::every],
                            next(colours) if parameter else code,
                            kind == curves.HELD_OUT_LOSS or repeats_colour,
                        )
                    )
        return found

    def _chosen(self) -> History | None:
        return next((run for run in self.session.runs if run.name == self.run.currentText()), None)

    def _land(self, update: int) -> None:
        if (run := self._chosen()) and run.losses and update:
            self._landed = run, min(update, len(run.losses))
            self.session.land(*self._landed, self.example.value() - 1)

    def _note_landing(self, landing: "Landing") -> None:
        if self.is_built:
            controls.show_value(self.update_box, landing.update)
            controls.show_value(self.example, landing.example + 1)

    def _forget(self) -> None:
        runs, name = self.workspace.latest.training.runs, self.run.currentText()
        kept = tuple(run for run in runs if run.name != name)
        self.workspace.set_training(tr("Forget a run"), runs=kept)
