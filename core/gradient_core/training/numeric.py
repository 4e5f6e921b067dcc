"""A table of numbers as the inputs and targets of any graph."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from math import prod
from pathlib import Path

import numpy as np

from gradient_core.arrays import Array, Shape
from gradient_core.document.model import Document
from gradient_core.document.training import NumericData
from gradient_core.document.wiring import plan_of
from gradient_core.errors import InputError, located, suggestion
from gradient_core.files.decoding import read_text
from gradient_core.files.tensors import parse_table
from gradient_core.ops import inputs
from gradient_core.phrases import Phrase


def data_inputs(document: Document) -> dict[str, Shape]:
    """The inputs that a row can fill. A sequence takes all its steps from one row."""
    graph, calls = document.graph, plan_of(document).calls
    return {
        name: call.op.full_shape(call)
        for name in graph.names
        if (call := calls.get(name)) and isinstance(call.op, inputs.Input | inputs.InputSequence)
        if name not in graph.settings and "[" not in name
    }


def guess_columns(
    shapes: Mapping[str, Shape], headings: Sequence[str]
) -> dict[str, tuple[int, ...]]:
    """By name (x, x1, x_2 for the input x); failing that in order, if the counts agree."""
    stems = [re.sub(r"[\W_]*\d+\W*$", "", heading).lower() for heading in headings]
    by_name = {
        name: tuple(
            i for i, heading in enumerate(headings) if name.lower() in (heading.lower(), stems[i])
        )
        for name in shapes
    }
    named = {name: found for name, found in by_name.items() if len(found) == prod(shapes[name])}
    rest = [i for i in range(len(headings)) if not any(i in found for found in named.values())]
    others = [name for name in shapes if name not in named]
    if len(rest) == sum(prod(shapes[name]) for name in others):
        for name in others:
            named[name], rest = tuple(rest[: prod(shapes[name])]), rest[prod(shapes[name]) :]
    return named


def named_columns(text: str, headings: Sequence[str]) -> tuple[int, ...]:
    """Headings or column numbers from 1, parted by commas."""
    lower, found = [heading.lower() for heading in headings], []
    for word in filter(None, map(str.strip, text.split(","))):
        if word.lower() in lower:
            found.append(lower.index(word.lower()))
        elif word.isdecimal() and 1 <= int(word) <= len(headings):
            found.append(int(word) - 1)
        else:
            raise InputError(
                "there is no column {word}{hint}", word=word, hint=suggestion(word, headings)
            )
    return tuple(found)


def read_numeric(
    document: Document, path: Path, mapping: Mapping[str, str] | None = None
) -> NumericData:
    """`mapping` gives the columns of some inputs, as `named_columns` reads them."""
    with located(path):
        table, shapes = parse_table(read_text(path)), data_inputs(document)
        headings = tuple(table.headings or map(str, range(1, table.numbers.shape[1] + 1)))
        if not np.isfinite(table.numbers).all():
            row = np.flatnonzero(~np.isfinite(table.numbers).all(axis=1))[0] + 1
            raise InputError("row {row} of the numbers holds NaN or an infinity", row=row)
        given = {name: named_columns(text, headings) for name, text in (mapping or {}).items()}
        return NumericData(
            headings,
            tuple(map(tuple, table.numbers.tolist())),
            given or guess_columns(shapes, headings),
        )


def input_values(document: Document, data: NumericData) -> dict[str, Array]:
    """For each mapped input, its value in every row."""
    shapes, table = data_inputs(document), np.array(data.rows)
    if not any(data.columns.values()):
        each = (
            Phrase("{name} takes {count}", name=name, count=prod(shapes[name])) for name in shapes
        )
        needs = Phrase.joined(", ", *each) or Phrase("it has none")
        raise InputError(
            "say which of the {count} columns go to which input ({needs}), under Data or "
            "with --map NAME=COLUMNS",
            count=len(data.headings),
            needs=needs,
        )
    found = {}
    for name, columns in data.columns.items():
        if name not in shapes:
            raise InputError(
                "{name} is not an input of the model{hint}",
                name=name,
                hint=suggestion(name, shapes),
            )
        if len(columns) != prod(shapes[name]):
            raise InputError(
                "{name} takes {needed} columns, not {count}",
                name=name,
                needed=prod(shapes[name]),
                count=len(columns),
            )
        values = table[:, columns].reshape(len(table), *shapes[name])
        is_class = name in document.graph.indices and (values == values.round()).all()
        found[name] = values.astype(np.intp if is_class else np.float32)
    return found


def with_columns(document: Document, name: str, text: str) -> Document:
    """Map one input to some columns of the document's table, or with no text to none."""
    if (data := document.training.numeric) is None:
        return document
    columns = {**data.columns, name: named_columns(text, data.headings)}
    data = replace(data, columns={key: found for key, found in columns.items() if found})
    return replace(document, training=replace(document.training, numeric=data))
