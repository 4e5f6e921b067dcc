"""The curves of a training run, for plotting and for export.

The training loss is recorded at every update. The held-out loss and F1 are recorded after epochs.
Each parameter also has its gradient's norm, and its update ratio: the size of the update divided by
the size of the parameter.
"""

import csv
import io
from statistics import fmean

import numpy as np

from gradient_core.arrays import Array
from gradient_core.document.document import Document
from gradient_core.document.training_setup import History

TRAINING_LOSS, HELD_OUT_LOSS, F1 = "training loss", "held-out loss", "F1"
GRADIENT_NORM, UPDATE_RATIO = "gradient norm", "update ratio"


def curves_of(history: History) -> dict[str, tuple[Array, Array]]:
    """Each curve by its name, as update numbers and values. W's norm is "gradient norm/W"."""
    found = {TRAINING_LOSS: (np.arange(1, len(history.losses) + 1), np.array(history.losses))}
    return found | {
        name: (np.array(s.updates), np.array(s.values)) for name, s in history.series.items()
    }


def smoothed(values: Array, share: float) -> Array:
    """A moving average of a curve. Its window is this share of the curve's length."""
    width = max(1, round(share * len(values)))
    if width == 1 or not np.isfinite(values).all():
        return values
    sums, ends = np.concatenate([[0], np.cumsum(values)]), np.arange(1, len(values) + 1)
    starts = np.maximum(ends - width, 0)
    return np.asarray((sums[ends] - sums[starts]) / (ends - starts))


def curves_csv(document: Document) -> str:
    """One row for each point of each curve of each run."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["run", "curve", "update", "value"])
    for history in document.training.runs:
        for name, (updates, values) in curves_of(history).items():
            # A spreadsheet would run a name that starts like a formula.
            names = [word if word[:1].isalnum() else f"'{word}" for word in (history.name, name)]
            writer.writerows(
                [*names, *point] for point in zip(updates.tolist(), values.tolist(), strict=True)
            )
    return text.getvalue()


def first_and_last_loss(history: History) -> tuple[float, float]:
    """The loss at the start and at the end. Each is a mean over a few noisy updates."""
    few = max(1, len(history.losses) // 50)
    return fmean(history.losses[:few]), fmean(history.losses[-few:])


def next_run_number(runs: tuple[History, ...]) -> int:
    """Curves are labelled with their run, as in "2: adam 0.004". This is the next such number."""
    numbers = (run.name.partition(":")[0] for run in runs)
    return max((int(number) for number in numbers if number.isdecimal()), default=0) + 1
