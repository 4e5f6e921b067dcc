"""How the engine's cost grows with the size of a model. Times are CPU seconds, best of three."""

import time
import tracemalloc
from functools import partial

from gradient_core import Timeline, load, parse, set_values
from gradient_core.document import clipboard, wiring
from gradient_core.document.retype import retype
from gradient_core.explain import flow
from gradient_core.explain.recurrence import Recurrence
from gradient_core.work import finish


def seconds(work):
    times = []
    for _ in range(3):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def megabytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def compare(title, make, small, measure=seconds):
    """`make(size)` gives the work to measure, at one size and at ten times that."""
    low, high = (measure(make(size)) for size in (small, 10 * small))
    unit = "s" if measure is seconds else "MB"
    figures = f"{low:.3g} → {high:.3g} {unit}"
    print(f"{title:26}{small:>6,} → {10 * small:<8,}{figures:24}{high / low:5.1f}× (target: 10×)")


def chain(length):
    lines = (f"x{i + 1} = sin(x{i})" for i in range(length))
    return "\n".join(["x0 = param(0.5)", *lines])


def run_chain(length):
    text = chain(length)
    return lambda: parse(text).steps()[-2].downstream


def lstm(steps):
    return set_values(load("lstm-memory"), {"steps": steps, "hidden": 128})


def open_timeline(steps):
    document = lstm(steps)

    def work():
        timeline = Timeline(document.steps().run, "h")
        Recurrence(timeline), flow.breakdown(timeline), flow.saturation(timeline.run, "h")
        return timeline.carried

    return work


def truncate(steps):
    return partial(Timeline(lstm(steps).run(), "h").truncated, 5)


def follow_last_loss(steps):
    timeline = Timeline(lstm(steps).run(), "h")
    return lambda: finish(timeline.block(range(steps - 1, steps), range(steps), as_norms=True))


EDITS = {
    "set a value": lambda document: set_values(document, {"x0": 0.25}),
    "rewire": lambda document: wiring.connect(document, "x3", "x50", 0),
    "rename": lambda document: wiring.rename(document, "x50", "middle"),
    "type": lambda document: retype(document, document.text.replace("0.5", "0.25"))[0],
    "duplicate all": lambda document: clipboard.paste(
        document, clipboard.extract(document, document.graph.nodes), (0, 0)
    )[0],
}


def edit_and_run(edit, nodes):
    document = parse(chain(nodes))
    return lambda: edit(document).steps()


if __name__ == "__main__":
    compare("chain of operations", run_chain, 1_000)
    compare("LSTM timeline, 128 units", open_timeline, 500)
    compare("  its memory", open_timeline, 500, megabytes)
    compare("  truncated to 5 steps", truncate, 500)
    compare("  one loss followed back", follow_last_loss, 500)
    for name, edit in EDITS.items():
        compare(f"edit: {name}", partial(edit_and_run, edit), 100)
