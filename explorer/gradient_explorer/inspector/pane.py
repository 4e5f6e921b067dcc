"""The pane "This step"."""

from collections.abc import Callable

from PySide6.QtCore import QTimer

from gradient_core.engine.program import Work
from gradient_core.explain.order import FORWARD, SEED
from gradient_core.explain.trace import Step
from gradient_core.explain.update import Update
from gradient_explorer.inspector import backward, pages
from gradient_explorer.look.words import tr
from gradient_explorer.state.jobs import Job
from gradient_explorer.state.workspace import Workspace
from gradient_explorer.widgets.blocks import Column
from gradient_explorer.widgets.pane import Pane
from gradient_explorer.widgets.sheet import Sheet


def step_page(
    workspace: Workspace,
    step: Step,
    entry: int = 0,
    pick: Callable[[int], None] | None = None,
    loss_after: float | None = None,
) -> Column:
    """Without `pick` the page is for a picture, and leaves out what asks for a click."""
    is_live = pick is not None
    if step.message:
        return Column(backward.page(workspace, step, step.message, entry, pick))
    if step.update:
        after = loss_after if is_live else step.update.loss_after
        return Column(pages.update(workspace, step.update, is_live, after))
    if step.phase == FORWARD:
        return Column(pages.forward(workspace.trace, step))
    return Column(
        pages.seed(workspace.trace) if step.phase == SEED else pages.start(workspace, is_live)
    )


class InspectorPane(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "step", tr("This step"))
        self.sheet = Sheet(self.title)
        self.add(self.sheet)
        self._entry = 0
        self._shown, self._direction = 0, +1
        self.job, self._ahead = Job(self), Job(self)
        self._update: Update | None = None
        self._loss_after: float | None = None
        self._idle = QTimer(self, singleShot=True, interval=120)
        self._idle.timeout.connect(lambda: self._ahead.start(self._typeset_ahead(), id, 0))

    def refresh(self) -> None:
        step = self.workspace.step
        if step.update is not self._update:
            self._update, self._loss_after = step.update, None
            self.job.cancel()
            if step.update:
                self.job.start(step.update.loss_after_stages(), self._show_loss)
        page = step_page(self.workspace, step, self._entry, self._pick, self._loss_after)
        self.sheet.show_page(page)
        self._ahead.cancel()
        self._idle.start()

    def _show_loss(self, loss: float) -> None:
        self._loss_after = loss
        self.invalidate()

    def follow_cursor(self) -> None:
        self._entry, cursor = 0, self.workspace.cursor
        self._shown, self._direction = cursor, -1 if cursor < self._shown else +1
        self.sheet.verticalScrollBar().setValue(0)
        self.refresh()

    def _pick(self, entry: int) -> None:
        self._entry = entry
        self.refresh()

    def _typeset_ahead(self) -> Work[None]:
        """Laying out the next step's page leaves its formulas in the cache."""
        step = self.workspace.trace[self.workspace.next_position(self._direction)]
        if self.isVisible() and not step.update:
            for block in step_page(self.workspace, step).blocks:
                yield
                block.height(self.sheet.page_width())
