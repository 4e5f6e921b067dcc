"""The window's side of a training run. However it ends, its weights reach the document."""

from collections.abc import Callable
from dataclasses import replace
from time import monotonic
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from gradient_core import Document
from gradient_core.document.training import History
from gradient_explorer.look.words import tr
from gradient_explorer.state.workspace import Workspace

if TYPE_CHECKING:
    from gradient_core.training.replay import Landing
    from gradient_core.training.worker import Failure, Report, Worker

IDLE, STARTING, RUNNING, PAUSED, FINISHED = "idle", "starting", "running", "paused", "finished"
POLL_MILLISECONDS, PATIENCE_SECONDS = 50, 20


class Session(QObject):
    changed = Signal()
    #: A replay has arrived, as a Landing.
    landed = Signal(object)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.workspace = workspace
        self.state, self.message, self.is_problem = IDLE, "", False
        #: Whether the user has asked for the training panes since the model was opened.
        self.is_wanted = False
        self.report: Report | None = None
        self.sample = ""
        self.worker: Worker | None = None
        self._worker_run = ""
        self._model: Document | None = None
        self._text, self._gesture = "", object()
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
        if self.worker:
            self.worker.close()
        self._poll.stop()
        self.worker, self.report, self._model, self._worker_run, self.state = (
            None,
            None,
            None,
            "",
            IDLE,
        )

    def _spawn(self, recorded: History | None = None) -> None:
        from gradient_core.training.worker import Worker

        self.close()
        self.worker = Worker(self.workspace.latest, recorded)
        self._worker_run = recorded.name if recorded else ""
        self._poll.start()

    def _say(self, message: str, is_problem: bool = False) -> None:
        self.message, self.is_problem = message, is_problem
        self.changed.emit()

    def go(self, command: str) -> None:
        """RUNNING or "step". Starts a run if none is under way."""
        if not self.is_under_way:
            from gradient_core.training.data import with_some_data

            self._gesture = object()
            if not self.workspace.edit(tr("Train"), with_some_data, self._gesture):
                return
            self._spawn()
            self.state, self._text = STARTING, self.workspace.latest.text
            self._say(tr("Starting…"))
        self.ask(command)

    def toggle(self) -> None:
        if self.state in (STARTING, RUNNING):
            self.ask(PAUSED)
        else:
            self.go(RUNNING)

    def ask(self, *command: object) -> None:
        if self.worker and self.is_under_way:
            self.worker.ask(*command)

    def stop(self) -> None:
        if self.state == STARTING:
            self.close()
            self._say("")
        self.ask(FINISHED)

    def pause_now(self) -> None:
        """Wait until the weights are in the document."""
        if self.state == RUNNING:
            self.ask(PAUSED)
            self._wait_until(lambda: self.state != RUNNING)

    def _wait_until(self, is_done: Callable[[], bool]) -> None:
        deadline = monotonic() + PATIENCE_SECONDS
        while self.worker and not is_done() and monotonic() < deadline:
            self._read(wait=0.1)

    def land(self, run: History, update: int, example: int = 0) -> None:
        if self._worker_run != run.name:
            if self.is_under_way:
                self._say(tr("Stop this run before you replay an earlier one."), True)
                return
            self._spawn(run)
        if self.worker:
            self.worker.ask("land", update, example)
            self._say(tr("Replaying to update {update}…", update=update))

    def _read(self, wait: float = 0) -> None:
        from gradient_core.training.worker import Failure, Report

        worker = self.worker
        for news in worker.news(wait) if worker else ():
            if self.worker is not worker:
                return
            if isinstance(news, Report):
                self._take_report(news)
            elif isinstance(news, Failure):
                self._take_failure(news)
            else:
                self._take_landing(news)

    def _take_report(self, report: "Report") -> None:
        self.report, self.state, self._worker_run = report, report.state, report.history.name
        self._model, self.sample = report.model or self._model, report.sample or self.sample
        if report.state != RUNNING:
            self._adopt()
        self._say(tr(report.problem), bool(report.problem))

    def _take_failure(self, failure: "Failure") -> None:
        cause = tr(failure.cause)
        if failure.is_fatal:
            if self.state == RUNNING and self._model:
                self._adopt()
                cause += ". " + tr("The last weights that it sent are kept.")
            self.close()
        self._say(cause, True)

    def _take_landing(self, landing: "Landing") -> None:
        self._say("")
        title = tr("Update {update} (run {run})", update=landing.update, run=self._worker_run)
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
        from gradient_core.training.worker import adopt

        model, report = self._model, self.report
        if model and report and report.history.losses:
            is_unedited = self.workspace.latest.text == self._text
            self.workspace.edit(
                tr("Train"),
                lambda now: adopt(now, self._text, model, report.history),
                self._gesture,
            )
            self._text = model.text if is_unedited else self._text
