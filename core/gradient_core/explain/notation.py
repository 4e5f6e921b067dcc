"""A model's nodes and terms, written in its own names: as LaTeX and as plain text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection

from gradient_core.arrays import format_number
from gradient_core.engine.plan import Plan
from gradient_core.errors import excerpt
from gradient_core.graph.model import owner, without_defaults
from gradient_core.graph.printer import expression_of, print_expression, print_options
from gradient_core.ops import elementwise, indexing
from gradient_core.ops.local import Local
from gradient_core.ops.notation import Binding, Fragment, number, transposed
from gradient_core.ops.operation import Constant, Name, Symbol, Term, typeset

#: An inner node is called by its formula if that is at most this long, and else by a number.
LONGEST_INLINE = 18
#: A whole equation writes out at most this many inner nodes; the deeper ones keep their numbers.
MOST_EXPANDED = 12

_SUBSCRIPTED = re.compile(r"([^\W\d_]+?)_?(\d+)|([^\W_]+)_([^\W_]+)|([A-Z]|b(?=.$))([a-z]{1,2})")
_TIME = re.compile(r"(?:(?<=_\{)|(?<=,))t([+-]\d+)?(?=\})")
_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_SUPERSCRIPTS = str.maketrans("0123456789()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾")


def _word(word: str) -> str:
    """One letter as it is, `alpha` as α, and any other word in one italic run."""
    if len(word) == 1 and word != "_":
        return word
    try:
        case = "CAPITAL" if word.istitle() else "SMALL"
        return unicodedata.lookup(f"GREEK {case} LETTER {word.replace('ambda', 'amda')}")
    except KeyError:
        escaped = word.replace("_", r"\_")
        return rf"\mathit{{{escaped}}}"


def latex_name(name: str, is_sequence: bool = False) -> str:
    """W1 as W₁, W_hh and Wz with subscripts, s[0] as s₀; a sequence gets the subscript t."""
    base, _, when = name.translate(_DIGITS).removesuffix("]").partition("[")
    subscripts = [when or "t"] if when or is_sequence else []
    if match := _SUBSCRIPTED.fullmatch(base):
        head, tail = filter(None, match.groups())
        if "_" in base or tail.isdigit() or _word(base).startswith("\\"):
            base = head
            # The space keeps a subscript t, as in Wt, apart from the time that `shifted` moves.
            subscripts.insert(0, tail if tail.isdigit() else "t " if tail == "t" else _word(tail))
    return _word(base) + (f"_{{{','.join(subscripts)}}}" if subscripts else "")


class Notation:
    def __init__(self, plan: Plan) -> None:
        self.plan, self.graph = plan, plan.graph
        self._latex: dict[str, Fragment] = {}
        self._text: dict[str, Fragment] = {}
        counts: Counter[str] = Counter()
        self._number: dict[str, int] = {}
        size: dict[str, int] = {}
        for key, node in self.graph.nodes.items():
            if node.named:
                continue
            size[key] = 1 + sum(size.get(source, 0) for source in node.sources)
            is_small = size[key] <= 4 and len(print_expression(self.graph, key)) <= LONGEST_INLINE
            if "#" in key and not is_small:
                counts[owner(key)] += 1
                self._number[key] = counts[owner(key)]

    def label(self, key: str) -> str:
        """What a node is called, in plain text."""
        return self._text_of(key).text

    def as_written(self, key: str) -> str:
        """The same, but a node inside a line is quoted as the user wrote it."""
        return (
            excerpt(print_expression(self.graph, key), 70)
            if key in self._number
            else self.label(key)
        )

    def formula_text(self, key: str) -> str:
        """What a node computes, in plain text."""
        if key in self._number and key in self.plan.calls and self.plan.calls[key].args:
            return self.text(self.plan.calls[key])
        return print_expression(self.graph, key)

    def definition_text(self, key: str) -> str:
        """`z = W @ x + b`. A node that is called by its formula gives just that."""
        label, formula = self.label(key), self.formula_text(key)
        return (
            label
            if label == formula or not self.graph.nodes[key].inputs
            else f"{label} = {formula}"
        )

    def symbol(self, key: str) -> Fragment:
        """What a node is called, in LaTeX."""
        if key not in self._latex:
            node, is_sequence = self.graph.nodes[key], key in self.graph.sequences
            if node.named:
                found = Fragment(latex_name(key, is_sequence))
            elif key in self._number or key not in self.plan.calls or not node.inputs:
                base = latex_name(owner(key), is_sequence)
                found = Fragment(f"{{{base}}}^{{({self._number.get(key, 0)})}}", Binding.POWER)
                if key not in self._number and key in self.plan.values and not node.inputs:
                    found = self._literal(key)
            else:
                found = self.latex(self.plan.calls[key])
            self._latex[key] = found
        return self._latex[key]

    def _literal(self, key: str) -> Fragment:
        value = self.plan.values[key]
        if isinstance(value, Constant):
            return self.latex(value)
        written = re.sub(r"[^][a-zA-Z0-9,.()=+*/-]", "", self.label(key))
        signed = re.sub(r"(?<=,)(-[\d.]+)", r"{\1}", written)  # Or it is spaced as a subtraction.
        return Fragment(rf"\mathrm{{{signed}}}")

    def definition(self, key: str, whole: bool = False, hidden: Collection[str] = ()) -> str:
        """`z = Wx + b` in LaTeX. A node that is called by its formula gives just that.

        With `whole`, the numbered nodes inside the equation are written out too, and so are
        the `hidden` ones.
        """
        symbol, call = self.symbol(key).text, self.plan.calls[key]
        if not call.args or not (self.graph.nodes[key].named or key in self._number):
            return symbol
        return f"{symbol} = {(self._whole(key, hidden) if whole else self.latex(call)).text}"

    def _whole(self, root: str, hidden: Collection[str]) -> Fragment:
        expanded = [root]
        for key in expanded:  # The list grows, so the outermost nodes come first.
            node = self.graph.nodes[key]
            inner = [
                k
                for k in node.sources
                if (k in self._number or k in hidden) and k not in expanded
                if self.graph.nodes[k].inputs and not self.graph.nodes[k].is_delay
            ]
            expanded += inner[: MOST_EXPANDED + 1 - len(expanded)]
        written: dict[Name, Fragment] = {}
        for key in reversed(expanded):
            written[Name("value", key)] = typeset(
                self.plan.calls[key], lambda s: written.get(s.name) or self._typeset_symbol(s)
            )
        return written[Name("value", root)]

    def derivative(self, of: str, by: str) -> str:
        return derivative(self.symbol(of), self.symbol(by))

    def gradient(self, key: str) -> str:
        """∂J/∂x, with the output's name for J."""
        return self.derivative(self.graph.output or key, key)

    def by_loss(self, loss: str, state: str) -> str:
        """∂C_k/∂s_t."""
        return derivative(Fragment(_TIME.sub("k", self.symbol(loss).text)), self.symbol(state))

    def latex(self, term: Term) -> Fragment:
        return typeset(term, self._typeset_symbol)

    def local(self, local: Local, is_scalar: bool) -> Fragment:
        """A local gradient in LaTeX: for a scalar its slope, else its Jacobian or its factor."""
        shown = local.factor or local.shown
        inner = self.latex(shown) if shown else Fragment("")
        if is_scalar and local.factor:
            return inner
        if local.structure == "identity":
            return Fragment("I")
        if local.structure == "diagonal" and shown and shown.rank:
            return Fragment(rf"\mathrm{{diag}}({inner.text})")
        if local.factor:
            is_row = local.factor.rank == 1 and not local.factor_first
            return transposed(inner) if is_row else inner
        text = local.latex.format(
            inner.text if local.latex == "{0}" else inner.within(Binding.ATOM)
        )
        return Fragment(text, Binding.SUM if " - " in text else Binding.PRODUCT)

    def text(self, term: Term) -> str:
        return write(term, self._write_symbol).text

    def _typeset_symbol(self, symbol: Symbol) -> Fragment:
        role, key = symbol.name
        if role == "value":
            return self.symbol(key)
        if role == "gradient":
            return Fragment(self.gradient(key), Binding.POWER)
        return Fragment(r"\mathit{mask}" if role == "noise" else "1")

    def _text_of(self, key: str) -> Fragment:
        if key not in self._text:
            node = self.graph.nodes[key]
            if node.named:
                found = Fragment(f"{key}[t]" if key in self.graph.sequences else key)
            elif key in self._number:
                found = Fragment(owner(key) + f"({self._number[key]})".translate(_SUPERSCRIPTS))
            else:
                found = expression_of(self.graph, key)
            self._text[key] = found
        return self._text[key]

    def _write_symbol(self, symbol: Symbol) -> Fragment:
        role, key = symbol.name
        return (
            self._text_of(key) if role == "value" else Fragment("mask" if role == "noise" else role)
        )


def write(term: Term, symbol: Callable[[Symbol], Fragment]) -> Fragment:
    """A term in the equation language, with `symbol` giving the text for named arrays."""
    if isinstance(term, Constant):
        return number(term.value)
    if isinstance(term, Symbol):
        return symbol(term)
    if term.op is elementwise.except_at:  # As in LaTeX, the formula stands without its exceptions.
        return write(term.args[0], symbol)
    options = without_defaults(term.op, term.options)
    written = options if term.op is indexing.index else print_options(options)
    return term.op.write([write(arg, symbol) for arg in term.args], written)


def with_numbers(term: Term, value: Callable[[Name], float]) -> str:
    """A term of scalars as arithmetic to follow by hand: −0.169 × (1 − 0.463²)."""

    def written(symbol: Symbol) -> Fragment:
        entry = value(symbol.name)
        return Fragment(format_number(entry, 3), Binding.SUM if entry < 0 else Binding.ATOM)

    text = re.sub(r" \*\* 2\b(?!\.)", "²", write(term, written).text)
    return text.replace(" ** ", "^").replace(" * ", " × ").replace("-", "−")


def derivative(of: Fragment, by: Fragment) -> str:
    return rf"\frac{{\partial {of.within(Binding.POWER)}}}{{\partial {by.within(Binding.POWER)}}}"


def shifted(latex: str, steps: int) -> str:
    """The same formula, so many steps later."""

    def moved(match: re.Match[str]) -> str:
        offset = int(match[1] or 0) + steps
        return f"t{offset:+d}" if offset else "t"

    return _TIME.sub(moved, latex)
