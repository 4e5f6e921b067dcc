"""Sorts the lines of a text into equations, imports and blocks. A block is written with `def`."""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice

from gradient_core import limits
from gradient_core.errors import InputError, Span
from gradient_core.language.source import Syntax, definitions
from gradient_core.phrases import Phrase

TOO_MANY_NODES = Phrase("the model is past the limit of {limit:,} nodes", limit=limits.NODES)
TOO_DEEP = Phrase("blocks are nested past the limit of {limit}", limit=limits.BLOCK_DEPTH)

_BACKWARD = re.compile(r"(\w+)\.backward\(\s*\)")
#: Lines of code that have no bearing on the forward pass. They are passed over, as comments are.
_IDLE = re.compile(
    r"(?s)assert\b(?!\s*(?:\[[^]]*\]\s*)?(?:[-+*/]?=[^=]|,)).+|print\s*\([^;]*\)"
    rf"|[\w.]+\.(?:retain_grad|zero_grad)\(\s*\)|{_BACKWARD.pattern}"
)


@dataclass
class Block:
    name: str
    header: Syntax
    #: Each parameter, with its default if it has one.
    parameters: dict[str, ast.expr | None]
    #: The assignments, and last the `return`.
    body: list[Syntax] = field(default_factory=list)
    #: All of it as it was typed, with its comments.
    text: str = ""

    @property
    def results(self) -> list[ast.expr]:
        value = self.body[-1].value
        return value.elts if isinstance(value, ast.Tuple) else [value]

    @property
    def span(self) -> Span:
        first = self.header.definition.span
        return Span(first.line, first.start, self.body[-1].definition.span.end)


@dataclass
class Outline:
    equations: list[Syntax] = field(default_factory=list)
    imports: list[Syntax] = field(default_factory=list)
    blocks: dict[str, Block] = field(default_factory=dict)
    #: The name in each line such as `loss.backward()`, and where that line is.
    losses: dict[str, Span] = field(default_factory=dict)


def outline(text: str) -> Outline:
    written = list(islice(definitions(text), limits.NODES + 1))
    if len(written) > limits.NODES:
        raise InputError(TOO_MANY_NODES, written[-1].span)
    found, lines = Outline(), (Syntax(each) for each in written if not _IDLE.fullmatch(each.text))
    for each in written:
        if backward := _BACKWARD.fullmatch(each.text):
            found.losses[backward[1]] = each.span
    for line in lines:
        match line.statement:
            case ast.FunctionDef():
                block = _block(line, lines)
                end = text.find("\n", block.span.end)
                block.text = text[block.span.start : end if end >= 0 else None]
                if found.blocks.setdefault(block.name, block) is not block:
                    raise line.refusal("the block {name} is defined twice", name=block.name)
            case ast.Import() | ast.ImportFrom():
                found.imports.append(line)
            case ast.Return():
                raise line.refusal("a return belongs at the end of a block that begins with def")
            case _:
                found.equations.append(line)
    if found.blocks:
        _check_calls(found)
    return found


def _block(header: Syntax, following: Iterator[Syntax]) -> Block:
    assert isinstance(header.statement, ast.FunctionDef)
    given = header.statement.args
    if given.vararg or given.kwarg or given.kwonlyargs or given.posonlyargs:
        raise header.refusal("a block takes plain parameters, each with or without a default")
    names = [header.parameter_name(each) for each in given.args]
    defaults = [*[None] * (len(names) - len(given.defaults)), *given.defaults]
    block = Block(header.block_name, header, dict(zip(names, defaults, strict=True)))
    if len(block.parameters) < len(names):
        raise header.refusal("two parameters of {name} have the same name", name=block.name)
    for line in following:
        is_inside = line.definition.indent > header.definition.indent
        if not is_inside or not isinstance(line.statement, ast.Assign | ast.AugAssign | ast.Return):
            break
        block.body.append(line)
        if isinstance(line.statement, ast.Return):
            return block
    raise header.refusal(
        "the block {name} needs indented lines: assignments, and then one return", name=block.name
    )


def _check_calls(found: Outline) -> None:
    """Refuses a block that calls itself or grows too large, before any is written out."""
    sizes: dict[str, int] = {}
    total = 0
    for line in found.equations:
        total += _size(line, found.blocks, sizes, ())
        if total > limits.NODES:
            raise line.refusal(TOO_MANY_NODES)
    for name, block in found.blocks.items():
        if name not in sizes:
            sizes[name] = sum(_size(line, found.blocks, sizes, (name,)) for line in block.body)


def _size(
    line: Syntax, blocks: Mapping[str, Block], sizes: dict[str, int], callers: tuple[str, ...]
) -> int:
    """About how many nodes a line stands for."""
    total = 0
    for part in ast.walk(line.value):
        total += isinstance(part, ast.BinOp | ast.Call)
        if (name := called_name(line, part)) in blocks:
            if callers and name in blocks[callers[-1]].parameters:
                continue
            require_new(name, callers, line)
            if name not in sizes:
                inner = (*callers, name)
                sizes[name] = sum(_size(each, blocks, sizes, inner) for each in blocks[name].body)
            total += sizes[name]
    return max(total, 1)


def called_name(line: Syntax, part: ast.AST) -> str:
    """The f of f(x), and nothing for any other part of a line."""
    if isinstance(part, ast.Call) and isinstance(part.func, ast.Name):
        return line.name(part.func)
    return ""


def require_new(name: str, callers: tuple[str, ...], line: Syntax) -> None:
    if name in callers:
        circle = " → ".join([*callers[callers.index(name) :], name])
        raise line.refusal(
            "a block cannot call itself: {circle}; for a recurrence, use s[t-1]", circle=circle
        )
    if len(callers) >= limits.BLOCK_DEPTH:
        raise line.refusal(TOO_DEEP)
