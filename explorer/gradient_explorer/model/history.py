"""Undo and redo. Documents are immutable, so every edit is the same command: swap two."""

from collections.abc import Callable, Hashable
from dataclasses import replace

from PySide6.QtGui import QUndoCommand

from gradient_core.document.document import Document
from gradient_core.language.graph import Graph

_NO_GRAPH = Graph({})


class Swap(QUndoCommand):
    """Edits with the same `gesture`, such as the moves of one drag, become one step."""

    def __init__(
        self,
        text: str,
        before: Document,
        after: Document,
        gesture: Hashable,
        restore: Callable[[Document], None],
    ) -> None:
        super().__init__(text)
        # The graph is most of a document's size, and `restore` has its text to bring it back.
        self.before, self.after = (
            replace(document, graph=_NO_GRAPH) for document in (before, after)
        )
        self._gesture, self._restore = gesture, restore
        self._is_new = True

    def id(self) -> int:
        return -1 if self._gesture is None else 1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, Swap) or other._gesture != self._gesture:
            return False
        self.after = other.after
        return True

    def undo(self) -> None:
        self._restore(self.before)

    def redo(self) -> None:
        if not self._is_new:  # Qt redoes a command when it is pushed.
            self._restore(self.after)
        self._is_new = False
