"""Two views of the whole backward pass: its equations, and how much work it takes."""

from functools import partial
from math import log10

from PySide6.QtGui import QGuiApplication

from gradient_core.arrays import format_number
from gradient_core.explain.cost import cost
from gradient_core.explain.derivation import Derivation, Line
from gradient_core.keys import NOWHERE, Key
from gradient_core.phrases import Phrase
from gradient_core.work import Work, as_work, in_thread
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.blocks import Block, Box, Column, Row, Text, note
from gradient_explorer.paint.theme import theme
from gradient_explorer.paint.translation import tr
from gradient_explorer.panes.debugging.debug_view import Bar, DebugView, Equation
from gradient_explorer.widgets.controls import button, row

LINES_ON_A_PAGE, GAP, PADDING = 60, 4, 5


class DerivationView(DebugView):
    """The backward pass as typeset equations. A click on a line goes to its step."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "lines", tr("The backward pass in equations"))
        self.back = button(tr("Previous line"), tr("Go to the line above"), partial(self._move, -1))
        self.on = button(tr("Next line"), tr("Go to the line below"), partial(self._move, 1))
        self.copy = button(tr("Copy LaTeX"), tr("Copy the whole derivation"), self._copy)
        self.add(self.sheet, row(self.back, self.on, None, self.copy))
        self.derivation: Derivation | None = None
        self._nodes: list[Key] = []
        self._page = 0
        self._equations: dict[Line, Equation] = {}
        self._remarks: list[Phrase] = []
        #: The line last clicked, and its step. If that step completes several lines, this one is
        #: lit.
        self._chosen = NOWHERE, 0

    def forget(self) -> None:
        super().forget()
        self.derivation = None

    def compute(self) -> None:
        work = as_work(partial(Derivation, self.workspace.run))
        self.worker.start(in_thread(work) if self.workspace.is_large else work, self._derived)

    def _derived(self, derivation: Derivation) -> None:
        self.derivation, self._nodes, self._page = derivation, derivation.nodes, -1
        self.follow_cursor()

    @property
    def current(self) -> Key | None:
        """The line that the step on show contributes to."""
        key, cursor = self._chosen
        if key in self._nodes and cursor == self.workspace.cursor:
            return key
        message = self.workspace.step.message
        return self.derivation.line_for(message.source) if self.derivation and message else None

    def follow_cursor(self) -> None:
        if self.derivation is None:
            return
        current = self.current
        page = (
            self._nodes.index(current) // LINES_ON_A_PAGE if current in self._nodes else self._page
        )
        if (page := max(page, 0)) != self._page:
            self._page = page
            self.worker.start(self._typeset(self.derivation), self._show_page)
        else:
            self.redraw()

    def _typeset(self, derivation: Derivation) -> Work[dict[Line, Equation]]:
        equations = {}
        keys = self._nodes[self._page * LINES_ON_A_PAGE :][:LINES_ON_A_PAGE]
        for line in derivation.lines_of(keys):
            equations[line] = Equation.of(line, 15 if line.term else 13)
            equations[line].height(self.sheet.page_width() - 2 * PADDING)
            yield
        return equations

    def _show_page(self, equations: dict[Line, Equation]) -> None:
        self._equations = equations
        self._remarks = self.derivation.remarks(equations) if self.derivation else []
        self.redraw()

    def redraw(self) -> None:
        if self.worker.is_busy:
            return
        current, first = self.current, self._page * LINES_ON_A_PAGE
        blocks: list[Block] = [note(tr("Shape convention: a gradient has its variable's shape."))]
        if len(self._nodes) > LINES_ON_A_PAGE:
            text = tr("Lines {first} to {last} of {count}; the page follows the steps.")
            last = min(first + LINES_ON_A_PAGE, len(self._nodes))
            blocks.append(note(text.format(first=first + 1, last=last, count=len(self._nodes))))
        width, top = self.sheet.page_width(), None
        for line, equation in self._equations.items():
            if not line.term:
                blocks.append(Row([note(tr("let")), equation], widths=[34, width - 40]))
                continue
            if line.node == current:
                top = sum(block.height(width) + GAP for block in blocks)
            outline = theme().downstream if line.node == current else ""
            hint = tr("Go to the step that completes this gradient")
            blocks.append(Box(equation, partial(self._choose, line.node), outline, hint, PADDING))
        self.show_blocks([*blocks, *(note(tr(remark)) for remark in self._remarks)], GAP)
        bar = self.sheet.verticalScrollBar()
        if top is not None and not bar.value() <= top <= bar.value() + bar.pageStep() - 70:
            bar.setValue(round(top - bar.pageStep() / 3))

    def _choose(self, key: Key) -> None:
        self.go_to_gradient(key)
        self._chosen = key, self.workspace.cursor
        self.follow_cursor()

    def _move(self, by: int) -> None:
        if self.derivation and self._nodes:
            place = self._nodes.index(self.current) + by if self.current in self._nodes else 0
            self._choose(self._nodes[min(max(place, 0), len(self._nodes) - 1)])

    def _copy(self) -> None:
        if self.derivation:
            QGuiApplication.clipboard().setText(self.derivation.latex)
            self.workspace.said.emit(tr("The derivation is on the clipboard."), False)


class CostView(DebugView):
    """Compares the work of forward, backward with and without sharing, and numerical gradients."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "cost", tr("What the gradients cost"))
        self.add(self.sheet)

    def compute(self) -> None:
        self.cost = cost(self.workspace.run)
        self.redraw()

    def redraw(self) -> None:
        found, colours = self.cost, theme()
        ways = [
            (tr("Forward"), found.forward, colours.accent),
            (tr("Backward, with δ shared"), found.backward, colours.accent),
            (tr("Backward, anew for each parameter"), found.unshared, colours.carried),
            (tr("Numerical: two forward passes an entry"), found.numerical, colours.carried),
        ]
        most = log10(max(10, *(count for _, count, _ in ways)))
        text = tr("Operations on single numbers, for the gradients of {count} entries.")
        blocks: list[Block] = [Text(text.format(count=f"{found.entries:,}"))]
        for name, count, code in ways:
            ratio = count / max(found.forward, 1)
            times = f"{ratio:,.0f}" if ratio >= 100 else format_number(ratio, 2)
            figures = tr("{count}, or {times} × forward", count=f"{count:,}", times=times)
            bar = Bar(log10(max(count, 1)) / most, code)
            blocks.append(Column([Text(name, bold=True), bar, note(figures)], 2))
        self.show_blocks([*blocks, note(tr("The bars are on a logarithmic scale."))], 10)
