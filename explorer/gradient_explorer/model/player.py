"""Moves the cursor through the pass: by one step, by playing, or up to a node or breakpoint."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, QTimer, Signal

from gradient_core.explain.step_order import SEED
from gradient_core.explain.stops import first_non_finite, next_step_at
from gradient_core.keys import Key
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.translation import tr

#: The speeds of playing, in steps a second.
SPEEDS = (0.5, 1, 2, 4, 10, 30)
USUAL_SPEED = 1


class Player(QObject):
    state_changed = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.workspace = workspace
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._tick)
        self.speed = USUAL_SPEED
        self.stops_at_non_finite = True
        self.set_speed(USUAL_SPEED)
        workspace.opened.connect(self.pause)

    @property
    def is_playing(self) -> bool:
        return self._timer.isActive()

    def set_speed(self, number: int) -> None:
        self.speed = min(max(number, 0), len(SPEEDS) - 1)
        self._timer.setInterval(round(1000 / SPEEDS[self.speed]))
        self.state_changed.emit()

    def step(self, direction: int) -> None:
        self.pause()
        self.workspace.advance(direction)

    def step_into(self, direction: int) -> None:
        self.pause()
        self.workspace.go_to(self.workspace.cursor + direction)

    def shift_time(self, direction: int) -> None:
        workspace = self.workspace
        if 1 <= (t := workspace.t + direction) <= workspace.trace.steps_at(workspace.cursor):
            self.jump(workspace.trace.at_time(workspace.cursor, t))

    def jump(self, position: int) -> None:
        self.pause()
        self.workspace.go_to(position % len(self.workspace.trace))

    def toggle_non_finite(self) -> None:
        self.stops_at_non_finite = not self.stops_at_non_finite

    def toggle(self) -> None:
        if self.is_playing:
            self.pause()
            return
        if self.workspace.cursor == len(self.workspace.trace) - 1:
            self.workspace.go_to(0)
        self._timer.start()
        self.state_changed.emit()
        self._tick()

    def pause(self) -> None:
        self._timer.stop()
        self.state_changed.emit()

    def _tick(self) -> None:
        workspace = self.workspace
        stop, reason = self._next_stop()
        if workspace.next_position(+1) < stop:
            workspace.advance(+1)
        else:
            self._stop_at(stop, reason)

    def run_to_breakpoint(self) -> None:
        self._stop_at(*self._next_stop())

    def _stop_at(self, position: int, reason: str) -> None:
        self.pause()
        self.workspace.go_to(position)
        if reason:
            self.workspace.said.emit(reason, False)

    def _next_stop(self) -> tuple[int, str]:
        workspace, trace = self.workspace, self.workspace.trace
        stops = [(len(trace) - 1, "")]
        if (position := self._next_at(workspace.breakpoints, workspace.cursor)) is not None:
            stops.insert(0, (position, tr("Stopped at a breakpoint.")))
        if (
            self.stops_at_non_finite
            and (bad := first_non_finite(trace))
            and bad.position > workspace.cursor
        ):
            stops.insert(0, (bad.position, tr(bad.describe(trace))))
        return min(stops, key=lambda stop: stop[0])

    def _next_at(self, keys: Iterable[Key], after: int) -> int | None:
        found = (next_step_at(self.workspace.trace, key, after) for key in keys)
        return min((position for position in found if position is not None), default=None)

    def run_to(self, keys: Iterable[Key], t: int | None = None) -> None:
        """Go to the next step at one of these nodes. If none is left, start again from the top."""
        self.pause()
        trace, cursor = self.workspace.trace, self.workspace.cursor
        position = self._next_at(keys, cursor) or self._next_at(keys, 0)
        if t is not None:
            firsts = (self._next_at(keys, after) for after in (0, trace.order.span(SEED).start))
            at_t = [trace.at_time(first, t) for first in firsts if first]
            position = next((each for each in at_t if each > cursor), min(at_t, default=None))
        if position is None:
            self.workspace.said.emit(tr("No step happens at this node."), False)
        else:
            self.workspace.go_to(position)
