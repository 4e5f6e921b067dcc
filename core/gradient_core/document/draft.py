"""A graph that is being edited.

Each edit on the canvas copies the document's graph into a Draft, changes it, and calls `finish`.
That writes the changes into the equations and parses them again, so the text and the graph always
agree.
"""

import re
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import replace

from gradient_core.arrays import Array
from gradient_core.document.call_repairs import dissolve, mend_blocks, mend_calls
from gradient_core.document.document import Document
from gradient_core.document.node_table import NodeTable
from gradient_core.document.node_table import plan_of as plan_of
from gradient_core.document.rewrite import Rewriting
from gradient_core.errors import InputError
from gradient_core.keys import NOWHERE, Key
from gradient_core.language.graph import Graph, Node, Place
from gradient_core.language.parser import parse_graph
from gradient_core.language.sizes import Named, names_in, resolve
from gradient_core.language.unparser import spelled
from gradient_core.ops import arithmetic, inputs

_DISPUTED = re.compile(r"(?<![\w.])\.?(var|std|max|min|split|transpose|pad)\(")


class Draft(NodeTable):
    #: Names that the blocks must give up, because they are about to join another document.
    taken_blocks: Collection[str] = ()

    def finish(self) -> Document:
        """The edited document. Afterwards `keys` maps the draft's keys to the document's."""
        old, (text, parsed) = self.document, self._written()
        now = {self.was[key]: new for key, new in self.keys.items() if key in self.was}
        drawn = self._drawn_by_name({was: new for was, new in now.items() if was != new})
        kept = {self.keys[key]: array for key, array in self.weights.items() if key in self.keys}
        either = old.graph.nodes.keys() | parsed.nodes.keys()
        kept |= {key: array for key, array in old.weights.items() if key not in either}
        has_words = any(map(old.feed.is_word_table, drawn))  # Stored rows must keep their words.
        return replace(
            old,
            text=text,
            graph=parsed,
            weights={now[key]: array for key, array in drawn.items()} | kept,
            lexicon=old.feed.lexicon if has_words else old.lexicon,
            positions={
                self.keys[key]: at for key, at in self.positions.items() if key in self.keys
            },
            folds=kept_folds(old.folds, now),
        )

    def _written(self) -> tuple[str, Graph]:
        """The new text and its graph. The user's spellings stay wherever they keep their meaning.

        A spelling can lose it: x.var() follows the library that the rest of the text shows, and a
        node that is renamed to F hides the F of F.relu.
        """
        for is_doubtful in (_is_without_library, _has_prefix, bool):
            with suppress(InputError):
                text, parsed = self._read_back()
                if self._means_the_same(parsed):
                    return text, parsed
            for key, node in self.nodes.items():
                if node.spelling and is_doubtful(node):
                    self.nodes[key] = replace(node, spelling=None)
        for first in self.graph.scopes.results:
            dissolve(self, first)
        return self._read_back()

    def _read_back(self) -> tuple[str, Graph]:
        self._make_writable()
        old, output = self.document, self._writable_output()
        graph = self.graph
        text = Rewriting(old.text, old.graph, graph, self.was, self.taken_blocks).rewritten(output)
        parsed = parse_graph(text)
        self.keys = matching_keys(graph, parsed)
        return text, parsed

    def _means_the_same(self, parsed: Graph) -> bool:
        def meaning(node: Node) -> object:
            return node.op, resolve(node.options, lambda size: Named(NOWHERE))

        return all(
            key in self.keys and meaning(node) == meaning(parsed.nodes[self.keys[key]])
            for key, node in self.nodes.items()
            if node.spelling and _is_without_library(node)
        )

    def _writable_output(self) -> Key | None:
        """The output is the last name of the last line, so any other needs a line of its own."""
        graph = self.graph
        output = self.output if self.output in self.nodes else self._likely_output(graph)
        if output and not can_end(graph, output):
            self.output = self.add(Node(arithmetic.copy, (output,), named=True), name="out")
            self._make_writable()
            return self.output
        return output

    def _drawn_by_name(self, keys: Iterable[Key]) -> dict[Key, Array]:
        """The random values of these nodes. They depend on the name, so a rename stores them."""
        old, drawn = self.document, {}
        for key in keys:
            node = old.graph.nodes[key]
            init = node.options.get("init", node.op.options.get("init"))
            is_sized = isinstance(node.op, inputs.Tensor) and "shape" in node.options
            if is_sized and init not in ("zeros", "ones") and key in self.plan.calls:
                drawn[key] = old.feed.tensor(key, self.plan.calls[key])
        return drawn

    @staticmethod
    def _likely_output(graph: Graph) -> Key | None:
        names = [name for name in graph.names if can_end(graph, name)]
        ends = [name for name in names if graph.nodes[name].inputs and not graph.consumers[name]]
        return next(reversed(ends or names), None)

    def _make_writable(self) -> None:
        """Change the graph until it can be written as equations.

        A node without a name is written inside the one line that uses it. So a node that has no
        use, or several, must be named or removed.
        """
        has_calls = bool(self.document.graph.scopes.results or self.graph.scopes.results)
        while (
            (has_calls and mend_calls(self))
            or self._mend(self.graph)
            or (has_calls and mend_blocks(self))
        ):
            pass

    def _mend(self, graph: Graph) -> bool:
        """Make one repair, and return whether one was needed."""
        sizes = {
            name for node in self.nodes.values() for name in names_in(tuple(node.options.values()))
        }
        unused, nameless = set(), []
        for key, node in graph.nodes.items():
            uses, view = len(graph.consumers[key]), graph.view(node)
            if node.named:
                state = key.name
                if state != key and (key in graph.sequences or state not in graph.sequences):
                    self.rekey(key, self.fresh_name(f"{state}0"), named=True)
                    return True
            elif not uses and (view or node.op is inputs.input_):
                unused.add(key)
            elif view and view != key:
                self.rekey(key, view, named=False)
                return True
            elif not view and (uses != 1 or key in sizes):
                nameless.append(key)
            elif not view and not key.is_inner:
                self.unnamed(key)
                return True
        if unused:
            self.remove(unused)
        elif nameless:
            self.nodes.update({key: replace(self.nodes[key], named=True) for key in nameless})
            self.rekey_all(
                {
                    key: self.fresh_name(self.nodes[key].op.letter, self.home(key))
                    for key in nameless
                }
            )
        return bool(unused or nameless)


def can_end(graph: Graph, key: Key) -> bool:
    """Whether a node is the output once its line is the last."""
    node = graph.nodes[key]
    is_last = not node.result or node.result.position == node.result.count - 1
    return is_last and node.named and node.place is Place.LINE and not key.parent


def _is_without_library(node: Node) -> bool:
    """Whether it is written in a way that NumPy and PyTorch read differently, as x.var() is."""
    words = "".join(piece for piece in spelled(node) or () if isinstance(piece, str))
    return bool(_DISPUTED.search(words))


def _has_prefix(node: Node) -> bool:
    first = (spelled(node) or [""])[0]
    return isinstance(first, str) and "." in first


def matching_keys(before: Graph, after: Graph) -> dict[Key, Key]:
    """For two graphs of the same equations, map each node's key in the first to the second."""
    keys = {
        name: name
        for name in before.names
        if not name.parent and before.nodes[name].place is Place.LINE
    }
    pending = list(keys)

    def pair(olds: Iterable[Key | None], news: Iterable[Key | None]) -> None:
        for old, new in zip(olds, news, strict=False):
            if old and new and old not in keys and before.nodes[old].op is after.nodes[new].op:
                keys[old] = new
                pending.append(old)

    def members(graph: Graph, call: Key) -> list[Key]:
        scopes = graph.scopes
        return scopes.arguments(call) + [
            k for line in scopes.lines[call] for k in scopes.targets(line)
        ]

    while pending:
        key = pending.pop()
        if key in before.scopes.calls and keys[key] in after.scopes.calls:
            pair(members(before, key), members(after, keys[key]))
        pair(before.nodes[key].inputs, after.nodes[keys[key]].inputs)
    return keys


def kept_folds(
    folds: tuple[frozenset[Key], ...], keys: dict[Key, Key]
) -> tuple[frozenset[Key], ...]:
    """The folds under their nodes' new keys. One that has shrunk to a single node is dropped."""
    moved = ((fold, frozenset(keys[key] for key in fold if key in keys)) for fold in folds)
    return tuple(now for fold, now in moved if len(now) >= min(len(fold), 2) and now)
