"""What a node is known by. This is the only place that knows how a key is spelled.

h           a node with a line of its own
h.W         the node W inside the block that gives h
h#add1      the first addition that is written inside the line of h
s[0]        the initial state of the sequence s; s[T+1] if it runs from right to left
s[t-1]      a *view* of s: one step earlier. s[T] is its last step, and s[:] all steps
"""

import re
from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple, Self, TypeVar

_STEP = re.compile(r"\[(?:(:)|([tT]?)([+-]?\d{1,9})?)\]$")


class Step(NamedTuple):
    """A step of time, as in t + 1 or T − 1. Without an anchor it is the number `offset`."""

    anchor: str = "t"
    offset: int = 0

    @classmethod
    def counted(cls, step: int) -> "Step":
        """1, 2, ... count from the first step, and −1, −2, ... from the last."""
        return cls("", step) if step > 0 else cls("T", step + 1)

    @classmethod
    def initial(cls, direction: int, steps_before: int = 1) -> "Step":
        """Before a state's first step: 0, or T + 1 if it runs from right to left."""
        return cls("", 1 - steps_before) if direction > 0 else cls("T", steps_before)

    @property
    def is_initial(self) -> bool:
        return self.offset > 0 if self.anchor == "T" else not self.anchor and self.offset <= 0

    def moved(self, steps: int) -> "Step":
        return Step(self.anchor, self.offset + steps)

    def __str__(self) -> str:
        if not self.anchor:
            return str(self.offset)
        return f"{self.anchor}{self.offset:+d}" if self.offset else self.anchor


NOW, ALL_STEPS = Step(), Step(":")


class Key(str):
    """A key is equal to its printed form, so users look nodes up by it, and files store it."""

    __slots__ = ()

    @classmethod
    def typed(cls, text: str) -> Self:
        """From a name as a user types it, who may write s[t] for the sequence s."""
        return cls(text.removesuffix(f"[{NOW}]"))

    def inner(self, operation: str, number: int | str) -> Self:
        """A node that is written inside this one's line."""
        return type(self)(f"{self}#{operation}{number}")

    def at(self, step: Step) -> Self:
        """This sequence's initial state, or a view of it."""
        return type(self)(f"{self}[{step}]")

    def child(self, name: str) -> Self:
        """A node inside the block that gives this one. NOWHERE stands for the outermost lines."""
        return type(self)(f"{self}.{name}" if self else name)

    @property
    def is_inner(self) -> bool:
        return "#" in self

    @property
    def line(self) -> "Key":
        """The node on whose line this one is written. A view belongs to none, and gives itself."""
        return Key(self.partition("#")[0]) if self.is_inner else self

    @property
    def parent(self) -> "Key":
        """The first result of the call that it is inside; NOWHERE for a node outside all blocks."""
        return Key(self.line.rpartition(".")[0])

    @property
    def local_name(self) -> str:
        """What its block calls it: W for h.W."""
        return self.name.rpartition(".")[2]

    @property
    def step(self) -> Step | None:
        """What stands in the brackets of an initial state or a view."""
        match = _STEP.search(self) if self.endswith("]") else None
        if not match or not any(match.groups()):
            return None
        return Step(match[1] or match[2], int(match[3] or 0))

    @property
    def name(self) -> "Key":
        """The plain name that it begins with: s for s[0], s[t-1] and s#add1."""
        line = self.line
        return Key(line.rpartition("[")[0]) if line.endswith("]") else line

    def is_under(self, call: "Key") -> bool:
        """Whether it is named after this call, as h.W and h.z.b are after h."""
        return self.startswith(f"{call}.")

    def within(self, call: "Key") -> str:
        """What the lines of that call's block say for it: W for h.W, but k.W for k.W."""
        return self.removeprefix(f"{call}.") if call else self

    def unused(self, *taken: Container[str]) -> Self:
        """Itself, or if that is taken, itself with the first free number from 2 on."""
        found, number = self, 1
        while any(found in each for each in taken):
            found = type(self)(f"{self}{(number := number + 1)}")
        return found

    def renamed(self, names: Mapping["Key", "Key"]) -> "Key":
        """After its line, its sequence or its call has been given another name."""
        head = self.line if self.line in names else self.name
        while head and head not in names:
            head = head.parent
        return Key(names[head] + self.removeprefix(head)) if head in names else self


#: The key of no node. An inner node that has no line yet hangs from it.
NOWHERE = Key("")

T = TypeVar("T")

#: What the public functions accept, so that users can write plain strings for keys.
ByName = Mapping[str, T] | Mapping[Key, T]


def as_keys(names: Iterable[str]) -> list[Key]:
    return [Key(name) for name in names]


def keyed(by_name: ByName[T]) -> dict[Key, T]:
    return {Key(name): value for name, value in by_name.items()}
