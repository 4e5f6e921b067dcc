"""Which cards and wires a document shows, and how large each card is."""

from collections.abc import Collection
from copy import copy
from dataclasses import dataclass

from gradient_core.document.document import Document
from gradient_core.document.folds import card_of, closed_calls
from gradient_core.engine.plan import Plan
from gradient_core.errors import excerpt
from gradient_core.keys import Key
from gradient_core.language.graph import Graph, Place
from gradient_core.language.unparser import Printer
from gradient_core.ops.operation import Constant

WIDTH = 168
#: How many characters fit on a card.
LONGEST_TITLE = 22
SIZES = {"number": (64, 30), "delay": (112, 60), "vector": (WIDTH, 88), "matrix": (WIDTH, 140)}


@dataclass(frozen=True, slots=True)
class Link:
    """A wire between two cards. It ends at `port` of `node`, which a folded card may hide."""

    source: Key
    target: Key
    node: Key
    port: int
    #: Whether it carries a value to another step.
    is_delayed: bool


@dataclass(frozen=True, slots=True)
class CallLabel:
    """What the card of a closed call says."""

    block: str
    #: As much of its line as a card has room for.
    title: str
    line: str

    @staticmethod
    def of(graph: Graph, first: Key) -> "CallLabel":
        block, printer = (
            graph.scopes.calls[first].block,
            Printer(graph, graph.scopes.callers[first]),
        )
        if graph.nodes[first].place is Place.INLINE:
            line, short = printer.mention(first).text, block
        else:
            line = printer.line(first)
            short = f"{', '.join(key.local_name for key in graph.scopes.results[first])} = {block}"
        title = next((text for text in (line, short) if len(text) <= LONGEST_TITLE), block)
        return CallLabel(block, title, excerpt(line, 120))


class Diagram:
    def __init__(self, document: Document, plan: Plan) -> None:
        graph = document.graph
        self.heads = card_of(document)
        #: Each card's kind, by the key of the node that it shows.
        self.kinds: dict[Key, str] = {}
        self.members: dict[Key, list[Key]] = {}
        #: Each card's input ports as (node, port), wired or not.
        self.ports: dict[Key, list[tuple[Key, int]]] = {}
        self.links: list[Link] = []
        shown = [key for key in graph.nodes if key not in graph.settings]
        for key in shown:
            self.members.setdefault(self.card(key), []).append(key)
        self.calls = {
            first: CallLabel.of(graph, first)
            for first, inside in closed_calls(document).items()
            if first in self.members and set(self.members[first]) <= set(inside)
        }
        #: For each card inside an open call, the calls around it, from the innermost outwards.
        self.frames: dict[Key, list[Key]] = {}
        for card, members in self.members.items():
            if graph.scopes.calls and (around := graph.scopes.around(card)[card in self.calls :]):
                self.frames[card] = around
            value = plan.values.get(card)
            if isinstance(value, Constant) and len(members) == 1 and card not in self.calls:
                self.kinds[card] = "number"
            elif graph.nodes[card].is_delay and not graph.nodes[card].named and len(members) == 1:
                self.kinds[card] = "delay"
            else:
                self.kinds[card] = "matrix" if value and value.rank >= 2 else "vector"
            self.ports[card] = []
            for key in members:
                node = graph.nodes[key]
                for port, source in enumerate(node.inputs):
                    if source is None or self.card(source) != card or len(members) == 1:
                        self.ports[card].append((key, port))
                        if source is not None:
                            self.links.append(
                                Link(self.card(source), card, key, port, node.is_delay and not port)
                            )
            # A spare port lets the user add an input.
            if graph.nodes[card].op.variadic and len(members) == 1 and card not in self.calls:
                self.ports[card].append((card, len(graph.nodes[card].inputs)))

    def part(self, cards: Collection[Key]) -> "Diagram":
        """A diagram of just these cards, with the wires among them that stay within one step."""
        part = copy(self)
        part.kinds = {card: kind for card, kind in self.kinds.items() if card in cards}
        part.links = [
            k for k in self.links if k.source in cards and k.target in cards and not k.is_delayed
        ]
        return part

    def card(self, key: Key) -> Key:
        return self.heads.get(key, key)

    def size(self, card: Key) -> tuple[int, int]:
        return SIZES[self.kinds[card]]
