"""Controls a training run from the window. However a run ends, the document gets its weights."""

from collections.abc import Callable
from dataclasses import replace
from time import monotonic
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from gradient_core import Document
from gradient_core.document.notices import dropped, listed
from gradient_core.document.training_setup import History
from gradient_core.errors import IdleOption
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.translation import later, tr

if TYPE_CHECKING:
    from gradient_core.training.process import Failure, Report, TrainingProcess
    from gradient_core.training.replay import Landing
    from gradient_core.training.run_results import Progress

IDLE, STARTING, RUNNING, PAUSED, FINISHED = "idle", "starting", "running", "paused", "finished"
POLL_MILLISECONDS, PATIENCE_SECONDS = 50, 20
#: The training options that only some models can use, with their captions in the form.
CAPTIONS = {
    "truncate": later("chunks"),
    "freeze_vectors": later("Frozen vectors"),
    "resume": later("Go on from the present weights"),
}


class Session(QObject):
    changed = Signal()
    #: The replay of an update is ready. The argument is a Landing.
    landed = Signal(object)
    #: `unadopted` changed.
    progressed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.workspace = workspace
        self.state, self.message, self.is_problem = IDLE, "", False
        #: Whether the user has asked for the training panes since the model was opened.
        self.is_wanted = False
        self.report: Report | None = None
        self.sample = ""
        self.process: TrainingProcess | None = None
        self._served_run = ""
        #: The newest weights of a run under way. It is None once they are in the document.
        self.unadopted: Progress | None = None
        self._first = self._last = Document()
        self._gesture = object()
        self._poll = QTimer(self, interval=POLL_MILLISECONDS)
        self._poll.timeout.connect(self._read)
        workspace.opened.connect(self._start_afresh)

    @property
    def is_under_way(self) -> bool:
        return self.state in (STARTING, RUNNING, PAUSED)

    @property
    def runs(self) -> list[History]:
        """The document's runs, and the one under way."""
        kept = self.workspace.document.training.runs
        if self.report and self.is_under_way:
            return [
                *(run for run in kept if run.name != self.report.history.name),
                self.report.history,
            ]
        return list(kept)

    def _start_afresh(self) -> None:
        self.close()
        self.is_wanted, self.message, self.sample = False, "", ""

    def close(self) -> None:
        if self.process:
            self.process.close()
        self._poll.stop()
        self.process, self.report, self._served_run, self.state = None, None, "", IDLE
        self._hold(None)

    def _hold(self, progress: "Progress | None") -> None:
        if progress is not self.unadopted:
            self.unadopted = progress
            self.progressed.emit()

    def _spawn(self, recorded: History | None = None) -> None:
        from gradient_core.training.process import TrainingProcess

        self.close()
        self.process = TrainingProcess(self.workspace.latest, recorded)
        self._served_run = recorded.name if recorded else ""
        self._poll.start()

    def _say(self, message: str, is_problem: bool = False) -> None:
        self.message, self.is_problem = message, is_problem
        self.changed.emit()

    def go(self, command: str) -> None:
        """Send the command RUNNING or "step". If no run is under way, start one first."""
        if self.is_under_way or self._start():
            self.ask(command)

    def _start(self) -> bool:
        from gradient_core.training.datasets import with_some_data
        from gradient_core.training.restart import from_seed, is_trained
        from gradient_core.training.run_options import refuse_conflicts, refuse_idle

        self._gesture = object()
        if not self.workspace.edit(tr("Train"), with_some_data, self._gesture):
            return False
        document = self._first = self._last = self.workspace.latest
        options = document.training.options
        try:
            refuse_idle(document, [name for name in CAPTIONS if getattr(options, name)])
            refuse_conflicts(document)
        except IdleOption as error:
            caption = tr(CAPTIONS.get(error.option, error.option))
            told = tr(
                "“{caption}” does not apply: {reason}", caption=caption, reason=tr(error.reason)
            )
            self._say(told, True)
            return False
        self._spawn()
        self.state = STARTING
        self._say(tr("Starting…"))
        if not options.resume and (is_trained(document) or dropped(document, from_seed(document))):
            told = tr("It will start from new weights. Undo brings these back.")
            self.workspace.said.emit(told, False)
        return True

    def toggle(self) -> None:
        if self.state in (STARTING, RUNNING):
            self.ask(PAUSED)
        else:
            self.go(RUNNING)

    def ask(self, *command: object) -> None:
        if self.process and self.is_under_way:
            self.process.ask(*command)

    def stop(self) -> None:
        if self.state == STARTING:
            self.close()
            self._say("")
        self.ask(FINISHED)

    def pause_now(self) -> None:
        """Pause the run, and wait until its weights are in the document."""
        if self.state == RUNNING:
            self.ask(PAUSED)
            self._wait_until(lambda: self.state != RUNNING)
            self._adopt()  # If the process did not answer, keep the last weights that it sent.

    def _wait_until(self, is_done: Callable[[], bool]) -> None:
        deadline = monotonic() + PATIENCE_SECONDS
        while self.process and not is_done() and monotonic() < deadline:
            self._read(wait=0.1)

    def land(self, run: History, update: int, example: int = 0) -> None:
        """Replay a run up to one of its updates. `landed` is emitted when that is done."""
        if self._served_run != run.name:
            if self.is_under_way:
                self._say(tr("Stop this run before you replay an earlier one."), True)
                return
            self._spawn(run)
        if self.process:
            self.process.ask("land", update, example)
            self._say(tr("Replaying to update {update}…", update=update))

    def _read(self, wait: float = 0) -> None:
        from gradient_core.training.process import Failure, Report

        process = self.process
        for news in process.news(wait) if process else ():
            if self.process is not process:
                return
            if isinstance(news, Report):
                self._take_report(news)
            elif isinstance(news, Failure):
                self._take_failure(news)
            else:
                self._take_landing(news)

    def _take_report(self, report: "Report") -> None:
        from gradient_core.training.run_results import Progress

        self.report, self.state, self._served_run = report, report.state, report.history.name
        self.sample = report.sample or self.sample
        if report.model and report.history.losses:
            self._hold(Progress(self._first, self._last, report.model, report.history))
        if report.state != RUNNING:
            self._adopt()
        self._say(tr(report.problem), bool(report.problem))

    def _take_failure(self, failure: "Failure") -> None:
        cause = tr(failure.cause)
        if failure.is_fatal:
            if self.unadopted:
                self._adopt()
                cause += ". " + tr("The last weights that it sent are kept.")
            self.close()
        self._say(cause, True)

    def _take_landing(self, landing: "Landing") -> None:
        self._say("")
        title = tr("Update {update} (run {run})", update=landing.update, run=self._served_run)
        guidance = tr(
            "Example {example} of the {count} in the batch of update {update}, with the weights "
            "and the dropout that it met. The batch's loss, a mean over its words, was {loss}.",
            example=landing.example + 1,
            count=landing.examples,
            update=landing.update,
            loss=f"{landing.loss:.4f}",
        )
        self.landed.emit(
            replace(landing, document=replace(landing.document, title=title, guidance=guidance))
        )

    def _adopt(self) -> None:
        """Put the trained weights into the document.

        If the user's edits during the run leave no place for some of them, the training and those
        edits become two steps. One Undo then shows the trained values.
        """
        if not (progress := self.unadopted):
            return
        workspace = self.workspace
        workspace.collecting.emit()
        current = workspace.latest
        merged, lost = progress.merged(current)
        if lost:
            workspace.edit(tr("Train"), progress.replacing, self._gesture)
            workspace.edit(tr("Edits during training"), lambda _: merged, object())
            told = tr(
                "Your edits leave out the trained values of {names}. Undo shows them.",
                names=tr(listed(lost)),
            )
            workspace.said.emit(told, True)
        else:
            workspace.edit(tr("Train"), lambda now: progress.merged(now)[0], self._gesture)
        self._last = progress.model
        self._hold(None)
