"""Reads one call of a function or a method: which operation it is, and its inputs and options."""

import ast
from typing import Any, NamedTuple

from gradient_core.errors import InputError, excerpt, suggestion
from gradient_core.language import hints, spellings
from gradient_core.language.dialect import NUMPY, TORCH
from gradient_core.language.names import Function, Names
from gradient_core.language.option_reader import OptionReader, is_written_out, written_number
from gradient_core.language.spellings import HARMLESS, KEYWORDS, Signature
from gradient_core.ops import (
    Operation,
    activations,
    arithmetic,
    inputs,
    layers,
    shapes,
)

#: Arguments that have no bearing on the numbers, or that are dealt with one by one.
_EXTRAS = (
    "dtype",
    "device",
    "momentum",
    "inplace",
    "requires_grad",
    "training",
    "unbiased",
    "optimize",
)


class Pick(NamedTuple):
    """One of a call's several results. `of` is how many the line unpacks, if it does."""

    number: int
    of: int | None = None
    #: Whether only PyTorch writes it this way, as in x.max(1).values.
    is_torch: bool = False


class Bound(NamedTuple):
    op: Operation
    #: A number stands for an input that the call leaves out, before one that it gives.
    wires: list[ast.expr | float]
    options: dict[str, Any]


class CallReader:
    def __init__(
        self, names: Names, options: OptionReader, call: ast.Call, pick: Pick | None = None
    ) -> None:
        self.names, self.syntax, self.options = names, names.syntax, options
        self.call, self.pick = call, pick
        self.results = pick and pick.of
        self.function = names.function(call.func)
        receiver = [call.func.value] if self.function.is_method else []  # type: ignore[attr-defined]
        self.args: list[ast.expr] = [*receiver, *call.args]
        self.count, self.is_method = len(self.args), self.function.is_method
        self.keywords = {self.syntax.keyword_name(each): each for each in call.keywords}
        self.signature = self._signature(self.function)

    @property
    def is_plain(self) -> bool:
        """Whether it is written as the product itself would write it."""
        function = self.function
        is_bare = not (function.library or function.is_method)
        own = {*self.signature.op.ports, *self.signature.op.options}
        return is_bare and function.name == self.signature.op.spelling and own >= set(self.keywords)

    @property
    def has_several_results(self) -> bool:
        is_cut = self.signature.op is shapes.piece and self.function.name != "piece"
        return is_cut or self.signature.second is not None

    def word(self, keyword: str) -> object:
        return (
            self.options.option(self.keywords[keyword].value) if keyword in self.keywords else None
        )

    def is_list(self, position: int) -> bool:
        part = self.args[position] if position < self.count else None
        return isinstance(part, ast.List | ast.Tuple) or bool(part and self.options.is_shape(part))

    def lists_values_in_code(self, position: int) -> bool:
        return bool(self.names.libraries.shown) and not self.options.is_numbers(self.args[position])

    def may_ignore_a_class(self) -> bool:
        return self.names.libraries.has_ignored_class

    def is_whole_number(self, position: int) -> bool:
        return position < self.count and self.names.is_whole_number(self.args[position])

    def library(self, numpy: str, torch: str, *, needed: bool = True) -> str:
        """The library whose meaning holds. If nothing tells, both spellings are offered."""
        if self.function.library in (NUMPY, TORCH):
            return self.function.library
        is_pair = self.function.name in ("max", "min") and self.results == 2
        if is_pair or (self.pick and self.pick.is_torch):
            return TORCH
        if (found := self.names.libraries.settle(self.keywords)) or not needed:
            return found
        raise self._error(
            "NumPy and PyTorch mean different things by {name}, and nothing here says which is "
            "meant; write {numpy} or {torch}",
            name=self.function.name,
            numpy=numpy,
            torch=torch,
        )

    def _error(self, cause: str, **fields: object) -> InputError:
        return self.syntax.error(cause, self.call, **fields)

    def _signature(self, function: Function) -> Signature:
        known, name = self.names.functions, function.name
        is_bare, found = not (function.library or function.is_method), None
        if function.is_method and name in ("astype", "to", "type"):
            return self._conversion()
        if is_bare and name in known:
            found = spellings.own_signature(name, known[name], self)
        if found := found or spellings.library_signature(function.library, name, known, self):
            return found
        written = excerpt(self.syntax.text(self.call.func))
        if is_bare and not spellings.instead_of(name):
            hint = hints.for_function(name, self.names.visible, [*known, *spellings.COMMON])
            raise self.syntax.error(
                "unknown function {name}{hint}", self.call.func, name=written, hint=hint
            )
        raise self.syntax.error(
            "{name} is not supported{hint}",
            self.call.func,
            name=f".{name}()" if function.is_method else written,
            hint=spellings.instead_of(name),
        )

    def _conversion(self) -> Signature:
        kinds = [self._kind(part) for part in self.call.args]
        name = "as_truth" if "bool" in kinds else "trunc" if "int" in kinds else "as_number"
        return spellings.means(name if any(kinds) else "copy", "x device")

    def _kind(self, dtype: ast.expr) -> str:
        text = self.syntax.text(dtype).replace("long", "int").replace("double", "float")
        return next((kind for kind in ("bool", "int", "float") if kind in text), "")

    def _given(self) -> dict[str, Any]:
        """The arguments by the operation's names for them."""
        op, parameters = self.signature.op, self.signature.parameters
        given: dict[str, Any] = {}
        rest = list(self.args)
        for parameter in parameters:
            if parameter.startswith("*") and rest:
                is_alone = len(rest) == 1 and not isinstance(rest[0], ast.Starred)
                whole = ast.copy_location(ast.Tuple(rest), self.call)
                given[parameter[1:]], rest = rest[0] if is_alone else whole, []
            elif rest:
                given[parameter] = rest.pop(0)
        if rest:
            raise self._wrong_count()
        taken = [*(each.lstrip("*") for each in parameters), *op.ports, *op.options]
        for written, keyword in self.keywords.items():
            meant = (written, *KEYWORDS.get(written, ()))
            is_extra = written in _EXTRAS or written in HARMLESS
            name = next((each for each in meant if each in taken), written if is_extra else "")
            if not name or name in given:
                raise self.syntax.error(
                    "{name} cannot take {option}= here{hint}",
                    keyword,
                    name=self.function.name,
                    option=written,
                    hint=suggestion(written, op.options.keys() - given.keys()),
                )
            given[name] = keyword.value
        return given

    def _wrong_count(self) -> InputError:
        parameters = ", ".join(self.signature.parameters).replace("*parts", "a, b, ...")
        is_index = self.function.name == "index"
        usage = "x[...]" if is_index else f"{self.function.name}({parameters})"
        return self._error("wrong number of inputs; write {usage}", usage=usage)

    def bound(self) -> Bound:
        op, given = self.signature.op, self._given()
        if self.function.name == "index":
            raise self._wrong_count()
        options = dict(self.signature.implied)
        extras = {
            name: given.pop(name)
            for name in list(given)
            if name not in (*op.ports, *op.options, "parts")
        }
        for name, part in extras.items():
            self._check_extra(name, part)
        if "unbiased" in extras:
            options["ddof"] = int(bool(self.options.option(extras["unbiased"])))
        if isinstance(op, inputs.Tensor):
            return self._tensor(op, given, extras, options)
        is_training = "training" in extras and bool(self.options.option(extras["training"]))
        if op is layers.batch_norm and is_training:  # The running numbers are then not read.
            given = {name: part for name, part in given.items() if name not in ("mean", "variance")}
        wires = self._wires(op, given)
        options |= {name: self.options.option(part) for name, part in given.items()}
        if op is activations.dropout and "training" in extras and not is_training:
            options["rate"] = 0
        if "p" in options and options["p"] in ("fro", None):
            options |= {"p": 2, "of_matrix": False}
        if self.has_several_results:
            op, options = self._picked(op, options)
        return Bound(op, wires, op.without_defaults(options))

    def _picked(self, op: Operation, options: dict[str, Any]) -> tuple[Operation, dict[str, Any]]:
        if self.signature.second:
            number, of, _ = self.pick or Pick(0)
            if of not in (None, 2) or number not in (-2, -1, 0, 1):
                raise self._error("this gives two results: the values, and where they are")
            return self.signature.second if number % 2 else op, options
        if self.pick is None:
            raise self._error(
                "{name} gives several pieces; write a, b = ... or pick one with [0]",
                name=self.function.name,
            )
        return op, options | {"number": self.pick.number, "of": self.pick.of}

    def _check_extra(self, name: str, part: ast.expr) -> None:
        is_named = bool(self.args) and isinstance(self.args[0], ast.Name)
        if name == "inplace" and is_named and self.options.option(part):
            raise self.syntax.error("a value cannot be changed in place; leave inplace= out", part)
        is_cast = name == "dtype" and self._kind(part) == "bool"
        is_lacking = name in HARMLESS and self.names.value_of(part) not in HARMLESS[name]
        if is_lacking or (is_cast and not isinstance(self.signature.op, inputs.Tensor)):
            raise self.syntax.error(
                "{name} does not support {option}={value}",
                part,
                name=self.function.name,
                option=next((k for k, v in self.keywords.items() if v.value is part), name),
                value=excerpt(self.syntax.text(part)),
            )

    def _wires(self, op: Operation, given: dict[str, Any]) -> list[ast.expr | float]:
        """Takes the inputs out of `given`."""
        if op.variadic:
            if (parts := given.pop("parts", None)) is None:
                raise self._wrong_count()
            is_one = self.signature.parameters == ("*parts",) and is_written_out(parts)
            is_several = isinstance(parts, ast.List | ast.Tuple) and not (is_one and self.count < 2)
            if not is_several and "parts" in self.signature.parameters:
                raise self.syntax.error("write the values to be joined as a list: [a, b]", parts)
            if is_several and not parts.elts:
                raise self._wrong_count()
            return list(parts.elts) if is_several else [parts]
        found = [given.pop(port, None) for port in op.ports]
        found = [None if part and self.names.value_of(part) is None else part for part in found]
        while len(found) > len(op.ports) - op.optional and found[-1] is None:
            found.pop()
        if None in found[: len(op.ports) - op.optional]:
            raise self._wrong_count()
        neutral = (float(port == "weight") for port in op.ports)
        return [
            usual if part is None else part for part, usual in zip(found, neutral, strict=False)
        ]

    def _tensor(
        self, op: Operation, given: dict[str, Any], extras: dict[str, Any], options: dict[str, Any]
    ) -> Bound:
        value = given.pop("value", None)
        if "requires_grad" in extras and self.options.option(extras["requires_grad"]):
            op, options = inputs.param, {"init": op.options["init"]} if value is None else {}
        if value is not None and op is inputs.input_ and not self.options.is_numbers(value):
            is_list = isinstance(value, ast.List | ast.Tuple) and bool(value.elts)
            if self.function.name != "input" and is_list:
                return Bound(shapes.rows, list(value.elts), {})
            if self.function.name != "input":
                return Bound(arithmetic.copy, [value], {})
        if value is not None:
            options |= self._entries(value, has_keyword=value not in self.args or not self.is_plain)
        options |= {name: self.options.option(part) for name, part in given.items()}
        kind = self._kind(extras["dtype"]) if "dtype" in extras else ""
        if kind == "int" and "value" in options:
            options["value"] = inputs.Numbers(options["value"].array.astype(int))
        if kind:
            options["truth"] = kind == "bool"
        return Bound(op, [], op.without_defaults(options))

    def _entries(self, value: ast.expr, has_keyword: bool) -> dict[str, Any]:
        """The options for numbers that are written out, or made by a call such as np.zeros(3)."""
        if isinstance(value, ast.BinOp) and isinstance(value.op, ast.Mult):
            for made, factor in ((value.left, value.right), (value.right, value.left)):
                if isinstance(made, ast.Call) and (scale := written_number(factor)) is not None:
                    return self._entries(made, has_keyword) | {"scale": scale}
        if isinstance(value, ast.Call) and self.names.constant(value) is None:
            inner = CallReader(self.names, self.options, value).bound()
            if isinstance(inner.op, inputs.Tensor):
                is_drawn = "shape" in inner.options
                return ({"init": inner.op.options["init"]} if is_drawn else {}) | inner.options
        return self.options.entries(value, has_keyword)
