"""A pass that was computed earlier, perhaps on a machine whose arithmetic differs."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from gradient_core.arrays import Array
from gradient_core.engine.feed import Feed
from gradient_core.ops.operation import Name


@dataclass(frozen=True, eq=False)
class Recording:
    #: Values, gradients and masks, as the engine holds them.
    arrays: Mapping[Name, Any]
    #: The downstream gradient on each (node, port), with a row for each step of the node.
    messages: Mapping[tuple[str, int], Array] = field(default_factory=dict)


@dataclass(frozen=True)
class RecordedFeed(Feed):
    """A feed whose pass is read back, not computed."""

    #: `dataclasses.replace` does not copy it, so a feed with any change is computed afresh.
    recording: Recording | None = field(default=None, init=False)

    @staticmethod
    def of(feed: Feed, recording: Recording) -> "RecordedFeed":
        recorded = RecordedFeed(**{each.name: getattr(feed, each.name) for each in fields(Feed)})
        object.__setattr__(recorded, "recording", recording)
        return recorded


def recording_of(feed: Feed) -> Recording | None:
    return feed.recording if isinstance(feed, RecordedFeed) else None
