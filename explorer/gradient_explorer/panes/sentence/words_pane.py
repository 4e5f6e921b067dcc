"""The pane "Words": which neighbours pushed the decision, and where their gradients go."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QResizeEvent

from gradient_core.arrays import format_number
from gradient_core.tagging.influence import Influence, influence
from gradient_explorer.model.live_tagger import Tagging
from gradient_explorer.paint.blocks import Block, Column, Hits, Row, Tensor, Text, note
from gradient_explorer.paint.pen import draw_box
from gradient_explorer.paint.theme import theme
from gradient_explorer.paint.translation import tr
from gradient_explorer.widgets import controls
from gradient_explorer.widgets.pane import Pane
from gradient_explorer.widgets.sheet import Sheet

#: Only the slots within this many places of the word are shown.
REACH = 7


@dataclass
class Bar(Block):
    """A bar that grows from the middle: right for a positive share, and left for a negative one."""

    share: float

    def height(self, width: float) -> float:
        return 15

    def paint(self, painter: QPainter, rect: QRectF, hits: Hits) -> None:
        middle, code = rect.center(), theme().positive if self.share > 0 else theme().negative
        draw_box(painter, QRectF(middle.x(), rect.top(), 1, rect.height()), theme().wire, radius=0)
        bar = QRectF(middle.x(), middle.y() - 5, self.share * rect.width() / 2, 10)
        draw_box(painter, bar.normalized(), code, radius=2)


def _title(text: str) -> Text:
    return Text(text, bold=True)


def pushes(found: Influence, width: float) -> Block:
    slots = [slot for slot in found.slots if abs(slot.offset) <= REACH and np.isfinite(slot.push)]
    largest = max((abs(slot.push) for slot in slots), default=0) or 1
    widths = [width * 0.3, width * 0.7 - 66, 54]
    rows = [
        Row(
            [
                Text(slot.word[:14], bold=not slot.offset),
                Bar(slot.push / largest),
                note(format_number(slot.push, 2)),
            ],
            widths=widths,
        )
        for slot in slots
    ]
    title = tr(
        "“{word}” is {kind}, {confidence}",
        word=found.word,
        kind=found.chosen,
        confidence=f"{found.confidence:.0%}",
    )
    key = tr("← {rival}, {kind} →  gradient × input", rival=found.rival, kind=found.chosen)
    return Column([_title(title), Text(key, theme().muted, 11), *rows], 2)


def gradients(found: Influence) -> list[Block]:
    slots = [
        slot for slot in found.slots if slot.gradient is not None and abs(slot.offset) <= REACH
    ]
    if not slots or not found.rows:
        return []
    by_slot = Tensor(
        np.array([slot.gradient for slot in slots]),
        theme().upstream,
        row_labels=[slot.word for slot in slots],
        centred=False,
    )
    rows = found.rows[: 2 * REACH + 1]
    labels = [row.word + (f" × {row.uses}" if row.uses > 1 else "") for row in rows]
    by_word = Tensor(
        np.array([row.gradient for row in rows]),
        theme().downstream,
        row_labels=labels,
        centred=False,
    )
    return [
        Column([_title(tr("Gradient of each slot")), by_slot], 4),
        Column([_title(tr("Summed for each word")), by_word], 4),
    ]


def neighbours(found: Influence) -> Block:
    lines = [note(f"{cosine:.2f}  {word}") for word, cosine in found.neighbours]
    return Column([_title(tr("Nearest words")), *(lines or [note(tr("It has no vector."))])], 2)


class WordsPane(Pane):
    def __init__(self, tagging: Tagging) -> None:
        super().__init__(tagging.workspace, "words", tr("Words"))
        self.tagging = tagging
        self.found: Influence | None = None
        self.pinned: Influence | None = None
        self._position = -1
        self.sheet = Sheet(self.title)
        self.pin = controls.button(
            tr("Pin to compare"),
            tr("Keep this word's picture beside the next one that you choose"),
            self._toggle_pin,
        )
        self.add(self.sheet, controls.row(self.pin, None))

    def applies(self) -> bool:
        return False  # It comes forward only when asked for.

    def refresh(self) -> None:
        tagger, prediction, run = self.tagging.tagger, self.tagging.prediction, self.workspace.run
        self.found, self._position = None, self.tagging.position
        if tagger and prediction and prediction.tags and run.is_complete:
            self.found = influence(run, tagger, prediction, self._position)
        self._show()

    def follow_cursor(self) -> None:
        if self._position != self.tagging.position:
            self.refresh()

    def _show(self) -> None:
        self.pin.setText(tr("Unpin") if self.pinned else tr("Pin to compare"))
        if self.found is None:
            self.sheet.show_page(
                note(tr("This pane explains a tagger's decision on one word of a sentence."))
            )
            return
        shown, room = [*filter(None, [self.pinned]), self.found], self.sheet.page_width() - 130
        tables = gradients(self.found)
        width = room / (len(shown) + len(tables)) - 14
        columns = [*(pushes(each, width) for each in shown), *tables]
        self.sheet.show_page(
            Row([*columns, neighbours(self.found)], 14, [*[width] * len(columns), 130])
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show()

    def _toggle_pin(self) -> None:
        self.pinned = None if self.pinned else self.found
        self._show()
