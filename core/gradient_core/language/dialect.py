"""Which library a text is written for, from its imports, its prefixes and its keywords."""

import ast
import re
from collections.abc import Collection, Iterable
from functools import cached_property

from gradient_core.language.source import Syntax

NUMPY, TORCH, MATH = "np", "torch", "math"

#: What may stand before a function's name, and the library that it is from.
MODULES = {
    "np": NUMPY,
    "numpy": NUMPY,
    "torch": TORCH,
    "F": TORCH,
    "nn": TORCH,
    "math": MATH,
}
#: Parts of a path that do not change what the function is: torch.nn.functional.relu is F.relu.
_PASSED_OVER = ("nn", "functional", "special")

TORCH_KEYWORDS = frozenset({"dim", "keepdim", "unbiased", "correction"})
NUMPY_KEYWORDS = frozenset({"axis", "keepdims", "ddof"})
_TORCH_METHODS = """view view_as unsqueeze permute masked_fill size numel detach contiguous chunk
    float double long mm bmm matmul exp log tanh sigmoid relu softmax pow sqrt abs norm clamp t"""
_SIGNS = re.compile(r"(?<![\w.])([^\W\d]\w*)\s*(\.|=(?!=))|\.(\w+)\s*\(")


class Libraries:
    def __init__(
        self, lines: Collection[Syntax], imports: Iterable[Syntax], defined: Collection[str]
    ) -> None:
        self._lines = lines
        #: For each name that stands for a library or a part of one: the library, and the path.
        self.imported: dict[str, tuple[str, tuple[str, ...]]] = {}
        for line in imports:
            self._import(line)
        self._shown = {library for library, _ in self.imported.values()}
        usual = {name: (library, ()) for name, library in MODULES.items()}
        self._known = {k: v for k, v in (usual | self.imported).items() if k not in defined}

    def _import(self, line: Syntax) -> None:
        assert isinstance(line.statement, ast.Import | ast.ImportFrom)
        module = getattr(line.statement, "module", None)
        for alias in line.statement.names:
            root, *path = f"{module}.{alias.name}".removeprefix("None.").split(".")
            if root not in ("numpy", "torch", "math"):
                raise line.refusal(
                    "{module} cannot be imported; only numpy, torch and math are known", module=root
                )
            if alias.asname or module:
                self.imported[alias.asname or alias.name] = MODULES[root], tuple(path)
            else:
                self.imported[root] = MODULES[root], ()

    def member(self, path: list[str]) -> tuple[str, str] | None:
        """The library and the name for a path such as np.linalg.norm, if it begins with one."""
        if path[0] not in self._known:
            return None
        library, before = self._known[path[0]]
        rest = [part for part in (*before, *path[1:]) if part not in _PASSED_OVER]
        return (library, ".".join(rest)) if rest else None

    @cached_property
    def shown(self) -> set[str]:
        """The libraries that the text is clearly written for."""
        return self._evidence[0]

    @cached_property
    def hinted(self) -> set[str]:
        """The same from weaker signs: PyTorch accepts NumPy's axis= too."""
        return self._evidence[1]

    @cached_property
    def has_ignored_class(self) -> bool:
        """Whether the text holds -100, PyTorch's class for a row that does not count."""
        return any("-100" in line.plain_value for line in self._lines)

    @cached_property
    def _evidence(self) -> tuple[set[str], set[str]]:
        shown, hinted, methods = set(self._shown), set[str](), _TORCH_METHODS.split()
        for line in self._lines:
            for word, sign, method in _SIGNS.findall(line.plain_value):
                if sign == "." and word in self._known:
                    shown.add(self._known[word][0])
                elif sign == "=" and word in TORCH_KEYWORDS:
                    shown.add(TORCH)
                elif sign == "=" and word in NUMPY_KEYWORDS:
                    (shown if word == "ddof" else hinted).add(NUMPY)
                elif method == "astype":
                    shown.add(NUMPY)
            for receiver, method in re.findall(r"([\w)\]]+)\s*\.(\w+)\s*\(", line.plain_value):
                is_method = receiver not in (*self._known, *_PASSED_OVER, "linalg")
                if is_method and method in methods:
                    shown.add(TORCH)
        return shown - {MATH}, hinted

    def settle(self, keywords: Collection[str]) -> str:
        """The library of a call on which the two differ; nothing if that cannot be told."""
        if TORCH_KEYWORDS.intersection(keywords):
            return TORCH
        if "ddof" in keywords:
            return NUMPY
        if len(self.shown) == 1:
            return next(iter(self.shown))
        is_numpy = NUMPY_KEYWORDS.intersection(keywords) or (self.hinted and not self.shown)
        return NUMPY if is_numpy else ""
