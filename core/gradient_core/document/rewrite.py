"""Updates the equations after an edit on the canvas, and leaves the other lines as typed."""

from collections.abc import Mapping
from dataclasses import dataclass

from gradient_core.keys import Key
from gradient_core.language.graph import Graph
from gradient_core.language.unparser import print_definition


@dataclass(slots=True)
class _Line:
    #: The blank lines, comments and indentation between the last definition and this one.
    before: str
    code: str
    #: The rest of the line: a comment, and the line's end.
    after: str = "\n"


def rewritten(text: str, old: Graph, new: Graph, was: Mapping[Key, Key], output: Key | None) -> str:
    """The text of the graph `new`, made from `text`, which is that of the graph `old`.

    `was` gives the old key of each node that remains. A new line goes above its first use, and
    `output` becomes the last line.
    """
    text += "\n" if text and not text.endswith("\n") else ""
    now = {was[name]: name for name in new.names if name in was}
    lines: dict[Key, _Line] = {}
    end, loose, touched = 0, "", _touched(old, new, was)
    for name in old.names:
        span = old.spans[name]
        before, code = loose + text[end : span.start], text[span.start : span.end]
        end = text.index("\n", span.end) + 1
        after, loose = text[span.end : end], ""
        if name not in now:
            loose = before.rstrip(" \t") + (after.lstrip() if "#" in after else "")
            continue
        printed = print_definition(new, now[name]) if now[name] in touched else None
        if printed and printed != print_definition(old, name):
            inner_comments = [row[row.index("#") :] for row in code.split("\n")[:-1] if "#" in row]
            before, code = before + "".join(f"{comment}\n" for comment in inner_comments), printed
        lines[now[name]] = _Line(before, code, after)
    first_use, last = _first_uses(new, list(lines)), len(lines)
    places = {name: (number, 1) for number, name in enumerate(lines)}
    for name in new.names:
        if name not in lines:
            lines[name] = _Line("", print_definition(new, name))
            places[name] = first_use.get(name, last), 0
    order = sorted(places, key=lambda name: (name == output, places[name]))
    # What stands above the first line is the file's heading, and stays on top.
    first = next(iter(lines.values()), _Line("", ""))
    heading, first.before = first.before, ""
    body = "".join(line.before + line.code + line.after for line in map(lines.__getitem__, order))
    rest = loose + text[end:]
    return heading + body + rest if now else rest + body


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
