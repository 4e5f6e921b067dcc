"""Asks how many worksheets are wanted, and with which numbers."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from gradient_core.export.handouts import MOST_VARIANTS
from gradient_explorer.look.words import tr
from gradient_explorer.widgets import controls


def ask_for_worksheets(parent: QWidget, title: str) -> tuple[int, bool] | None:
    """The count, and whether the first keeps the model's numbers. None if the user cancels."""
    dialog, question = QDialog(parent), tr("How many different worksheets?")
    dialog.setWindowTitle(title)
    count = controls.whole_number(question, 1, MOST_VARIANTS, lambda _: None)
    tip = tr("The others get small, round numbers.")
    own = controls.check_box(tr("The first has this model's numbers"), tip, lambda _: None)
    own.setChecked(True)
    kinds = QDialogButtonBox.StandardButton
    buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    asked = controls.row(controls.label(question), count, margin=0)
    controls.fill(QVBoxLayout(dialog), [asked, own, controls.label(tip, "muted"), buttons])
    count.selectAll()
    is_wanted = dialog.exec()
    dialog.deleteLater()
    return (count.value(), own.isChecked()) if is_wanted else None
