"""Automatic layout: columns from left to right, wrapped like text when the graph is long."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import accumulate
from math import ceil, inf, isqrt
from statistics import fmean

from gradient_core.document.document import Document, Point
from gradient_core.keys import Key
from gradient_core.language.graph import components
from gradient_explorer.paint.diagram import WIDTH, Diagram, Link

COLUMN_GAP, ROW_GAP, BAND_GAP = 34, 14, 46
PITCH = WIDTH + COLUMN_GAP
#: Wrapping aims at a picture this many times as wide as it is high.
ASPECT = 1.25
#: A recurrent graph is laid out wider, since it shares the window's height with the timeline.
RECURRENT_ASPECT = 2
#: A line of the layout has at least this many columns.
FEWEST_COLUMNS = 4
#: A line of the layout may end where at most this many wires go on to the next.
MOST_WRAPPED = 2
#: At most this many widths of line are tried.
MOST_TRIED = 7
#: A column that is taller than this is made into two.
TALLEST = 1000
#: With more new cards than this, the whole graph is laid out afresh.
MANY = 200


def arrange(diagram: Diagram, wrap: bool = True) -> dict[Key, Point]:
    """The top left corner of every card."""
    sources = _forward_edges(diagram)
    columns = [
        part for column in _columns(diagram, sources) for part in _parted(diagram, column, sources)
    ]
    tops = _tops(diagram, columns)
    column_of = {card: number for number, column in enumerate(columns) for card in column}
    crossing = [0] * (len(columns) + 1)
    for link in diagram.links:
        first, last = sorted((column_of[link.source], column_of[link.target]))
        crossing[first + 1] += 3 if link.is_delayed else 1
        crossing[last + 1] -= 3 if link.is_delayed else 1
    cuts = {number for number, wires in enumerate(accumulate(crossing)) if wires <= MOST_WRAPPED}
    most = 1 + isqrt(len(columns))
    bands = range(most, 1, -ceil(most / MOST_TRIED)) if wrap else ()
    widths = {len(columns), *(max(ceil(len(columns) / count), FEWEST_COLUMNS) for count in bands)}
    choices = (
        _wrapped(diagram, columns, tops, cuts, width) for width in sorted(widths, reverse=True)
    )
    straight, *others = choices
    best = min(others, key=lambda positions: _extent(diagram, positions), default=straight)
    is_worth_it = _extent(diagram, best) < 0.8 * _extent(diagram, straight)
    return best if is_worth_it else straight


def _extent(diagram: Diagram, positions: Mapping[Key, Point]) -> float:
    aspect = RECURRENT_ASPECT if any(link.is_delayed for link in diagram.links) else ASPECT
    return max(
        (
            max(x + diagram.size(card)[0], aspect * (y + diagram.size(card)[1]))
            for card, (x, y) in positions.items()
        ),
        default=0,
    )


def _forward_edges(diagram: Diagram) -> dict[Key, list[Key]]:
    """Each card's sources, in an order with no loops."""
    sources: dict[Key, list[Key]] = {card: [] for card in diagram.kinds}
    for link in diagram.links:
        sources[link.target].append(link.source)
    loop_of = {
        card: number
        for number, group in enumerate(components(sources, sources.__getitem__))
        for card in group
    }
    for link in diagram.links:
        if link.is_delayed and loop_of[link.source] == loop_of[link.target]:
            sources[link.target].remove(link.source)
    ordered: dict[Key, list[Key]] = {}
    for group in components(sources, sources.__getitem__):
        for card in reversed(group):
            ordered[card] = [source for source in dict.fromkeys(sources[card]) if source in ordered]
    return ordered


def _columns(diagram: Diagram, sources: dict[Key, list[Key]]) -> list[list[Key]]:
    """The cards of each column.

    A card stands as near as it can to the cards that use it, and in the order of the ports that it
    feeds. General layout libraries know nothing of ports, so none is used.
    """
    depth = dict.fromkeys(sources, 0)
    for card in reversed(sources):
        for source in sources[card]:
            depth[source] = max(depth[source], depth[card] + 1)
    feeds: dict[Key, list[Link]] = {card: [] for card in sources}
    for link in diagram.links:
        feeds[link.source].append(link)
    columns: list[list[Key]] = [[] for _ in range(max(depth.values(), default=0) + 1)]
    for card in sources:
        columns[-1 - depth[card] if feeds[card] or sources[card] else 0].append(card)
    height: dict[Key, float] = {}

    def port_height(link: Link) -> float:
        ports = diagram.ports[link.target]
        return height[link.target] + (ports.index((link.node, link.port)) + 0.5) / len(ports)

    for column in reversed(columns):
        wanted = {
            card: fmean([port_height(k) for k in feeds[card] if k.target in height] or [inf])
            for card in column
        }
        column.sort(key=wanted.__getitem__)
        height |= {card: place - len(column) / 2 for place, card in enumerate(column)}
    return columns


def _parted(
    diagram: Diagram, column: list[Key], sources: Mapping[Key, list[Key]]
) -> list[list[Key]]:
    """Split a column that is too tall, such as the weights of several gates, into two."""
    leaves = [card for card in column if not sources[card]]
    if sum(diagram.size(card)[1] + ROW_GAP for card in column) <= TALLEST or len(leaves) < 4:
        return [column]
    moved = set(leaves[::2] if 2 * len(leaves) > 1.5 * len(column) else leaves)
    return [[card for card in column if (card in moved) is side] for side in (True, False)]


def _tops(diagram: Diagram, columns: list[list[Key]]) -> dict[Key, float]:
    """Each column is stacked, and centred on one line."""
    tops: dict[Key, float] = {}
    for column in columns:
        ends = list(accumulate((diagram.size(card)[1] + ROW_GAP for card in column), initial=0))
        tops |= {card: top - ends[-1] / 2 for card, top in zip(column, ends, strict=False)}
    if len(columns[0]) == 1 and len(columns) > 1:  # A lone first card stands level with its user.
        (first,) = columns[0]
        user = next((link.target for link in diagram.links if link.source == first), first)
        middle = tops[user] + diagram.size(user)[1] / 2
        tops[first] = middle - diagram.size(first)[1] / 2
    return tops


def _wrapped(
    diagram: Diagram, columns: list[list[Key]], tops: dict[Key, float], cuts: set[int], width: int
) -> dict[Key, Point]:
    bands: list[list[list[Key]]] = [[]]
    for number, column in enumerate(columns):
        if len(bands[-1]) >= width and number in cuts:
            bands.append([])
        bands[-1].append(column)
    positions: dict[Key, Point] = {}
    floor = 0.0
    for band in bands:
        cards = [card for column in band for card in column]
        lift = floor - min((tops[card] for card in cards), default=0)
        for number, column in enumerate(band):
            for card in column:
                # A delay stands to the left, where its wire comes up between the columns.
                indent = 0 if diagram.kinds[card] == "delay" else WIDTH - diagram.size(card)[0]
                positions[card] = number * PITCH + indent, tops[card] + lift
        floor = (
            max((positions[card][1] + diagram.size(card)[1] for card in cards), default=0)
            + BAND_GAP
        )
    return positions


def complete(diagram: Diagram, known: Mapping[Key, Point]) -> dict[Key, Point]:
    """Give every card a place. Known places are kept, and a new card goes beside its neighbours."""
    positions = {card: known[card] for card in diagram.kinds if card in known}
    missing = [card for card in diagram.kinds if card not in positions]
    if not positions or len(missing) > MANY:
        return arrange(diagram)
    beside: dict[Key, list[tuple[Key, int]]] = {card: [] for card in missing}
    feeding = {link.source for link in diagram.links}
    for link in diagram.links:
        if link.is_delayed and link.target in feeding:  # A delay stands before the card it feeds.
            continue
        beside.get(link.target, []).append((link.source, +1))
        beside.get(link.source, []).append((link.target, -1))
    while missing:
        near = [c for c in missing if any(other in positions for other, _ in beside[c])] or missing
        # A card waits for the new cards that compute its inputs, to stand to the right of them.
        card = next(
            (c for c in near if not any(side > 0 and o in near for o, side in beside[c])), near[0]
        )
        wishes = [
            (positions[o][0] + side * PITCH, positions[o][1], side)
            for o, side in beside[card]
            if o in positions
        ]
        if wishes:
            x, _, _ = max(wishes, key=lambda wish: (wish[2], wish[2] * wish[0]))
            y = fmean(wish[1] for wish in wishes if wish[0] == x)
        else:  # Under the first column.
            x = min(left for left, _ in positions.values())
            y = max(
                top + diagram.size(other)[1] + ROW_GAP
                for other, (left, top) in positions.items()
                if left < x + WIDTH
            )
        positions[card] = free_spot(diagram, positions, (x, y), diagram.size(card))
        missing.remove(card)
    return positions


def around_opened(diagram: Diagram, before: Mapping[Key, Point], call: Key) -> dict[Key, Point]:
    """The places once a call has opened where its card stood. The cards right of it make room."""
    cards = {card for card, calls in diagram.frames.items() if call in calls}
    if not cards or call not in before:
        return {}
    inner, (left, top) = arrange(diagram.part(cards), wrap=False), before[call]
    lift = top - inner[diagram.card(call)][1]
    places = {card: (left + x, lift + y) for card, (x, y) in inner.items()}
    return _joined(
        diagram, places, before, left, max(x for x, _ in inner.values()) // PITCH * PITCH
    )


def around_closed(diagram: Diagram, before: Mapping[Key, Point], call: Key) -> dict[Key, Point]:
    """The places once a call has become one card. The cards right of it move up to it."""
    card = diagram.card(call)
    lefts = [before[key][0] for key in diagram.members.get(card, ()) if key in before]
    if card not in before:
        return {}
    places = {card: (min(lefts), before[card][1])}
    return _joined(diagram, places, before, max(lefts), min(lefts) - max(lefts))


def _joined(
    diagram: Diagram, places: dict[Key, Point], others: Mapping[Key, Point], edge: float, by: float
) -> dict[Key, Point]:
    """Adds the other cards to `places`. Those beyond the edge move, and none is covered."""
    own = dict(places)
    for card, (x, y) in others.items():
        if card in diagram.kinds and card not in own:
            at = x + by * (x > edge + WIDTH / 2), y
            is_in_the_way = free_spot(diagram, own, at, diagram.size(card)) != at
            crosses = by < 0 and at[0] != x
            moves = is_in_the_way or crosses
            places[card] = free_spot(diagram, places, at, diagram.size(card)) if moves else at
    return places


def without_outgrown_places(before: Document, after: Document) -> Document:
    """Forget the place of a card that has gained an input to its right, so it is placed anew.

    This happens key by key while its line is being typed.
    """
    graph, places = after.graph, after.positions

    def is_outgrown(key: Key) -> bool:
        node, old = graph.nodes.get(key), before.graph.nodes.get(key)
        if node is None or old is None or node.inputs == old.inputs or graph.consumers[key]:
            return False
        return any(
            places[source][0] >= places[key][0] if source in places else graph.nodes[source].inputs
            for source in node.sources
        )

    return replace(after, positions={key: at for key, at in places.items() if not is_outgrown(key)})


def free_spot(
    diagram: Diagram, positions: Mapping[Key, Point], at: Point, size: tuple[int, int]
) -> Point:
    """The nearest place above or below `at` where a card covers no other."""
    x, y = at
    taken = [
        (top - size[1] - ROW_GAP, top + diagram.size(card)[1] + ROW_GAP)
        for card, (left, top) in positions.items()
        if left - size[0] - ROW_GAP < x < left + diagram.size(card)[0] + ROW_GAP
    ]
    tops = sorted(
        [y, *(end for span in taken for end in span)], key=lambda top: (abs(top - y), -top)
    )
    return x, next(top for top in tops if not any(low < top < high for low, high in taken))
