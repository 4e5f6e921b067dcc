"""The results that commands print with --json, as plain lists and dictionaries."""

from typing import Any

import numpy as np

from gradient_core.arrays import Array
from gradient_core.engine.run import Run
from gradient_core.explain.message import Message
from gradient_core.explain.stops import first_non_finite
from gradient_core.explain.timeline import Timeline
from gradient_core.explain.trace import Step, Trace
from gradient_core.explain.update import Update
from gradient_core.explain.word_labels import rows_in_use
from gradient_core.keys import Key


def exact(array: Array) -> Any:
    """A number or nested lists, with "nan", "inf" and "-inf" for what JSON cannot hold."""
    if (finite := np.isfinite(array)).all():
        return array.tolist()
    return np.where(finite, array.astype(object), array.astype(str)).tolist()


def plain(array: Any) -> Any:
    """Like `exact`, but −0 becomes 0, because its sign would only puzzle a reader."""
    return exact(np.asarray(np.asarray(array, dtype=float) + 0.0))


def tensor(run: Run, key: Key, array: Array) -> Any:
    """Like `plain`, but for a table of word vectors it gives only the rows that are in use."""
    if (ids := rows_in_use(run, key)) is None:
        return plain(array)
    words = [run.feed.lexicon.words[number] for number in ids]
    return {
        "shape": list(array.shape),
        "ids": ids.tolist(),
        "words": words,
        "rows": plain(array[ids]),
    }


def tensors(run: Run, arrays: dict[str, Array]) -> dict[str, Any]:
    return {name: tensor(run, Key(name), array) for name, array in arrays.items()}


def notes(trace: Trace) -> list[str]:
    """The remarks that go with the numbers, such as where the first NaN arose."""
    bad = first_non_finite(trace)
    return [*trace.run.remarks, *([bad.describe(trace)] if bad else [])]


def grad_report(trace: Trace) -> dict[str, Any]:
    run = trace.run
    return {
        "output": run.output,
        "values": tensors(run, run.values),
        "gradients": tensors(run, run.gradients),
        "notes": notes(trace),
    }


def step_reports(trace: Trace) -> list[dict[str, Any]]:
    return [step_report(trace, step) for step in trace]


def steps_report(trace: Trace) -> dict[str, Any]:
    return {"output": trace.run.output, "steps": step_reports(trace), "notes": notes(trace)}


def step_report(trace: Trace, step: Step) -> dict[str, Any]:
    report: dict[str, Any] = {"step": step.index, "phase": step.phase}
    if step.node:
        report |= {
            "node": step.node,
            "t": step.t,
            "symbol": trace.notation.label(step.node),
            "formula": trace.notation.formula_text(step.node),
        }
    if step.value is not None:
        report["value"] = plain(step.value)
    if step.message:
        report |= _message_report(trace, step.message)
    if step.update:
        report |= _update_report(step.update)
    return report


def _message_report(trace: Trace, message: Message) -> dict[str, Any]:
    factor, local = message.rule.factor, message.local
    return {
        "input": message.source,
        "input_t": message.source_t,
        "port": message.port,
        "upstream": plain(message.upstream),
        "local": None if local is None else plain(local),
        "downstream": tensor(trace.run, message.source, message.downstream),
        "structure": message.rule.structure,
        "local_formula": None if factor is None else trace.notation.text(factor),
    }


def _update_report(update: Update) -> dict[str, Any]:
    return {
        "rate": update.rate,
        "parameters": {key: tensor(update.run, key, value) for key, value in update.after.items()},
        "loss_before": plain(update.loss_before),
        "loss_after": plain(update.loss_after),
    }


def timeline_report(timeline: Timeline, truncate: int | None, table: bool = True) -> dict[str, Any]:
    delta = timeline.delta if truncate is None else timeline.truncated(truncate).delta
    report = {
        "state": timeline.state,
        "loss": timeline.loss,
        "truncate": truncate,
        "delta": plain(delta),
        "own": plain(timeline.own),
        "carried": plain(timeline.carried_of(delta)),
        "other": plain(timeline.other),
    }
    if truncate is not None:
        report["full_delta"] = plain(timeline.delta)
    if table:
        report["by_loss"] = plain(timeline.by_loss(truncate))
    return report
