"""The workspace, which holds the open document, its run, the cursor and the undo history.

Panes never talk to each other. They change the document through `Workspace.edit`, and redraw when
the workspace's signals tell them to.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar, cast

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from gradient_core.document.document import Document, Point
from gradient_core.document.folds import step_over
from gradient_core.document.notices import listed, news_of_edit
from gradient_core.document.retype import read_ahead
from gradient_core.document.values import set_values
from gradient_core.document.window_slots import Uncut
from gradient_core.engine.run import Run, pass_stages, run_pass
from gradient_core.errors import InputError
from gradient_core.explain.step_order import Address
from gradient_core.explain.stops import first_non_finite
from gradient_core.explain.trace import Step, Trace
from gradient_core.keys import Key
from gradient_core.language.graph import Graph
from gradient_core.work import Work, in_thread
from gradient_explorer.model.worker import Cancelled, Worker, awaited
from gradient_explorer.paint.diagram import Diagram
from gradient_explorer.paint.placement import complete
from gradient_explorer.paint.translation import tr

_NO_GRAPH = Graph({})


class Swap(QUndoCommand):
    """One step of the undo history. Documents are immutable, so to undo is to swap one for another.

    Edits with the same `gesture`, such as the moves of one drag, are merged into one step.
    """

    def __init__(
        self,
        text: str,
        before: Document,
        after: Document,
        gesture: Hashable,
        restore: Callable[[Document], None],
    ) -> None:
        super().__init__(text)
        # The graph is most of a document's size, so it is not kept. `restore` parses the text
        # again.
        self.before, self.after = (
            replace(document, graph=_NO_GRAPH) for document in (before, after)
        )
        self._gesture, self._restore = gesture, restore
        self._is_new = True

    def id(self) -> int:
        return -1 if self._gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, Swap) or other._gesture != self._gesture:
            return False
        self.after = other.after
        return True

    def undo(self) -> None:
        self._restore(self.before)

    def redo(self) -> None:
        if not self._is_new:  # Qt redoes a command when it is pushed.
            self._restore(self.after)
        self._is_new = False


#: If a pass takes longer than this, it goes on between events. The previous one stays on show.
PATIENCE_SECONDS = 0.03
#: From this many nodes, one stage of planning or layout takes several frames.
MANY_NODES = 500
#: Equations with more characters than this take over a frame to read.
LONG_TEXT = 4000

T = TypeVar("T")
#: What the panes show of a run: its steps, its cards, and their places.
Shown = tuple[Trace, Diagram, dict[Key, Point]]


def _is_large(document: Document) -> bool:
    return len(document.graph.nodes) >= MANY_NODES


class Workspace(QObject):
    #: Another model was opened.
    opened = Signal()
    #: `latest` changed. Its run may still be under way.
    edited = Signal()
    #: `document` changed. So may `trace`, `diagram` and `positions`.
    changed = Signal()
    #: `cursor` moved.
    moved = Signal()
    selected = Signal()
    breakpoints_changed = Signal()
    marks_changed = Signal()
    #: Something to tell the user, and whether it is a refusal.
    said = Signal(str, bool)
    #: Panes should hand in what has been typed but not yet applied.
    collecting = Signal()
    #: A pane, by name, should come to the front.
    pane_wanted = Signal(str)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.history = QUndoStack(self)
        self.worker = Worker(self)
        #: The newest document. `document` is the one whose run is on show, nearly always the same.
        self.latest = self.document = Document()
        self.trace = Trace(run_pass(self.document.feed, strict=False))
        self.diagram = Diagram(self.document, self.run.plan)
        self.positions: dict[Key, Point] = {}
        self.cursor = 0
        self.selection: frozenset[Key] = frozenset()
        self.breakpoints: frozenset[Key] = frozenset()
        #: A badge for the corner of a node's card: the name of a theme's colour, and a short text.
        self.marks: Mapping[Key, tuple[str, str]] = {}
        #: Whether gradients are drawn as rows, or else in the shape convention.
        self.jacobian_form = True
        self.began_empty = True
        self._marks_owner: object = None
        self._uncut = Uncut()
        self._is_opening = False
        self._wanted_selection: frozenset[Key] | None = None

    @property
    def run(self) -> Run:
        return self.trace.run

    @property
    def is_large(self) -> bool:
        """Whether work on this run has stages so long that it belongs on another thread."""
        return _is_large(self.document)

    @property
    def step(self) -> Step:
        return self.trace[self.cursor]

    @property
    def address(self) -> Address:
        """The phase, node and t at the cursor. Unlike `step`, this computes no numbers."""
        return self.trace.order[self.cursor]

    @property
    def t(self) -> int:
        """The time step that cards show. It is the cursor's, or else the last that it passed."""
        return self.trace.nearest_t(self.cursor)

    def t_of(self, key: Key) -> int:
        """The same for one sequence. It differs while those of another length have their turn."""
        return self.trace.t_of(key, self.cursor)

    def open(self, document: Document) -> None:
        self.history.clear()
        self._is_opening, self.began_empty = True, not document.graph.nodes
        self._show(document)

    def edit(
        self, text: str, change: Callable[[Document], Document], gesture: Hashable = None
    ) -> bool:
        """Apply a change as one undoable step called `text`.

        If it is refused, tell the user why.
        """
        self.collecting.emit()
        try:
            if not self._shows_nodes_of(self.latest) and gesture is None:
                # An edit refers to the nodes on show, so the newest ones must be on show first.
                self.worker.wait(text)
            before, start, after = self._applied(change, text if gesture is None else None)
        except InputError as error:
            self.said.emit(tr(error.message), True)
            return False
        if after is start:
            return True
        after = self._uncut.restored(before, after)
        if (
            start is not before
            and after.positions == start.positions
            and after.graph.nodes.keys() == before.graph.nodes.keys()
        ):
            # The layout stays automatic until the graph changes.
            after = replace(after, positions={})
        self.history.push(Swap(text, before, after, gesture, self._restore))
        self._show(after)
        if news := news_of_edit(before, after):
            self.said.emit(tr(news[0]), news[1])
        return True

    def _applied(
        self, change: Callable[[Document], Document], progress: str | None
    ) -> tuple[Document, Document, Document]:
        """Apply the change.

        Returns the latest document, that document with the places of its cards filled in, and the
        result.
        """
        while True:
            before = start = self.latest
            if not before.positions and self._shows_nodes_of(before):
                start = replace(before, positions=self.positions)
            after = awaited(progress, partial(change, start)) if _is_large(start) else change(start)
            # If not, training changed the weights during the wait, so try again.
            if before is self.latest:
                return before, start, after

    def _shows_nodes_of(self, document: Document) -> bool:
        """Make this the latest document, and start the pass that will put it on show."""
        return document.graph.nodes.keys() == self.document.graph.nodes.keys()

    def undo(self) -> None:
        self.collecting.emit()
        if self.history.canUndo() and self._reads_ahead(self._swap(-1).before):
            self.history.undo()

    def redo(self) -> None:
        self.collecting.emit()
        if self.history.canRedo() and self._reads_ahead(self._swap(0).after):
            self.history.redo()

    def _swap(self, offset: int) -> Swap:
        return cast(Swap, self.history.command(self.history.index() + offset))

    def _reads_ahead(self, document: Document) -> bool:
        """Parse a long text before an undo or redo needs it. False if the user cancels.

        Waiting handles events, which is not safe while the history moves, so it comes first.
        """
        try:
            if len(document.text) > LONG_TEXT and document.text != self.latest.text:
                awaited(tr("Reading the equations…"), partial(read_ahead, document.text))
        except Cancelled:
            return False
        return True

    def _restore(self, document: Document) -> None:
        is_same = document.text == self.latest.text
        graph = self.latest.graph if is_same else read_ahead(document.text)
        assert isinstance(graph, Graph)
        self._show(replace(document, graph=graph))

    def give_up(self) -> None:
        """Stop a pass that takes too long, and go back to the document on show."""
        if self._is_opening:
            self.open(Document())
        else:
            self.edit(tr("Cancel"), lambda _: self.document, gesture=object())

    def set_settings(self, text: str, **changes: Any) -> None:
        self.edit(
            text, lambda d: replace(d, settings=replace(d.settings, **changes)), (text, *changes)
        )

    def set_training(self, text: str, gesture: Hashable = None, **changes: Any) -> None:
        self.edit(text, lambda d: replace(d, training=replace(d.training, **changes)), gesture)

    @contextmanager
    def telling_refusals(self) -> Iterator[None]:
        """An InputError ends the block, and its message is shown to the user."""
        try:
            yield
        except InputError as error:
            self.said.emit(tr(error.message), True)

    def apply_update(self) -> None:
        """Keep the weights that the update step shows, and go back to the start."""
        if self.run.is_complete and self.run.parameters:
            weights = self.trace.update.after
            if self.edit(tr("Update"), lambda document: set_values(document, weights)):
                self.go_to(0)

    def toggle_form(self) -> None:
        self.jacobian_form = not self.jacobian_form
        self.changed.emit()

    def select_after_edit(self, keys: Iterable[Key]) -> None:
        """Select these nodes once the edit under way is on show."""
        self._wanted_selection = frozenset(keys)

    def _show(self, document: Document) -> None:
        """Make this the latest document, and start the pass that will put it on show."""
        self.latest = document
        self.edited.emit()
        view_of = self._viewer()
        is_known = document.runs_like(self.document) and not self._is_opening
        if is_known and (document.positions or not _is_large(document)):
            self.worker.cancel()
            self._publish(view_of(self.run))
            return
        shown = self.run

        def work() -> Work[Shown]:
            run = shown if is_known else (yield from pass_stages(document.feed, strict=False))
            return view_of(run)

        if _is_large(document):
            self.worker.start(in_thread(work()), self._publish, wait=0)
        else:
            self.worker.start(work(), self._publish, wait=PATIENCE_SECONDS)

    def _viewer(self) -> Callable[[Run], Shown]:
        """A function that lays out a run.

        It may be called on another thread, so it copies what it needs from the workspace now.
        """
        document, before, positions = self.latest, self.diagram, self.positions
        old, has_same_settings = self.trace, document.settings == self.document.settings
        is_automatic = not (self._is_opening or document.positions or self.document.positions)

        def view_of(run: Run) -> Shown:
            diagram = Diagram(document, run.plan)
            stays = is_automatic and (diagram.kinds, diagram.links) == (before.kinds, before.links)
            trace = old if run is old.run and has_same_settings else document.steps(run)
            first_non_finite(trace)  # The panes ask for this at once, and the answer is cached.
            return trace, diagram, positions if stays else complete(diagram, document.positions)

        return view_of

    def _publish(self, view: Shown) -> None:
        """Put a finished pass on show. The cursor and the selection stay where they still apply."""
        document, old, opening = self.latest, self.trace, self._is_opening
        self.trace, diagram, self.positions = view
        if self.run is old.run:
            self.trace.notation = old.notation
        if document.positions and not self.positions.keys() <= document.positions.keys():
            document = self.latest = replace(
                document, positions={**document.positions, **self.positions}
            )
        unfit_before = [] if opening else self.document.misfits(old.run.plan)
        if unfit := document.misfits(self.run.plan):
            document = self.latest = replace(document, allows_misfits=True)
        self.document, self.diagram, self._is_opening = document, diagram, False
        if opening:
            self.cursor, self.marks = min(document.first_step, len(self.trace) - 1), {}
        else:
            self.cursor = self.trace.same_step(old, self.cursor)
        nodes = frozenset() if opening else frozenset(document.graph.nodes)
        self.selection = nodes & (
            self.selection if self._wanted_selection is None else self._wanted_selection
        )
        self.breakpoints, self._wanted_selection = self.breakpoints & nodes, None
        if opening:
            self.opened.emit()
        if unfit != unfit_before:
            self._tell_of_misfits(unfit, opening)
        self.changed.emit()

    def _tell_of_misfits(self, keys: list[Key], opening: bool) -> None:
        remedy = (
            tr("Put the sizes back, or train again.") if opening else tr("Undo, or train again.")
        )
        text = tr(
            "The stored weights of {names} no longer fit, and are random now.",
            names=tr(listed(keys)),
        )
        self.said.emit(f"{text} {remedy}" if keys else "", bool(keys))

    def go_to(self, position: int) -> None:
        position = min(max(position, 0), len(self.trace) - 1)
        if position != self.cursor:
            self.cursor = position
            self.moved.emit()

    def next_position(self, direction: int) -> int:
        """The position one step forward or back. Steps that a folded card hides are skipped."""
        return step_over(self.trace, self.diagram.heads, self.cursor, direction)

    def advance(self, direction: int) -> None:
        self.go_to(self.next_position(direction))

    def select(self, keys: Iterable[Key]) -> None:
        if (selection := frozenset(keys)) != self.selection:
            self.selection = selection
            self.selected.emit()

    @property
    def sole_selection(self) -> Key | None:
        return next(iter(self.selection)) if len(self.selection) == 1 else None

    def set_marks(self, marks: Mapping[Key, tuple[str, str]], owner: object = None) -> None:
        """Show these marks on the cards. An `owner` can clear only the marks that it set itself."""
        if marks or owner is self._marks_owner:
            self._marks_owner = owner
            if marks != self.marks:
                self.marks = dict(marks)
                self.marks_changed.emit()

    def toggle_breakpoints(self, keys: Iterable[Key]) -> None:
        self.breakpoints ^= frozenset(keys)
        self.breakpoints_changed.emit()
