"""Takes a snapshot of a pass, and converts between a snapshot and its named arrays.

Each array has a path such as `value/h` or `gradient/W`. Every file that holds a snapshot stores the
same header and the same arrays under these paths.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from math import prod
from typing import Any

import numpy as np

from gradient_core.arrays import Array, Shape
from gradient_core.document.document import Document, Snapshot
from gradient_core.document.training_setup import Training
from gradient_core.engine.backward import Backward
from gradient_core.engine.feed import Recording
from gradient_core.engine.instructions import evaluate
from gradient_core.engine.plan import analyse
from gradient_core.engine.run import Run
from gradient_core.errors import InputError, OperationError, located
from gradient_core.explain.message import Message
from gradient_core.explain.trace import Trace
from gradient_core.files.stored_model import Damaged, StoredModel, format_name, model_fields
from gradient_core.keys import Key
from gradient_core.ops import inputs
from gradient_core.ops.indexing import SparseRows
from gradient_core.ops.operation import Name
from gradient_core.phrases import Phrase
from gradient_core.work import Work, finish

KIND, VERSION = Phrase("snapshot"), 1
#: The paths of the model's stored weights begin with this.
WEIGHT = "weight/"


@dataclass(frozen=True, kw_only=True)
class StoredSnapshot(StoredModel):
    name: str = ""
    note: str = ""
    step: int = 0


def header_of(snapshot: Snapshot) -> StoredSnapshot:
    return StoredSnapshot(
        format=format_name(KIND),
        version=VERSION,
        name=snapshot.name,
        note=snapshot.note,
        step=snapshot.step,
        **model_fields(snapshot.document),
    )


def tensor_path(run: Run, name: Name) -> str:
    """An array's path: value/h for a named node, or inner/value/h#add1 for one inside a line."""
    is_inner = name.role != "noise" and not run.graph.nodes[name.node].named
    return f"{'inner/' * is_inner}{name.role}/{name.node}"


def message_path(key: Key, port: int) -> str:
    return f"downstream/{key}/{port}"


def _stored_names(run: Run) -> Iterator[Name]:
    for key in run.graph.nodes:
        yield Name("value", key)
        if run.has_gradient(key):
            yield Name("gradient", key)
        if run.plan.calls[key].op.is_random:
            yield Name("noise", key)


def tensors(snapshot: Snapshot) -> Iterator[tuple[str, Array | SparseRows]]:
    """Every array of a snapshot, with its path. For a sequence, the first axis is the step."""
    if snapshot.outdated is not None:
        yield from snapshot.outdated.items()
        return
    run = snapshot.open().run()
    for name in _stored_names(run):
        path = tensor_path(run, name)
        if name.role == "gradient" and (sparse := run.sparse_gradient(name.node)):
            yield path, sparse
        else:
            rows = run.rows(name)
            yield path, rows if run.is_sequence(name.node) else np.asarray(rows[0])
    for (key, port), rows in snapshot.recording.messages.items():
        yield message_path(key, port), rows if run.is_sequence(key) else np.asarray(rows[0])
    for key, weight in snapshot.document.weights.items():
        yield WEIGHT + key, weight


def dense(tensor: Array | SparseRows) -> Array:
    return tensor.dense() if isinstance(tensor, SparseRows) else tensor


def weights_among(found: Mapping[str, Array | SparseRows]) -> dict[Key, Array]:
    return {Key(p.removeprefix(WEIGHT)): dense(a) for p, a in found.items() if p.startswith(WEIGHT)}


def _as_rows(array: Array | SparseRows | None, path: str, steps: int | None, shape: Shape) -> Any:
    """Check a stored array's shape, and give it the leading axis of rows that the engine uses."""
    expected = shape if steps is None else (steps, *shape)
    if array is None:
        raise Damaged("it lacks {path}", path=path)
    if array.shape != expected and (0 not in array.shape or steps != 0):
        raise Damaged(
            "{path} has shape {shape}, but its equation gives {expected}",
            path=path,
            shape=array.shape,
            expected=expected,
        )
    if isinstance(array, SparseRows) and steps is None:
        return array
    return np.asarray(dense(array), float).reshape(1 if steps is None else steps, *shape)


def _without_empty_rows(gradient: Array | SparseRows) -> Array | SparseRows:
    """Keep only the used rows of a table's gradient. A sentence uses a few out of thousands."""
    if isinstance(gradient, SparseRows) or len(gradient) != 1:
        return gradient
    table = gradient[0]
    ids = np.flatnonzero(((table != 0) | np.signbit(table)).reshape(len(table), -1).any(axis=1))
    return SparseRows(ids, table[ids], table.shape) if 2 * len(ids) < len(table) else gradient


def assemble(
    stored: StoredSnapshot, document: Document, found: Mapping[str, Array | SparseRows]
) -> Snapshot:
    """Build a snapshot from stored arrays. Each must have the shape that the equations give."""
    plan = analyse(document.graph, document.feed.facts)
    if plan.problems:  # An earlier release accepted a line that this one refuses.
        kept = {**found, **{WEIGHT + key: array for key, array in document.weights.items()}}
        return Snapshot(document, Recording({}), stored.step, stored.name, stored.note, kept)
    arrays: dict[Name, Any] = {}
    run = Run(document.feed, plan, Backward(plan, [document.graph.names[-1]]), arrays)

    def steps(key: Key) -> int | None:
        return run.steps_of(key) if run.is_sequence(key) else None

    for name in _stored_names(run):
        path, shape = tensor_path(run, name), plan.values[name.node].shape
        arrays[name] = _as_rows(found.get(path), path, steps(name.node), shape)
        if name.role == "gradient" and plan.calls[name.node].op is inputs.param and len(shape) > 1:
            arrays[name] = _without_empty_rows(arrays[name])
    _check_indices(run)
    messages = {}
    for key, port in run.backward.wires:
        if (array := found.get(path := message_path(key, port))) is not None:
            shape = message_shape(run, key, port)
            messages[key, port] = _as_rows(dense(array), path, steps(key), shape)
    if not 0 <= stored.step < len(document.steps(run)):
        raise Damaged("its pass has no step {step}", step=stored.step)
    return Snapshot(document, Recording(arrays, messages), stored.step, stored.name, stored.note)


def message_shape(run: Run, key: Key, port: int) -> Shape:
    """The shape of the downstream gradient on a wire, at one step."""
    message = Message(run, key, port, 1 if run.is_sequence(key) else None)
    is_whole = run.is_sequence(message.source) and not (message.t or message.source_t is not None)
    return (run.steps_of(message.source),) * is_whole + run.plan.values[message.source].shape


def check_row_ids(ids: Array, row_count: int, path: str) -> None:
    """For a table of which a file holds only some rows: each id must be the number of a row."""
    if ids.ndim != 1 or not ((ids >= 0) & (ids < row_count) & (ids == np.floor(ids))).all():
        raise Damaged("{path} has an id outside its table", path=path)


def _check_indices(run: Run) -> None:
    """Check that stored ids and classes are in range, since explaining a step indexes by them."""
    for key, call in run.plan.calls.items():
        is_picking = any(map(call.op.is_index, range(len(call.args))))
        try:
            if is_picking:
                evaluate(call, run.rows, run.packing)
            elif isinstance(call.op, inputs.FromSentence):
                name = Name("value", key)
                if not np.array_equal(run.rows(name), run.feed.array(name, run.plan, run.packing)):
                    raise OperationError("they are not those of its sentence")
        except OperationError as error:
            raise Damaged(
                "the ids at {key} are wrong: {error}", key=key, error=error.cause
            ) from None


#: The gradients on a wire are stored up to this many entries, counted over all steps.
#: Larger ones are computed again when the snapshot is opened.
LARGEST_WIRE = 10_000


def checked_step(trace: Trace, step: int) -> int:
    """Check the number of a step, and count a negative one from the end."""
    if not -len(trace) <= step < len(trace):
        raise InputError(
            "there is no step {step}: this pass has steps 0 to {last}",
            step=step,
            last=len(trace) - 1,
        )
    return step % len(trace)


def capture_stages(document: Document, run: Run, step: int, name: str, note: str) -> Work[Snapshot]:
    with located(document.origin):
        run.plan.check()
    step = checked_step(document.steps(run), step)
    messages = {}
    for key, port in run.backward.wires:
        times = range(1, run.steps_of(key) + 1) if run.is_sequence(key) else (None,)
        entries = len(times) * prod(message_shape(run, key, port))
        if run.graph.nodes[key].is_delay or not 0 < entries <= LARGEST_WIRE:
            continue  # A delay hands its upstream gradient on as it is.
        rows = []
        for t in times:
            rows.append(Message(run, key, port, t).downstream)
            yield
        messages[key, port] = np.array(rows, float)
    alone = replace(
        document, unparsed=None, training=Training(), start=None, snapshots=(), reopened=None
    )
    return Snapshot(alone, Recording(run.arrays, messages), step, name, note)


def capture(document: Document, step: int = 0, name: str = "", note: str = "") -> Snapshot:
    """Take a snapshot: every number of the model's pass, to be reopened at `step`."""
    return finish(capture_stages(document, document.run(), step, name, note))
