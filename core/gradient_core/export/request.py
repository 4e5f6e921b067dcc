"""What all exports share: the request that they answer, and the templates that they fill in."""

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
from gradient_core.ops import inputs
from gradient_core.work import Work

if TYPE_CHECKING:
    from jinja2 import Environment

#: How many steps an export with `in_view` holds, starting at the chosen one.
STEPS_IN_VIEW = 100


class TooLarge(InputError):
    """The whole pass is too large for the format. The same request with `in_view` would fit."""


@dataclass(frozen=True)
class Request:
    document: Document
    #: The step to show. None means a snapshot's own step, or else the end of the backward pass.
    step: int | None = None
    note: str | None = None
    #: How many worksheets to make, each with different numbers.
    variants: int = 1
    #: Whether only the part at the step is wanted.
    in_view: bool = False
    #: The document's pass, if the caller has run it already.
    known: Run | None = None
    #: Whether the first worksheet has the model's own numbers.
    own_numbers: bool = False

    @cached_property
    def trace(self) -> Trace:
        return self.document.steps(self.known)

    @property
    def run(self) -> Run:
        """The pass. Raises InputError if any node of the model has a problem."""
        self.trace.run.plan.check()
        return self.trace.run

    @cached_property
    def position(self) -> int:
        """The number of the step to show."""
        if self.step is not None:
            return checked_step(self.trace, self.step)
        if self.document.snapshot_on_show:
            return self.document.first_step
        return (self.trace.order.span(SEED, BACKWARD) or range(len(self.trace)))[-1]

    @property
    def remark(self) -> str:
        """The note that was given, or else the note of the snapshot that is being shown."""
        shown = self.document.snapshot_on_show
        return (shown.note if shown else "") if self.note is None else self.note

    def positions(self, most: int, what: str) -> range:
        """The steps to write. Raises TooLarge if there are more than `most`."""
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
    #: What the file holds. Of several kinds with one ending, the first listed is the default.
    kind: str
    write: Callable[[Request], Work[bytes]]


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


def sentence_read(run: Run) -> str | None:
    """The sentence to quote in an export, or None if the model reads none."""
    reads_words = any(isinstance(call.op, inputs.FromSentence) for call in run.plan.calls.values())
    return " ".join(run.feed.sentences[0].words) if reads_words else None


def render(template: str, **fields: object) -> str:
    """Fill in one of the templates in gradient_resources/templates."""
    return _environment().get_template(template).render(fields)
