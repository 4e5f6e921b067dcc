"""Paints a scene, with the current step lit up."""

from collections.abc import Callable
from dataclasses import dataclass, field

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from gradient_core.explain.step_order import FORWARD, SEED, UPDATE
from gradient_core.explain.word_labels import step_words
from gradient_core.keys import Key
from gradient_core.ops import arithmetic
from gradient_core.work import Work
from gradient_explorer.canvas.card_painter import DETAIL_ZOOM, CardCache, CardPainter
from gradient_explorer.canvas.scene import STEP_TITLE, Card, Scene, Wire
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.pen import draw_arrowhead, draw_box, draw_text, pen
from gradient_explorer.paint.placement import COLUMN_GAP, ROW_GAP
from gradient_explorer.paint.stamps import Stamps
from gradient_explorer.paint.theme import colour, theme

#: With more cards than this in view, too far off to read, they are drawn as plain boxes.
MOST_DETAILED = 45
MOST_NAMED = 160


@dataclass
class Lights:
    """The colours that the current step gives to cards and wires."""

    cards: dict[Card, str] = field(default_factory=dict)
    #: Each wire's colour, and the way that its arrow points.
    wires: dict[Wire, tuple[str, int]] = field(default_factory=dict)
    #: The cards to keep in sight, the most important first.
    focus: list[Card] = field(default_factory=list)


def lights_of(workspace: Workspace, scene: Scene) -> Lights:
    step, colours, lights = workspace.step, theme(), Lights()

    def card_of(key: Key, t: int | None) -> Card | None:
        return scene.card(workspace.diagram.card(key), t)

    if step.phase == UPDATE:
        lights.cards = {
            card: colours.accent for key in workspace.run.parameters if (card := card_of(key, None))
        }
    if not step.node or not (here := card_of(step.node, step.t)):
        return lights
    lights.cards[here] = {FORWARD: colours.accent, SEED: colours.upstream}.get(
        step.phase, colours.local
    )
    lights.focus.append(here)
    for wire in scene.wires_of(here):
        link = wire.link
        if step.phase == FORWARD and wire.target is here:
            lights.wires[wire] = colours.accent, +1
        elif (
            step.message
            and wire.target is here
            and (link.node, link.port) == (step.node, step.message.port)
        ):
            lights.wires[wire] = colours.downstream, -1
            lights.cards.setdefault(wire.source, colours.downstream)
            lights.focus.append(wire.source)
        elif (
            step.message
            and wire.source is here
            and (link.node, link.port) in workspace.run.backward.wires
        ):
            lights.wires[wire] = colours.upstream, -1
    return lights


def scene_stages(
    painter: QPainter,
    workspace: Workspace,
    scene: Scene,
    visible: QRectF,
    is_ready: Callable[[str], bool] = lambda latex: True,
    most_detailed: int = MOST_DETAILED,
    zoom: float = 1,
    stamps: Stamps | None = None,
    cache: CardCache | None = None,
    whole_cards: bool = False,
) -> Work[None]:
    """Paint the scene. Each card is a stage, since an exported picture may hold hundreds."""
    lights, cards = lights_of(workspace, scene), scene.cards_in(visible)
    if whole_cards:  # A picture cannot be panned, so a card that its edge cuts is left out.
        cards = [card for card in cards if visible.contains(card.rect)]
    card_painter = CardPainter(workspace, zoom, is_ready, cache or CardCache())
    words = step_words(workspace.run) if not workspace.run.plan.clocks[1:] else None
    for t, area in [*scene.steps.items(), *scene.other_steps]:
        is_now = area is scene.steps.get(workspace.t)
        draw_box(painter, area, theme().accent, radius=12, alpha=34 if is_now else 12)
        title = f"t = {t}" + (f"  “{words[t - 1]}”" if words else "")
        draw_text(
            painter,
            QRectF(area.left(), area.top(), area.width(), STEP_TITLE),
            title,
            theme().muted,
            20 if zoom >= DETAIL_ZOOM else 42,
            bold=True,
        )
    if len(cards) > most_detailed and zoom < DETAIL_ZOOM:
        _draw_outline(painter, scene, cards, visible, card_painter, lights)
        return
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    _draw_frames(painter, workspace, cards)
    for wire in scene.wires_in(visible):
        if wire not in lights.wires:
            is_cut = workspace.run.graph.nodes[wire.link.node].op is arithmetic.stop_gradient
            painter.strokePath(
                scene.path(wire), pen(theme().wire, 1.5, wire.link.is_delayed or is_cut)
            )
    for card in cards:
        if stamps:
            card_painter.stamp(painter, stamps, card, lights.cards.get(card, ""))
        else:
            card_painter.paint(painter, card, lights.cards.get(card, ""))
        yield
    for card in cards:
        _draw_ports(painter, workspace, card)
    for wire, (code, direction) in lights.wires.items():
        painter.strokePath(scene.path(wire), pen(code, 3, wire.link.is_delayed))
        tip = wire.line.p2() if direction > 0 else wire.line.p1()
        draw_arrowhead(painter, tip + QPointF(3 * direction, 0), direction, code, 13)


def _draw_frames(painter: QPainter, workspace: Workspace, cards: list[Card]) -> None:
    """A tint behind the cards of each open call shows what belongs to it."""
    frames, areas = workspace.diagram.frames, dict[tuple[Key, int | None], QPainterPath]()
    for card in cards:
        for call in frames.get(card.key, ()):
            area = areas.setdefault((call, card.t), QPainterPath())
            area.setFillRule(Qt.FillRule.WindingFill)
            area.addRect(
                card.rect.adjusted(-COLUMN_GAP / 2, -ROW_GAP / 2, COLUMN_GAP / 2, ROW_GAP / 2)
            )
    for area in areas.values():
        painter.fillPath(area, colour(theme().accent, 34))


def _draw_ports(painter: QPainter, workspace: Workspace, card: Card) -> None:
    nodes, colours = workspace.run.graph.nodes, theme()
    painter.setPen(pen(colours.wire, 1.2))
    painter.setBrush(colour(colours.wire))
    painter.drawEllipse(card.output, 4, 4)
    for key, port in card.ports:
        is_spare = port == len(nodes[key].inputs)
        is_wired = not is_spare and nodes[key].inputs[port] is not None
        painter.setPen(pen(colours.wire if is_wired or is_spare else colours.error, 1.2))
        painter.setBrush(colour(colours.wire if is_wired else colours.pane))
        painter.drawEllipse(card.port((key, port)), 3 if is_wired else 4.5, 3 if is_wired else 4.5)


def _draw_outline(
    painter: QPainter,
    scene: Scene,
    cards: list[Card],
    visible: QRectF,
    card_painter: CardPainter,
    lights: Lights,
) -> None:
    workspace, colours = card_painter.workspace, theme()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    painter.setPen(pen(colours.wire, 0))
    painter.drawLines(scene.straight_wires_in(visible))
    painter.setBrush(colour(colours.inset))
    painter.drawRects([card.rect for card in cards])
    marked = [(key, getattr(colours, role)) for key, (role, _) in workspace.marks.items()]
    marked += [(key, colours.accent) for key in workspace.selection]
    marked += [
        (key, colours.error) for key in (*workspace.run.plan.problems, *workspace.breakpoints)
    ]
    for card, code in [
        *((scene.card(workspace.diagram.card(key)), code) for key, code in marked),
        *lights.cards.items(),
    ]:
        if card:
            painter.fillRect(card.rect, colour(code, 130))
    if len(cards) <= MOST_NAMED:
        for card in cards:
            draw_text(
                painter,
                card.rect,
                workspace.trace.notation.label(card.key),
                colours.text,
                22 if card.kind == "number" else 32,
            )
