"""Paints one card: name and formula, shape, value and gradient."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from gradient_core.arrays import Array, format_number, largest_size
from gradient_core.explain.step_order import UPDATE
from gradient_core.explain.word_labels import shown_part, step_words
from gradient_core.keys import Key
from gradient_core.language.graph import Graph
from gradient_core.ops import inputs
from gradient_explorer.canvas.scene import Card
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint import heat
from gradient_explorer.paint.pen import LEFT, RIGHT, draw_box, draw_text, pen, text_width
from gradient_explorer.paint.stamps import Stamps
from gradient_explorer.paint.theme import colour, font, theme
from gradient_explorer.paint.translation import shape_text, tr
from gradient_explorer.paint.typeset import SIZE, typeset

#: Below this zoom numbers cannot be read, so a card shows only its name and its colours.
DETAIL_ZOOM = 0.6
#: Below this zoom the name takes most of the card.
NAME_ZOOM = 0.45
#: A formula that would be smaller than this, in pixels, is written in the caption instead.
SMALLEST_FORMULA = 9

Arrays = tuple[Array | None, Array | None, bool]


@dataclass
class CardCache:
    """What would be too slow to work out again for every frame."""

    #: By node and t. They hold until the cursor moves.
    arrays: dict[tuple[Key, int | None], Arrays] = field(default_factory=dict)
    #: By node, and whether it is the whole definition. It holds until the document changes.
    latex: dict[tuple[Key, bool], str] = field(default_factory=dict)


def _title_height(card: Card, zoom: float) -> int:
    if card.kind == "delay":
        return 40 if zoom < NAME_ZOOM else 21
    return 54 if zoom < NAME_ZOOM else 38 if zoom < DETAIL_ZOOM else 25


def cell_rects(card: Card, zoom: float = 1) -> tuple[QRectF, QRectF]:
    """Where the value and the gradient are drawn."""
    rect = card.rect
    if card.kind == "number":
        return rect.adjusted(14, 4, -14, -4), QRectF()
    left = rect.left() + (36 if zoom >= DETAIL_ZOOM and card.kind != "delay" else 8)
    top = rect.top() + (
        _title_height(card, zoom) + 5 if zoom < NAME_ZOOM else 26 if card.kind == "delay" else 44
    )
    height = (rect.bottom() - top - 5) / 2
    gap = 3 if card.kind == "matrix" else 2
    value = QRectF(left, top, rect.right() - 7 - left, height - gap)
    return value, value.translated(0, height + gap - 2)


def fill_of(graph: Graph, key: Key) -> str:
    op, colours = graph.nodes[key].op, theme()
    return colours.parameter if op is inputs.param else colours.pane if op.ports else colours.inset


def _draw_mark(painter: QPainter, card: QRectF, code: str, text: str) -> None:
    width = min(text_width(text, 11, True) + 14, card.width())
    place = QRectF(card.right() + 6 - width, card.top() - 11, width, 17)
    draw_box(painter, place, code, pen(theme().pane, 1.5), 8)
    draw_text(painter, place, text, theme().on_accent, 11, bold=True)


@dataclass
class CardPainter:
    workspace: Workspace
    zoom: float
    #: Says whether a formula has been typeset. If it has not, the call queues it.
    is_ready: Callable[[str], bool]

    cache: CardCache

    def step_of(self, card: Card) -> int | None:
        workspace = self.workspace
        if not workspace.run.is_sequence(card.key):
            return None
        return card.t or workspace.trace.t_of(card.key, workspace.cursor)

    def arrays(self, card: Card) -> Arrays:
        """The value and the gradient as of the cursor, and whether the gradient is whole."""
        trace, cursor, t = self.workspace.trace, self.workspace.cursor, self.step_of(card)
        if (card.key, t) not in self.cache.arrays:
            value = trace.value_at(card.key, t, cursor)
            gradient, is_whole = trace.gradient_at(card.key, t, cursor)
            value, gradient = (
                None if a is None else shown_part(trace.run, card.key, a)[0]
                for a in (value, gradient)
            )
            self.cache.arrays[card.key, t] = value, gradient, is_whole
        return self.cache.arrays[card.key, t]

    def problem(self, card: Card) -> str:
        problems = self.workspace.run.plan.problems
        return next(
            (
                tr(problems[key])
                for key in self.workspace.diagram.members[card.key]
                if key in problems
            ),
            "",
        )

    def stamp(self, painter: QPainter, stamps: Stamps, card: Card, outline: str) -> None:
        """Like `paint`, but reuse the last frame's image if the card still looks the same."""
        workspace, (value, gradient, is_whole) = self.workspace, self.arrays(card)
        members = workspace.diagram.members[card.key]
        state = (
            (outline, self._mark(card), self._heading(card), self.step_of(card)),
            (value is None, is_whole or (gradient is not None and hash(gradient.tobytes()))),
            (workspace.selection.isdisjoint(members), workspace.breakpoints.isdisjoint(members)),
            (self.zoom >= DETAIL_ZOOM, self.zoom >= NAME_ZOOM),
        )
        paint = partial(self.paint, card=card, outline=outline)
        stamps.draw(painter, card.rect.adjusted(-8, -13, 8, 8), (card.key, card.t), state, paint)

    def paint(self, painter: QPainter, card: Card, outline: str) -> None:
        workspace, rect, colours = self.workspace, card.rect, theme()
        members, problem = workspace.diagram.members[card.key], self.problem(card)
        radius = 14 if card.kind in ("number", "delay") else 8
        if not workspace.selection.isdisjoint(members):
            draw_box(
                painter, rect.adjusted(-5, -5, 5, 5), colours.accent, radius=radius + 4, alpha=80
            )
        if len(members) > 1:
            draw_box(painter, rect.translated(4, 4), colours.inset, pen(colours.wire), radius)
        mark_code, mark_text = self._mark(card)
        # The update step lights every parameter, and an error must still stand out.
        is_marked = mark_code == colours.error and workspace.step.phase == UPDATE
        code = colours.error if problem or is_marked else outline or mark_code
        draw_box(
            painter,
            rect,
            fill_of(workspace.run.graph, card.key),
            pen(code or colours.wire, 2.5 if code else 1, card.kind == "delay"),
            radius,
        )
        value, gradient, is_whole = self.arrays(card)
        if card.kind == "number":
            text = format_number(float(value)) if value is not None else "?"
            draw_text(painter, rect, text, colours.text, 14 if self.zoom >= DETAIL_ZOOM else 20)
        else:
            self._title(painter, card)
            if problem:
                self._problem(painter, card, problem)
            else:
                self._rows(painter, card, value, gradient, is_whole)
        if mark_text:
            _draw_mark(painter, rect, mark_code, mark_text)
        if not workspace.breakpoints.isdisjoint(members):
            draw_box(
                painter,
                QRectF(rect.left() - 5, rect.top() - 5, 15, 15),
                colours.error,
                pen(colours.pane, 1.5),
                4,
            )

    def _mark(self, card: Card) -> tuple[str, str]:
        """The colour and text of a card's badge. A folded card shows an error before any other."""
        marks, members = self.workspace.marks, self.workspace.diagram.members[card.key]
        found = [marks[key] for key in (card.key, *members) if key in marks]
        role, text = min(found, key=lambda mark: mark[0] != "error", default=("", ""))
        return role and getattr(theme(), role), text

    def _latex(self, key: Key, is_whole: bool) -> str:
        """A node's whole definition, or else just its symbol."""
        if (key, is_whole) not in self.cache.latex:
            notation, members = self.workspace.trace.notation, self.workspace.diagram.members[key]
            if is_whole:
                formula = notation.definition(key, len(members) > 1, members)
            else:
                formula = notation.symbol(key)
            self.cache.latex[key, is_whole] = formula.latex
        return self.cache.latex[key, is_whole]

    def _heading(self, card: Card) -> tuple[str, str]:
        """The LaTeX for a card's title, or "" until that is typeset.

        If the formula is too long for the title, it comes second, as plain text for the caption.
        """
        run, notation, key = self.workspace.run, self.workspace.trace.notation, card.key
        if (
            key not in run.plan.calls
            or card.kind == "number"
            or key in self.workspace.diagram.calls
        ):
            return "", ""
        symbol, formula = self._latex(key, is_whole=False), ""
        if self.zoom >= DETAIL_ZOOM:
            whole = self._latex(key, is_whole=True)
            if not self.is_ready(whole):
                return "", ""
            if typeset(whole).width * SMALLEST_FORMULA / SIZE <= card.rect.width() - 16:
                return whole, ""
            formula = notation.formula_text(key) if run.graph.nodes[key].named else ""
        return symbol if self.is_ready(symbol) else "", formula

    def _title(self, painter: QPainter, card: Card) -> None:
        run, notation, key = self.workspace.run, self.workspace.trace.notation, card.key
        detailed, is_delay = self.zoom >= DETAIL_ZOOM, card.kind == "delay"
        place = QRectF(
            card.rect.left() + 8,
            card.rect.top() + 3,
            card.rect.width() - 16,
            _title_height(card, self.zoom),
        )
        latex, caption = self._heading(card)
        if latex:
            typeset(latex).draw_in(
                painter, place, 16 if detailed else 30 if self.zoom >= NAME_ZOOM else 46
            )
        elif call := self.workspace.diagram.calls.get(key):
            text = call.title if detailed else call.block
            draw_text(painter, place, text, theme().text, 12 if detailed else 22, bold=True)
        else:
            text = notation.definition_text(key) if detailed else notation.label(key)
            draw_text(painter, place, text, theme().text, 12 if detailed else 22)
        if detailed and not is_delay and key in run.plan.values:
            below = QRectF(place.left(), place.bottom(), place.width(), 14)
            caption = " · ".join(filter(None, (self.caption(card), caption)))
            draw_text(painter, below, caption, theme().muted, 11)

    def caption(self, card: Card) -> str:
        run, key, t = self.workspace.run, card.key, self.step_of(card)
        node, words = run.graph.nodes[key], step_words(run, key)
        parts = [shape_text(run.plan.values[key].shape)]
        if node.op is inputs.param:
            parts.append(tr("parameter") if key in run.parameters else tr("frozen"))
        elif key == run.output:
            parts.append(tr("output"))
        elif not node.inputs and not t:
            parts.append(tr("input") if node.op is inputs.input_ else node.op.name)
        if t and t <= run.steps_of(key):
            parts.append(f"“{words[t - 1]}”" if words else f"t = {t}")
        return " · ".join(parts)

    def _problem(self, painter: QPainter, card: Card, problem: str) -> None:
        painter.setFont(font(10))
        painter.setPen(colour(theme().error))
        place = card.rect.adjusted(10, 26 if self.zoom >= DETAIL_ZOOM else 42, -6, -3)
        short = problem if len(problem) < 105 else problem[:100] + "…"
        painter.drawText(place, int(Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignCenter), short)

    def _rows(
        self,
        painter: QPainter,
        card: Card,
        value: Array | None,
        gradient: Array | None,
        is_whole: bool,
    ) -> None:
        run, colours = self.workspace.run, theme()
        has_labels = self.zoom >= DETAIL_ZOOM and card.kind != "delay"
        value_rect, gradient_rect = cell_rects(card, self.zoom)
        waiting = tr("not yet") if card.key in run.plan.values else tr("waits for an input")
        no_gradient = waiting if run.has_gradient(card.key) or not run.is_complete else tr("none")
        rows = (
            (tr("value"), value, value_rect, waiting),
            (
                tr("grad") if is_whole or gradient is None else tr("so far"),
                gradient,
                gradient_rect,
                no_gradient,
            ),
        )
        for name, array, rect, absent in rows:
            if has_labels:
                draw_text(
                    painter,
                    QRectF(card.rect.left() + 2, rect.top(), 32, rect.height()),
                    name,
                    colours.muted,
                    10,
                    RIGHT,
                )
            if array is None:
                if has_labels:
                    draw_text(painter, rect.adjusted(4, 0, 0, 0), absent, colours.muted, 11, LEFT)
            elif has_labels and array is value and (words := self._words(card, array)):
                draw_text(painter, rect.adjusted(4, 0, 0, 0), words, colours.text, 10, LEFT)
            elif array.size == 1 and card.kind != "delay" and self.zoom >= NAME_ZOOM:
                size = 13 if has_labels else 19
                code = colours.text if array is value else colours.downstream
                draw_box(painter, rect, colours.wire, radius=3, alpha=35)
                draw_text(
                    painter, rect, format_number(array.flat[0], 6 if has_labels else 3), code, size
                )
            else:
                pixels = 11 if has_labels and array.ndim < 2 and array.size < 4 else 9
                heat.draw_cells(
                    painter, rect, array, numbers=self.zoom >= DETAIL_ZOOM, pixels=pixels
                )
                if array.ndim < 3:  # The slices of a tensor have borders of their own.
                    draw_box(painter, rect, None, pen(colours.border), 0)

    def _words(self, card: Card, value: Array) -> str:
        """Ids are shown as the words or the class that they stand for."""
        run = self.workspace.run
        call, lexicon = run.plan.calls[card.key], run.feed.lexicon
        if not isinstance(call.op, inputs.FromSentence):
            return ""
        names = call.op.names(call, lexicon)
        if isinstance(call.op, inputs.Labels) and (wanted := call.options["of"]):
            return f"{int(value)} ({wanted}?)"
        if value.ndim:
            return " ".join(names[int(number)] for number in value.flat)
        return f"{int(value)} ({names[int(value)]})"

    def tooltip(self, card: Card, point: QPointF) -> str:
        value, gradient, _ = self.arrays(card)
        label = self.workspace.trace.notation.label(card.key)
        for name, array, rect in zip(
            (label, tr("gradient of {node}", node=label)),
            (value, gradient),
            cell_rects(card, self.zoom),
            strict=True,
        ):
            if array is not None and (entry := heat.cell_at(rect, array, point)) is not None:
                whole = self.workspace.run.plan.values[card.key].shape
                _, words = shown_part(self.workspace.run, card.key, np.broadcast_to(0, whole))
                word = f" “{words[entry[-2]]}” " if words else ""
                scale = (
                    f"\n{tr('full colour at')} ±{format_number(largest_size(array), 3)}"
                    if entry
                    else ""
                )
                return f"{name}{word}{heat.entry_text(array, entry)}{scale}"
        if call := self.workspace.diagram.calls.get(card.key):
            return f"{call.line}\n{self.problem(card) or tr('Double-click to open the block.')}"
        op = self.workspace.run.graph.nodes[card.key].op
        definition = self.workspace.trace.notation.definition_text(card.key)
        return f"{definition}\n{self.problem(card) or tr(op.summary)}"
