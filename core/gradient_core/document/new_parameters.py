"""Gives a parameter that is new on the canvas the shape that its place needs.

For example, one that is added to a vector of 3 entries becomes a vector of 3. Likely shapes are
tried against the engine's own shape rules, so a new operation needs no code here.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from gradient_core.arrays import Shape
from gradient_core.document.document import Document
from gradient_core.document.draft import Draft, plan_of
from gradient_core.document.wiring import STARTING_OPTIONS
from gradient_core.engine.feed import Feed
from gradient_core.engine.plan import Plan, analyse
from gradient_core.keys import Key
from gradient_core.language.graph import Graph
from gradient_core.language.sizes import Named
from gradient_core.ops import arithmetic, convolution, indexing, inputs, linear
from gradient_core.ops.inputs import Numbers
from gradient_core.ops.operation import Constant
from gradient_core.text.lexicon import FEATURES

STARTING_SHAPE: Shape = STARTING_OPTIONS[inputs.param]["shape"]
#: How many of the nodes after a parameter are checked, and how many of their sizes are tried.
NODES_ASKED, SIZES_TRIED = 16, 3
#: A bias or a scale is applied with these, and it is the same for every example of a batch.
PER_EXAMPLE = (arithmetic.add, arithmetic.subtract, arithmetic.multiply, arithmetic.divide)
NOT_ENTRYWISE = (linear.GROUP, indexing.GROUP, convolution.GROUP)


def fitted(before: Document, after: Document) -> Document:
    """Return `after`, with the right shape for each new parameter that the new wires affect."""
    graph, old = after.graph, before.graph.nodes
    rewired = {k for k, node in graph.nodes.items() if k not in old or old[k].inputs != node.inputs}
    # A parameter that already works together with another node keeps its shape.
    combined = {key for key in plan_of(before).values if len(old[key].inputs) > 1}
    open_keys = graph.upstream(graph.downstream(rewired)) - before.graph.upstream(combined)
    waiting = [
        key
        for key in graph.names
        if key in open_keys and graph.consumers[key] and _is_untouched(after, key)
    ]
    waiting.sort(key=lambda key: -len(graph.downstream({key})))  # Weights go before their bias.
    while waiting:
        key = waiting.pop(0)
        after = _Place(after, key, unsettled={key, *waiting}).filled()
    return after


def _is_untouched(document: Document, key: Key) -> bool:
    """Whether a parameter still has the shape and the numbers that it was created with."""
    node = document.graph.nodes[key]
    if node.op is not inputs.param or node.options != STARTING_OPTIONS[inputs.param]:
        return False
    if key not in document.weights:
        return True
    # A parameter that was only renamed carries the numbers drawn for its first name.
    names = [Key(f"{node.op.letter}{n or ''}") for n in range(len(document.graph.nodes) + 2)]
    feed = Feed(Graph(dict.fromkeys(names, node)), seed=document.settings.seed)
    call = plan_of(document).calls[key]
    return any(np.array_equal(document.weights[key], feed.tensor(name, call)) for name in names)


class _Place:
    """Where one new parameter is used. `unsettled` are the parameters with no final shape yet."""

    def __init__(self, document: Document, key: Key, unsettled: set[Key]) -> None:
        self.document, self.key, self.graph = document, key, document.graph
        self.plan, self.later = plan_of(document), self.graph.downstream({key})
        self.unknown = self.graph.downstream(unsettled)
        self.near = [key]
        #: The new parameters at the other ports of an operation that has three inputs or more.
        self.partners = {
            source
            for user, _ in self.graph.consumers[key]
            for source in self.graph.nodes[user].sources
            if source in unsettled and len(self.graph.nodes[user].inputs) > 2
        }
        for each in self.near:
            users = dict.fromkeys(user for user, _ in self.graph.consumers[each])
            self.near += [u for u in users if u not in self.near][: NODES_ASKED - len(self.near)]
        #: For each value that an index or a class picks from, its axis and the size that it needs.
        self.picked = list(self._picked())

    def filled(self) -> Document:
        """The document in which the parameter has the shape with the fewest faults."""
        user = self.graph.nodes[self.near[1]]
        best = () if self.key in self.graph.indices and None not in user.inputs else STARTING_SHAPE
        least = self._faults(best)
        for shape in dict.fromkeys(self._candidates()):
            if not any(least):
                break
            if (faults := self._faults(shape)) < least:
                best, least = shape, faults
        if best == STARTING_SHAPE:
            return self.document
        draft = Draft(self.document)
        draft.set_options(self.key, **{"shape": None, **self._options(best)})
        draft.weights.pop(self.key, None)
        return draft.finish()

    def _options(self, shape: Shape) -> dict[str, Any]:
        if self.key in self.graph.indices:  # An index must be a whole number, not a random one.
            return {"value": Numbers(np.zeros(shape))}
        if not shape:  # A scalar starts at 1, which is safe to multiply and divide by.
            return {"value": Numbers(1)}
        names = {size: name for _, _, size, name in self.picked if name}
        sizes = tuple(
            Named(Key(names[size]), of_data=True) if size in names and axis == 0 else size
            for axis, size in enumerate(shape)
        )
        return {"shape": sizes if len(sizes) > 1 else sizes[0]}

    def _picked(self) -> Iterator[tuple[Key, int, int, str]]:
        """For each value that is indexed: its key, the axis, the size needed and that size's name.

        The name is empty unless the size comes from the data, as `vocabulary` does.
        """
        for key in self.near[1:]:
            node = self.graph.nodes[key]
            if not (node.op.is_index(1) and len(node.inputs) == 2 and None not in node.inputs):
                continue
            source, picker = node.sources
            if picker in self.unknown or (call := self.plan.calls.get(picker)) is None:
                continue
            axis = 0 if node.op is indexing.index else -1
            if isinstance(call.op, inputs.FromSentence):
                size = len(call.op.names(call, self.document.feed.lexicon))
                if isinstance(call.op, inputs.Labels):
                    name = "" if call.options["of"] else "classes"
                else:
                    name = FEATURES[call.options["of"]].size_name
                yield source, axis, size, "" if name in self.graph.nodes else name
            elif isinstance(call.op, inputs.Tensor):
                numbers = np.nan_to_num(self.document.feed.tensor(picker, call), posinf=0, neginf=0)
                yield source, axis, int(max(numbers.max() + 1, -numbers.min(), 2)), ""

    def _candidates(self) -> Iterator[Shape]:
        """The shapes to try. They are made of the sizes of nearby values, the nearest first."""
        shapes, seen = [], list(self.near)
        for key in seen:
            if key in self.plan.values and key not in self.unknown:
                shapes.append(self.plan.values[key].shape)
            else:
                seen += [source for source in self.graph.nodes[key].sources if source not in seen]
        found = [size for _, _, size, _ in self.picked] + [n for shape in shapes for n in shape]
        sizes = list(dict.fromkeys([STARTING_SHAPE[0], *found]))[: SIZES_TRIED + 1]
        yield from product(sizes, repeat=2)  # Matrices go first, so the W in W @ x stays one.
        yield from ((size,) for size in sizes)
        yield ()
        yield from ((size, 1) for size in sizes)  # A bias for examples that are columns.
        # Kernels for the channels of an image, and images with room for a kernel or a window.
        for side in (STARTING_SHAPE[0], 2 * max(found, default=STARTING_SHAPE[0])):
            for size, axes in product(sizes, (1, 2)):
                yield STARTING_SHAPE[0], size, *[side] * axes
        yield from shapes

    def _faults(self, shape: Shape) -> tuple[int, int, int]:
        """While its partners do not fit either, a shape can only be judged if they take it too."""
        groups = {frozenset([self.key]), frozenset([self.key, *self.partners])}
        return min(self._faults_if(keys, shape) for keys in groups)

    def _faults_if(self, keys: frozenset[Key], shape: Shape) -> tuple[int, int, int]:
        """Count what is wrong if these take a shape, the most serious kind of fault first.

        The counts are the nodes that fail, the places where this parameter has to be broadcast, and
        the places where any value has to be.
        """
        trial = replace(self.graph.nodes[self.key], options=self._options(shape))
        graph = Graph({**self.graph.nodes, **dict.fromkeys(keys, trial)}, self.graph.spans)
        plan = analyse(graph, self.document.feed.facts)
        failed = sum(key not in plan.values for key in self.near) + sum(
            key in plan.values and (plan.values[key].shape or (0,))[axis] < size
            for key, axis, size, _ in self.picked
        )
        stretched = [source in self.later for source in self._stretched(plan)]
        return failed, sum(stretched), len(stretched)

    def _stretched(self, plan: Plan) -> Iterator[Key]:
        """The inputs of entrywise operations whose shape differs from the one that would fit."""
        weights = _made_of_weights(plan)
        axes = _example_axes(plan, weights)
        for key in filter(plan.calls.__contains__, self.near):
            node, call = self.graph.nodes[key], plan.calls[key]
            is_layer = node.op.group in NOT_ENTRYWISE
            if is_layer:  # A layer's weights and bias are the same for every example.
                optional = node.inputs[len(node.op.ports) - node.op.optional :]
                if self.key in optional and "mask" not in node.op.ports:
                    yield from [self.key] * (plan.values[self.key].rank != 1)
            if len(node.inputs) < 2 or is_layer or node.op.is_index(1):
                continue
            try:
                whole = np.broadcast_shapes(*(arg.shape for arg in call.args))
            except ValueError:  # The operation does not work entry by entry.
                continue
            for source, arg in zip(node.sources, call.args, strict=True):
                is_factor = isinstance(arg, Constant) and self.key not in node.inputs
                is_settled = source in self.later or source not in self.unknown
                fitting = [whole]
                if node.op in PER_EXAMPLE and key in axes and source in weights:
                    # An older parameter may have a row for each example, but a new one must not.
                    fitting = [] if source in self.later else fitting
                    fitting.append((whole[0], 1) if axes[key] else whole[1:])
                if arg.shape not in fitting and is_settled and not is_factor:
                    yield source


def _made_of_weights(plan: Plan) -> set[Key]:
    """The nodes that are computed from parameters and single numbers only, and from no data."""
    weights, numbers = set[Key](), set[Key]()
    for key in filter(plan.values.__contains__, plan.order):
        node = plan.graph.nodes[key]
        others = set(node.sources) - numbers
        if node.op is inputs.param or (others and others <= weights):
            weights.add(key)
        elif not (others or plan.values[key].shape):
            numbers.add(key)
    return weights


def _example_axes(plan: Plan, weights: set[Key]) -> dict[Key, int]:
    """The matrices that hold a batch of data, each with the axis along which its examples lie.

    The examples are rows in X @ W and E[ids], and columns in W @ X. Operations that work entry by
    entry keep that axis. A matrix that never meets any weights is not taken for a batch.
    """
    nodes, axes = plan.graph.nodes, {}
    matrices = [key for key in plan.order if key in plan.calls and plan.values[key].rank == 2]
    for key in matrices:
        if nodes[key].op not in (linear.matmul, indexing.index) or len(nodes[key].inputs) != 2:
            continue
        left, right = nodes[key].sources
        if nodes[key].op is indexing.index:
            if left in weights and plan.values[right].rank == 1:
                axes[key] = 0
        elif right in weights and left not in weights:
            axes[key] = axes[left] = 0
        elif left in weights and right not in weights:
            axes[key] = axes[right] = 1
    for key in matrices:
        if nodes[key].op.group not in NOT_ENTRYWISE:
            for source in nodes[key].sources:
                if source in axes and plan.values[source].shape == plan.values[key].shape:
                    axes.setdefault(key, axes[source])
    return {key: axes[key] for key in matrices if key in axes}
