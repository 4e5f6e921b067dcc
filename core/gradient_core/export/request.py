"""What an export is asked to write."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING

from gradient_core.document.document import Document
from gradient_core.engine.run import Run
from gradient_core.errors import InputError
from gradient_core.explain.step_order import BACKWARD, SEED
from gradient_core.explain.trace import Trace
from gradient_core.files.snapshot import checked_step
from gradient_core.work import Work

#: How many steps are in view, from the chosen one on.
STEPS_IN_VIEW = 100


class TooLarge(InputError):
    """The whole does not fit the format. The same request with `in_view` does."""


@dataclass(frozen=True)
class Request:
    document: Document
    #: None for a snapshot's own step, or else the end of the backward pass.
    step: int | None = None
    note: str | None = None
    #: How many different worksheets.
    variants: int = 1
    #: Whether only the part at the step is wanted.
    in_view: bool = False
    #: The document's pass, where it is known already.
    known: Run | None = None
    #: Whether the first worksheet has the model's own numbers.
    own_numbers: bool = False

    @cached_property
    def trace(self) -> Trace:
        return self.document.steps(self.known)

    @property
    def run(self) -> Run:
        """The pass of a model that has no problems."""
        self.trace.run.plan.check()
        return self.trace.run

    @cached_property
    def position(self) -> int:
        if self.step is not None:
            return checked_step(self.trace, self.step)
        if self.document.snapshot_on_show:
            return self.document.first_step
        return (self.trace.order.span(SEED, BACKWARD) or range(len(self.trace)))[-1]

    @property
    def remark(self) -> str:
        """The note that was given, or else that of the snapshot on show."""
        shown = self.document.snapshot_on_show
        return (shown.note if shown else "") if self.note is None else self.note

    def positions(self, most: int, what: str) -> range:
        """The steps to write, for a format that holds at most so many."""
        count = len(self.trace)
        if self.in_view:
            start = max(0, min(self.position, count - STEPS_IN_VIEW))
            return range(start, min(start + STEPS_IN_VIEW, count))
        if count > most:
            raise TooLarge(
                "this pass has {count:,} steps, and {what} holds {most:,} at most",
                count=count,
                what=what,
                most=most,
            )
        return range(count)


@dataclass(frozen=True)
class Format:
    ending: str
    #: Tells apart the formats of one ending. The first one listed is that ending's default.
    kind: str
    write: Callable[[Request], Work[bytes]]


if TYPE_CHECKING:
    from jinja2 import Environment


@cache
def _environment() -> "Environment":
    from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

    environment = Environment(
        loader=PackageLoader("gradient_resources"),
        autoescape=select_autoescape(["html.jinja"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["repr"] = repr
    return environment


def render(template: str, **fields: object) -> str:
    return _environment().get_template(template).render(fields)
