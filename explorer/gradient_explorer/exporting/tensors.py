"""The tensors that can be copied, for a list to pick from."""

from collections.abc import Callable, Iterator
from functools import partial

from gradient_core.arrays import Array
from gradient_explorer.look.words import tr
from gradient_explorer.state.workspace import Workspace


def copyable(workspace: Workspace) -> Iterator[tuple[str, Callable[[], Array | None]]]:
    """Those of the selection, then of the step, then of every name. Each is fetched on demand."""
    run, step, label = workspace.run, workspace.step, workspace.trace.notation.label

    def of_node(key: str) -> Iterator[tuple[str, Callable[[], Array | None]]]:
        name = key if run.graph.nodes[key].named else label(key)
        yield tr("value of {name}", name=name), partial(run.value, key)
        if run.has_gradient(key):
            yield tr("gradient of {name}", name=name), partial(run.gradient, key)

    selected = sorted(workspace.selection & run.plan.values.keys())
    for key in selected:
        yield from of_node(key)
    if step.message:
        yield tr("this step's upstream gradient"), lambda: step.upstream
        yield tr("this step's local gradient"), lambda: step.local
        yield tr("this step's downstream gradient"), lambda: step.downstream
    elif step.value is not None:
        yield tr("this step's value"), lambda: step.value
    for key in run.graph.names:
        if key in run.plan.values and key not in workspace.selection:
            yield from of_node(key)
