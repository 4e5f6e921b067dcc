"""The differences between two passes, name by name."""

from dataclasses import dataclass
from math import inf, isfinite

import numpy as np

from gradient_core.arrays import Array, format_number, norm, short_shape
from gradient_core.document.document import Document, Snapshot
from gradient_core.engine.run import Run
from gradient_core.errors import InputError
from gradient_core.keys import Key
from gradient_core.work import Work, finish

RTOL, ATOL = 1e-9, 1e-12
ROLES = ("value", "gradient")


@dataclass(frozen=True)
class Difference:
    name: Key
    #: "value" or "gradient".
    role: str
    #: "numbers", "shape", "only in A" or "only in B".
    kind: str
    #: The entry that differs most, with its two numbers; or the two shapes.
    detail: str = ""
    #: The largest |a − b|, and ‖a − b‖ over the larger norm. Infinite where they have no meaning.
    largest: float = inf
    relative: float = inf
    #: How many entries are past the tolerances.
    count: int = 0


def _by_word(
    runs: tuple[Run, Run], arrays: list[Array], role: str
) -> tuple[list[Array], list[str]]:
    """Line up the rows of two tables of word vectors, whose vocabularies may differ.

    Values are compared for the words that both have. For gradients, a missing word counts as 0.
    """
    first, second = ({word: row for row, word in enumerate(run.feed.lexicon.words)} for run in runs)
    words = [word for word in first if word in second] if role == "value" else list(first | second)
    padded = [np.concatenate([array, np.zeros_like(array[:1])]) for array in arrays]
    picks = [[rows.get(word, -1) for word in words] for rows in (first, second)]
    return [table[rows] for table, rows in zip(padded, picks, strict=True)], words


def _difference(
    runs: tuple[Run, Run], name: Key, role: str, rtol: float, atol: float
) -> Difference | None:
    found = [(run.values if role == "value" else run.gradients).get(name) for run in runs]
    arrays = [array for array in found if array is not None]
    if len(arrays) < 2:
        return Difference(name, role, f"only in {'AB'[found[0] is None]}") if arrays else None
    words: list[str] = []
    if all(run.feed.is_word_table(name) for run in runs):
        arrays, words = _by_word(runs, arrays, role)
    a, b = arrays
    if a.shape != b.shape:
        return Difference(name, role, "shape", f"{short_shape(a.shape)} → {short_shape(b.shape)}")
    with np.errstate(all="ignore"):
        gap = np.where((a == b) | (np.isnan(a) & np.isnan(b)), 0, np.abs(a - b))
        gap = np.where(np.isnan(gap), inf, gap)
        size = np.nan_to_num(np.maximum(np.abs(a), np.abs(b)), posinf=0)
        is_past = gap > atol + rtol * size
        if not is_past.any():
            return None
        finite = (np.nan_to_num(array, posinf=0, neginf=0) for array in arrays)
        relative = float(norm(gap) / max(float(norm(array)) for array in finite))
    worst = np.unravel_index(np.argmax(np.where(is_past, gap, -1)), a.shape)
    place = [str(index) for index in worst]
    if words:
        place[0] = repr(words[worst[0]])
    elif place and runs[0].is_sequence(name):
        place[0] = f"t = {worst[0] + 1}"
    digits = next((n for n in range(4, 17) if f"{a[worst]:.{n}g}" != f"{b[worst]:.{n}g}"), 17)
    change = " → ".join(format_number(array[worst], digits) for array in arrays)
    detail = f"[{', '.join(place)}]: {change}" if place else change
    return Difference(
        name, role, "numbers", detail, float(gap[worst]), relative, int(is_past.sum())
    )


def compare_stages(
    a: Run, b: Run, rtol: float = RTOL, atol: float = ATOL
) -> Work[list[Difference]]:
    if not all(isfinite(tolerance) and tolerance >= 0 for tolerance in (rtol, atol)):
        raise InputError("a tolerance is a number, 0 or more")
    if max(a.packing.examples, b.packing.examples) > 1:
        raise InputError("passes are compared one example at a time, not as batches")
    differences = []
    for name in dict.fromkeys([*a.names, *b.names]):
        for role in ROLES:
            if difference := _difference((a, b), name, role, rtol, atol):
                differences.append(difference)
            yield
    return differences


def run_of(model: Document | Snapshot | Run) -> Run:
    if isinstance(model, Run):
        return model
    return (model.open() if isinstance(model, Snapshot) else model).run()


def compare(
    a: Document | Snapshot | Run,
    b: Document | Snapshot | Run,
    rtol: float = RTOL,
    atol: float = ATOL,
) -> list[Difference]:
    """List where the values and gradients of two models differ. It is empty if they agree.

    Two entries differ if |a − b| > atol + rtol · max(|a|, |b|). NaN counts as equal to NaN.
    """
    return finish(compare_stages(run_of(a), run_of(b), rtol, atol))
