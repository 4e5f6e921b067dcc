"""The geometry of what the canvas shows: cards, ports and wires, and what lies under a point."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import starmap

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainterPath, QPainterPathStroker

from gradient_core.arrays import Array
from gradient_core.document.document import Point
from gradient_core.keys import Key
from gradient_explorer.paint import wires
from gradient_explorer.paint.diagram import Diagram, Link

PORT_REACH = 11
#: The room above an unrolled step, for its number and its word.
STEP_TITLE = 58
#: How far above or below its ends a wire may run.
DETOUR = 160


@dataclass(eq=False)
class Card:
    key: Key
    kind: str
    rect: QRectF
    ports: list[tuple[Key, int]]
    #: In the unrolled graph, the step that this card stands for.
    t: int | None = None

    @property
    def box(self) -> wires.Box:
        return wires.Box(self.rect.left(), self.rect.top(), self.rect.right(), self.rect.bottom())

    @property
    def output(self) -> QPointF:
        return QPointF(*wires.output_of(self.box))

    def port(self, port: tuple[Key, int]) -> QPointF:
        return QPointF(*wires.port_of(self.box, self.ports.index(port), len(self.ports)))


def painter_path(drawn: Iterable[wires.Stroke]) -> QPainterPath:
    path = QPainterPath()
    draw: dict[str, Callable[..., None]] = {
        "M": path.moveTo,
        "L": path.lineTo,
        "Q": path.quadTo,
        "C": path.cubicTo,
    }
    for kind, points in drawn:
        draw[kind](*starmap(QPointF, points))
    return path


@dataclass(eq=False)
class Wire:
    link: Link
    source: Card
    target: Card

    @cached_property
    def line(self) -> QLineF:
        return QLineF(self.source.output, self.target.port((self.link.node, self.link.port)))

    @property
    def goes_back(self) -> bool:
        return wires.goes_back(self.source.box, self.target.box)


class Scene:
    def __init__(self, cards: list[Card], links: list[tuple[Link, Card, Card]]) -> None:
        self.cards = cards
        self.wires = [Wire(*link) for link in links]
        self._paths: dict[Wire, QPainterPath] = {}
        self._by_place = {(card.key, card.t): card for card in cards}
        #: In the unrolled graph, the area of each step.
        self.steps: dict[int, QRectF] = {}
        #: The same for sequences of another length than those at the cursor, with each one's t.
        self.other_steps: list[tuple[int, QRectF]] = []

    @staticmethod
    def folded(diagram: Diagram, positions: Mapping[Key, Point]) -> "Scene":
        cards = {
            key: Card(key, kind, QRectF(*positions[key], *diagram.size(key)), diagram.ports[key])
            for key, kind in diagram.kinds.items()
        }
        return Scene(
            list(cards.values()),
            [(link, cards[link.source], cards[link.target]) for link in diagram.links],
        )

    def card(self, key: Key, t: int | None = None) -> Card | None:
        return self._by_place.get((key, t)) or self._by_place.get((key, None))

    @cached_property
    def _card_boxes(self) -> Array:
        return np.array([card.rect.getCoords() for card in self.cards]).reshape(-1, 4)

    @cached_property
    def _wire_ends(self) -> Array:
        """The boxes of each wire's source and target."""
        index = {card: number for number, card in enumerate(self.cards)}
        pairs = np.array([(index[w.source], index[w.target]) for w in self.wires], int)
        return np.asarray(self._card_boxes[pairs.reshape(-1, 2)])

    @cached_property
    def _straight_wires(self) -> list[QLineF]:
        ends = self._wire_ends
        source_y, target_y = ends[:, :, 1::2].mean(axis=2).T
        return list(
            starmap(QLineF, np.c_[ends[:, 0, 2], source_y, ends[:, 1, 0], target_y].tolist())
        )

    @cached_property
    def _wire_boxes(self) -> Array:
        ends, margin = self._wire_ends, np.array([30, DETOUR / 2])
        boxes = np.concatenate(
            [ends[:, :, :2].min(axis=1) - margin, ends[:, :, 2:].max(axis=1) + margin], axis=1
        )
        boxes[[wire.link.is_delayed for wire in self.wires], 3] = self.bounds.bottom()
        return boxes

    @cached_property
    def bounds(self) -> QRectF:
        if not self.cards:
            return QRectF(0, 0, 600, 400)
        (left, top), (right, bottom) = (
            self._card_boxes[:, :2].min(axis=0),
            self._card_boxes[:, 2:].max(axis=0),
        )
        lanes = 16 + 8 * sum(wire.link.is_delayed for wire in self.wires[:200])
        return QRectF(left, top, right - left, bottom - top).adjusted(
            -23, -STEP_TITLE - 6 if self.steps else -10, 23, lanes
        )

    @staticmethod
    def _touching(boxes: Array, rect: QRectF) -> list[int]:
        left, top, right, bottom = rect.left(), rect.top(), rect.right(), rect.bottom()
        touching = (
            (boxes[:, 0] <= right)
            & (boxes[:, 2] >= left)
            & (boxes[:, 1] <= bottom)
            & (boxes[:, 3] >= top)
        )
        return list(np.flatnonzero(touching).tolist())

    def cards_in(self, rect: QRectF) -> list[Card]:
        return [self.cards[number] for number in self._touching(self._card_boxes, rect)]

    def wires_in(self, rect: QRectF) -> list[Wire]:
        return [self.wires[number] for number in self._touching(self._wire_boxes, rect)]

    def straight_wires_in(self, rect: QRectF) -> list[QLineF]:
        """Straight lines from card to card, for a view that is too distant to show ports."""
        return [self._straight_wires[n] for n in self._touching(self._wire_boxes, rect)]

    def wires_of(self, card: Card) -> list[Wire]:
        return [wire for wire in self.wires_in(card.rect) if card in (wire.source, wire.target)]

    def boxes_in(self, rect: QRectF) -> list[wires.Box]:
        return [card.box for card in self.cards_in(rect)]

    def path(self, wire: Wire) -> QPainterPath:
        """The way that a wire takes between the cards. It is worked out on first use."""
        if wire not in self._paths:
            self._paths[wire] = painter_path(self._route(wire))
        return self._paths[wire]

    def _route(self, wire: Wire) -> list[wires.Stroke]:
        line = wire.line
        start, end = (line.x1(), line.y1()), (line.x2(), line.y2())
        if wire.goes_back:
            return wires.back(start, end, self._lane(wire), self._track(wire))
        around = QRectF(line.p1(), line.p2()).normalized().adjusted(0, -DETOUR, 0, DETOUR)
        return wires.forward(start, end, partial(self.boxes_in, around))

    def _lane(self, wire: Wire) -> float:
        source, target = wire.source.box, wire.target.box
        corner = QPointF(target.left, min(source.bottom, target.bottom))
        below = QRectF(corner, QPointF(source.right, corner.y() + 2000))
        lane = wires.lane(source, target, self.boxes_in(below))
        delayed = [other for other in self.wires[:200] if other.link.is_delayed]
        return lane + (wires.TRACK * delayed.index(wire) if wire in delayed else 4)

    def _track(self, wire: Wire) -> int:
        """The track of a wire that runs back.

        Of those that leave one column, the lowest takes the innermost track, so that none of them
        cross.
        """
        if wire.link.is_delayed:
            return 0
        start = wire.line.p1()
        below = {
            other.source
            for other in self.wires_in(QRectF(start, QPointF(start.x(), wire.target.rect.top())))
            if other.goes_back
            and not other.link.is_delayed
            and other.source.output.x() == start.x()
            and start.y() < other.source.output.y() < wire.target.rect.top()
        }
        return min(len(below), 3)

    def card_at(self, point: QPointF) -> Card | None:
        found = self.cards_in(QRectF(point, point))
        return found[-1] if found else None

    def port_at(
        self, point: QPointF, reach: float = PORT_REACH
    ) -> tuple[Card, tuple[Key, int] | None] | None:
        """The nearest port in reach, with its card. A port of None means the card's output."""
        near = [
            (QLineF(point, card.port(port) if port else card.output).length(), card, port)
            for card in self.cards_in(QRectF(point, point).adjusted(-reach, -reach, reach, reach))
            for port in (*card.ports, None)
        ]
        nearest = min(near, key=lambda found: found[0], default=None)
        return nearest[1:] if nearest and nearest[0] <= reach else None

    def wire_at(self, point: QPointF, reach: float = 6) -> Wire | None:
        stroker = QPainterPathStroker()
        stroker.setWidth(2 * reach)
        near = self.wires_in(QRectF(point, point))
        return next(
            (wire for wire in near if stroker.createStroke(self.path(wire)).contains(point)), None
        )
