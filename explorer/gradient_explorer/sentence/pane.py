"""The pane "Sentence"."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QFrame, QLineEdit, QScrollArea

from gradient_core.document import values
from gradient_core.explain.words import step_words
from gradient_core.text.lexicon import PADDING
from gradient_core.text.sentence import Sentence
from gradient_core.text.tags import type_of
from gradient_explorer.look.words import as_menu_text, tr
from gradient_explorer.sentence.words import Chip, WordChips
from gradient_explorer.state.workspace import Workspace
from gradient_explorer.widgets import controls
from gradient_explorer.widgets.pane import Pane

LARGEST_RADIUS = 50


class SentencePane(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "sentence", tr("Sentence"))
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
        self.area = QScrollArea(widgetResizable=True)
        self.area.setFrameShape(QFrame.Shape.NoFrame)
        self.area.setFocusProxy(self.chips)
        self.area.setWidget(self.chips)
        self.hint = controls.label(style="muted", wrap=True)
        self.add(controls.row(self.entry, self.radius), self.area, controls.row(self.hint))

    def applies(self) -> bool:
        return self.workspace.document.reads_sentence

    @property
    def _window_radius(self) -> int | None:
        calls = self.workspace.run.plan.calls
        radii = [
            calls[key].options["radius"]
            for key in values.windows(self.workspace.document)
            if key in calls
        ]
        return max(radii, default=None)

    def refresh(self) -> None:
        sentence, radius = self.workspace.latest.sentence, self._window_radius
        if self.entry.text() != sentence.text:
            self.entry.setText(sentence.text)
            self.entry.setCursorPosition(0)
        self.radius.setVisible(radius is not None)
        controls.show_value(self.radius, radius or 0)
        self.hint.setText(tr("Click a word to follow it, a label to change it."))
        self.follow_cursor()

    def follow_cursor(self) -> None:
        workspace, radius = self.workspace, self._window_radius
        sentence = workspace.document.sentence
        centre = (
            workspace.t - 1 if radius is None and step_words(workspace.run) else sentence.centre
        )
        reach = min(radius or 0, LARGEST_RADIUS) if sentence.words else 0
        places = range(
            min(0, centre - reach), max(len(sentence.words), centre + reach + bool(reach))
        )
        self.chips.show_chips(
            [self._chip(sentence, position) for position in places], centre, radius
        )
        middle = self.chips.rect_of(centre).center()
        self.area.ensureVisible(round(middle.x()), round(middle.y()), 0, 26)

    def _chip(self, sentence: Sentence, position: int) -> Chip:
        if not 0 <= position < len(sentence.words):
            return Chip(
                PADDING,
                position,
                is_faint=True,
                tip=tr("Padding stands in for words beyond the sentence."),
            )
        return Chip(sentence.words[position], position, type_of(sentence.labels[position]))

    def _change(self, text: str, sentence: Sentence, gesture: str | None = None) -> None:
        self.workspace.edit(text, lambda document: replace(document, sentence=sentence), gesture)

    def _retype(self, text: str) -> None:
        self._change(
            tr("Type the sentence"), self.workspace.latest.sentence.retyped(text), "sentence"
        )

    def _centre_on(self, position: int) -> None:
        workspace = self.workspace
        if self._window_radius is None and step_words(workspace.run):
            workspace.go_to(workspace.trace.at_time(workspace.cursor, position + 1))
        else:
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
        for name in self.workspace.run.feed.lexicon.classes:
            menu.addAction(
                as_menu_text(name),
                partial(self._change, tr("Change a label"), sentence.labelled(position, name)),
            )
        menu.popup(at)
