"""Terms as code in Python's syntax: the templates that spell a call, and the equation language."""

import ast
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from gradient_core.arrays import exact_number
from gradient_core.notation.printer import ANY, ATOM, FORMS, SIGN, SUM, Binding, Fragment, put
from gradient_core.ops import Operation, constants, elementwise, indexing, inputs, layers, shapes
from gradient_core.ops.operation import Constant, Symbol, Term

SIGNS: dict[type[ast.AST], str] = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.MatMult: "@",
    ast.Gt: ">",
    ast.Lt: "<",
    ast.GtE: ">=",
    ast.LtE: "<=",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.BitAnd: "&",
    ast.BitOr: "|",
}
_FIELD = re.compile(r"\{(\w+)\}")


def number(value: float) -> Fragment:
    text = exact_number(value)
    return Fragment(text, SIGN if text.startswith("-") else ATOM)


def _precedence(part: ast.AST) -> tuple[Binding, list[tuple[ast.AST, Binding]]]:
    """How tightly a piece of Python holds together, and how tightly its operands must."""
    match part:
        case ast.BinOp(left, sign, right):
            form, operands = SIGNS[type(sign)], [left, right]
        case ast.UnaryOp(_, operand):
            form, operands = "negated", [operand]
        case ast.IfExp(test, body, otherwise):
            form, operands = "if", [body, test, otherwise]
        case ast.Compare(left, _, rest):
            form, operands = "greater", [left, *rest]
        case ast.Attribute(value) | ast.Subscript(value):
            return ATOM, [(value, ATOM)]
        case ast.GeneratorExp(each) | ast.ListComp(each):
            return ATOM, [(each, SUM)]
        case _:
            return ATOM, []
    own, *needs = FORMS[form].precedence
    return own, [(each, needs[min(place, len(needs) - 1)]) for place, each in enumerate(operands)]


@cache
def _read(template: str) -> tuple[Binding, dict[int, Binding]]:
    """The template's own binding, and what its fields need, by their place in it."""
    source = _FIELD.sub(r"_\1_", template)  # A name of the same length takes each field's place.
    root = ast.parse(source, mode="eval").body
    needs = {
        operand.col_offset: need
        for part in ast.walk(root)
        for operand, need in _precedence(part)[1]
        if isinstance(operand, ast.Name)
    }
    return ATOM if root.col_offset else _precedence(root)[0], needs


def fill(template: str, *args: Fragment, **fields: object) -> Fragment:
    """Python with its {0}, {1} and {named} fields filled in, in brackets where they need them."""
    binding, needs = _read(template)

    def filled(field: re.Match[str]) -> str:
        value = args[int(field[1])] if field[1].isdecimal() else fields[field[1]]
        is_code = isinstance(value, Fragment)
        return value.within(needs.get(field.start(), ANY)) if is_code else str(value)  # type: ignore[attr-defined]

    return args[0] if template == "{0}" else Fragment(_FIELD.sub(filled, template), binding)


def listed(args: Sequence[Fragment]) -> str:
    return ", ".join(arg.text for arg in args)


def called(function: str, args: Sequence[Fragment], options: Mapping[str, str]) -> Fragment:
    keywords = [Fragment(f"{name}={value}") for name, value in options.items()]
    return Fragment(f"{function}({listed([*args, *keywords])})")


def part_text(part: Any) -> str:
    """One written-out part of an index: a number, a list, a slice or None."""
    if isinstance(part, indexing.Slice):
        return ":".join("" if end is None else str(end) for end in part).removesuffix(":")
    if part is ...:
        return "..."
    return f"[{', '.join(map(part_text, part))}]" if isinstance(part, tuple) else str(part)


def index_text(parts: Sequence[Any], wires: Sequence[Fragment]) -> str:
    # Among other parts, ... means all other axes. A sign keeps it an input that is not wired.
    wired = (f"+{wire.text}" if wire.text == "..." and parts[1:] else wire.text for wire in wires)
    return ", ".join(next(wired) if p == indexing.WIRED else part_text(p) for p in parts)


def option_text(value: Any) -> str:
    if isinstance(value, str):
        return f"'{value}'" if '"' in value else f'"{value}"'
    if type(value) is tuple:
        return f"({', '.join(map(option_text, value))}{',' * (len(value) == 1)})"
    return exact_number(value) if isinstance(value, float) else repr(value)


def _tensor(op: Operation, options: dict[str, str]) -> Fragment:
    if op is inputs.input_ and set(options) == {"value"}:
        text = options["value"]
        if not text.startswith("("):
            return Fragment(text) if text.startswith("[") else number(float(text))
    first = "shape" if op in (inputs.zeros, inputs.ones) else "value"
    return called(op.spelling, [Fragment(options.pop(first))] if first in options else [], options)


def written(op: Operation, args: Sequence[Fragment], options: Mapping[str, Any]) -> Fragment:
    """One call in the equation language."""
    if op.spelling in SIGNS.values():
        return put(op.spelling, args)
    if op is indexing.index:
        place = index_text(options.get("parts", (indexing.WIRED,)), args[1:])
        return Fragment(f"{args[0].within(ATOM)}[{place}]")
    if op is shapes.transpose and args[0].text[0] in "0123456789.":
        return Fragment(f"({args[0].text}).T")
    # A list of numbers alone would read back as one input, so that keeps the word `rows`.
    if op is shapes.rows and not options and any(arg.text[0].isalpha() for arg in args):
        return Fragment(f"[{listed(args)}]")
    if op is constants.size and getattr(options.get("of"), "which", None) is not None:
        return Fragment(repr(options["of"]))
    if op.written:
        return fill(op.written, *args)
    texts = {name: option_text(value) for name, value in options.items()}
    if op is layers.layer_norm:  # In second place, PyTorch has the shape.
        named = {port: arg.text for port, arg in zip(op.ports[1:], args[1:], strict=False)}
        return called(op.spelling, args[:1], named | texts)
    return _tensor(op, texts) if isinstance(op, inputs.Tensor) else called(op.spelling, args, texts)


def term_code(term: Term, symbol: Callable[[Symbol], Fragment]) -> Fragment:
    """A term in the equation language, with `symbol` giving the text for named arrays."""
    if isinstance(term, Constant):
        return number(term.value)
    if isinstance(term, Symbol):
        return symbol(term)
    args = [term_code(arg, symbol) for arg in term.args]
    if term.op is elementwise.gate:
        return put("*", args)
    return written(term.op, args, term.op.without_defaults(term.options))
