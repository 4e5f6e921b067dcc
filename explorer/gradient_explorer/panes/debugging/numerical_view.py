"""The numerical check of the whole model, with its progress."""

from collections.abc import Callable
from functools import partial

from gradient_core.arrays import format_number
from gradient_core.checking.check_reports import coverage
from gradient_core.checking.numerical import NodeCheck, NumericalCheck
from gradient_core.checking.slopes import MEANINGS, Verdict
from gradient_core.keys import Key
from gradient_core.work import Work
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.blocks import Block, Text, heading, note
from gradient_explorer.paint.theme import theme
from gradient_explorer.paint.translation import later, tr
from gradient_explorer.panes.debugging.debug_view import Bar, DebugView, verdict_row
from gradient_explorer.widgets.controls import button, row

#: For each verdict, the name of its colour and its caption.
LOOKS = {
    Verdict.AGREES: ("local", later("✓ agrees")),
    Verdict.NOISE: ("muted", later("≈ rounding")),
    Verdict.KINK: ("carried", later("∠ kink")),
    Verdict.POLE: ("carried", later("∞ pole")),
    Verdict.NAN: ("error", later("✗ NaN")),
    Verdict.MISMATCH: ("error", later("✗ mismatch")),
}


def _checking(check: NumericalCheck) -> Work[None]:
    for _ in check.stages():
        yield len(check.nodes) / max(len(check.names), 1)


class NumericalView(DebugView):
    def __init__(
        self, workspace: Workspace, look_closer: Callable[[Key, tuple[int, ...] | None], None]
    ) -> None:
        super().__init__(workspace, "numerical", tr("Numerical check of the model"))
        self._look_closer = look_closer
        self.again = button(tr("Check again"), tr("Run the numerical check anew"), self._restart)
        self.stop = button(tr("Cancel check"), tr("Stop, and keep what is done"), self._cancel)
        self.add(self.sheet, row(self.again, self.stop, None))
        self.check: NumericalCheck | None = None
        self.worker.progressed.connect(lambda _: self.redraw())

    def _restart(self) -> None:
        self.forget()
        self.refresh()

    def _cancel(self) -> None:
        self.worker.cancel()
        self.redraw()

    def compute(self) -> None:
        self.check = NumericalCheck(self.workspace.run)
        self.worker.start(_checking(self.check), lambda _: self.redraw())
        self.redraw()

    def redraw(self) -> None:
        if (check := self.check) is None:
            return
        self.stop.setEnabled(self.worker.is_busy)
        done, count = len(check.nodes), len(check.names)
        blocks: list[Block] = []
        if self.worker.is_busy or done < count:
            text = tr("Checked {done} of {count}", done=done, count=count)
            blocks += [heading(text), Bar(done / max(count, 1), theme().accent)]
        elif check.named(Verdict.NAN):
            blocks.append(heading(tr("A gradient is not a number")))
            blocks += (Text(tr(line)) for line in check.explanation())
        else:
            blocks.append(heading(tr("No mismatch") if check.ok else tr("Mismatch")))
        blocks.append(note(tr("Each gradient against (f(x + h) − f(x − h)) / 2h.")))
        blocks += map(self._row, check.nodes.values())
        if check.skipped:
            blocks.append(note(tr("{count} more names are left out.", count=f"{check.skipped:,}")))
        self.show_blocks(blocks, 4)
        if not self.worker.is_busy:
            looks = {name: LOOKS[node.verdict] for name, node in check.nodes.items()}
            self.mark({name: (tone, tr(text)) for name, (tone, text) in looks.items()})

    def _row(self, node: NodeCheck) -> Block:
        tone, caption = LOOKS[node.verdict]
        worst = node.worst
        numbers = tr(
            "Gradient {analytic}, numerical {numerical}. Click to see it drawn.",
            analytic=format_number(worst.analytic, 7),
            numerical=format_number(worst.numerical, 7),
        )
        clicked = partial(self._look_closer, node.name, worst.entry)
        hint = f"{tr(MEANINGS[node.verdict])}\n{numbers}"
        return verdict_row(node.name, tr(caption), tone, tr(coverage(node)), clicked, hint)
