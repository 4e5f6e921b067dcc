"""The pane "Values": all the numbers of the selected node, and the ways to change them."""

import re
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QFileDialog, QStackedLayout, QTabBar

from gradient_core import Document, limits
from gradient_core.arrays import Array, format_number
from gradient_core.document import values
from gradient_core.errors import excerpt
from gradient_core.explain.update import Nudge, nudge_stages
from gradient_core.explain.word_labels import row_labels
from gradient_core.files.array_files import read_array
from gradient_core.keys import NOWHERE, Key
from gradient_core.ops import inputs
from gradient_explorer.model.worker import Worker
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.translation import shape_text, tr
from gradient_explorer.panes.values.model_settings import SettingsForm
from gradient_explorer.panes.values.slice_picker import SlicePicker
from gradient_explorer.panes.values.value_table import ArrayTable
from gradient_explorer.widgets import controls
from gradient_explorer.widgets.controls import row, stacked
from gradient_explorer.widgets.pane import Pane


class ValuesPane(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "values", tr("Values"))
        self.heading = controls.label(style="heading", wrap=True)
        self.remark = controls.label(style="muted", wrap=True)
        self.nudged = controls.label(wrap=True)
        self.worker = Worker(self)
        self.which = controls.described(
            QTabBar(drawBase=False, expanding=False), tr("Value or gradient")
        )
        self.which.addTab(tr("Value"))
        self.which.addTab(tr("Gradient after the whole pass"))
        self.which.currentChanged.connect(self.invalidate)
        self.table = ArrayTable()
        self.table.setAccessibleName(self.title)
        self.table.numbers.edited.connect(self._set_value)
        self.table.numbers.refused.connect(lambda cause: workspace.said.emit(cause, True))
        self.table.selectionModel().currentChanged.connect(self._forget_nudge)
        self.slices = SlicePicker()
        self.slices.picked.connect(self._show_slice)
        self.shape = controls.line_edit(
            tr("The shape, such as 3 × 2; empty for a scalar"), self._reshape
        )
        self.frozen = controls.check_box(
            tr("Frozen"), tr("Updates leave a frozen parameter alone"), self._freeze
        )
        self.initialiser = controls.choice(
            tr("How new numbers are drawn"), lambda name: self._draw(), inputs.INITIALISERS
        )
        self.scale = controls.number(
            tr("What the drawn numbers are multiplied by"), -1e6, 1e6, lambda scale: self._draw()
        )
        controls.set_width(self.scale, 56)
        self.seed = controls.whole_number(
            tr("The seed of this node's numbers"), 0, 9999, lambda seed: self._draw()
        )
        self.epsilon = controls.number(
            tr("The size of the nudge"), -1e6, 1e6, lambda epsilon: self._nudge()
        )

        self.nudge_button = controls.button(
            tr("Nudge this entry"), tr("Compare gradient × ε with the real change"), self._nudge
        )
        controls.show_value(self.epsilon, 0.01)
        self.tools = stacked(
            row(
                tr("Shape"),
                self.shape,
                self.frozen,
                controls.button(tr("Load…"), tr("Read a .npy or .csv file"), self._choose_file),
            ),
            row(
                controls.button(tr("Draw"), tr("Replace the numbers with seeded ones"), self._draw),
                self.initialiser,
                "×",
                self.scale,
                tr("seed"),
                self.seed,
                None,
            ),
            row(self.nudge_button, "ε", self.epsilon, None),
            row(self.nudged),
        )
        self.settings = SettingsForm(workspace)
        self.pages = QStackedLayout()
        self.pages.addWidget(self.settings)
        self.pages.addWidget(
            stacked(
                row(self.heading), row(self.remark), self.which, self.slices, self.table, self.tools
            )
        )
        self.add(self.pages)
        workspace.selected.connect(self.invalidate)

    @property
    def key(self) -> Key:
        return self.workspace.sole_selection or NOWHERE

    def refresh(self) -> None:
        workspace, key, run = self.workspace, self.key, self.workspace.run
        self.pages.setCurrentIndex(bool(key))
        self._forget_nudge()
        if not key:
            self.settings.refresh()
            return
        is_editable, is_known = values.is_editable(workspace.document, key), key in run.plan.values
        shows_gradient = self.which.currentIndex() == 1
        array = np.zeros(0)
        if is_known and not shows_gradient:
            array = (
                values.current_value(workspace.document, key, run.plan)
                if is_editable
                else run.value(key)
            )
        elif run.has_gradient(key):
            array = run.gradient(key)
        self.heading.setText(excerpt(workspace.trace.notation.definition_text(key), 120))
        remark = (
            shape_text(array.shape)
            if array.size
            else tr("There is no gradient here.")
            if is_known
            else tr("Waits for an input.")
        )
        self.remark.setText(tr(run.plan.problems.get(key, "")) or remark)
        self.table.numbers.show_array(
            array, is_editable and not shows_gradient, row_labels(run, key, array)
        )
        self.table.fit_cells()
        self.slices.show_array(array, self.table.numbers.slice, run.is_sequence(key))
        self.tools.setVisible(is_editable)
        if is_editable and is_known:
            options = run.plan.calls[key].options
            self.shape.setText(" × ".join(map(str, run.value(key).shape)))
            self.frozen.setVisible("frozen" in options)
            self.frozen.setChecked(bool(options.get("frozen")))
            self.initialiser.setCurrentText(options["init"])
            controls.show_value(self.scale, options["scale"])
            controls.show_value(self.seed, options["seed"])
            self.nudge_button.setEnabled(run.has_gradient(key))

    def _show_slice(self, number: int) -> None:
        self.table.numbers.slice = number
        self.refresh()

    def _edit(self, text: str, change: Callable[[Document, Key], Document]) -> None:
        if (key := self.key) and values.is_editable(self.workspace.document, key):
            self.workspace.edit(text, lambda document: change(document, key))

    def _set_value(self, array: Array) -> None:
        self._edit(
            tr("Edit values"), lambda document, key: values.set_values(document, {key: array})
        )

    def _reshape(self, text: str) -> None:
        sizes = rf"\d{{1,12}}([\s,x×*]+\d{{1,12}}){{0,{limits.RANK}}}"
        if not re.fullmatch(rf"[\s(]*({sizes})?[\s,)]*", text):
            self.workspace.said.emit(tr("A shape is written like 3, or 3 × 2."), True)
            return
        shape = tuple(map(int, re.findall(r"\d+", text)))
        self._edit(
            tr("Change the shape"), lambda document, key: values.reshape(document, key, shape)
        )

    def _freeze(self, frozen: bool) -> None:
        self._edit(
            tr("Freeze"), lambda document, key: values.set_option(document, key, "frozen", frozen)
        )

    def _draw(self) -> None:
        chosen = self.initialiser.currentText(), self.scale.value(), self.seed.value()
        self._edit(
            tr("Draw new numbers"),
            lambda document, key: values.reinitialise(document, key, *chosen),
        )

    def _choose_file(self) -> None:
        name, _ = QFileDialog.getOpenFileName(
            self, tr("Load numbers"), "", tr("Arrays") + " (*.npy *.csv *.tsv *.txt)"
        )
        if name:
            self._edit(
                tr("Load numbers"),
                lambda document, key: values.set_values(document, {key: read_array(Path(name))}),
            )

    def _nudge(self) -> None:
        run, key, numbers, current = (
            self.workspace.run,
            self.key,
            self.table.numbers,
            self.table.currentIndex(),
        )
        if not run.has_gradient(key) or not numbers.array.size:
            return
        entry = numbers.entry_at(max(current.row(), 0), max(current.column(), 0))
        self.nudged.setText(tr("Working it out…"))
        self.worker.start(nudge_stages(run, key, entry, self.epsilon.value()), self._show_nudge)

    def _forget_nudge(self) -> None:
        self.worker.cancel()
        self.nudged.clear()

    def _show_nudge(self, found: Nudge) -> None:
        self.nudged.setText(
            tr(
                "Predicted: {gradient} × {epsilon} = {predicted}\n"
                "Real change of {output}: {actual}",
                gradient=format_number(found.gradient, 6),
                epsilon=format_number(found.epsilon),
                predicted=format_number(found.predicted, 6),
                output=self.workspace.run.output,
                actual=format_number(found.actual, 6),
            )
        )
