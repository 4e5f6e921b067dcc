"""The work done by forward, by backward with and without sharing, and by numerical gradients."""

from math import log10

from gradient_core.arrays import format_number
from gradient_core.explain.cost import cost
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.blocks import Block, Column, Text, note
from gradient_explorer.paint.theme import theme
from gradient_explorer.paint.translation import tr
from gradient_explorer.panes.debugging.view import Bar, View


class CostView(View):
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
