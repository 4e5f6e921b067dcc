"""The open model as a tagger, shared by the panes that show its labels."""

from contextlib import suppress
from dataclasses import replace

from PySide6.QtCore import QObject

from gradient_core import Document, InputError, Run
from gradient_core.batches.examples import levels_read
from gradient_core.explain.word_labels import step_words
from gradient_core.ops.operation import Level
from gradient_core.tagging.best_tags import Prediction
from gradient_core.tagging.judgements import judgement
from gradient_core.tagging.tagger import Tagger, prediction_in
from gradient_explorer.model.workspace import Workspace


class Tagging(QObject):
    """Caches the tagger and its prediction, since several panes ask for them at each change."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.workspace = workspace
        self._tagger: tuple[Document, Tagger | None] = Document(), None
        self._prediction: tuple[Run | None, Prediction | None] = None, None

    @property
    def tagger(self) -> Tagger | None:
        """None if the open model does not tag words."""
        document, (old, tagger) = self.workspace.document, self._tagger
        # A trained model has a fixed vocabulary, so the same tagger serves for every sentence.
        compared = (
            replace(document, sentence=old.sentence) if document.lexicon.is_closed else document
        )
        if not compared.runs_like(old):
            tagger = None
            with suppress(InputError):  # A half-built tagger shows its problems on the canvas.
                tagger = Tagger(document) if judgement(document.graph) else None
            self._tagger = document, tagger
        return tagger

    @property
    def prediction(self) -> Prediction | None:
        """The model's tags for the sentence on show."""
        run = self.workspace.run
        if self._prediction[0] is not run:
            found = prediction_in(run)
            if found is None and (tagger := self.tagger):
                with suppress(InputError):
                    found = tagger.predict([self.workspace.document.sentence])[0]
            self._prediction = run, found
        return self._prediction[1]

    @property
    def follows_cursor(self) -> bool:
        """Whether the model goes word by word, so that the step at the cursor picks a word."""
        run = self.workspace.run
        has_steps = any(run.graph.nodes[key].inputs for key in run.graph.sequences)
        return has_steps and Level.EXAMPLE not in levels_read(run.plan) and bool(step_words(run))

    @property
    def position(self) -> int:
        """The word in focus: the step at the cursor, or else the sentence's centre."""
        workspace = self.workspace
        if not self.follows_cursor:
            return workspace.document.sentence.centre
        return workspace.t_of(workspace.run.plan.timekeepers[0]) - 1
