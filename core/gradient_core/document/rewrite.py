"""Updates the equations after an edit on the canvas, and leaves the other lines as typed.

A block is written from the nodes of its calls. Calls that still agree share one `def`, and a call
that now differs from the others gets its own.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import groupby

from gradient_core.errors import InputError, Span
from gradient_core.keys import NOWHERE, Key
from gradient_core.language.graph import Graph, components
from gradient_core.language.outline import Block
from gradient_core.language.unparser import Printer

INDENT = "    "


@dataclass(slots=True)
class _Line:
    #: The blank lines, comments and indentation between the last definition and this one.
    before: str
    code: str
    #: The rest of the line: a comment, and the line's end.
    after: str = "\n"
    #: For an unchanged part of a line such as `a, b = 1, 2`: that line, and how many parts it has.
    shared: tuple[Span, int] | None = None

    def __str__(self) -> str:
        return self.before + self.code + self.after

    def reworded(self, code: str) -> "_Line":
        """With other code. Comments that stood inside its brackets go above it."""
        indent = _indent(self.before)
        rows = self.code.split("\n")[:-1]
        comments = "".join(f"{row[row.index('#') :]}\n{indent}" for row in rows if "#" in row)
        return _Line(self.before + comments, code, self.after)


class Rewriting:
    """Makes the text of the graph `new` from `text`, which is that of the graph `old`.

    `was` gives the old key of each node that remains. Blocks get no name from `taken`.
    """

    def __init__(
        self, text: str, old: Graph, new: Graph, was: Mapping[Key, Key], taken: Iterable[str] = ()
    ) -> None:
        self.text = text + "\n" if text and not text.endswith("\n") else text
        self.old, self.new, self.was = old, new, was
        self._now = {was[name]: name for name in new.names if name in was}
        self._touched, self._taken = _touched(old, new, was), set(taken)
        #: The block's name for each call that does not keep it.
        self._renamed: dict[Key, str] = {}
        #: The text of each block that is called, followed by that of the blocks made from it.
        self._blocks: dict[str, str] = {}

    def rewritten(self, output: Key | None) -> str:
        """A new line goes above its first use, and `output` becomes the last line."""
        self._write_blocks()
        old, new, text = self.old, self.new, self.text
        lines, rest = self._kept_lines(NOWHERE, NOWHERE, 0, len(text))
        kept = list(lines)
        first_use, printer = _first_uses(new, kept), Printer(new, blocks=self._renamed)
        places = {name: (number, 1) for number, name in enumerate(kept)}
        for name in new.scopes.lines[NOWHERE]:
            if name not in lines:
                lines[name] = _Line("", printer.line(name))
                uses = (first_use.get(key, len(kept)) for key in new.scopes.targets(name))
                places[name] = min(uses), 0
        order = sorted(places, key=lambda name: (output in new.scopes.targets(name), places[name]))
        # What stands above the first line is the file's heading, and stays on top.
        first = next(iter(lines.values()), _Line("", ""))
        heading, first.before = first.before, ""
        added = "".join(
            f"{block}\n" for name, block in self._blocks.items() if name not in old.blocks
        )
        body = added + self._joined(lines[name] for name in order)
        return heading + body + rest if kept else rest + body

    def _between(self, start: int, end: int) -> str:
        """The text between two lines, with the blocks in it brought up to date."""
        found = ""
        for name, block in self.old.blocks.items() if start < end else ():
            if start <= block.span.start < end and name in self._blocks:
                found += self.text[start : block.span.start] + self._blocks[name]
                start = block.span.start + len(block.text)
        return found + self.text[start:end]

    def _kept_lines(
        self, old_scope: Key, scope: Key, end: int, last: int
    ) -> tuple[dict[Key, _Line], str]:
        """The lines that remain of those between two places in the text, and what follows them."""
        old, new, text = self.old, self.new, self.text
        before, after = Printer(old, old_scope), Printer(new, scope, self._renamed)
        remaining, lines, loose = set(new.scopes.lines[scope]), dict[Key, _Line](), ""
        for span, group in groupby(old.scopes.lines[old_scope], key=old.spans.__getitem__):
            firsts, above = list(group), loose + self._between(end, span.start)
            end = text.index("\n", span.end) + 1
            line, loose = _Line(above, text[span.start : span.end], text[span.end : end]), ""
            olds = [key for first in firsts for key in old.scopes.targets(first)]
            heirs = [key for key in olds if self._now.get(key) in remaining]
            if not heirs:
                loose = above.rstrip(" \t") + (_comment_line(line) if "#" in line.after else "")
            for key in heirs:
                name = self._now[key]
                is_plain = not (scope or new.scopes.calls or old.scopes.results)
                if is_plain and len(olds) == 1 and name not in self._touched:
                    lines[name] = line
                    continue
                printed = after.line(name)
                is_same = key in firsts and printed == before.line(key)
                lines[name] = line if is_same and len(firsts) == 1 else line.reworded(printed)
                if is_same and len(firsts) > 1 and "\n" not in line.code:
                    lines[name].shared = span, len(firsts)
                line = _Line(_indent(above), "")
        return lines, loose + self._between(end, last)

    def _joined(self, lines: Iterable[_Line]) -> str:
        found = []
        for shared, group in groupby(lines, key=lambda line: line.shared):
            parts = list(group)
            if shared and len(parts) == shared[1]:
                parts = [replace(parts[0], code=self.text[shared[0].start : shared[0].end])]
            found += parts
        return "".join(map(str, found))

    def _write_blocks(self) -> None:
        scopes = self.new.scopes
        calls: dict[str, list[Key]] = {}
        inner: dict[str, list[str]] = {}
        for key, call in scopes.calls.items():
            calls.setdefault(call.block, []).append(key)
            if caller := scopes.callers[key]:
                inner.setdefault(scopes.calls[caller].block, []).append(call.block)
        # A block's text holds the names of the blocks that it calls, so those are settled first.
        for group in components(calls, lambda name: inner.get(name, ())):
            for name in group:
                self._write_block(name, calls[name])
            if len(group) > 1 and any(
                key in self._renamed for name in group for key in calls[name]
            ):
                raise InputError("blocks that are handed to each other cannot be edited apart")

    def _write_block(self, name: str, calls: list[Key]) -> None:
        block = self.old.blocks.get(name)
        bodies = {call: _body(Printer(self.new, call, self._renamed)) for call in calls}
        originals = {call: self._original(call) for call in calls}
        as_read = {_body(Printer(self.old, key)) for key in originals.values() if key}
        versions: dict[tuple[str, ...], list[Key]] = {(): []}
        for call, body in bodies.items():
            versions.setdefault(() if body in as_read else body, []).append(call)
        # A default such as f=dense may still name a block that no call uses any more.
        texts = [block.text] if block and name in self._taken else []
        for body, users in versions.items():
            if not users:
                continue
            own = name
            if texts or name in self._taken:
                stem = Key(name.rstrip("0123456789"))
                own = stem.unused({stem, *self._taken, *self.old.blocks, *self._blocks})
                self._taken.add(own)
                self._renamed.update(dict.fromkeys(users, own))
            if block and not body:
                texts.append("def " + block.text[3:].lstrip().replace(name, own, 1))
            else:
                texts.append(self._block_text(own, users[0], originals[users[0]], block))
        self._blocks[name] = f"\n{' ' * block.header.definition.indent if block else ''}".join(
            texts
        )

    def _original(self, call: Key) -> Key | None:
        """The key of a call in the old graph, if it was a call of the same block there."""
        before = self.old.scopes.calls.get(self.was.get(call, NOWHERE))
        is_same = before is not None and before.block == self.new.scopes.calls[call].block
        return self.was[call] if is_same else None

    def _block_text(self, name: str, call: Key, original: Key | None, block: Block | None) -> str:
        printer = Printer(self.new, call, self._renamed)
        header = _Line("", f"def {name}({printer.parameters()}):")
        lines, last, indent = dict[Key, _Line](), _Line(INDENT, printer.last_line(), ""), INDENT
        if block and original:
            text, before = self.text, Printer(self.old, original)
            top, bottom = block.header.definition.span, block.body[-1].definition.span
            start = text.index("\n", top.end) + 1
            typed = _Line(
                "", "def " + text[top.start + 3 : top.end].lstrip().replace(block.name, name, 1)
            )
            is_same = before.parameters() == printer.parameters()
            header = typed if is_same else typed.reworded(header.code)
            lines, above = self._kept_lines(original, call, start, bottom.start)
            end = block.span.start + len(block.text)
            typed = _Line(above, text[bottom.start : bottom.end], text[bottom.end : end])
            last = typed if last.code == before.last_line() else typed.reworded(last.code)
            indent, first = _indent(above), next(iter(lines.values()), last)
            # The block's description stays on top.
            header.after = text[top.end : start] + first.before.rstrip(" \t")
            first.before = indent
        body = (
            lines.get(key) or _Line(indent, printer.line(key))
            for key in self.new.scopes.lines[call]
        )
        return f"{header}{self._joined(body)}{last}"


def _body(printer: Printer) -> tuple[str, ...]:
    """All that a call's block says, in a form that can be compared."""
    lines = printer.graph.scopes.lines[printer.scope]
    return printer.parameters(), *map(printer.line, lines), printer.last_line()


def _indent(before: str) -> str:
    return before[len(before.rstrip(" \t")) :]


def _comment_line(line: _Line) -> str:
    return _indent(line.before) + line.after.lstrip()


def _touched(old: Graph, new: Graph, was: Mapping[Key, Key]) -> set[Key]:
    """The nodes whose text may have changed. Only those are printed again, to save time."""
    pending = [
        key
        for key, node in new.nodes.items()
        if was.get(key) != key
        or node is not old.nodes[key]
        or (key in new.sequences) != (key in old.sequences)
    ]
    pending += [user for key in pending for user, _ in new.consumers[key]]
    found: set[Key] = set()
    while pending:
        if (key := pending.pop()) not in found:
            found.add(key)
            pending += [] if new.nodes[key].named else [user for user, _ in new.consumers[key]]
    return found


def _first_uses(graph: Graph, names: list[Key]) -> dict[Key, int]:
    """For each node, the first of these names that depends on it."""
    first: dict[Key, int] = {}
    for number, name in enumerate(names):
        pending = [name]
        while pending:
            if (key := pending.pop()) not in first:
                first[key] = number
                pending += graph.nodes[key].needs
    return first
