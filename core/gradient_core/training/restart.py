"""Takes a trained model back to where its training began, so that a run can be repeated.

Training overwrites the numbers in the equations. The document's `start` remembers the equations
from before and after the run, which shows what training changed and what the user changed since.
"""

from contextlib import suppress
from dataclasses import replace

from gradient_core.arrays import Array
from gradient_core.batches.network import DTYPE
from gradient_core.document import values
from gradient_core.document.document import Document, Start, parse
from gradient_core.document.draft import plan_of
from gradient_core.document.matching import attached, same_nodes
from gradient_core.document.retype import with_equations
from gradient_core.errors import InputError
from gradient_core.keys import Key
from gradient_core.language.graph import Node
from gradient_core.language.sizes import Arithmetic, Named
from gradient_core.ops import inputs


def is_trained(document: Document) -> bool:
    """Whether a run has changed the model, or single updates have changed its word vectors."""
    return bool(
        document.start
        or document.training.runs
        or document.lexicon.is_closed
        or any(
            array.dtype == DTYPE or document.feed.is_word_table(key)
            for key, array in attached(document).items()
        )
    )


def from_seed(document: Document) -> Document:
    """Undoes training. Each parameter gets the user's value for it, or else a seeded one."""
    nodes, start, was_trained = document.graph.nodes, document.start, is_trained(document)
    stay = {
        key: array
        for key, array in attached(document).items()
        if (_is_fixed(nodes[key]) if was_trained else not _is_numbered_anew(nodes[key]))
    }
    document = replace(document, weights=stay)
    with suppress(InputError):  # This release may refuse equations that an earlier one ran.
        document = _restored(document, start) if start else document
    unfit = document.misfits(plan_of(document))
    weights = {key: array for key, array in attached(document).items() if key not in unfit}
    return starting_here(replace(document, weights=weights, reopened=None))


def starting_here(document: Document) -> Document:
    """Notes the present values as those that every run from the seed begins with."""
    nodes = document.graph.nodes
    given = {key: array for key, array in attached(document).items() if not _is_fixed(nodes[key])}
    return replace(document, start=Start(document.text, document.text, given))


def _is_fixed(node: Node) -> bool:
    """Whether training leaves it alone."""
    is_free = node.op is inputs.param and not node.options.get("frozen")
    return not is_free and not _is_numbered_anew(node)


def _is_numbered_anew(node: Node) -> bool:
    """Whether its shape depends on the words or classes, which each corpus numbers differently."""
    return _follows_data(node.options.get("shape"))


def _follows_data(size: object) -> bool:
    if isinstance(size, Arithmetic):
        size = size.left, size.right
    if isinstance(size, tuple):
        return any(map(_follows_data, size))
    return isinstance(size, Named) and size.of_data


def _restored(document: Document, start: Start) -> Document:
    """Puts the starting numbers back, except where the user has changed them since the run."""
    before, after = parse(start.before), parse(start.after)
    then, now = same_nodes(after, before), same_nodes(after, document)
    written: dict[Key, Array] = {}
    for key in then.keys() & now.keys():
        first, node = before.graph.nodes[then[key]], document.graph.nodes[now[key]]
        trained, value = after.graph.nodes[key].options.get("value"), first.options.get("value")
        is_untouched = trained and node.options.get("value") == trained and not _is_fixed(node)
        had_numbers = value and trained and value.array.shape == trained.array.shape
        if is_untouched and had_numbers and first.options != node.options:
            written[now[key]] = values.current_value(before, then[key])
    given = attached(with_equations(replace(before, weights=start.weights), document))
    if written:
        document = values.set_values(replace(document, unparsed=None), written)
    return replace(document, weights={**given, **document.weights})
