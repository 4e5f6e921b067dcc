"""Code gives a name a new value, as in `x = x + 1` or `loss += penalty`. Each value is a node.

The last one keeps the name, as it does in Python, and the earlier ones are x_1, x_2 and so on.
"""

import ast
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import count

from gradient_core.errors import Span
from gradient_core.language.outline import Block, Outline, called_name
from gradient_core.language.source import Syntax
from gradient_core.notation.code import SIGNS

#: Text to put in the place of a span.
Edit = tuple[Span, str]


def _names(part: ast.expr) -> Iterator[ast.Name]:
    return (each for each in ast.walk(part) if isinstance(each, ast.Name))


def _plain_targets(line: Syntax) -> list[ast.Name]:
    return [each for each in line.targets if isinstance(each, ast.Name)]


def number_values(found: Outline) -> tuple[Edit, ...]:
    """Makes the lines read a name of its own for each value. Gives the edits that write those.

    A second definition that does not build on the first is left as it is, to be refused: it is
    usually a slip, and the first would be lost.
    """
    lines = found.equations
    bodies = (line for block in found.blocks.values() for line in block.body)
    if any(isinstance(line.statement, ast.AugAssign) for line in (*lines, *bodies)):
        for scope in (lines, *(block.body for block in found.blocks.values())):
            _refuse_shared_changes(scope, found.blocks)
    left = Counter(line.name(each) for line in lines for each in _plain_targets(line))
    repeated = {name for name, times in left.items() if times > 1 and name != "_"}
    if not repeated:
        return ()
    for block in found.blocks.values():  # A block would not know which value to read.
        own = {line.name(each) for line in block.body[:-1] for each in _plain_targets(line)}
        read = {line.name(each) for line in block.body for each in _names(line.value)}
        repeated -= read - own - block.parameters.keys()
        for usual in filter(None, block.parameters.values()):
            repeated -= set(map(block.header.name, _names(usual)))
    repeated -= _replaced_unread(lines, repeated)
    taken = {line.name(each) for line in lines for each in _names(line.target)}
    numbers = {name: count(1) for name in repeated}
    now: dict[str, str] = {}
    edits: list[Edit] = []
    for line in lines:
        meant = {each: now[name] for each in _names(line.value) if (name := line.name(each)) in now}
        for target in _plain_targets(line):
            if (name := line.name(target)) in repeated:
                left[name] -= 1
                fresh = (new for n in numbers[name] if (new := f"{name}_{n}") not in taken)
                meant[target] = now[name] = next(fresh) if left[name] else name
        edits += _edits(line, meant)
        line.meant |= meant
    return tuple(edits)


def _replaced_unread(lines: Sequence[Syntax], repeated: set[str]) -> set[str]:
    """The names that get a new value which owes nothing to the old one, or are read before any."""
    bits = {name: 1 << number for number, name in enumerate(repeated)}
    #: For each name so far, a bit for each repeated name that its value comes from.
    origins: dict[str, int] = {}
    found = set()
    for line in lines:
        origin = 0
        for name in map(line.name, _names(line.value)):
            origin |= origins.get(name, 0)
            if name in repeated and name not in origins:
                found.add(name)
        for name in map(line.name, _plain_targets(line)):
            if name in repeated and name in origins and not origin & bits[name]:
                found.add(name)
            origins[name] = origin | bits.get(name, 0)
    return found


def _changed_by_calls(line: Syntax, blocks: Mapping[str, Block]) -> Iterator[str]:
    """The names that this line gives to a block which changes that parameter in place."""
    for call in ast.walk(line.value):
        if isinstance(call, ast.Call) and (block := blocks.get(called_name(line, call))):
            given = dict(zip(block.parameters, call.args, strict=False))
            given |= {line.keyword_name(each): each.value for each in call.keywords}
            for inner in block.body[:-1]:
                for name in map(inner.name, _plain_targets(inner)):
                    part = given.pop(name, None)
                    if isinstance(inner.statement, ast.AugAssign) and isinstance(part, ast.Name):
                        yield line.name(part)


def _refuse_shared_changes(lines: Sequence[Syntax], blocks: Mapping[str, Block]) -> None:
    """After `b = a`, NumPy and PyTorch change a too with `b += 1`."""
    groups: dict[str, set[str]] = {}
    changed: dict[str, Syntax] = {}
    for line in lines:
        for name in map(line.name, _names(line.value)):
            if name in changed:
                raise changed[name].refusal(
                    "in place, this would also change {name}, which is read later; "
                    "write x = x + ... for x += ...",
                    name=name,
                )
        changed |= dict.fromkeys(_changed_by_calls(line, blocks), line)
        for name in map(line.name, _plain_targets(line)):
            if isinstance(line.statement, ast.AugAssign):
                changed |= dict.fromkeys(groups.get(name, set()) - {name}, line)
                continue
            changed.pop(name, None)
            groups.pop(name, set()).discard(name)
            source = line.value
            while isinstance(source, ast.Subscript | ast.Attribute):  # A view shares its entries.
                source = source.value
            if isinstance(source, ast.Name):
                groups[name] = groups.setdefault(line.name(source), {line.name(source)})
                groups[name].add(name)


def _edits(line: Syntax, meant: dict[ast.Name, str]) -> list[Edit]:
    edits = {line.span(part): name for part, name in meant.items() if name != line.name(part)}
    if isinstance(line.statement, ast.AugAssign) and isinstance(line.value, ast.BinOp) and meant:
        old, added = line.value.left, line.value.right
        assert isinstance(old, ast.Name)
        whole, text = line.definition.span, line.definition.text
        start = whole.end - len(text[text.index("=") + 1 :].lstrip())
        is_loose = isinstance(added, ast.BinOp | ast.Compare)
        new, before = (meant.get(each, line.name(each)) for each in (*_plain_targets(line), old))
        edits.pop(line.span(old), None)
        head = f"{new} = {before} {SIGNS[type(line.value.op)]} {'(' * is_loose}"
        edits[Span(whole.line, whole.start, start)] = head
        edits[Span(whole.line, whole.end, whole.end)] = ")" * is_loose
    return sorted(edits.items(), key=lambda edit: edit[0].start)


def edited(text: str, edits: Sequence[Edit]) -> str:
    pieces, at = [], 0
    for span, new in edits:
        pieces += [text[at : span.start], new]
        at = span.end
    return "".join([*pieces, text[at:]])
