"""The order in which the nodes of a graph with loops can be computed."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

K = TypeVar("K", bound=Hashable)


def components(roots: Iterable[K], needs: Callable[[K], Iterable[K]]) -> list[list[K]]:
    """The strongly connected components that `roots` depend on, each after all that it needs.

    This is Tarjan's algorithm with its own stack, as graphs are deeper than Python may recurse.
    """
    found: list[list[K]] = []
    lowest: dict[K, float] = {}
    open_nodes: list[K] = []
    done = float("inf")
    for root in roots:
        if root in lowest:
            continue
        lowest[root] = 0
        open_nodes.append(root)
        path = [(root, 0, iter(needs(root)))]
        while path:
            node, depth, remaining = path[-1]
            for other in remaining:
                if other not in lowest:
                    lowest[other] = len(open_nodes)
                    path.append((other, len(open_nodes), iter(needs(other))))
                    open_nodes.append(other)
                    break
                lowest[node] = min(lowest[node], lowest[other])
            else:
                path.pop()
                if lowest[node] == depth:
                    found.append(open_nodes[depth:])
                    lowest.update(dict.fromkeys(found[-1], done))
                    del open_nodes[depth:]
                else:
                    lowest[path[-1][0]] = min(lowest[path[-1][0]], lowest[node])
    return found
