"""The tensors that can be copied, for a list to pick from."""

from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from gradient_core.arrays import Array
from gradient_core.export.handouts import MOST_VARIANTS
from gradient_core.keys import Key
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.translation import tr
from gradient_explorer.widgets import controls


def copyable(workspace: Workspace) -> Iterator[tuple[str, Callable[[], Array | None]]]:
    """Those of the selection, then of the step, then of every name. Each is fetched on demand."""
    run, step, label = workspace.run, workspace.step, workspace.trace.notation.label

    def of_node(key: Key) -> Iterator[tuple[str, Callable[[], Array | None]]]:
        name = key if run.graph.nodes[key].named else label(key)
        yield tr("value of {name}", name=name), partial(run.value, key)
        if run.has_gradient(key):
            yield tr("gradient of {name}", name=name), partial(run.gradient, key)

    selected = sorted(workspace.selection & run.plan.values.keys())
    for key in selected:
        yield from of_node(key)
    if step.message:
        yield tr("this step's upstream gradient"), lambda: step.upstream
        yield tr("this step's local gradient"), lambda: step.local
        yield tr("this step's downstream gradient"), lambda: step.downstream
    elif step.value is not None:
        yield tr("this step's value"), lambda: step.value
    for key in run.graph.names:
        if key in run.plan.values and key not in workspace.selection:
            yield from of_node(key)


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
