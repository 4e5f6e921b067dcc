"""The unrolled graph: a copy of the cell for each step near the cursor, from left to right."""

from PySide6.QtCore import QRectF

from gradient_core.engine.run import Run
from gradient_core.explain.message import source_step
from gradient_core.keys import Key
from gradient_core.ops import time
from gradient_explorer.canvas.scene import STEP_TITLE, Card, Scene
from gradient_explorer.paint.diagram import Diagram, Link
from gradient_explorer.paint.placement import BAND_GAP, COLUMN_GAP, PITCH, arrange

#: Steps further than this from the cursor's are left out.
REACH = 12


def unrolled_scene(diagram: Diagram, run: Run, t: int) -> Scene:
    timed = {card for card in diagram.kinds if run.is_sequence(card) and card in run.plan.values}
    after = run.graph.downstream(timed) & diagram.kinds.keys() - timed
    groups = (diagram.kinds.keys() - timed - after, timed, after)
    before_at, cell_at, after_at = (arrange(diagram.part(group), wrap=False) for group in groups)
    width = (
        max((x + diagram.size(card)[0] for card, (x, _) in cell_at.items()), default=0)
        + 2 * COLUMN_GAP
    )
    height = max((y + diagram.size(card)[1] for card, (_, y) in cell_at.items()), default=0)
    steps = range(max(1, t - REACH), min(run.packing.longest, t + REACH) + 1)
    cards: dict[tuple[Key, int | None], Card] = {}

    def place(key: Key, x: float, y: float, step: int | None = None) -> None:
        cards[key, step] = Card(
            key, diagram.kinds[key], QRectF(x, y, *diagram.size(key)), diagram.ports[key], step
        )

    for step in steps:
        for key, (x, y) in cell_at.items():
            place(key, x + (step - 1) * width, y, step)
    # Nodes that all steps share stand below the current step, so they are always in sight.
    for number, key in enumerate(before_at):
        across = max(3, round(width / PITCH))
        place(
            key,
            (t - 1) * width + number % across * PITCH,
            height + BAND_GAP + number // across * 156,
        )
    for key, (x, y) in after_at.items():
        place(key, x + (steps[-1] if steps else 0) * width, y + height / 2)

    def sources(link: Link, target: Card) -> list[Card | None]:
        op = run.graph.nodes[link.node].op
        if link.source not in timed:
            first = 1 if op is time.previous else run.packing.longest
            is_used = target.t == first if isinstance(op, time.Delay) else target.t in (t, None)
            return [cards.get((link.source, None))] if is_used else []
        step = (
            source_step(run, link.node, link.port, target.t)
            if link.node in run.plan.calls
            else None
        )
        return [cards.get((link.source, each)) for each in (steps if step is None else [step])]

    links = [
        (link, source, target)
        for link in diagram.links
        for step in (steps if link.target in timed else [None])
        for target in [cards[link.target, step]]
        for source in sources(link, target)
        if source
    ]
    scene = Scene(list(cards.values()), links)
    scene.steps = {
        step: QRectF(
            (step - 1) * width - COLUMN_GAP + 4, -STEP_TITLE, width - 8, height + STEP_TITLE + 18
        )
        for step in steps
    }
    return scene
