"""The panes of this package, for the window to place."""

from gradient_explorer.state.workspace import Workspace
from gradient_explorer.widgets.pane import Pane


def debugging_panes(workspace: Workspace) -> list[Pane]:
    return []
