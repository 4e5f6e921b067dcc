"""The form with the options of training."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDoubleSpinBox, QGridLayout, QSpinBox, QWidget

from gradient_core.document.training_setup import OPTIMIZERS
from gradient_core.training import datasets
from gradient_core.training.run_options import why_idle
from gradient_explorer.model.training_session import CAPTIONS
from gradient_explorer.paint.translation import tr
from gradient_explorer.panes.training.session_pane import SessionPane
from gradient_explorer.widgets import controls

#: Options for which a 0 in the form leaves the choice to the size of the data.
AUTOMATIC = ("rate", "batch", "epochs")


class OptionsForm(QWidget):
    def __init__(self, pane: SessionPane) -> None:
        super().__init__()
        self.pane, self.workspace = pane, pane.workspace
        auto, off = tr("auto"), tr("off")
        self.optimizer = controls.choice(
            tr("The optimizer"), partial(self._set, "optimizer"), OPTIMIZERS
        )
        self.numbers: dict[str, QSpinBox | QDoubleSpinBox] = {
            "rate": controls.number(
                tr("The learning rate. It can change in mid-run"),
                0,
                1e6,
                partial(self._set, "rate"),
                auto,
            ),
            "batch": controls.whole_number(
                tr("Examples in one update"), 0, 10**5, partial(self._set, "batch"), auto
            ),
            "epochs": controls.whole_number(
                tr("Passes over the data"), 0, 10**5, partial(self._set, "epochs"), auto
            ),
            "weight_decay": controls.number(
                tr("Weight decay"), 0, 10, partial(self._set, "weight_decay"), off
            ),
            "clip": controls.number(
                tr("The largest norm of the gradient"), 0, 1e6, partial(self._set, "clip"), off
            ),
            "truncate": controls.whole_number(
                tr("Cut the backward pass every so many steps, while the state passes on"),
                0,
                10**5,
                partial(self._set, "truncate"),
                off,
            ),
        }
        self.dropout = controls.number(
            tr("The rate of the model's dropout nodes"), 0, 0.95, self._set_dropout, off
        )
        self.seed = controls.whole_number(
            tr("The same seed gives the same run"),
            0,
            10**6,
            lambda seed: self.workspace.set_settings(tr("Set the seed"), seed=seed),
        )
        self.switches = {
            name: controls.check_box(text, tip, partial(self._set, name))
            for name, text, tip in (
                ("anneal", tr("Falling rate"), tr("The rate falls to 0 over the run")),
                ("freeze_vectors", tr("Frozen vectors"), tr("Leave the word vectors alone")),
                (
                    "resume",
                    tr("Go on from the present weights"),
                    tr("Otherwise a trained model starts again from its seed"),
                ),
            )
        }
        captions = (tr("rate"), tr("batch"), tr("epochs"), tr("decay"), tr("clip"), tr("chunks"))
        fields = [
            (tr("method"), self.optimizer),
            *zip(captions, self.numbers.values(), strict=True),
            (tr("dropout"), self.dropout),
            (tr("seed"), self.seed),
        ]
        grid = QGridLayout(self)
        grid.setContentsMargins(8, 2, 4, 2)
        grid.setSpacing(3)
        for number, (caption, field) in enumerate(fields):
            controls.set_width(field, 86 if number % 2 == 0 else 68)
            beside = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            grid.addWidget(controls.label(caption, "muted"), number // 2, number % 2 * 2, beside)
            grid.addWidget(field, number // 2, number % 2 * 2 + 1)
        grid.addWidget(self.switches["anneal"], 4, 2, 1, 2)
        grid.addWidget(self.switches["freeze_vectors"], 5, 0, 1, 4)
        grid.addWidget(self.switches["resume"], 6, 0, 1, 4)
        grid.setRowStretch(7, 1)
        every = {**self.numbers, **self.switches, "dropout": self.dropout}
        self._conditional = {
            name: (every[name], every[name].toolTip()) for name in (*CAPTIONS, "dropout")
        }

    def _set(self, name: str, value: Any) -> None:
        self.pane.set_options(
            tr("Set a training option"),
            ("option", name),
            **{name: value or None if name in AUTOMATIC else value},
        )
        if name == "rate" and value:
            self.pane.session.ask("rate", value)

    def _set_dropout(self, rate: float) -> None:
        self.workspace.edit(
            tr("Set a training option"),
            lambda document: datasets.with_sizes(document, dropout=rate),
            "dropout",
        )

    def refresh(self) -> None:
        document, calls = self.workspace.document, self.workspace.run.plan.calls
        options, is_free = document.training.options, not self.pane.session.is_under_way
        self.optimizer.setCurrentText(options.optimizer)
        for name, box in self.numbers.items():
            controls.show_value(box, getattr(options, name) or 0)
            box.setEnabled(is_free or name == "rate")
        for name, switch in self.switches.items():
            switch.setChecked(getattr(options, name))
        for widget in (self.optimizer, self.seed, *self.switches.values()):
            widget.setEnabled(is_free)
        rates = [calls[key].options["rate"] for key in datasets.dropouts(document) if key in calls]
        controls.show_value(self.dropout, max(rates, default=0))
        for name, (widget, tip) in self._conditional.items():
            reason = why_idle(document, name)
            # An option that is set but has no effect stays enabled, so that it can be turned off.
            widget.setEnabled(is_free and (not reason or bool(getattr(options, name, False))))
            widget.setToolTip(tr("Not available: {reason}", reason=tr(reason)) if reason else tip)
        controls.show_value(self.seed, document.settings.seed)
