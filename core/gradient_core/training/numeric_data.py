"""Feeds any graph from a table of numbers, with one example in each row.

The columns are matched to the inputs by their headings: x1 and x2 go to the vector x, and y goes to
y. If the headings leave a doubt, the user is asked to say which columns go where.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from math import prod

import numpy as np

from gradient_core.arrays import Array, Shape
from gradient_core.document.document import Document
from gradient_core.document.training_setup import NumericData
from gradient_core.document.wiring import plan_of
from gradient_core.errors import InputError, excerpt, suggestion
from gradient_core.files.array_files import Table, parse_table
from gradient_core.files.delimited import SEPARATORS, headed, lines_of, on_line
from gradient_core.keys import Key
from gradient_core.ops import arithmetic, inputs, losses, reduced_losses, reductions
from gradient_core.phrases import Phrase
from gradient_core.tagging.judgements import CLASS_LOSSES, YES_NO_LOSSES, origin

_TARGET = re.compile(
    r"(y|ytrue|targets?|labels?|class|out|outputs?|outcome|response|truth|정답|목표|타깃|라벨|레이블|출력)\d*"
)
_ROW_NAME = re.compile(r"|(row|sample|example)?(id|idx|index|no|nr|number)|row|unnamed0|번호|순번")
_ENDS_IN_ID = re.compile(r".*([\W_][iI][dD]|[a-z]I[dD])")
_NUMBERED = re.compile(r"(.*?)[\W_]*(\d+)\W*")
_LOSSES = (
    losses.half_squared_error,
    reduced_losses.mse_loss,
    reduced_losses.l1_loss,
    *CLASS_LOSSES,
    *YES_NO_LOSSES,
)
_ADDING = {arithmetic.add, arithmetic.copy, reductions.sum_, reductions.mean}
HEADINGS_SHOWN = 12

Columns = dict[Key, tuple[int, ...]]


def data_inputs(document: Document) -> dict[Key, Shape]:
    """The inputs that a row can fill. A sequence takes all its steps from one row.

    An array of zeros or ones may stand in for data, so it counts if a heading has its name.
    """
    graph, calls, data = document.graph, plan_of(document).calls, document.training.numeric

    def is_input(name: Key, op: object) -> bool:
        if data and op in (inputs.zeros, inputs.ones):
            return name in data.columns or bool(_by_name(name, data.headings))
        return op in (inputs.input_, inputs.sequence)

    return {
        name: call.op.full_shape(call)
        for name in graph.names
        if (call := calls.get(name)) and isinstance(call.op, inputs.Tensor)
        if is_input(name, call.op)
        if name not in graph.settings and not name.step and not name.parent
    }


def _compared_by(document: Document, kinds: Sequence[object]) -> set[Key]:
    """What the losses of these kinds take as the right answer."""
    graph = document.graph
    answers = (node.inputs[-1] for node in graph.nodes.values() if node.op in kinds)
    return {origin(graph, key) for key in answers if key}


def _targets(document: Document) -> list[Key]:
    """The inputs that a loss uses as the right answer. Failing that, those with names such as y."""
    names, compared = list(data_inputs(document)), _compared_by(document, _LOSSES)
    return [name for name in names if name in compared] or [
        names[i] for i in headed(names, _TARGET)
    ]


def _constants(document: Document) -> set[Key]:
    """The single numbers that are only in a term added to the loss, as lam is in lam * w^2."""
    graph, shapes = document.graph, data_inputs(document)
    with_target = graph.downstream(set(_targets(document)))

    def is_constant(name: Key) -> bool:
        joined = {graph.nodes[key].op for key in graph.downstream({name}) & with_target}
        return bool(joined) and joined <= _ADDING

    return {name for name, shape in shapes.items() if not shape and is_constant(name)}


def _row_names(table: Table) -> list[int]:
    """The columns that only name or number the rows, by their headings or by counting up."""
    found = [i for i, heading in enumerate(table.headings) if _ENDS_IN_ID.fullmatch(heading)]
    found += headed(table.headings, _ROW_NAME)
    if len(table.numbers) > 2:
        with np.errstate(all="ignore"):
            found += np.flatnonzero((np.diff(table.numbers, axis=0) == 1).all(axis=0)).tolist()
    return found


def _by_name(name: str, headings: Sequence[str]) -> tuple[int, ...]:
    """The column headed x, or those headed x1, x2 and so on, in the order of their numbers."""
    for spelt in (str, str.lower):
        if found := [i for i, heading in enumerate(headings) if spelt(heading) == spelt(name)]:
            return tuple(found)
    parts = [_NUMBERED.fullmatch(heading.lower()) for heading in headings]
    numbers = {i: int(part[2]) for i, part in enumerate(parts) if part and part[1] == name.lower()}
    return tuple(sorted(numbers, key=numbers.__getitem__))


def _by_heading(document: Document, table: Table, given: Columns) -> Columns:
    """The columns of each input, or nothing at all if the headings leave a doubt."""
    sizes = {name: prod(shape) for name, shape in data_inputs(document).items()}
    targets, found = _targets(document), dict(given)
    headings, ids = table.headings, _row_names(table)
    like_targets = headed(headings, _TARGET)
    constants = _constants(document)
    needed = [name for name in sizes if name not in constants]

    def unused(columns: Iterable[int]) -> tuple[int, ...]:
        used = {i for each in found.values() for i in each}
        return tuple(i for i in columns if i not in used)

    def offer(names: Sequence[Key], columns: tuple[int, ...]) -> None:
        """If just one of these inputs still lacks columns, and these fit it, it gets them."""
        waiting = [name for name in names if name not in found]
        if len(waiting) == 1 and len(columns) == sizes[waiting[0]]:
            found[waiting[0]] = columns

    # Where a model has both x and X, each takes its own heading before the other can.
    for name in sorted(sizes, key=lambda name: name not in headings):
        offer([name], unused(_by_name(name, headings)))
    # An input x that is assigned again, as in x = x.flatten(), is called x_1.
    for name in sizes:
        if (typed := name.removesuffix("_1")) in document.graph.nodes.keys() - sizes.keys():
            offer([name], unused(_by_name(typed, headings)))
    offer(targets, unused(like_targets))
    rest = unused(i for i in range(len(headings)) if i not in ids and i not in like_targets)
    # Once a model has its data and its target, a further input may be a constant, such as a rate.
    if not given and (found.keys() <= set(targets) or found.keys().isdisjoint(targets)):
        offer(needed, rest)
    # An input may go without a column only if no column is left over, and the model has some data.
    could_be_more = unused(rest) or found.keys() <= set(targets)
    if not given and could_be_more and needed - found.keys():
        return {}
    return {name: found[name] for name in sizes if name in found}


def _in_order(document: Document, numbers: Array) -> Columns:
    """Without headings, the inputs take the columns in turn. The target must be last."""
    shapes, targets, found, used = data_inputs(document), _targets(document), {}, 0
    for name, shape in shapes.items():
        found[name] = tuple(range(used, used := used + prod(shape)))
    is_target_last = list(shapes)[len(shapes) - len(targets) :] == targets
    return found if used == numbers.shape[1] and is_target_last else {}


def named_columns(text: str, headings: Sequence[str]) -> tuple[int, ...]:
    """The columns that a text such as "height, 3" lists, by heading or by number from 1."""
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


def _check_text_columns(
    document: Document, text: Sequence[str], numeric: Sequence[str], given: Columns
) -> None:
    """Refuses a column that is named after an input, but holds text.

    Otherwise some other column might silently be used in its place.
    """
    for name in data_inputs(document).keys() - given.keys():
        named = _by_name(name, text) or (
            headed(text, _TARGET) if name in _targets(document) else ()
        )
        if named and not _by_name(name, numeric):
            raise InputError(
                "column {heading} holds no numbers, so it cannot feed {name}",
                heading=excerpt(text[named[0]]),
                name=name,
            )


def read_numeric(
    document: Document, text: str, mapping: Mapping[str, str] | None = None
) -> NumericData:
    """`mapping` gives the columns of some inputs, as `named_columns` reads them."""
    table = parse_table(text)
    if not table.headings:
        table = _with_commented_headings(document, text, table)
    headings = tuple(table.headings or map(str, range(1, table.numbers.shape[1] + 1)))
    asked: Columns = {Key(name.strip()): () for name in mapping or {}}
    named = NumericData(headings, (), asked)
    document = replace(document, training=replace(document.training, numeric=named))
    given = {}
    for name, each in (mapping or {}).items():
        if name.strip() not in data_inputs(document):
            raise InputError(
                "--map takes an input and its columns, as in x=a,b; {name} is not an input{hint}",
                name=excerpt(name),
                hint=suggestion(name, data_inputs(document)),
            )
        given[Key(name.strip())] = named_columns(each, headings)
    if table.headings:
        _check_text_columns(document, table.text_headings, headings, given)
        columns = _by_heading(document, table, given)
    else:
        columns = given or _in_order(document, table.numbers)
    used = [i for each in columns.values() for i in each]
    _check_cells(table, headings, used or range(len(headings)))
    return NumericData(headings, tuple(map(tuple, table.numbers.tolist())), columns)


def _with_commented_headings(document: Document, text: str, table: Table) -> Table:
    """Takes the headings from a comment just above the numbers, as np.savetxt writes `# y,x`."""
    lines = [*islice(lines_of(text), table.lines[0] - 1)]
    above = max((at for at, line in enumerate(lines) if line.strip()), default=0)
    if not lines or not lines[above].startswith("#"):
        return table
    *before, rest = text.split("\n", above)
    with suppress(InputError):
        found = parse_table("\n".join([*before, rest.lstrip("# ")]))
        if found.headings and found.lines == table.lines:
            # A remark may have as many words as there are columns, so more evidence is needed.
            is_known = headed(found.headings, _TARGET) or any(
                _by_name(name, found.headings) for name in data_inputs(document)
            )
            is_parted = any(sign in lines[above] for sign in SEPARATORS)
            if is_known or (is_parted and " " not in "".join(found.headings)):
                return found
    return table


def _check_cells(table: Table, headings: Sequence[str], columns: Sequence[int]) -> None:
    for column, fault in table.faults.items():
        if column in columns:
            raise fault
    for row, place in np.argwhere(_are_unusable(table.numbers[:, columns]))[:1]:
        raise on_line(table.lines[row], _unusable(headings[columns[place]]))


def _are_unusable(numbers: Array) -> Array:
    return np.asarray(~(np.abs(numbers) <= np.finfo(np.float32).max))


def _unusable(heading: str) -> Phrase:
    return Phrase(
        "column {heading} holds NaN or an infinity, or a number too large to train on",
        heading=excerpt(heading),
    )


def _listed(data: NumericData, columns: Iterable[int]) -> str:
    names = [excerpt(data.headings[i], 24) for i in columns]
    if len(names) > HEADINGS_SHOWN:
        names[HEADINGS_SHOWN - 2 : -1] = ["…"]
    return ", ".join(names)


def feeding(document: Document, data: NumericData) -> str:
    """Which columns feed which input, in words."""
    fed = [
        Phrase("{name} from {columns}", name=name, columns=_listed(data, columns))
        for name, columns in data.columns.items()
        if columns
    ]
    kept = ", ".join(name for name in data_inputs(document) if not data.columns.get(name))
    used = {i for columns in data.columns.values() for i in columns}
    unused = _listed(data, (i for i in range(len(data.headings)) if i not in used))
    return Phrase.joined(
        " ",
        Phrase("Columns: {fed}.", fed=Phrase.joined("; ", *fed)),
        unused and Phrase("Not used: {columns}.", columns=unused),
        kept and Phrase("Kept as written in the model: {names}.", names=kept),
    )


def check_columns(document: Document, data: NumericData) -> None:
    """Refuses columns that do not fit their inputs, or that leave the target out."""
    shapes = data_inputs(document)
    for name, columns in data.columns.items():
        if name not in shapes:
            raise InputError(
                "{name} is not an input of the model{hint}",
                name=name,
                hint=suggestion(name, shapes),
            )
        if columns and len(columns) != prod(shapes[name]):
            raise InputError(
                "{name} takes {needed} columns, not {count}",
                name=name,
                needed=prod(shapes[name]),
                count=len(columns),
            )
    if not any(data.columns.values()) or set(_targets(document)) - data.columns.keys():
        each = (
            Phrase("{name} takes {count}", name=name, count=prod(shapes[name])) for name in shapes
        )
        raise InputError(
            "say which of the columns ({headings}) go to which input ({needs}), under Data or "
            "with --map NAME=COLUMNS",
            headings=_listed(data, range(len(data.headings))),
            needs=Phrase.joined(", ", *each) or Phrase("it has none"),
        )


def input_values(document: Document, data: NumericData) -> dict[Key, Array]:
    """For each mapped input, its value in every row."""
    check_columns(document, data)
    shapes, table, found = data_inputs(document), np.array(data.rows), {}
    probabilities = _compared_by(document, YES_NO_LOSSES)
    for name, columns in data.columns.items():
        if not columns:
            continue
        # The user may have chosen other columns since the file was read.
        for place in np.flatnonzero(_are_unusable(table[:, columns]).any(axis=0)):
            raise InputError(_unusable(data.headings[columns[place]]))
        values = table[:, columns].reshape(len(table), *shapes[name])
        if name in probabilities and len(outside := values[(values < 0) | (values > 1)]):
            raise InputError(
                "the target {name} lies between 0 and 1, but column {columns} holds {value:g}; "
                "choose another under Data or with --map NAME=COLUMNS",
                name=name,
                columns=_listed(data, columns),
                value=outside[0],
            )
        is_class = name in document.graph.indices and (values == values.round()).all()
        found[name] = values.astype(np.intp if is_class else np.float32)
    return found


def with_columns(document: Document, name: Key, text: str) -> Document:
    """Map one input to some columns of the document's table. With no text it keeps its value."""
    if (data := document.training.numeric) is None:
        return document
    columns = {**data.columns, name: named_columns(text, data.headings)}
    data = replace(data, columns=columns)
    return replace(document, training=replace(document.training, numeric=data))
