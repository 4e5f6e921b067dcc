"""Asks where an export should go, and then writes it, with progress and a way to cancel."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QVBoxLayout, QWidget

from gradient_core.arrays import Array
from gradient_core.errors import InputError
from gradient_core.export.core_formats import FORMATS, format_of
from gradient_core.export.handouts import MOST_VARIANTS, check_by_hand
from gradient_core.export.number_tables import TENSOR_TEXTS
from gradient_core.export.request import Request, TooLarge
from gradient_core.files.disk import write_atomically
from gradient_core.keys import Key
from gradient_core.work import Work, as_work, in_thread
from gradient_explorer.exporting.formats import SUBJECTS, all_formats
from gradient_explorer.exporting.pictures import View
from gradient_explorer.model.worker import SECONDS_BEFORE_PROGRESS, Worker, progress_dialog
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.translation import tr
from gradient_explorer.widgets import controls
from gradient_explorer.widgets.controls import Button, message_box
from gradient_explorer.widgets.plot import Plot
from gradient_explorer.widgets.search_popup import Found, SearchPopup
from gradient_explorer.window.workbench import Workbench


def copyable(workspace: Workspace) -> Iterator[tuple[str, Callable[[], Array | None]]]:
    """The tensors that can be copied, each with a function that fetches it.

    Those of the selection come first, then those of the step, and then those of every named node.
    """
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
    """Ask how many worksheets to make, and whether the first keeps the model's numbers.

    Returns None if the user cancels.
    """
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


T = TypeVar("T")

MOST_COPIED_ENTRIES = 200_000


class Exporter:
    def __init__(self, window: Workbench) -> None:
        self.window, self.workspace = window, window.workspace

    def _request(self) -> Request:
        """A request to export what is on show now. Later edits do not change it."""
        workspace = self.workspace
        workspace.collecting.emit()
        return Request(workspace.document, workspace.cursor, known=workspace.run)

    def _view(self, subject: str) -> View:
        window, workspace = self.window, self.workspace
        timeline = window.analysis.timeline if subject == "timeline" else None
        pane = window.docks.panes.get("training")
        plots = pane.findChildren(Plot) if pane else []
        return View(
            workspace.positions,
            window.canvas.is_unrolled,
            window.canvas.camera.visible,
            workspace.jacobian_form,
            workspace.marks,
            timeline.state if timeline else None,
            timeline.loss if timeline else None,
            [plot for plot in plots if plot.curves and plot.isVisible()],
        )

    def _refuses(self, kind: str) -> bool:
        if excuse := self._excuse(kind):
            self.workspace.said.emit(excuse, True)
        return bool(excuse)

    def _excuse(self, kind: str) -> str:
        """Why this cannot be exported, or "". It is checked before asking for a file's name."""
        self.workspace.collecting.emit()
        run = self.workspace.run
        if kind == "curves":
            has_curves = self.workspace.document.training.runs
            return "" if has_curves else tr("There are no training curves yet.")
        if self.workspace.latest.unparsed is not None:
            return tr("The equations have an error. Mend or undo it before you export.")
        if kind == "timeline" and not self.window.analysis.timeline:
            return tr("This model has no timeline.")
        if kind not in SUBJECTS and (run.plan.problems or not run.is_complete):
            return tr("This export needs a model without problems. Complete the equations first.")
        if kind == "worksheet":
            try:
                check_by_hand(run)
            except InputError as error:
                return tr(error.message)
        return ""

    def to_file(self, title: str, kind: str, endings: Sequence[str]) -> None:
        if self._refuses(kind):
            return
        filters = {f"{ending[1:].upper()} (*{ending})": ending for ending in endings}
        sheets = ask_for_worksheets(self.window, title) if kind == "worksheet" else (1, False)
        if sheets and (path := self.window.files.choose_path(title, filters, f"-{kind}")):
            self.write(path, kind, *sheets)

    def write(self, path: Path, kind: str, variants: int = 1, own_numbers: bool = False) -> None:
        if not self.window.files.may_export_to(path):
            return
        request = replace(self._request(), variants=variants, own_numbers=own_numbers)
        view = self._view(kind)

        def writing(request: Request) -> Work[None]:
            formats = [each for each in all_formats(view) if each.kind == kind]
            chosen = format_of(path, kind, formats)
            work = chosen.write(request)
            # Only the core's formats may leave this thread, since the others draw with Qt.
            is_threaded = self.workspace.is_large and chosen in FORMATS
            data = yield from in_thread(work) if is_threaded else work
            yield from in_thread(as_work(partial(write_atomically, path, data)))

        self._run(request, writing, lambda _: self._say(tr("Exported {name}.", name=path.name)))

    def copy_picture(self, subject: str) -> None:
        from gradient_explorer.exporting.devices import image_stages

        if self._refuses(subject):
            return

        def copy(image: QImage) -> None:
            QGuiApplication.clipboard().setImage(image)
            self._say(tr("The picture is on the clipboard."))

        drawing = partial(image_stages, view=self._view(subject), subject=subject)
        self._run(self._request(), drawing, copy)

    def copy_tensor(self, form: str) -> None:
        def copy(name: str, fetch: Callable[[], Array | None]) -> None:
            with self.workspace.telling_refusals():
                if (array := fetch()) is None or array.size > MOST_COPIED_ENTRIES:
                    raise InputError(tr("This is too large for the clipboard. Export it as .npz."))
                QGuiApplication.clipboard().setText(TENSOR_TEXTS[form](array))
                self._say(tr("Copied: {name}.", name=name))

        found = [
            Found((name,), "", partial(copy, name, fetch))
            for name, fetch in copyable(self.workspace)
        ]
        SearchPopup(self.window, tr("Which tensor?"), found).open_over(self.window)

    def _say(self, text: str) -> None:
        self.workspace.said.emit(text, False)

    def _run(
        self, request: Request, work: Callable[[Request], Work[T]], done: Callable[[T], object]
    ) -> None:
        """Each export has a worker of its own, so that a second does not cancel the first."""
        progress = progress_dialog(tr("Exporting…"), self.window)
        progress.setMinimumDuration(round(1000 * SECONDS_BEFORE_PROGRESS))
        progress.setValue(0)
        worker = Worker(progress)

        def attempt() -> Work[Callable[[], object]]:
            try:
                return partial(done, (yield from work(request)))
            except TooLarge as error:
                again = partial(self._run, replace(request, in_view=True), work, done)
                return partial(self._offer_part, error, again)
            except InputError as error:
                told = tr("Nothing was exported, and any old file is unchanged.")
                return partial(self.window.files.refuse, told, error)
            finally:
                progress.reset()
                progress.deleteLater()

        progress.canceled.connect(worker.cancel)
        worker.start(attempt(), lambda outcome: outcome())

    def _offer_part(self, error: TooLarge, again: Callable[[], None]) -> None:
        told = tr("This is too large: {cause}.", cause=tr(error.cause))
        box = message_box(self.window, told, tr("Export the part in view?"), Button.Yes | Button.No)
        box.button(Button.Yes).clicked.connect(lambda: again())
        box.open()
