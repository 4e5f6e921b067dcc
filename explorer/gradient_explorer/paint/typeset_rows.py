"""Makes ziamath much faster on nested formulas.

To learn how far a bracket must stretch, ziamath lays out every row twice, so the time doubles with
each level of nesting. Importing this module registers a row that measures itself only if it holds
something that stretches, and never while it is being measured. It is a module of its own because
ziamath is imported only on first use.
"""

from typing import Any
from xml.etree.ElementTree import Element

from ziamath.nodes.mrow import Mrow
from ziamath.operators import get_params


def _may_stretch(operator: Element) -> bool:
    usual = get_params(operator.text or "", operator.get("form", "infix")).get("stretchy", "false")
    return operator.get("stretchy", usual) != "false"


class Row(Mrow, tag="mrow"):
    def _get_height_nostretch(self, line: list[Element], **kwargs: Any) -> tuple[float, float]:
        operators = (operator for child in line for operator in child.iter("mo"))
        if kwargs.get("nostretch") or not any(map(_may_stretch, operators)):
            return 0, 0
        return super()._get_height_nostretch(line, **kwargs)
