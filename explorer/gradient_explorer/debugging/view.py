"""What the views share: a page, one job at a time, and marks on the graph."""

from collections.abc import Mapping, Sequence

from PySide6.QtGui import QHideEvent

from gradient_core.engine.run import Run
from gradient_explorer.look.theme import theme
from gradient_explorer.look.words import tr
from gradient_explorer.state.jobs import Job
from gradient_explorer.state.workspace import Workspace
from gradient_explorer.widgets.blocks import Block, Column, Text, note
from gradient_explorer.widgets.pane import Pane
from gradient_explorer.widgets.sheet import Sheet

#: The most names that a list offers, or that a page has rows for.
MOST_LISTED = 300


class View(Pane):
    def __init__(self, workspace: Workspace, name: str, title: str) -> None:
        super().__init__(workspace, name, title)
        self.sheet, self.job = Sheet(title), Job(self)
        self.job.failed.connect(self.show_problem)
        self._marks: Mapping[str, tuple[str, str]] = {}
        self._run: Run | None = None

    def refresh(self) -> None:
        run = self.workspace.run
        self.setEnabled(run.is_complete)  # Its lists still hold the last model's names.
        if not run.is_complete:
            self.forget()
            self.show_blocks([note(tr("There are no gradients until the output has a value."))])
        elif run is self._run:
            self.redraw()
        else:
            self.forget()
            self._run = run
            self.compute()

    def compute(self) -> None:
        """Start on a new run."""
        self.redraw()

    def redraw(self) -> None:
        """Show what has been computed, in today's theme and convention."""

    def forget(self) -> None:
        """Drop all that belongs to the last run."""
        self._run = None
        self.job.cancel()
        self.mark({})

    def hideEvent(self, event: QHideEvent) -> None:
        """A hidden view neither works nor marks. It starts again when it is shown."""
        if not event.spontaneous():
            self.forget()
            self.invalidate()

    def show_blocks(self, blocks: Sequence[Block], gap: float = 6) -> None:
        self.sheet.show_page(Column(blocks, gap))

    def show_problem(self, text: str) -> None:
        self.show_blocks([Text(text, theme().error)])

    def mark(self, marks: Mapping[str, tuple[str, str]]) -> None:
        """Clearing leaves alone the marks that another view has set since."""
        if marks or self.workspace.marks == self._marks:
            self.workspace.set_marks(marks)
        self._marks = marks

    def go_to_gradient(self, key: str) -> None:
        """The step that completes a node's gradient."""
        workspace = self.workspace
        if workspace.run.has_gradient(key):
            t = workspace.t if workspace.run.is_sequence(key) else None
            workspace.go_to(workspace.trace.completed_at(key, t))

    def names(self) -> list[str]:
        run = self.workspace.run
        return [name for name in run.graph.names if run.has_gradient(name)][-MOST_LISTED:]
