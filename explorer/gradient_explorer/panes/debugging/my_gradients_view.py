"""Checks the user's own gradients, and again whenever their file or the model changes."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QFileDialog

from gradient_core.checking.check_reports import error_text
from gradient_core.checking.claims import Claim
from gradient_core.checking.diagnosis import Diagnosis, diagnosis_stages
from gradient_core.checking.given_gradients import write_values
from gradient_core.document.values import set_values
from gradient_core.engine.run import Run
from gradient_core.files.disk import check_not_input
from gradient_core.work import Work, in_thread
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.blocks import Block, Box, Column, Text, heading, note
from gradient_explorer.paint.small_multiples import node_tensor
from gradient_explorer.paint.theme import theme
from gradient_explorer.paint.translation import tr
from gradient_explorer.panes.debugging.debug_view import (
    MOST_LISTED,
    DebugView,
    Equation,
    verdict_row,
)
from gradient_explorer.widgets.controls import ElidedLabel, button, row

#: The file is polled, since a watcher would lose it when it is replaced or written anew.
POLL_MILLISECONDS = 300


def _diagnosing(run: Run, path: Path) -> Work[tuple[Diagnosis, list[Equation]]]:
    found = yield from diagnosis_stages(run, path)
    yield from found.blind_spot_stages()
    lines = found.formulas()
    meanings = [Equation.of(line, 13) for line in found.meanings()] if lines else []
    return found, [*map(Equation.of, lines), *meanings]


class MyGradientsView(DebugView):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "mine", tr("Check my gradients"))
        tip = tr("Choose an .npz or .json file of your own gradients")
        self.open_file = button(tr("My gradients…"), tip, self._ask)
        tip = tr("Stop checking this file")
        self.close_file = button(tr("Stop"), tip, partial(self.watch, None))
        self.file_name = ElidedLabel("muted")
        tip = tr("Save values at which those mistakes show, and give them to the model")
        self.use_values = button(tr("Use values that can tell…"), tip, self._use_values)
        self.add(row(self.open_file, self.file_name, self.close_file), self.use_values, self.sheet)
        #: The file of new values. It is None again once the user has saved gradients for them.
        self._saved: Path | None = None
        self.path: Path | None = None
        self.diagnosis: Diagnosis | None = None
        self._problem = ""
        self._stamp: tuple[int, int] | None = None
        self._poll = QTimer(self, interval=POLL_MILLISECONDS)
        self._poll.timeout.connect(self._look_at_file)
        workspace.opened.connect(partial(self.watch, None))

    def _ask(self) -> None:
        kinds = tr("Gradients") + " (*.npz *.json)"
        folder = str(self.path.parent) if self.path else ""
        if name := QFileDialog.getOpenFileName(self, tr("My gradients"), folder, kinds)[0]:
            self.watch(Path(name))

    def _use_values(self) -> None:
        if not (self.diagnosis and self.path):
            return
        values, kinds = self.diagnosis.telling_values, tr("Values") + " (*.npz)"
        proposed = str(self.path.with_name("values.npz"))
        if not (
            name := QFileDialog.getSaveFileName(self, tr("Save the values"), proposed, kinds)[0]
        ):
            return
        path = Path(name if name.lower().endswith(".npz") else f"{name}.npz")
        with self.workspace.telling_refusals():
            check_not_input(path, [self.path, self.workspace.document.origin])
            write_values(path, values)
            self._saved = path
            self.workspace.edit(tr("Use values that can tell"), lambda old: set_values(old, values))

    def watch(self, path: Path | None) -> None:
        self.path, self._saved = path, None
        self.file_name.setText(path.name if path else "")
        if path:
            self._poll.start()
        else:
            self._poll.stop()
        self.forget()
        self.refresh()

    def invalidate(self) -> None:
        """The marks stay on the graph while this view is hidden, so it goes on refreshing them."""
        if self.path:
            self.refresh()
        else:
            super().invalidate()

    def hideEvent(self, event: QHideEvent) -> None:
        """Unlike the other views, this one goes on checking while it is hidden."""
        pass

    def _stamp_now(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat() if self.path else None
        except OSError:
            return None
        return status and (status.st_mtime_ns, status.st_size)

    def _look_at_file(self) -> None:
        if self._stamp_now() != self._stamp:
            self.watch(self.path)

    def forget(self) -> None:
        super().forget()
        self.diagnosis, self._problem, self._stamp = None, "", self._stamp_now()

    def compute(self) -> None:
        if self.path:
            work = _diagnosing(self.workspace.run, self.path)
            work = in_thread(work) if self.workspace.is_large else work
            self.worker.start(work, self._show_diagnosis)
        self.redraw()

    def _show_diagnosis(self, result: tuple[Diagnosis, list[Equation]]) -> None:
        self.diagnosis, self._formulas = result
        self.redraw()

    def show_problem(self, text: str) -> None:
        self._problem = text
        self.use_values.hide()
        super().show_problem(text)

    def redraw(self) -> None:
        self.close_file.setVisible(self.path is not None)
        self.use_values.setVisible(bool(self.diagnosis and self.diagnosis.cannot_tell))
        if self._problem:
            self.show_problem(self._problem)
        elif self._saved and self.diagnosis and not self.diagnosis.ok:
            # The gradients on disk belong to the old values, so their verdict would mislead.
            self.show_blocks(self._waiting(self._saved))
        elif found := self.diagnosis:
            looks = {name: self._look(found, claim) for name, claim in found.claims.items()}
            hint = tr("Go to the step that completes this gradient")
            rows = [
                verdict_row(name, text, tone, tr(error_text(found.claims[name])), go, hint)
                for name, (tone, text) in list(looks.items())[:MOST_LISTED]
                for go in [partial(self.go_to_gradient, name)]
            ]
            self.show_blocks([*self._verdict(found), *rows, *self._side_by_side(found)], 5)
            self.mark(looks)
        else:
            self.show_blocks([note(tr("Checking…"))] if self.path else self._instructions())

    def _instructions(self) -> list[Block]:
        run = self.workspace.run
        names = [name for name in run.parameters or self.names() if name.isidentifier()][:3]
        example = f'np.savez("mine.npz", {", ".join(f"{name}=d{name}" for name in names)})'
        return [
            Text(tr("Save the gradients from your own backward pass under the model's names:")),
            Box(Text(example)),
            note(tr("Any of the names will do. The file is checked again whenever it changes.")),
            note(tr("Start from the model's values: Export writes them as .npz or .json.")),
        ]

    def _waiting(self, values: Path) -> list[Block]:
        return [
            heading(tr("The model has the new values")),
            Text(tr("Run your code on them, and save its gradients again:")),
            Box(Text(f"values = np.load({values.name!r})")),
            note(tr("Undo brings the old values back.")),
        ]

    def _look(self, found: Diagnosis, claim: Claim) -> tuple[str, str]:
        if claim.is_right:
            return "local", tr("✓ matches") if found.cannot_tell else tr("✓ right")
        if found.clipped:
            return "carried", tr("✓ clipped")
        if claim.name == found.first_wrong:
            return "error", tr("✗ first wrong")
        return "carried", tr("✗ wrong")

    def _verdict(self, found: Diagnosis) -> list[Block]:
        what, *why = map(tr, found.explanation())
        if found.cannot_tell:
            return [Text(what, theme().carried, bold=True), *map(Text, why)]
        if found.ok or found.clipped:
            return [heading(what), *map(Text, why)]
        rivals = [fit for fit in found.fits[1:] if fit.reproduced == found.fits[0].reproduced]
        if names := ", ".join(caption(fit.mistake) for fit in rivals):
            why.append(tr("These give the same numbers: {names}.", names=names))
        return [
            heading(tr("First wrong: {name}", name=found.first_wrong)),
            Text(what, theme().error, bold=True),
            *map(Text, why),
            note(tr("The right formula:")),
            Box(Column(self._formulas)),
        ]

    def _side_by_side(self, found: Diagnosis) -> list[Block]:
        if found.first_wrong is None:
            return []
        claim = found.claims[found.first_wrong]
        blocks: list[Block] = [Text(f"{claim.name}: {tr(found.evidence())}")]
        if claim.has_right_shape:
            blocks += comparison(self, claim, tr("Yours"))
        return blocks


def caption(mistake: str | None) -> str:
    return tr(mistake.replace("_", " ")) if mistake else tr("none")


def comparison(view: DebugView, claim: Claim, label: str) -> list[Block]:
    """Blocks that show a wrong gradient above the right one. A sequence has a row for each step."""
    is_by_step = view.workspace.run.is_sequence(claim.name) and claim.right.ndim == 2
    blocks: list[Block] = [note(tr("A row for each step, from t = 1 down."))] * is_by_step
    for text, array in ((label, claim.given), (tr("Right"), claim.right)):
        blocks += [note(text), node_tensor(view.workspace.run, claim.name, array, centred=False)]
    return blocks
