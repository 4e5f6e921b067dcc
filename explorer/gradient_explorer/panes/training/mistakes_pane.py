"""The pane "Mistakes": a confusion matrix, and the worst errors, one click from the stepper."""

from collections import Counter
from itertools import product

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QTableWidget, QTableWidgetItem

from gradient_core.tagging import sentence_edits
from gradient_core.tagging.scores import Evaluation, WrongWord, evaluation_stages
from gradient_core.text.tags import OUTSIDE
from gradient_explorer.model.live_tagger import Tagging
from gradient_explorer.model.training_session import Session
from gradient_explorer.model.worker import Worker
from gradient_explorer.paint.theme import colour, theme
from gradient_explorer.paint.translation import tr
from gradient_explorer.panes.training.session_pane import LineList, SessionPane
from gradient_explorer.widgets import controls

MOST_SCORED, MOST_TYPES = 5000, 60


class MistakesPane(SessionPane):
    def __init__(self, session: Session, tagging: Tagging) -> None:
        super().__init__(session, "mistakes", tr("Mistakes"))
        self.tagging, self.worker = tagging, Worker(self)
        self.evaluation: Evaluation | None = None
        self._scored: tuple[object, object] = (None, None)

    def applies(self) -> bool:
        return super().applies() and self.workspace.document.reads_sentence

    def build(self) -> None:
        self.list = LineList(tr("The worst mistakes"), self._open)
        self.scores = controls.label(wrap=True)
        self.matrix = QTableWidget()
        controls.described(self.matrix, tr("Words by label (rows) and by guess (columns)."))
        self.matrix.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.matrix.setFrameShape(QFrame.Shape.NoFrame)
        self.matrix.setTabKeyNavigation(False)
        self.matrix.verticalHeader().setDefaultSectionSize(21)
        both = QHBoxLayout()
        both.addWidget(controls.stacked(controls.row(self.scores), self.matrix), 2)
        both.addWidget(
            controls.stacked(
                controls.row(tr("The most confident mistakes. Click one to step through it.")),
                self.list,
            ),
            3,
        )
        self.add(both)

    def refresh(self) -> None:
        document, tagger = self.workspace.document, self.tagging.tagger
        data = document.training.held_out or document.training.corpus
        if self._scored[0] is not tagger or self._scored[1] is not data:
            self._scored, self.evaluation = (tagger, data), None
            self.worker.cancel()
            if tagger and data and document.lexicon.is_closed:
                self.worker.start(evaluation_stages(tagger, data[:MOST_SCORED]), self._take)
        self._show()

    def _take(self, evaluation: Evaluation) -> None:
        self.evaluation = evaluation
        self._show()

    def _show(self) -> None:
        found = self.evaluation
        worst = found.worst if found else []
        self.list.show_lines(len(worst), lambda row: _line(worst[row]))
        waiting = (
            tr("Working it out…")
            if self.worker.is_busy
            else tr("This needs a trained tagger, and sentences under Data.")
        )
        self.scores.setText(self._scores(found) if found else waiting)
        self._fill_matrix(found.confusion if found else Counter())

    def _scores(self, found: Evaluation) -> str:
        training = self.workspace.document.training
        count = min(len(training.held_out or training.corpus), MOST_SCORED)
        where = (
            tr("On {count} held-out sentences", count=count)
            if training.held_out
            else tr("On {count} training sentences, which flatters it", count=count)
        )
        scores = tr(
            "F1 {f1}, precision {precision}, recall {recall}",
            f1=f"{found.f1:.1%}",
            precision=f"{found.precision:.1%}",
            recall=f"{found.recall:.1%}",
        )
        return f"{scores}. {where}. {self.matrix.accessibleName()}"

    def _fill_matrix(self, confusion: Counter[tuple[str, str]]) -> None:
        """Fill the confusion matrix, with only the classes that occur as a label or as a guess."""
        colours, occurring = theme(), {kind for pair in confusion for kind in pair}
        kinds = sorted(occurring, key=lambda kind: (kind != OUTSIDE, kind))[:MOST_TYPES]
        self.matrix.setRowCount(len(kinds))
        self.matrix.setColumnCount(len(kinds))
        self.matrix.setHorizontalHeaderLabels(kinds)
        self.matrix.setVerticalHeaderLabels(kinds)
        for (row, truth), (column, guess) in product(enumerate(kinds), repeat=2):
            words = confusion[truth, guess]
            cell = QTableWidgetItem(f"{words:,}")
            code = colours.accent if truth == guess else colours.error if words else colours.muted
            cell.setForeground(colour(code))
            cell.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
            self.matrix.setItem(row, column, cell)
        self.matrix.resizeColumnsToContents()

    def _open(self, row: int) -> None:
        if self.evaluation:
            workspace, wrong = self.workspace, self.evaluation.worst[row]
            workspace.edit(
                tr("Open a sentence"),
                lambda d: sentence_edits.showing(d, wrong.sentence, wrong.position),
                "open",
            )
            workspace.worker.finish()
            if wrong.position < workspace.run.packing.longest:
                workspace.go_to(workspace.trace.at_time(workspace.cursor, wrong.position + 1))


def _line(wrong: WrongWord) -> str:
    words, place = wrong.sentence.words, wrong.position
    around = " ".join(
        [*words[max(place - 6, 0) : place], f"«{words[place]}»", *words[place + 1 : place + 9]]
    )
    return f"{wrong.expected} → {wrong.predicted} {wrong.confidence:.0%}:   {around}"
