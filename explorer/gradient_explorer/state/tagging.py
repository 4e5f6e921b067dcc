"""The open model as a tagger, shared by the panes that show its labels."""

from dataclasses import replace

from PySide6.QtCore import QObject

from gradient_core import Document, InputError
from gradient_core.explain.words import step_words
from gradient_core.training.tagger import Prediction, Tagger, judgement
from gradient_explorer.state.workspace import Workspace


class Tagging(QObject):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.workspace = workspace
        self._document = Document()
        self._tagger: Tagger | None = None
        self._prediction: Prediction | None = None

    def _update(self) -> None:
        document, old = self.workspace.document, self._document
        if document.runs_like(old):
            return
        is_same_model = document.lexicon.is_closed and replace(
            document, sentence=old.sentence
        ).runs_like(old)
        self._document, self._prediction = document, None
        try:
            if not (is_same_model and self._tagger):
                self._tagger = Tagger(document) if judgement(document.graph) else None
            if self._tagger:
                self._prediction = self._tagger.predict([document.sentence])[0]
        except InputError:
            self._tagger = None  # A half-built tagger shows its problems on the canvas.

    @property
    def tagger(self) -> Tagger | None:
        self._update()
        return self._tagger

    @property
    def prediction(self) -> Prediction | None:
        self._update()
        return self._prediction

    @property
    def position(self) -> int:
        """The word in focus: the window's centre, or the step at the cursor."""
        workspace = self.workspace
        return workspace.t - 1 if step_words(workspace.run) else workspace.document.sentence.centre
