"""What the timeline's panes share: the chosen state and loss, and results worked out on demand."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from gradient_core.arrays import Array
from gradient_core.explain.step_order import FORWARD, Address
from gradient_core.explain.timeline import Timeline, Truncated, states_of
from gradient_core.keys import Key
from gradient_core.work import Work
from gradient_explorer.model.worker import Worker
from gradient_explorer.model.workspace import Workspace

T = TypeVar("T")


class Analysis(QObject):
    changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.workspace = workspace
        self._state: Key | None = None
        self._loss: Key | None = None
        #: The row of the one loss that is followed back, if any.
        self.followed: int | None = None
        self._timeline: Timeline | None = None
        self._workers: dict[str, Worker] = {}
        self._asked: dict[str, Hashable] = {}
        self._results: dict[str, Any] = {}
        self._is_asking = False
        workspace.opened.connect(lambda: self.choose(None, None))

    @property
    def timeline(self) -> Timeline | None:
        """None for a model without a sequence that has a gradient."""
        run = self.workspace.run
        if self._timeline is None or self._timeline.run is not run:
            states = states_of(run)
            chosen = (name if name in states else None for name in (self._state, self._loss))
            self._timeline = Timeline(run, *chosen) if states else None
            self.stop()
            self._results.clear()
            losses = self._timeline.loss_steps if self._timeline else 0
            if self.followed is not None and self.followed >= losses:
                self.followed = None
        return self._timeline

    @property
    def drawable(self) -> Timeline | None:
        """The timeline, if it has at least one step."""
        timeline = self.timeline
        return timeline if timeline and timeline.steps else None

    @property
    def t(self) -> int:
        """The state's step at the cursor."""
        workspace, timeline = self.workspace, self.timeline
        return workspace.trace.t_of(timeline.state, workspace.cursor) if timeline else 1

    @property
    def marked_t(self) -> int | None:
        """The same, but None unless the cursor is on one of the state's steps of time."""
        address, timeline = self.workspace.address, self.timeline
        is_own = timeline and timeline.run.plan.clock_of(address.node) == timeline.clock
        return address.t if is_own else None

    def reach(self, timeline: Timeline) -> int | None:
        """How far a loss reaches. None if it is not cut, as on the way to an encoder."""
        return self.workspace.document.settings.truncate if timeline.is_in_step else None

    def stop(self) -> None:
        self._asked.clear()
        for worker in self._workers.values():
            worker.cancel()

    def finish(self) -> None:
        for worker in list(self._workers.values()):
            worker.finish()

    @property
    def is_busy(self) -> bool:
        return any(worker.is_busy for worker in self._workers.values())

    def choose(self, state: Key | None, loss: Key | None) -> None:
        self._state, self._loss, self._timeline, self.followed = state, loss, None, None
        self.changed.emit()

    def follow(self, row: int | None) -> None:
        self.followed = None if row == self.followed else row
        self.changed.emit()

    def result(self, name: str, question: Hashable, work: Callable[[], Work[T]]) -> T | None:
        """The answer to a question, if it is known or quick to work out.

        Otherwise this returns None, and `changed` is emitted when the answer is ready. Each `name`
        remembers only its latest question.
        """
        if name not in self._asked or self._asked[name] != question:
            self._asked[name] = question
            self._results.pop(name, None)
            self._is_asking = True
            if name not in self._workers:
                self._workers[name] = Worker(self)
            self._workers[name].start(work(), lambda answer: self._answered(name, answer))
            self._is_asking = False
        return self._results.get(name)

    def _answered(self, name: str, answer: object) -> None:
        self._results[name] = answer
        if not self._is_asking:
            self.changed.emit()

    def own(self, timeline: Timeline) -> Array | None:
        return self.result("own", None, timeline.own_stages)

    def other(self, timeline: Timeline) -> Array | None:
        return self.result("other", None, timeline.other_stages)

    def truncated(self, timeline: Timeline) -> Truncated | None:
        reach = self.reach(timeline)
        return (
            None
            if reach is None
            else self.result("truncated", reach, lambda: timeline.truncated_stages(reach))
        )

    def followed_back(self, timeline: Timeline) -> Array | None:
        """∂C_k/∂s_t for the followed loss, at every t."""
        if (row := self.followed) is None:
            return None
        block = self.result(
            "followed", row, lambda: timeline.block(range(row, row + 1), range(timeline.steps))
        )
        return None if block is None else block[0]

    def go_to(self, row: int, backward: bool) -> None:
        """Go to the step that computes this row's state, or to the one that completes its δ."""
        if timeline := self.timeline:
            trace, t = self.workspace.trace, row + 1
            forward = (
                trace.order.position(Address(FORWARD, timeline.state, t))
                or trace.order.first_at(FORWARD, t, timeline.clock)
                or 0
            )
            self.workspace.go_to(trace.delta_at(timeline.state, t) if backward else forward)
