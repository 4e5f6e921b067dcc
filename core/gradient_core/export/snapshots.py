"""Takes a snapshot of a model's pass."""

from dataclasses import replace
from math import prod

import numpy as np

from gradient_core.document.document import Document, Snapshot
from gradient_core.document.training_setup import Training
from gradient_core.engine.feed import Recording
from gradient_core.engine.run import Run
from gradient_core.errors import InputError, located
from gradient_core.explain.message import Message
from gradient_core.explain.trace import Trace
from gradient_core.files.snapshot import message_shape
from gradient_core.work import Work, finish

#: A wire whose messages have more entries, over all steps, is worked out again on reopening.
LARGEST_WIRE = 10_000


def checked_step(trace: Trace, step: int) -> int:
    """A position in the trace; a negative one counts from the end."""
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
        times = range(1, run.packing.longest + 1) if run.is_sequence(key) else (None,)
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
    """Every number of the model's pass, to be reopened at `step`."""
    return finish(capture_stages(document, document.run(), step, name, note))
