"""The Jacobian between two nodes, beside the shortcut that backward takes."""

import numpy as np

from gradient_core.arrays import Array, format_number
from gradient_core.explain.jacobian import End, Jacobian
from gradient_core.keys import Key
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.blocks import Block, Box, Tensor, Text, note
from gradient_explorer.paint.translation import tr
from gradient_explorer.panes.debugging.debug_view import DebugView, Equation
from gradient_explorer.widgets.controls import (
    check_box,
    choice,
    row,
    set_width,
    show_choices,
    show_value,
    stacked,
    whole_number,
)

#: The part in view is at most this many entries of the one node, by that many of the other.
ROWS, COLUMNS = 24, 60


class JacobianView(DebugView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "jacobian", tr("The Jacobian between two nodes"))
        self.of = choice(tr("The node that is differentiated"), self._changed)
        self.by = choice(tr("The node that it is differentiated by"), self._changed)
        self.of_t = whole_number(tr("The step of the differentiated node"), 1, 1, self._changed)
        self.by_t = whole_number(tr("The step of the other node"), 1, 1, self._changed)
        self.top = whole_number(tr("The first entry in view of the one node"), 0, 0, self._changed)
        self.left = whole_number(tr("The first entry in view of the other"), 0, 0, self._changed)
        for box in (self.of, self.by):
            set_width(box, 74)
        tip = tr("A row for each entry of the result; else the shape convention, its transpose")
        self.form = check_box(tr("Jacobian form"), tip, lambda _: workspace.toggle_form())
        self._part = stacked(row(tr("From entry"), self.top, tr("by entry"), self.left, None))
        ends = row(tr("Of"), self.of, self.of_t, tr("by"), self.by, self.by_t, None)
        self.add(ends, row(self.form), self._part, self.sheet)
        self.jacobian: Jacobian | None = None
        self.block: Array | None = None
        self._entry = 0

    def compute(self) -> None:
        names, graph = self.names(), self.workspace.run.graph
        of, by = self.of.currentText(), self.by.currentText()
        if of not in names or by not in names:
            values = self.workspace.run.plan.values
            computed = [name for name in names if graph.nodes[name].inputs] or names
            of = next((name for name in computed[::-1] if values[name].shape), computed[-1])
            feeding = [name for name in names if name in graph.upstream({of}) - {of}]
            by = feeding[-1] if feeding else of
        show_choices(self.of, names, of)
        show_choices(self.by, names, by)
        self._changed()

    def _changed(self, _: object = None) -> None:
        run, ends = self.workspace.run, []
        if not run.is_complete or not self.of.currentText():
            return
        for names, step in ((self.of, self.of_t), (self.by, self.by_t)):
            key = Key(names.currentText())
            is_timed = run.is_sequence(key) and run.steps_of(key) > 0
            step.setVisible(is_timed)
            show_value(step, min(step.value(), run.steps_of(key)))
            step.setMaximum(max(run.steps_of(key), 1))
            ends.append(End(run, key, step.value() if is_timed else None))
        found = self.jacobian = Jacobian(run, *ends)
        spans = []
        for box, size, shown in zip(
            (self.top, self.left), found.shape, (ROWS, COLUMNS), strict=True
        ):
            last = min(max(size - shown, 0), 2**31 - 1)
            show_value(box, min(box.value(), last))
            box.setMaximum(last)
            box.setSingleStep(shown // 2)
            spans.append(slice(box.value(), box.value() + shown))
        self._part.setVisible(found.shape[0] > ROWS or found.shape[1] > COLUMNS)
        self.block, self._entry = None, 0
        self.worker.start(found.block_stages(*spans), self._show_block)
        if self.worker.is_busy:
            self.redraw()

    def _show_block(self, block: Array) -> None:
        self.block = block
        self.redraw()

    def redraw(self) -> None:
        found, is_row_form = self.jacobian, self.workspace.jacobian_form
        self.form.setChecked(is_row_form)
        if found is None:
            return
        rows, columns = found.shape if is_row_form else found.shape[::-1]
        down, across = (found.of.key, found.by.key)[:: 1 if is_row_form else -1]
        shape = tr(
            "{rows} × {columns}: a row for each entry of {down}, a column for each of {across}."
        )
        blocks: list[Block] = [
            Equation([found.formula(is_row_form)], 17),
            note(shape.format(rows=f"{rows:,}", columns=f"{columns:,}", down=down, across=across)),
            *self._numbers(found, is_row_form),
        ]
        if shortcut := found.shortcut_formula():
            text = tr(
                "Backward never builds it. With {delta} as the gradient of {of}, it sends {by}:"
            )
            blocks += [
                Text(text.format(delta=found.upstream.text, of=found.of.key, by=found.by.key)),
                Box(Equation([shortcut])),
            ]
        elif found.is_connected:
            blocks.append(
                Text(tr("Backward never builds it: it pulls one vector along each path."))
            )
        blocks += [Equation([meaning], 13) for meaning in found.meanings()]
        self.show_blocks(blocks, 8)

    def _numbers(self, found: Jacobian, is_row_form: bool) -> list[Block]:
        if self.block is None:
            return [note(tr("Computing…"))]
        if not self.block.size:
            return []
        block = self.block if is_row_form else self.block.T
        place = [int(i) for i in np.unravel_index(self._entry, block.shape)]
        down, across = place if is_row_form else place[::-1]
        of, by = (
            found.of.entry_text(self.top.value() + down),
            found.by.entry_text(self.left.value() + across),
        )
        picked = f"∂{of}/∂{by} = {format_number(self.block[down, across], 6)}"
        blocks: list[Block] = [
            Tensor(block, lit=[self._entry], on_click=self._pick),
            Text(picked, centred=True),
        ]
        if self.block.shape != found.shape:
            text = tr("Only the {rows} × {columns} entries in view are computed.")
            blocks.append(note(text.format(rows=block.shape[0], columns=block.shape[1])))
        return blocks

    def _pick(self, entry: int) -> None:
        self._entry = entry
        self.redraw()
