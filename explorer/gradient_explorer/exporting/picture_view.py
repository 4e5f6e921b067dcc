"""What a picture takes over from the window. The defaults are for the command line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from gradient_core.document.document import Point
from gradient_core.keys import Key

if TYPE_CHECKING:
    from PySide6.QtCore import QRectF

    from gradient_explorer.widgets.plot import Plot


@dataclass(frozen=True)
class View:
    positions: Mapping[Key, Point] = field(default_factory=dict)
    is_unrolled: bool = False
    #: The part of the graph that is in view; None for the part around the step.
    visible: "QRectF | None" = None
    jacobian_form: bool = True
    marks: Mapping[Key, tuple[str, str]] = field(default_factory=dict)
    #: The timeline's state and loss.
    state: Key | None = None
    loss: Key | None = None
    #: The training curves on show.
    plots: Sequence["Plot"] = ()
