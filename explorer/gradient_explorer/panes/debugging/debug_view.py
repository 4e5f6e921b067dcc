"""The base class of the views that explain and check gradients, and the blocks that they share."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from PySide6.QtCore import QRectF
from PySide6.QtGui import QHideEvent, QPainter

from gradient_core.engine.run import Run
from gradient_core.explain.derivation import Line
from gradient_core.keys import Key
from gradient_core.notation import formulas as f
from gradient_core.notation.printer import Formula
from gradient_explorer.model.worker import Worker
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.blocks import Block, Box, Column, Hits, Maths, Row, Text, note
from gradient_explorer.paint.pen import draw_box
from gradient_explorer.paint.theme import theme
from gradient_explorer.paint.translation import tr
from gradient_explorer.widgets.pane import Pane
from gradient_explorer.widgets.sheet import Sheet

#: The most names that a list offers, or that a page has rows for.
MOST_LISTED = 300


class DebugView(Pane):
    def __init__(self, workspace: Workspace, name: str, title: str) -> None:
        super().__init__(workspace, name, title)
        self.sheet, self.worker = Sheet(title), Worker(self)
        self.worker.failed.connect(self.show_problem)
        self._run: Run | None = None

    def refresh(self) -> None:
        run = self.workspace.run
        self.setEnabled(run.is_complete)  # Its lists would still offer the previous model's names.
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
        """Show what has been computed, in the present theme and convention."""

    def forget(self) -> None:
        """Drop all that belongs to the last run."""
        self._run = None
        self.worker.cancel()
        self.mark({})

    def hideEvent(self, event: QHideEvent) -> None:
        """A hidden view stops its work and clears its marks. It starts again when it is shown."""
        if not event.spontaneous():
            self.forget()
            self.invalidate()

    def show_blocks(self, blocks: Sequence[Block], gap: float = 6) -> None:
        self.sheet.show_page(Column(blocks, gap))

    def show_problem(self, text: str) -> None:
        self.show_blocks([Text(text, theme().error)])

    def mark(self, marks: Mapping[Key, tuple[str, str]]) -> None:
        self.workspace.set_marks(marks, self)

    def go_to_gradient(self, key: Key) -> None:
        """Go to the step that completes a node's gradient."""
        workspace = self.workspace
        if workspace.run.has_gradient(key):
            is_sequence = workspace.run.is_sequence(key)
            t = workspace.trace.t_of(key, workspace.cursor) if is_sequence else None
            workspace.go_to(workspace.trace.completed_at(key, t))

    def names(self) -> list[Key]:
        run = self.workspace.run
        return [name for name in run.graph.names if run.has_gradient(name)][-MOST_LISTED:]


MOST_SUMMANDS = 12


@dataclass
class Equation(Block):
    """An equation that breaks into lines between its pieces if it is too wide."""

    pieces: Sequence[Formula]
    pixels: int = 15
    _laid_out: dict[float, Column] = field(default_factory=dict)

    @classmethod
    def of(cls, line: Line, pixels: int = 15) -> "Equation":
        first, *rest = f.summands(line.right)
        more = [f.form("plus", f.sign("…"))] * (len(rest) >= MOST_SUMMANDS)
        right = f.form("which is", first)
        return cls([line.left, right, *rest[: MOST_SUMMANDS - 1], *more], pixels)

    def _maths(self, latex: str) -> Maths:
        return Maths(latex, self.pixels, centred=False)

    def _rows(self, width: float) -> Column:
        if width not in self._laid_out:
            first, *rest = (piece.latex for piece in self.pieces)
            rows = [first]
            for piece in rest:
                if self._maths(joined := f"{rows[-1]} {piece}").width() * 0.92 <= width:
                    rows[-1] = joined
                else:
                    rows.append(rf"\quad {piece}")
            self._laid_out[width] = Column([self._maths(row) for row in rows], 3)
        return self._laid_out[width]

    def height(self, width: float) -> float:
        return self._rows(width).height(width)

    def paint(self, painter: QPainter, rect: QRectF, hits: Hits) -> None:
        self._rows(rect.width()).paint(painter, rect, hits)

    def words(self) -> str:
        return " ".join(piece.text for piece in self.pieces)


@dataclass
class Bar(Block):
    share: float
    code: str

    def height(self, width: float) -> float:
        return 10

    def paint(self, painter: QPainter, rect: QRectF, hits: Hits) -> None:
        draw_box(painter, rect, theme().inset, radius=2)
        length = max(rect.width() * min(self.share, 1), 2)
        draw_box(painter, QRectF(rect.left(), rect.top(), length, 10), self.code, radius=2)


def verdict_row(
    name: str, verdict: str, tone: str, detail: str, clicked: Callable[[], object], hint: str
) -> Block:
    """`tone` names a colour of the theme."""
    cells = [
        Text(name, bold=True),
        Text(verdict, getattr(theme(), tone)),
        Text(detail, theme().muted, 11),
    ]
    return Box(Row(cells, widths=(64, 86)), clicked, hint=hint, padding=4)
