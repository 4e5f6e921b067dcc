"""The numbers that belong to the whole model: named sizes, the seed, the learning rate."""

from functools import partial

from PySide6.QtWidgets import QFormLayout, QWidget

from gradient_core import limits
from gradient_core.document import values
from gradient_core.keys import Key
from gradient_core.language.sizes import tidy
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.translation import tr
from gradient_explorer.widgets import controls

MOST_SIZES = 20


class SettingsForm(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace
        self.form = QFormLayout(self)
        self.form.addRow(
            controls.label(tr("Click a node to see and edit its numbers."), "muted", wrap=True)
        )
        self.form.addRow(controls.label(tr("The whole model"), "heading"))
        self.rate = controls.number(
            tr("α in θ ← θ − α∇J"),
            0,
            1e6,
            lambda rate: workspace.set_settings(tr("Set the rate"), rate=rate),
        )
        self.seed = controls.whole_number(
            tr("The seed of all that is random"),
            0,
            limits.SEED,
            lambda seed: workspace.set_settings(tr("Set the seed"), seed=seed),
        )
        controls.set_width(self.seed, 110)
        self.form.addRow(tr("Learning rate"), self.rate)
        self.form.addRow(tr("Seed"), self.seed)
        self.sizes: dict[Key, controls.NumberBox] = {}

    def refresh(self) -> None:
        document = self.workspace.document
        controls.show_value(self.rate, document.settings.rate)
        controls.show_value(self.seed, document.settings.seed)
        sizes = dict(list(values.named_sizes(document).items())[:MOST_SIZES])
        for name in self.sizes.keys() - sizes.keys():
            self.form.removeRow(self.sizes.pop(name))
        for name, size in sizes.items():
            if name not in self.sizes:
                self.sizes[name] = controls.number(
                    tr("A named size or setting"), -1e9, 1e9, partial(self._set, name)
                )
                self.sizes[name].setStepType(controls.NumberBox.StepType.DefaultStepType)
                self.form.addRow(controls.label(name), self.sizes[name])
            self.sizes[name].setSingleStep(1 if isinstance(size, int) else 0.05)
            controls.show_value(self.sizes[name], size)

    def _set(self, name: Key, size: float) -> None:
        self.workspace.edit(
            tr("Set {name}", name=name),
            lambda d: values.set_values(d, {name: tidy(size)}),
            ("size", name),
        )
