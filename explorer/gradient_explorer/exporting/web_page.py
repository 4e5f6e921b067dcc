"""One HTML file that replays a recorded pass. The page only looks up what is stored in it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from gradient_core.arrays import Array, format_number, largest_size, short_shape, short_value
from gradient_core.document.document import Point
from gradient_core.errors import excerpt
from gradient_core.explain import page
from gradient_core.explain.narration import Narrator
from gradient_core.explain.trace import Step, Trace
from gradient_core.explain.word_labels import row_words
from gradient_core.export.request import Request, render
from gradient_core.files.json_reports import notes
from gradient_core.keys import Key
from gradient_core.notation.printer import Formula
from gradient_core.phrases import Phrase
from gradient_core.work import Work
from gradient_explorer.paint import wires
from gradient_explorer.paint.diagram import Diagram
from gradient_explorer.paint.placement import complete

MOST_STEPS = 5_000
#: Of a larger tensor, the page holds only this many rows and columns.
ROWS, COLUMNS = 10, 10


def _grid(array: Array, labels: Sequence[str] | None) -> dict[str, Any]:
    rows = array.reshape(len(array), -1) if array.ndim > 1 and array.size else array.reshape(1, -1)
    shown = rows[:ROWS, :COLUMNS]
    scale = largest_size(rows) or 1
    shades = np.nan_to_num(shown.clip(-scale, scale) / scale * 100).round()
    part = f"the first {short_shape(shown.shape)} of {short_shape(rows.shape)}"
    return {
        "cells": [[format_number(entry) for entry in row] for row in shown.tolist()],
        "shades": shades.astype(int).tolist(),
        "labels": (labels or [])[:ROWS],
        "part": part if shown.shape != rows.shape else "",
    }


def _figure(numbers: page.Numbers) -> dict[str, Any]:
    grid = _grid(numbers.array, numbers.words)
    return {"caption": numbers.caption, "role": numbers.role, "grid": grid}


def _row(parts: Sequence[object], title: str = "", style: str = "") -> dict[str, Any]:
    """Figures side by side, with signs between them."""
    return {"kind": "row", "parts": parts, "title": title, "style": style}


def _brief(array: Array) -> str:
    """An array's text for its card. A small matrix is written row by row, as there is room."""
    if array.ndim == 2 and max(array.shape) <= 3:
        return "\n".join("  ".join(format_number(entry, 2) for entry in row) for row in array)
    return short_value(array)


class Recorder:
    def __init__(self, trace: Trace, diagram: Diagram) -> None:
        self.trace, self.diagram = trace, diagram
        #: Each formula's number in the page.
        self.formulas: dict[Formula, int] = {}
        self._on_cards: dict[Key, list[str]] = {}
        self._last: tuple[str, int] | None = None
        self._narrator = Narrator(trace)

    def formula(self, formula: Formula) -> int:
        return self.formulas.setdefault(formula, len(self.formulas))

    def _block(self, block: page.Block) -> dict[str, Any]:
        """A block as the data that the page's script draws."""
        match block:
            case page.Heading(text):
                return {"kind": "heading", "text": text}
            case page.Note(text, tone):
                return {"kind": "note", "text": text, "tone": tone}
            case page.Formulas(pieces, is_main):
                numbered = [[self.formula(formula), role] for formula, role in pieces]
                return {"kind": "formulas", "pieces": numbered, "isMain": is_main}
            case page.Numbers():
                return _row([_figure(block)])
            case page.Multiplication(product, _, undrawn):
                left, right, result = (
                    {
                        "caption": part.role,
                        "role": part.role,
                        "formula": self.formula(part.formula),
                        "grid": undrawn if part.array is None else _grid(part.array, part.words),
                    }
                    for part in (product.left, product.right, product.result)
                )
                return _row([left, product.sign, right, "=", result], style="product")
            case page.Sum(title, parts, total):
                added = [each for part in parts for each in ("+", _figure(part))][1:]
                return _row([*added, *([_figure(total)] if total else [])], title, "sum")
            case page.Descent(name, rate, old, gradient, new):
                return _row(
                    [_figure(old), f"− {rate} ×", _figure(gradient), "=", _figure(new)], name
                )
            case page.Legend(rows):
                return {"kind": "legend", "rows": rows}
            case page.Box(inside, action):
                return {
                    "kind": "box",
                    "blocks": [self._block(each) for each in inside],
                    "goTo": action.position if isinstance(action, page.GoTo) else None,
                }

    def _card_texts(self, key: Key, t: int, cursor: int) -> list[str]:
        value = self.trace.value_at(key, t, cursor)
        gradient, is_whole = self.trace.gradient_at(key, t, cursor)
        texts = ["not yet" if array is None else _brief(array) for array in (value, gradient)]
        if key in self.trace.run.graph.indices and (words := row_words(self.trace.run, key)):
            texts[0] = excerpt(" ".join(words), 24)
        texts[1] += " so far" * (gradient is not None and not is_whole)
        return texts[: 1 + self.trace.run.has_gradient(key)]

    def _changed_cards(self, step: Step) -> dict[Key, list[str]]:
        """The cards whose text this step changes.

        Within one phase and one t, those can only be the two at the ends of its wire.
        """
        now = step.phase, self.trace.nearest_t(step.index)
        keys: Iterable[Key] = [step.node, *([step.message.source] if step.message else [])]
        if now != self._last:
            keys, self._last = self.diagram.kinds, now
        texts = {
            key: self._card_texts(key, now[1], step.index)
            for key in keys
            if key in self.diagram.kinds
        }
        changed = {key: text for key, text in texts.items() if self._on_cards.get(key) != text}
        self._on_cards |= changed
        return changed

    def record(self, step: Step) -> dict[str, Any]:
        found = {
            "index": step.index,
            "phase": step.phase,
            "card": self.diagram.card(step.node),
            "cards": self._changed_cards(step),
            "blocks": [self._block(block) for block in self._narrator.page(step)],
        }
        if message := step.message:
            found["source"] = self.diagram.card(message.source)
            found["port"] = [message.node, message.port]
        return found


def _links(diagram: Diagram, positions: Mapping[Key, Point]) -> Iterator[list[Any]]:
    """Each wire's ends, and its path."""
    boxes = {
        key: wires.Box(x, y, x + width, y + height)
        for key in diagram.kinds
        for (x, y), (width, height) in [(positions[key], diagram.size(key))]
    }
    for link in diagram.links:
        a, b = boxes[link.source], boxes[link.target]
        ports = diagram.ports[link.target]
        number = ports.index((link.node, link.port))
        ends = wires.output_of(a), wires.port_of(b, number, len(ports))
        way = (
            wires.back(*ends, wires.lane(a, b, boxes.values()), min(number, 3))
            if wires.goes_back(a, b)
            else wires.forward(*ends, boxes.values)
        )
        yield [link.source, link.target, link.node, link.port, link.is_delayed, wires.as_svg(way)]


def replay_stages(request: Request) -> Work[bytes]:
    document, trace = request.document, request.trace
    diagram = Diagram(document, request.run.plan)
    positions, recorder = complete(diagram, document.positions), Recorder(trace, diagram)
    shown, steps = request.positions(MOST_STEPS, Phrase("a web page")), []
    for position in shown:
        steps.append(recorder.record(trace[position]))
        yield
    cards = [
        {
            "key": key,
            "kind": "parameter" if key in trace.run.parameters else kind,
            "box": [*positions[key], *diagram.size(key)],
            "formula": recorder.formula(
                trace.notation.definition(key, len(diagram.members[key]) > 1)
            ),
        }
        for key, kind in diagram.kinds.items()
    ]
    formulas = []
    for formula in recorder.formulas:
        formulas.append(formula.mathml)
        yield
    opens_at_step = request.step is not None or request.in_view or document.snapshot_on_show
    recorded = {
        "cards": cards,
        "links": list(_links(diagram, positions)),
        "steps": steps,
        "formulas": formulas,
        "first": shown.index(request.position) if opens_at_step else 0,
        "last": len(trace) - 1,
    }
    sentence = [f"“{document.sentence.text}”"] * document.reads_sentence
    remarks = filter(None, [request.remark, *sentence, *notes(trace)])
    title = document.title or "Backpropagation"
    html = render("replay.html.jinja", title=title, remarks=list(remarks), recorded=recorded)
    return html.encode(errors="replace")
