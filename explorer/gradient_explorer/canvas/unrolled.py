"""The unrolled graph: a copy of the cell for each step near the cursor, from left to right.

Sequences of different lengths, such as an encoder's and a decoder's, are unrolled side by side.
"""

from collections.abc import Mapping

from PySide6.QtCore import QRectF

from gradient_core.engine.run import Run
from gradient_core.explain.message import source_step
from gradient_core.explain.step_order import forward_sweeps
from gradient_core.keys import Key
from gradient_core.ops import time
from gradient_explorer.canvas.scene import STEP_TITLE, Card, Scene
from gradient_explorer.paint.diagram import Diagram, Link
from gradient_explorer.paint.placement import BAND_GAP, COLUMN_GAP, PITCH, arrange

#: Steps further than this from the cursor's are left out.
REACH = 12


def _clocks_in_order(run: Run) -> list[int]:
    """As the forward pass comes to them."""
    swept = [sweep.clock for sweep in forward_sweeps(run.plan) if None not in sweep.times]
    return list(dict.fromkeys([*swept, *range(len(run.plan.clocks))]))


def _extent(diagram: Diagram, places: Mapping[Key, tuple[float, float]], axis: int) -> float:
    return max((at[axis] + diagram.size(card)[axis] for card, at in places.items()), default=0)


def unrolled_scene(diagram: Diagram, run: Run, t: int, clock: int = 0) -> Scene:
    """`t` counts on `clock`. Of the other clocks, the steps nearest to that one's are shown."""
    graph, order = run.graph, _clocks_in_order(run)
    timed = {card for card in diagram.kinds if run.is_sequence(card) and card in run.plan.values}
    cells = {each: {card for card in timed if run.plan.clock_of(card) == each} for each in order}
    # A node outside time stands after the last cell that feeds it.
    shared, afters = diagram.kinds.keys() - timed, dict[int, set[Key]]()
    for each in reversed(order):
        afters[each] = graph.downstream(cells[each]) & shared
        shared -= afters[each]
    cells_at = {each: arrange(diagram.part(cells[each]), wrap=False) for each in order}
    height = max(_extent(diagram, places, 1) for places in cells_at.values())
    cards: dict[tuple[Key, int | None], Card] = {}
    #: For each clock, the area of each step that is shown.
    areas: dict[int, dict[int, QRectF]] = {}

    def place(key: Key, x: float, y: float, step: int | None = None) -> None:
        cards[key, step] = Card(
            key, diagram.kinds[key], QRectF(x, y, *diagram.size(key)), diagram.ports[key], step
        )

    left = 0.0
    for number, each in enumerate(order):
        width = _extent(diagram, cells_at[each], 0) + 2 * COLUMN_GAP
        length = run.packing.on(each).longest
        middle = t if each == clock else length if number < order.index(clock) else 1
        steps = range(max(1, middle - REACH), min(length, middle + REACH) + 1)
        areas[each] = {}
        for step in steps:
            start = left + (step - 1) * width
            areas[each][step] = QRectF(
                start - COLUMN_GAP + 4, -STEP_TITLE, width - 8, height + STEP_TITLE + 18
            )
            for key, (x, y) in cells_at[each].items():
                place(key, start + x, y, step)
        if each == clock:
            # Nodes that all steps share stand below the current step, so they are always in sight.
            across = max(3, round(width / PITCH))
            for count, key in enumerate(arrange(diagram.part(shared), wrap=False)):
                row, column = divmod(count, across)
                place(key, left + (t - 1) * width + column * PITCH, height + BAND_GAP + row * 156)
        after_at = arrange(diagram.part(afters[each]), wrap=False)
        for key, (x, y) in after_at.items():
            place(key, left + x + (steps[-1] if steps else 0) * width, y + height / 2)
        left += length * width + _extent(diagram, after_at, 0) + 2 * COLUMN_GAP

    def sources(link: Link, target: Card) -> list[Card | None]:
        op = graph.nodes[link.node].op
        if link.source not in timed:
            first = 1 if op is time.previous else run.steps_of(link.node)
            is_now = target.t is None or (target.t, run.plan.clock_of(target.key)) == (t, clock)
            is_used = target.t == first if isinstance(op, time.Delay) else is_now
            return [cards.get((link.source, None))] if is_used else []
        step = (
            source_step(run, link.node, link.port, target.t)
            if link.node in run.plan.calls
            else None
        )
        shown = areas[run.plan.clock_of(link.source)]
        return [cards.get((link.source, each)) for each in (shown if step is None else [step])]

    links = [
        (link, source, target)
        for link in diagram.links
        for step in (areas[run.plan.clock_of(link.target)] if link.target in timed else [None])
        for target in [cards[link.target, step]]
        for source in sources(link, target)
        if source
    ]
    scene = Scene(list(cards.values()), links)
    scene.steps = areas.pop(clock)
    scene.other_steps = [step for others in areas.values() for step in others.items()]
    return scene
