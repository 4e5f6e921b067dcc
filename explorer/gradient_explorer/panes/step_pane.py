"""The pane "This step"."""

from gradient_core.explain import page
from gradient_core.explain.narration import Narrator
from gradient_core.explain.trace import Step
from gradient_core.explain.update import Update
from gradient_core.work import Work
from gradient_explorer.model.worker import Worker
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.blocks import Column
from gradient_explorer.paint.page_blocks import Action, PageDrawer
from gradient_explorer.paint.translation import tr
from gradient_explorer.widgets.pane import Pane
from gradient_explorer.widgets.sheet import Sheet

#: When the user has rested on a step for this long, the next one is prepared.
REST_MILLISECONDS = 120


def step_page(workspace: Workspace, step: Step) -> Column:
    """A step's page for a picture or a slide."""
    return PageDrawer().draw(Narrator(workspace.trace, workspace.jacobian_form).page(step))


class StepPane(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "step", tr("This step"))
        self.sheet = Sheet(self.title)
        self.add(self.sheet)
        self._narrator = Narrator(workspace.trace, is_live=True)
        self._entry: int | None = None
        self._shown, self._direction = 0, +1
        self.worker, self._ahead = Worker(self), Worker(self, unhurried=True)
        self._update: Update | None = None
        self._loss_after: float | None = None

    def refresh(self) -> None:
        step = self.workspace.step
        if step.update is not self._update:
            self._update, self._loss_after = step.update, None
            self.worker.cancel()
            if step.update:
                self.worker.start(step.update.loss_after_stages(), self._show_loss)
        self.sheet.show_page(self._page(step))
        self._ahead.start_after(REST_MILLISECONDS, self._typeset_ahead())

    def _page(self, step: Step) -> Column:
        if self._narrator.trace is not self.workspace.trace:
            self._narrator = Narrator(self.workspace.trace, is_live=True)
        self._narrator.jacobian_form = self.workspace.jacobian_form
        blocks = self._narrator.page(step, self._entry, self._loss_after)
        return PageDrawer(self._act, self._pick).draw(blocks)

    def _act(self, action: Action) -> None:
        match action:
            case page.GoTo(position):
                self.workspace.go_to(position)
            case page.Select(node):
                self.workspace.select([node])
            case page.Command.OTHER_CONVENTION:
                self.workspace.toggle_form()
            case page.Command.KEEP_UPDATE:
                self.workspace.apply_update()

    def _show_loss(self, loss: float) -> None:
        self._loss_after = loss
        self.invalidate()

    def follow_cursor(self) -> None:
        self._entry, cursor = None, self.workspace.cursor
        self._shown, self._direction = cursor, -1 if cursor < self._shown else +1
        self.sheet.verticalScrollBar().setValue(0)
        self.refresh()

    def _pick(self, entry: int) -> None:
        self._entry = entry
        self.refresh()

    def _typeset_ahead(self) -> Work[None]:
        """Lay out the next step's page, which puts its formulas in the cache for later."""
        step = self.workspace.trace[self.workspace.next_position(self._direction)]
        if self.isVisible() and not step.update:
            for block in self._page(step).blocks:
                yield
                block.height(self.sheet.page_width())
