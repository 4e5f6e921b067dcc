"""What the names on a line stand for: nodes, a block's own names, functions and constants."""

import ast
import math
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from gradient_core.errors import InputError, Span, excerpt
from gradient_core.keys import NOWHERE, Key
from gradient_core.language import hints
from gradient_core.language.dialect import Libraries
from gradient_core.language.graph import Node
from gradient_core.language.outline import Block, called_name
from gradient_core.language.source import Syntax
from gradient_core.ops import Operation

CONSTANTS = {"pi": math.pi, "inf": math.inf, "e": math.e}
#: After a dot these belong to the array, so h.T is never a node inside h.
ATTRIBUTES = ("T", "mT", "shape", "size", "ndim", "data")
#: The value of a name that is none of the constants None, True, a number or a word.
NOT_CONSTANT = object()


class Function(NamedTuple):
    library: str
    name: str
    is_method: bool = False


@dataclass
class Model:
    """The graph so far, and what is known of the lines that are still to be read."""

    functions: dict[str, list[Operation]]
    blocks: dict[str, Block]
    lines: dict[Key, Syntax] = field(default_factory=dict)
    nodes: dict[Key, Node] = field(default_factory=dict)
    spans: dict[Key, Span] = field(default_factory=dict)
    #: Names of sequences, and then also the other nodes that have a value for each step.
    timed: set[Key] = field(default_factory=set)
    #: Names such as h.W, each with whether it was read as a sequence, and the error if it is not.
    awaited: list[tuple[Key, bool | None, InputError]] = field(default_factory=list)
    libraries: Libraries = field(init=False)


@dataclass
class Scope:
    """One call of a block, or with no prefix the text outside all blocks."""

    prefix: Key = NOWHERE
    nodes: dict[str, Key] = field(default_factory=dict)
    #: Arguments that are no nodes: words, tuples, None and functions.
    given: dict[str, Any] = field(default_factory=dict)
    #: The blocks that led here, outermost first.
    callers: tuple[str, ...] = ()


@dataclass
class Names:
    """The names as one line sees them."""

    model: Model
    scope: Scope
    syntax: Syntax
    #: The node that the line defines.
    own: Key

    @property
    def functions(self) -> dict[str, list[Operation]]:
        return self.model.functions

    @property
    def libraries(self) -> Libraries:
        return self.model.libraries

    @property
    def visible(self) -> Collection[str]:
        return self.model.lines.keys() | self.scope.nodes.keys()

    def find(self, name: str) -> Key | None:
        if name in self.scope.nodes:
            return self.scope.nodes[name]
        return Key(name) if name in self.model.lines and name not in self.scope.given else None

    def node(self, part: ast.Name) -> Key:
        name = self.syntax.name(part)
        if key := self.find(name):
            return key
        if name in self.scope.given:
            raise self.syntax.error("{name} is not a number or an array here", part, name=name)
        others = set(self.visible) - {self.own}
        hint = hints.for_name(name, others, self.model.timed, [*self.functions, *self.model.blocks])
        raise self.syntax.error("unknown name {name}{hint}", part, name=excerpt(name), hint=hint)

    def sequence(self, part: ast.expr) -> Key | None:
        """The whole sequence that this part names. A block's own names mean one step instead."""
        if not isinstance(part, ast.Name) or (name := self.syntax.name(part)) in self.scope.nodes:
            return None
        return key if (key := self.find(name)) in self.model.timed else None

    def child(self, part: ast.expr, is_sequence: bool | None = False) -> Key | None:
        """The node that h.W names, if h comes from a block."""
        path = self.syntax.path(part) or [""]
        if len(path) < 2 or not (key := self.find(path[0])) or not self._is_call(key):
            return None
        if path[-1] in ATTRIBUTES:
            return None
        for name in path[1:]:
            key = key.child(name)
        error = self.syntax.error(
            "that block has no {name}; a value for each step needs [t], and no other may have it",
            part,
            name=key,
        )
        self.model.awaited.append((key, is_sequence, error))
        return key

    def _is_call(self, key: Key) -> bool:
        if key in self.model.nodes:
            return self.model.nodes[key].result is not None
        line = self.model.lines[key]
        return called_name(line, line.value) in self.model.blocks

    def member(self, part: ast.expr) -> tuple[str, str] | None:
        """The library and the name, for np.pi or F.relu."""
        path = self.syntax.path(part)
        return self.libraries.member(path) if path and path[0] not in self.scope.nodes else None

    def function(self, part: ast.expr) -> Function:
        if isinstance(part, ast.Name):
            name = self.syntax.name(part)
            if isinstance(given := self.scope.given.get(name), Function):
                return given
            if name in self.model.blocks:
                return Function("", name)
        if member := self.member(part):
            return Function(*member)
        if isinstance(part, ast.Attribute):
            return Function("", self.syntax.attribute_name(part), is_method=True)
        return Function("", self.syntax.name(part) if isinstance(part, ast.Name) else "(...)")

    def block(self, part: ast.expr) -> Block | None:
        """The block that this part calls, if it calls one."""
        if not (self.model.blocks and isinstance(part, ast.Call)):
            return None
        function = self.function(part.func)
        return (
            None if function.library or function.is_method else self.model.blocks.get(function.name)
        )

    def constant(self, part: ast.expr) -> float | None:
        """The value of pi, np.inf or float("-inf")."""
        match part:
            case ast.Name() if (name := self.syntax.name(part)) in ("pi", "inf"):
                return None if self.find(name) else CONSTANTS[name]
            case ast.Name() | ast.Attribute() if member := self.member(part):
                return CONSTANTS.get(member[1])
            case ast.Call(ast.Name("float"), [ast.Constant(str()) as word]):
                text = self.syntax.text(word)[1:-1].strip().lower().lstrip("+")
                return {"inf": math.inf, "-inf": -math.inf}.get(text.removesuffix("inity"))
        return None

    def value_of(self, part: ast.expr) -> object:
        """The constant that this part is, or is another name for."""
        match part:
            case ast.Constant(str()):
                return self.syntax.text(part)[1:-1]
            case ast.Constant(value):
                return value
            case ast.Name() if (name := self.syntax.name(part)) in self.scope.given:
                return self.scope.given[name]
            case ast.Name() if self.syntax.name(part) == "newaxis" and not self.find("newaxis"):
                return None
            case ast.Attribute(attr="newaxis") if self.member(part):
                return None
        return NOT_CONSTANT

    def is_list(self, part: ast.expr) -> bool:
        """Whether this is written as a list, or is a name for one."""
        if isinstance(part, ast.Name) and (key := self.find(self.syntax.name(part))):
            return key in self.model.lines and isinstance(self.model.lines[key].value, ast.List)
        return isinstance(part, ast.List)

    def is_whole_number(self, part: ast.expr) -> bool:
        """Whether this is written as a whole number, or is a name for one."""
        text = self.syntax.text(part)
        if isinstance(part, ast.Name) and (key := self.find(self.syntax.name(part))):
            if key in self.model.lines:
                text = self.model.lines[key].plain_value
            else:
                text = repr(self.model.nodes[key].options.get("value"))
        return text.strip().lstrip("-").isdecimal()
