"""Reads printed formulas as a careful student would, with none of the product's code.

Text is parsed with the usual precedence. What could be read in two ways, such as a/b c, is refused.
LaTeX and MathML are first brought into that text, with a bracket wherever they group by layout.
"""

import ast
import re
from functools import reduce
from xml.etree import ElementTree

import numpy as np
from printed_functions import FUNCTIONS, INTO_A_SHAPE

_COMMANDS = {
    "cdot": " · ",
    "odot": " ⊙ ",
    "otimes": " ⊗ ",
    "times": "×",
    "delta": "δ",
    "sigma": "σ",
    "sum": "Σ",
    "infty": "∞",
    "mapsto": "↦",
    "to": "→",
    "neq": " ≠ ",
    "geq": " ≥ ",
    "leq": " ≤ ",
    "_": "_",
    ",": " ",
    ";": " ",
    "left|": "abs(",
    "right|": ")",
    "left\\|": "‖",
    "right\\|": "‖",
    "left": "",
    "right": "",
}


def from_latex(latex):
    tokens = re.findall(r"\\(?:left|right)\\?\||\\[a-zA-Z]+|\\.|.", latex)[::-1]

    def argument():
        while tokens[-1] == " ":
            tokens.pop()
        if (token := tokens.pop()) != "{":
            return piece(token)
        inside = ""
        while tokens[-1] != "}":
            inside += argument() if tokens[-1] == "{" else piece(tokens.pop())
        tokens.pop()
        return inside

    def piece(token):
        if token == r"\frac":
            above, below = argument(), argument()
            if above.startswith("∂ ") and below.startswith("∂ "):
                return f"∂{above[2:]}/∂{below[2:]}"
            return f"(({above})/({below}))"
        if token == "^":
            return "ᵀ" if (above := argument()) == r"\top" else f"^({above})"
        if token == r"\mathbf":
            assert (argument(), tokens.pop()) == ("1", "_")
            return f"ones({argument()})"
        wrapped = {r"\sqrt": "sqrt({})", "_": "_{{{}}}", r"\mathrm": "{}", r"\mathit": "{}"}
        if token in (*wrapped, r"\text"):
            return wrapped.get(token, "{}").format(argument())
        kept = {r"\top": r"\top", r"\partial": "∂", "-": "−"}
        return kept.get(token) or (_COMMANDS[token[1:]] if token[0] == "\\" else token)

    text = ""
    while tokens:
        text += argument() if tokens[-1] == "{" else piece(tokens.pop())
    return text


def from_mathml(mathml):
    def read(element):
        parts, text = [read(each) for each in element], element.text or ""
        match element.tag:
            case "mfrac" if parts[0][0] == parts[1][0] == "∂" and len(element[0]) == 2:
                is_derivative = element[0][0].text == "∂"
                return "/".join(parts) if is_derivative else "(({})/({}))".format(*parts)
            case "mfrac":
                return "(({})/({}))".format(*parts)
            case "msup":
                return parts[0] + ("ᵀ" if parts[1] == "⊤" else f"^({parts[1]})")
            case "msub" | "munder":
                lower = "ones({1})" if parts[0] == "𝟏" else "{0}_{{{1}}}"
                return lower.format(*parts).replace("∑", "Σ") + " " * (element.tag == "munder")
            case "msqrt":
                return f"sqrt({parts[0]})"
            case "mspace":
                return " "
            case "mo" if text in "·⊙⊗=≠<>≤≥↦" and "lspace" not in element.attrib:
                return f" {text} "
            case "mrow" if parts and parts[0] == parts[-1] == "|":
                return f"abs({parts[1]})"
        return text + "".join(parts)

    return read(ElementTree.fromstring(mathml))


READERS = {"text": str, "latex": from_latex, "mathml": from_mathml}
_NAME = r"[^\W\d_ᵀΣ²³][^\W_ᵀ²³]*′*"


class _Parser:
    def __init__(self, text):
        self.text, self.at = text, 0

    def sees(self, pattern):
        return re.compile(pattern).match(self.text, self.at)

    def take(self, pattern):
        if match := self.sees(pattern):
            self.at = match.end()
        return match

    def need(self, pattern):
        match = self.take(pattern)
        assert match, f"expected {pattern} at {self.text[self.at :]!r} in {self.text!r}"
        return match

    def sum(self):
        terms = [("neg", self.term()) if self.take(" *− *") else self.term()]
        while sign := self.take(" *([+−]) *"):
            terms.append(self.term() if sign[1] == "+" else ("neg", self.term()))
        return ("+", *terms) if terms[1:] else terms[0]

    def term(self):
        if self.take(r" *Σ_(?:[tτ]|\{[tτ]\}) *"):
            return ("Σ", self.term())
        found, signs = self.power(), []
        while sign := self.take(r" *([·⊙⊗×/]) *| +(?=[\w∂(\[∞‖])(?!of )"):
            signs.append(kind := {"·": "*", "⊙": "*", "×": "*", None: "@"}.get(sign[1], sign[1]))
            if kind == "@" and found[0] == "number":
                signs.pop()
            assert len(set(signs)) < 2, f"{self.text} can be read in two ways"
            assert signs != ["/", "/"], f"{self.text} can be read in two ways"
            found = (kind, found, self.power())
        return found

    def power(self):
        if self.take("∂"):
            self.postfixed(powers=False)
            self.need("/∂")
            return ("∂", self.postfixed(powers=False))
        return self.postfixed()

    def postfixed(self, powers=True):
        found = self.atom()
        while self.take(r"\["):
            found = ("index", found, *self.places(r"\]"))
        if powers and (raised := self.take("[²³]")):
            return ("^", found, ("number", "²³".index(raised[0]) + 2))
        if powers and self.take(r"\^"):
            return ("^", found, self.atom())
        return ("T", found) if powers and self.take("ᵀ") else found

    def places(self, end):
        found = []
        while True:
            if fixed := self.take(r" *(None|\.\.\.|[−\d]*:[−\d:]*)"):
                found.append(("place", fixed[1]))
            else:
                found.append(self.sum())
            if self.take(end):
                return found
            self.need(", *")

    def items(self, end):
        found, between = [self.sum()], ","
        while sign := self.take(" *([,;<>=≠≤≥]) *"):
            between = sign[1]
            found.append(self.sum())
        self.need(end)
        return between, found

    def lower(self):
        return match[1] or match[2] if (match := self.take(r"_(?:\{(.*?)\}|([^\W_ᵀ²³]+))")) else ""

    def atom(self):
        if number := self.take(r" *(\d+\.?\d*|∞)"):
            return ("number", float(number[1].replace("∞", "inf")))
        if self.take(r" *\("):
            inside = self.sum()
            self.need(r" *\)")
            return ("row", inside, _step(when)) if (when := self.lower()) else ("()", inside)
        if self.take("‖"):
            return ("call", "norm", "", self.sum(), *self.need("‖").groups())
        if clock := self.take(r"\[([tT][\d+−]*|\d+) +([<>=]) +(T[\d−]*|\d+)\]"):
            return ("when", clock[2], _step(clock[1]), _step(clock[3]))
        if self.take(r"\["):
            between, items = self.items(r" *\]")
            return (between, *items)
        name = self.need(rf" *({_NAME})")[1]
        if name == "ones":
            return ("ones", _sizes(self.need(r"\((.*?)\)")[1]))
        if name == "scatter":
            places = self.need(r"_\{") and self.places(" +of +")
            into = _sizes(self.need(r"(.*?)\}\(")[1])
            return ("scatter", into, *self.items(r"\)")[1], *places)
        lower = self.lower()
        if self.take(r"\("):
            return ("call", name, lower, *self.items(r"\)")[1])
        return ("name", name, *map(_step, filter(None, lower.split(","))))


def _sizes(text):
    return tuple(map(int, text.split("×")))


def _step(text):
    """A subscript that may be a step, or else the text."""
    match = re.fullmatch(r"([tT]?)([+−]?\d+)?", text)
    return ("step", match[1], int((match[2] or "0").replace("−", "-"))) if match else text


def parsed(text):
    parser = _Parser(text.strip())
    found = parser.sum()
    parser.need("$")
    return found


def sides(text):
    """An equation's sides. An equals sign inside brackets does not part them."""
    depth, found = 0, [""]
    for sign in text:
        depth += (sign in "([{") - (sign in ")]}")
        found += [""] if sign == "=" and not depth else []
        found[-1] += "" if sign == "=" and not depth else sign
    return found


#: A gradient or a bracket that is 0 whatever multiplies it, and a value outside the sequence.
ZERO, OUTSIDE = object(), object()


class Row:
    """A transposed vector. It takes no part in entrywise arithmetic, but for a scalar factor."""

    def __init__(self, entries):
        self.entries = entries


class Identity:
    def __init__(self, scale=1.0):
        self.scale = scale


def _beside(a, b):
    if isinstance(a, Identity) or isinstance(b, Identity):
        return _times(*((a.scale, b) if isinstance(a, Identity) else (b.scale, a)))
    if isinstance(a, Row):
        if isinstance(b, Row):
            assert len(a.entries) == 1
            return Row(a.entries * b.entries)
        if not np.ndim(b):
            return Row(a.entries * b)
        return Row(a.entries @ b) if b.ndim == 2 else a.entries @ b
    if isinstance(b, Row):
        if np.ndim(a) == 2:
            return a @ b.entries[None]
        return np.outer(a, b.entries) if np.ndim(a) else Row(a * b.entries)
    if not np.ndim(a) or not np.ndim(b):
        return a * b
    assert a.ndim > 1, "a column stands to the left of a column or a matrix"
    return a @ b


def _times(a, b):
    for one, other in ((a, b), (b, a)):
        if isinstance(one, Row | Identity) and not isinstance(other, Row | Identity):
            assert not np.ndim(other), "a row meets an array entry by entry"
            return Row(one.entries * other) if isinstance(one, Row) else Identity(one.scale * other)
    return a * b


def _added(a, b):
    return a.scale * np.eye(len(b)) + b if isinstance(a, Identity) else a + b


def _transposed(x):
    if isinstance(x, Row | Identity):
        return x.entries if isinstance(x, Row) else x
    if np.ndim(x) > 1:  # In a stack of matrices, each is transposed.
        return np.swapaxes(x, -1, -2)
    return Row(x) if np.ndim(x) else x


_RELATIONS = {
    ">": np.greater,
    "<": np.less,
    "=": np.equal,
    "≠": np.not_equal,
    "≥": np.greater_equal,
    "≤": np.less_equal,
}
#: In these names the line below is no subscript.
_JOINED = re.compile("log_softmax|conv_transpose|patch_sum|share_out")
_LINEAR = ("*", "@", "/", "neg", "T", "()", "index", "scatter")


class Reader:
    """Knows the user's values, and learns all else from the lines that it is given, in order."""

    def __init__(self, run, medium):
        self.as_text = lambda formula: _JOINED.sub(
            lambda name: name[0].replace("_", ""), READERS[medium](getattr(formula, medium))
        )
        self.steps, self.known, self.values = run.packing.longest, {}, {}
        for name, value in run.values.items():
            if not run.is_sequence(name):
                self.values[self.bound(self.symbol(name), 0)] = value
            for t in range(-3, self.steps + 5) if run.is_sequence(name) else ():
                inside = 1 <= t <= self.steps
                key = self.bound(self.symbol(name, "t"), t)
                self.values.setdefault(key, value[t - 1] if inside else OUTSIDE)
        self.values[("name", "I")] = Identity()
        self.values.setdefault(("name", "T"), self.steps)

    def symbol(self, name, step=""):
        letters, digits, when = re.fullmatch(r"(\D+?)(\d*)(?:\[(.*)\])?", name).groups()
        lower = filter(None, [digits, (when or step).replace("-", "−")])
        return ("name", letters, *map(_step, lower))

    def bound(self, tree, t):
        """With a number for each step, but for a t that a sum runs over."""
        if not isinstance(tree, tuple) or not tree or tree[0] == "Σ":
            return tree
        if tree[0] == "call" and tree[2] == "t":
            return tree
        if tree[0] == "step":
            return tree[2] + {"t": t, "T": self.steps, "": 0}[tree[1]]
        return tuple(self.bound(part, t) for part in tree)

    def learn(self, formula):
        """The last side says what all the others are. Every symbol in it must be known by then."""
        *left, right = map(parsed, sides(self.as_text(formula)))
        for tree in left:
            is_timed = self.bound(tree, 1) != self.bound(tree, 2)
            for t in range(-3, self.steps + 5) if is_timed else [1]:
                key = self.bound(tree, t)
                if not is_timed or 1 <= t <= self.steps:
                    self.known[key] = right, t
                else:
                    is_gradient = "∂" in (left[-1][0], right[0])
                    self.known.setdefault(key, (ZERO if is_gradient else OUTSIDE, t))
        for tree in (*left, right):
            self._check_names(tree)

    def _check_names(self, tree):
        if isinstance(tree, tuple) and tree and tree[0] == "name":
            key = self.bound(tree, 1)
            assert key in self.values or key in self.known, f"no line above defines {tree}"
        elif isinstance(tree, tuple):
            for part in tree:
                self._check_names(part)

    def gradient(self, name, t=None):
        symbol = self.symbol(name, "t" if t else "")
        self.shape = np.shape(self.values.get(self.bound(symbol, t or 1)))
        found = self.value(("∂", symbol), t or 1)
        return 0.0 if found is ZERO else found

    def read(self, formula, t=1):
        """The value of the last side."""
        found = self.value(parsed(sides(self.as_text(formula))[-1]), t)
        return 0.0 if found is ZERO else found

    def value(self, tree, t):
        kind, *parts = tree
        if kind in ("name", "∂"):
            key = self.bound(tree, t)
            if key in self.known and self.values.get(key, OUTSIDE) is OUTSIDE:
                meaning, then = self.known[key]
                is_outside = meaning is ZERO or meaning is OUTSIDE
                self.values[key] = meaning if is_outside else self.value(meaning, then)
            return self.values[key]
        if kind in ("number", "place", "ones"):
            return {"number": np.float64, "place": _place, "ones": np.ones}[kind](parts[0])
        if kind == "when":
            holds = _RELATIONS[parts[0]](*(self.bound(step, t) for step in parts[1:]))
            return 1.0 if holds else ZERO
        if kind == "Σ" or (kind == "call" and parts[1] == "t"):
            each = [self.value(parts[-1], step) for step in range(1, self.steps + 1)]
            if kind == "Σ":
                return _total(each)
            return np.array(each) if parts[0] == "stack" else np.mean(each, 0)
        if kind == "row":
            step = self.bound(parts[1], t)
            return self.value(parts[0], t)[step - 1] if 1 <= step <= self.steps else OUTSIDE
        if kind == "+" and parts[-1][0] == "neg" and parts[-1][1][:2] == ("call", "onehot"):
            rest = self.value(("+", *parts[:-1]), t)
            picked = self.value(parts[-1][1][3], t)
            return OUTSIDE if rest is OUTSIDE else rest - np.eye(rest.shape[-1])[np.intp(picked)]
        first = {"call": 2, "scatter": 1}.get(kind, 0)
        args = [self.value(part, t) for part in parts[first:]]
        if kind == "+":
            return _total(args)
        is_linear = kind in _LINEAR or (kind == "call" and parts[0] in ("sum", "reshape"))
        if is_linear and any(arg is ZERO for arg in args[: 1 if kind == "/" else None]):
            return ZERO
        if any(arg is OUTSIDE for arg in args):
            return OUTSIDE
        if kind == "call" and parts[0] in INTO_A_SHAPE:
            return INTO_A_SHAPE[parts[0]](self.shape, *args, **_options(parts[1]))
        if kind == "call" and parts[0] == "onehot":
            return np.eye(self.shape[min(1, len(self.shape) - 1)])[np.intp(args[0])]
        return _applied(kind, parts, [0.0 if arg is ZERO else arg for arg in args])


def _total(terms):
    if any(term is OUTSIDE for term in terms):
        return OUTSIDE
    terms = [term for term in terms if term is not ZERO]
    return reduce(_added, terms) if terms else ZERO


def _place(text):
    if text == "...":
        return ...
    ends = (int(end.replace("−", "-")) if end else None for end in text.split(":"))
    return None if text == "None" else slice(*ends)


def _index(places):
    return tuple(p if p is None or p is ... or isinstance(p, slice) else np.intp(p) for p in places)


def _options(subscript):
    """A subscript such as axis=(0,2),keepdims=True."""
    text = subscript.replace("−", "-").replace(" ", "")
    return {
        name: value if name == "subscripts" else ast.literal_eval(value)
        for name, value in re.findall(r"(\w+)=(.*?)(?=,\w+=|$)", text)
    }


def _applied(kind, parts, args):
    if kind == "call":
        name, lower = parts[:2]
        if name == "reshape":
            return np.reshape(args[0], _sizes(lower))
        if name in ("max", "min") and args[1:]:
            return getattr(np, f"{name}imum")(*args)
        return FUNCTIONS[name](*args, **_options(lower))
    if kind == "scatter":
        total, place = np.zeros(parts[0]), _index(args[1:])
        assert np.shape(total[place]) == np.shape(args[0])
        np.add.at(total, place, args[0])
        return total
    if kind in _RELATIONS:
        return _RELATIONS[kind](*args) * 1.0
    return {
        "*": _times,
        "@": _beside,
        "/": lambda a, b: _times(a, 1 / b),
        "^": np.power,
        "neg": lambda x: _times(x, -1.0),
        "T": _transposed,
        "()": lambda x: x,
        "index": lambda x, *places: x[_index(places)],
        ",": lambda *rows: np.array(rows),
        ";": lambda *pieces: np.hstack(pieces),
    }[kind](*args)
