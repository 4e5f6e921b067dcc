"""Training in a process of its own, so that a window keeps its frame rate."""

import multiprocessing
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from multiprocessing.connection import Connection
from queue import Empty, SimpleQueue
from threading import Thread
from time import perf_counter
from typing import Any

from gradient_core.document.document import Document
from gradient_core.document.training_setup import History, Training
from gradient_core.errors import InputError
from gradient_core.files.project import parse_project, project_bytes
from gradient_core.phrases import Phrase
from gradient_core.training.plain_text import sample
from gradient_core.training.replay import Checkpoints, Landing, land, trainer_for
from gradient_core.training.trainer import DivergedError, Trainer, one_thread

REPORT_SECONDS, WEIGHTS_SECONDS = 0.3, 5
RUNNING, PAUSED, FINISHED = "running", "paused", "finished"


@dataclass(frozen=True)
class Report:
    state: str
    #: The process sends only the losses since its last report. `TrainingProcess` joins them up.
    history: History
    seconds_left: float = 0
    #: The present weights. They are sent every few seconds, and whenever the state changes.
    model: Any = None
    sample: str = ""
    #: Why the run ended early.
    problem: str = ""


@dataclass(frozen=True)
class Failure:
    cause: str
    #: Whether the process is gone.
    is_fatal: bool


class _Server:
    """Runs in the training process. It trains, obeys commands, and sends reports."""

    def __init__(self, pipe: Connection, trainer: Trainer, recorded: History | None) -> None:
        self.pipe, self.trainer, self.recorded = pipe, trainer, recorded
        self.checkpoints = Checkpoints(trainer)
        self.state = FINISHED if recorded else PAUSED
        self.reported, self.seconds, self.weights_sent = 0, 0.0, perf_counter()

    def serve(self) -> None:
        while True:
            while self.state != RUNNING or self.pipe.poll():
                self._obey(*self.pipe.recv())
            self._train(REPORT_SECONDS)

    def _obey(self, command: str, *arguments: Any) -> None:
        if command == "land":
            try:
                found = land(
                    self.trainer,
                    self.checkpoints,
                    self.recorded or self.trainer.history,
                    *arguments,
                )
                self.pipe.send(replace(found, document=project_bytes(found.document)))  # type: ignore[arg-type]
            except InputError as error:
                self.pipe.send(Failure(error.message, is_fatal=False))
        elif self.state == FINISHED:
            return
        elif command == "rate":
            self.trainer.set_rate(*arguments)
        elif command == "step":
            self.state = PAUSED
            self._train(0)
        else:
            self.state = command
            self._report()

    def _train(self, seconds: float) -> None:
        trainer, start, problem = self.trainer, perf_counter(), ""
        try:
            while trainer.done < trainer.total:
                trainer.advance()
                self.checkpoints.offer(trainer)
                if perf_counter() - start >= seconds:
                    break
        except DivergedError as error:
            trainer.restore(self.checkpoints.last_good(trainer.history))
            problem = Phrase(
                "{error}. The weights are those after update {done}.",
                error=error.message,
                done=trainer.done,
            )
        self.seconds += perf_counter() - start
        self.state = FINISHED if problem or trainer.done >= trainer.total else self.state
        self._report(problem)

    def _report(self, problem: str = "") -> None:
        trainer, history = self.trainer, self.trainer.history
        left = self.seconds * (trainer.total - trainer.done) / max(trainer.done, 1)
        report = Report(
            self.state,
            replace(history, losses=history.losses[self.reported :]),
            left,
            problem=problem,
        )
        if self.state != RUNNING or perf_counter() - self.weights_sent > WEIGHTS_SECONDS:
            model = project_bytes(replace(trainer.model(), training=Training()))
            report = replace(report, model=model, sample=sample(trainer.document, trainer.network))
            self.weights_sent = perf_counter()
        self.reported = len(history.losses)
        self.pipe.send(report)


def _serve(pipe: Connection) -> None:
    try:
        project, recorded = pipe.recv()
        document = parse_project(project)
        with one_thread():
            trainer = trainer_for(document, recorded) if recorded else Trainer(document)
            _Server(pipe, trainer, recorded).serve()
    except (EOFError, BrokenPipeError, ConnectionResetError):
        return  # The window is gone.
    except Exception as error:
        cause = (
            error.message if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        )
        pipe.send(Failure(cause, is_fatal=True))


class TrainingProcess:
    """The window's handle on a training process.

    No call blocks, because two threads do all the sending and receiving. If a `recorded` run is
    given, the process does not train. It only replays updates of that run.
    """

    def __init__(self, document: Document, recorded: History | None = None) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self.child = context.Process(target=_serve, args=(theirs,), daemon=True)
        self.child.start()
        theirs.close()
        self._commands: SimpleQueue[tuple[Any, ...] | None] = SimpleQueue()
        self._news: SimpleQueue[Report | Landing | Failure] = SimpleQueue()
        self._losses: list[float] = []
        Thread(target=self._send, args=(document, recorded), daemon=True).start()
        Thread(target=self._receive, daemon=True).start()

    def ask(self, *command: Any) -> None:
        """RUNNING, PAUSED, FINISHED, "step", ("rate", rate) or ("land", update, example)."""
        self._commands.put(command)

    def news(self, wait: float = 0) -> Iterator[Report | Landing | Failure]:
        with suppress(Empty):
            yield self._news.get(timeout=wait)
            while True:
                yield self._news.get_nowait()

    def close(self) -> None:
        self._commands.put(None)
        self.child.kill()

    def _send(self, document: Document, recorded: History | None) -> None:
        try:
            project = project_bytes(replace(document, snapshots=(), reopened=None))
        except InputError as error:
            self._news.put(Failure(error.message, is_fatal=True))
            return
        with suppress(OSError):
            self._pipe.send((project, recorded))
            while command := self._commands.get():
                self._pipe.send(command)

    def _receive(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                self._news.put(self._unpacked(self._pipe.recv()))
        self.child.join(5)
        code = self.child.exitcode
        cause = Phrase(
            "the training process stopped (exit code {code}); it may have run out of memory",
            code=code,
        )
        self._news.put(Failure(cause, is_fatal=True))

    def _unpacked(self, message: Any) -> Report | Landing | Failure:
        if isinstance(message, Landing):
            return replace(message, document=parse_project(message.document))  # type: ignore[arg-type]
        if isinstance(message, Report):
            self._losses += message.history.losses
            history = replace(message.history, losses=self._losses.copy())
            return replace(
                message, history=history, model=message.model and parse_project(message.model)
            )
        return message  # type: ignore[no-any-return]
