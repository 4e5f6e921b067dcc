"""One HTML file that replays a recorded pass. The page only looks up what is stored in it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import prod
from typing import Any

import numpy as np

from gradient_core.arrays import (
    Array,
    format_number,
    largest_size,
    short_shape,
    short_value,
    slice_at,
    slice_count,
)
from gradient_core.document.document import Point
from gradient_core.errors import excerpt
from gradient_core.explain import page
from gradient_core.explain.narration import Narrator
from gradient_core.explain.product import Operand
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
#: Of a larger tensor, the page holds only this many slices, rows and columns.
SLICES, ROWS, COLUMNS = 6, 10, 10
#: With words along both axes it keeps more, so that a sentence is whole.
WORDS = 30


def _around(size: int, most: int, wanted: int) -> range:
    """The first `most` indices, or later ones if that is what it takes to hold the wanted one."""
    first = 0 if wanted < most else min(wanted - most // 2, size - most)
    return range(size)[first : first + most]


def _grid(numbers: page.Numbers, matrix: Array, scale: float, lit: Sequence[int]) -> dict[str, Any]:
    most = (WORDS, WORDS) if numbers.column_words else (ROWS, COLUMNS)
    places = [divmod(int(entry), matrix.shape[1]) for entry in lit]
    rows, columns = map(_around, matrix.shape, most, places[0] if places else (0, 0))
    shown = matrix[rows.start : rows.stop, columns.start : columns.stop]
    shades = np.nan_to_num(shown.clip(-scale, scale) / scale * 100).round()
    part = f"[{rows.start}:{rows.stop}, {columns.start}:{columns.stop}] of"
    if not rows.start + columns.start:
        part = f"the first {short_shape(shown.shape)} of"
    digits = 2 if numbers.are_shares else 4
    return {
        "cells": [[format_number(entry, digits) for entry in row] for row in shown.tolist()],
        "shades": shades.astype(int).tolist(),
        "labels": (numbers.words or [])[rows.start : rows.stop],
        "columns": (numbers.column_words or [])[columns.start : columns.stop],
        "lit": [
            [r - rows.start, c - columns.start] for r, c in places if r in rows and c in columns
        ],
        "part": f"{part} {short_shape(matrix.shape)}" if shown.shape != matrix.shape else "",
    }


def _figure(numbers: page.Numbers) -> dict[str, Any]:
    """A matrix as a grid, and a tensor as labelled slices on one scale."""
    array, scale = numbers.array, largest_size(numbers.array) or 1
    figure: dict[str, Any] = {"caption": numbers.caption, "role": numbers.role}
    lit = list(numbers.lit) if array.size > 1 else []
    if array.ndim < 3 or not array.size:
        matrix = array if array.ndim == 2 and array.size else array.reshape(1, -1)
        return figure | {"grid": _grid(numbers, matrix, scale, lit)}
    count, size, slices = slice_count(array), prod(array.shape[-2:]), []
    for number in _around(count, SLICES, int(lit[0]) // size if lit else 0):
        label, matrix = slice_at(array, number)
        here = [entry % size for entry in lit if entry // size == number]
        slices.append({"caption": label, "grid": _grid(numbers, matrix, scale, here)})
    return figure | {"slices": slices, "part": f"{SLICES} of {count} slices" * (count > SLICES)}


def _note(text: str, tone: str = page.Tone.QUIET) -> dict[str, Any]:
    return {"kind": "note", "text": text, "tone": tone}


def _box(blocks: Sequence[object], go_to: int | None = None) -> dict[str, Any]:
    return {"kind": "box", "blocks": blocks, "goTo": go_to}


def _summands(block: page.Summands) -> dict[str, Any]:
    rows = [
        [place, *(map(format_number, factors) if factors else ("", "")), format_number(product)]
        for place, factors, product in block.rows
    ]
    total = _note(f"{block.name} = {format_number(block.total)}", page.Tone.STRONG)
    return _box([total, {"kind": "summands", "rows": rows} if rows else _note(page.NOTHING_FEEDS)])


def _overlay(block: page.Overlay) -> dict[str, Any]:
    blocks = [_note(block.equation, page.Tone.STRONG)]
    for caption, grids, total in block.patches:
        blocks.append(_note(f"{caption}: {format_number(total)}"))
        if grids:
            left, right, products = (
                _figure(page.Numbers(heading, grid, role))
                for (heading, role), grid in zip(block.headings, grids, strict=True)
            )
            blocks.append(_row([left, "⊙", right, "=", products]))
    return _box(blocks)


def _routes(block: page.Routes) -> dict[str, Any]:
    values = _figure(replace(block.values, lit=block.winners[block.winners >= 0].tolist()))
    return _box([_row([_figure(block.upstream), "→", values]), *map(_note, block.lines)])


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
        self._last: tuple[str, int, int] | None = None
        self._narrator = Narrator(trace)

    def formula(self, formula: Formula) -> int:
        return self.formulas.setdefault(formula, len(self.formulas))

    def _block(self, block: page.Block) -> dict[str, Any]:
        """A block as the data that the page's script draws."""
        match block:
            case page.Heading(text):
                return {"kind": "heading", "text": text}
            case page.Note(text, tone):
                return _note(text, tone)
            case page.Formulas(pieces, is_main):
                numbered = [[self.formula(formula), role] for formula, role in pieces]
                return {"kind": "formulas", "pieces": numbered, "isMain": is_main}
            case page.Numbers():
                return _row([_figure(block)])
            case page.Summands():
                return _summands(block)
            case page.Overlay():
                return _overlay(block)
            case page.Routes():
                return _routes(block)
            case page.Multiplication(product):
                parts = product.left, product.right, product.result
                left, right, result = (self._operand(block, part) for part in parts)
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
                go_to = action.position if isinstance(action, page.GoTo) else None
                return _box([self._block(each) for each in inside], go_to)

    def _operand(self, block: page.Multiplication, part: Operand) -> dict[str, Any]:
        formula: dict[str, Any] = {"formula": self.formula(part.formula)}
        if part.array is None:
            return formula | {"caption": part.role, "role": part.role, "grid": block.undrawn}
        lit = block.lit(part).tolist()
        return formula | _figure(
            page.Numbers(part.role, part.array, part.role, part.words, part.column_words, lit=lit)
        )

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
        now = step.phase, self.trace.nearest_t(step.index), self.trace.clock_at(step.index)
        keys: Iterable[Key] = [step.node, *([step.message.source] if step.message else [])]
        if now != self._last:
            keys, self._last = self.diagram.kinds, now
        texts = {
            key: self._card_texts(key, self.trace.t_of(key, step.index), step.index)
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
