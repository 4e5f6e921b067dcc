"""The pane "Sentence"."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QInputDialog, QLineEdit

from gradient_core import Document
from gradient_core.document import values
from gradient_core.document.window_slots import windows
from gradient_core.tagging import entity_types
from gradient_core.tagging.sentence_edits import relabelled, with_own_sentence
from gradient_core.text.lexicon import PADDING, UNKNOWN, UNKNOWN_ID
from gradient_core.text.sentence import Sentence
from gradient_core.text.tags import OUTSIDE, type_of
from gradient_core.training.datasets import predicts_text
from gradient_core.training.optimiser import gentle_update
from gradient_explorer.model.live_tagger import Tagging
from gradient_explorer.paint.translation import as_menu_text, tr
from gradient_explorer.panes.sentence.word_chips import Chip, WordChips
from gradient_explorer.widgets import controls
from gradient_explorer.widgets.pane import Pane

LARGEST_RADIUS = 50


class SentencePane(Pane):
    def __init__(self, tagging: Tagging) -> None:
        super().__init__(workspace := tagging.workspace, "sentence", tr("Sentence"))
        self.tagging = tagging
        self.entry = controls.described(
            QLineEdit(placeholderText=tr("Type any sentence")), tr("The sentence")
        )
        self.entry.setAcceptDrops(False)
        self.entry.textEdited.connect(self._retype)
        self.radius = controls.whole_number(
            tr("Words on each side of the centre"), 0, LARGEST_RADIUS, self._set_radius
        )
        self.radius.setPrefix("± ")
        self.chips = WordChips()
        self.chips.word_clicked.connect(self._centre_on)
        self.chips.label_clicked.connect(self._offer_labels)
        self.chips.radius_dragged.connect(self._set_radius)
        self.learn = controls.button(
            tr("Learn"), tr("Learn from this example: take one update on it"), self._learn
        )
        self.why = controls.button(
            tr("Why?"),
            tr("Show what each word does to the decision"),
            partial(workspace.pane_wanted.emit, "words"),
        )
        self.keep = controls.button(
            tr("Add"),
            tr("Add the sentence, with its labels, to the training set"),
            self._add_to_corpus,
        )
        self.hint = controls.label(style="muted", wrap=True)
        buttons = controls.row(self.radius, self.learn, self.why, self.keep, None)
        self.add(controls.row(self.entry), self.chips, controls.row(self.hint), buttons)
        self.column.setSpacing(0)
        self._words: list[Chip] = []

    def applies(self) -> bool:
        return self.workspace.document.reads_sentence

    @property
    def _window_radius(self) -> int | None:
        calls = self.workspace.run.plan.calls
        keys = windows(self.workspace.document)
        return max((calls[key].options["radius"] for key in keys if key in calls), default=None)

    def refresh(self) -> None:
        sentence, radius = self.workspace.latest.sentence, self._window_radius
        if self.entry.text() != sentence.text:
            self.entry.setText(sentence.text)
            self.entry.setCursorPosition(0)
        self.radius.setVisible(radius is not None)
        controls.show_value(self.radius, radius or 0)
        is_tagger = self.tagging.prediction is not None
        for button in (self.learn, self.why, self.keep):
            button.setEnabled(is_tagger and bool(sentence.words))
        hint = tr("Word, label (click it), and the model's guess.")
        if not self.workspace.document.weights:
            hint = tr("Word, label (click it), and an untrained guess.")
        self.hint.setText(hint if is_tagger else tr("Click a word to follow it."))
        self.chips.shows_labels = not predicts_text(self.workspace.document)
        self.chips.viewport().update()  # The theme may have changed.
        self._words = self._word_chips(self.workspace.document.sentence)
        self.follow_cursor()

    def follow_cursor(self) -> None:
        centre, radius, count = self.tagging.position, self._window_radius, len(self._words)
        reach = min(radius or 0, LARGEST_RADIUS) if count else 0
        tip = tr("Padding stands in for words beyond the sentence.")
        before, after = (
            [Chip(PADDING, place, is_faint=True, tip=tip) for place in places]
            for places in (range(centre - reach, 0), range(count, centre + reach + bool(reach)))
        )
        self.chips.show_chips([*before, *self._words, *after], centre, radius)

    def _word_chips(self, sentence: Sentence) -> list[Chip]:
        lexicon, prediction, chips = self.workspace.document.lexicon, self.tagging.prediction, []
        unknown = lexicon.ids(sentence.words) == UNKNOWN_ID if lexicon.is_closed else None
        for place, (word, label) in enumerate(
            zip(sentence.words, map(type_of, sentence.labels), strict=True)
        ):
            chip = Chip(word.replace(" ", "␣"), place, label)
            if prediction:
                kinds, guess = (
                    list(dict.fromkeys(map(type_of, prediction.classes))),
                    type_of(prediction.tags[place]),
                )
                is_wrong = guess != (label if label in kinds else OUTSIDE)
                text = f"{'≠ ' * is_wrong}{guess} {prediction.confidence(place):.0%}"
                tip = "\n".join(
                    f"{kind}: {prediction.probability(place, kind):.1%}" for kind in kinds
                )
                chip = replace(chip, prediction=text, is_wrong=is_wrong, tip=tip)
            if (unknown is not None and unknown[place]) or place in sentence.masked:
                tip = tr(
                    "The model has no vector for this word, and reads {unknown}.", unknown=UNKNOWN
                )
                chip = replace(chip, is_faint=True, tip=f"{tip}\n{chip.tip}".strip())
            chips.append(chip)
        return chips

    def _change(self, text: str, sentence: Sentence, gesture: str | None = None) -> None:
        self.workspace.edit(text, lambda document: replace(document, sentence=sentence), gesture)

    def _retype(self, text: str) -> None:
        document = self.workspace.latest
        tagger = self.tagging.tagger if document.lexicon.is_closed else None
        sentence = relabelled(document, tagger, text) if tagger else document.sentence.retyped(text)
        self._change(tr("Type the sentence"), sentence, "sentence")

    def _centre_on(self, position: int) -> None:
        workspace = self.workspace
        if self.tagging.follows_cursor:
            workspace.go_to(workspace.trace.at_time(workspace.cursor, position + 1))
        elif position != workspace.latest.sentence.centre:
            self._change(
                tr("Choose the centre word"),
                replace(workspace.latest.sentence, centre=position),
                "centre",
            )

    def _set_radius(self, radius: int) -> None:
        if radius != self._window_radius:
            self.workspace.edit(
                tr("Set the radius"), lambda document: values.set_radius(document, radius), "radius"
            )

    def _offer_labels(self, position: int, at: QPoint) -> None:
        menu, sentence = controls.popup_menu(self), self.workspace.latest.sentence
        own = type_of(sentence.labels[position])
        labels = {kind: kind for kind in (OUTSIDE, *self.workspace.run.feed.lexicon.types)}
        if sentence.labels[position].startswith("I-"):
            labels[tr("Start a new {kind} here", kind=own)] = f"B-{own}"
        for text, label in labels.items():
            menu.addAction(as_menu_text(text), partial(self._relabel, position, label))
        menu.addSeparator()
        menu.addAction(
            tr("New class…"), partial(self._ask_name, "", partial(self._add_class, position))
        )
        if own != OUTSIDE:
            menu.addAction(
                as_menu_text(tr("Rename {kind}…", kind=own)),
                partial(self._ask_name, own, partial(self._rename_class, own)),
            )
        menu.popup(at)

    def _relabel(self, position: int, label: str) -> None:
        """Change a word's label, and put the word in focus, so that Learn is about it."""
        sentence = self.workspace.latest.sentence.labelled(position, label)
        self._change(tr("Change a label"), replace(sentence, centre=position))
        self._centre_on(position)

    def _ask_name(self, start: str, then: Callable[[str], None]) -> None:
        dialog = QInputDialog(self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle("Gradient Explorer")
        dialog.setLabelText(tr("The name of the class"))
        dialog.setTextValue(start)
        dialog.textValueSelected.connect(then)
        dialog.open()

    def _add_class(self, position: int, name: str) -> None:
        def change(document: Document) -> Document:
            return replace(
                entity_types.add_type(document, name),
                sentence=replace(
                    document.sentence.labelled(position, name.strip()), centre=position
                ),
            )

        self.workspace.edit(tr("Add a class"), change)

    def _rename_class(self, old: str, new: str) -> None:
        self.workspace.edit(
            tr("Rename a class"), lambda document: entity_types.rename_type(document, old, new)
        )

    def _learn(self) -> None:
        workspace, before, position = self.workspace, self.tagging.prediction, self.tagging.position
        if before is None or not workspace.run.is_complete:
            return
        weights = gentle_update(workspace.trace).after
        workspace.edit(
            tr("Learn from this example"), lambda document: values.set_values(document, weights)
        )
        workspace.worker.finish()
        if after := self.tagging.prediction:
            kind = type_of(before.sentence.labels[position])
            kind = kind if kind in map(type_of, before.classes) else OUTSIDE
            old, new = (f"{each.probability(position, kind):.1%}" for each in (before, after))
            self.hint.setText(
                tr(
                    "One update: “{word}” as {kind} went from {old} to {new}.",
                    word=before.sentence.words[position],
                    kind=kind,
                    old=old,
                    new=new,
                )
            )

    def _add_to_corpus(self) -> None:
        if self.workspace.edit(tr("Add to the training set"), with_own_sentence):
            count = len(self.workspace.latest.training.corpus)
            self.hint.setText(tr("Added. Sentences in the training set: {count}.", count=count))
