"""The Export menu."""

from typing import TYPE_CHECKING

from gradient_explorer.widgets.pane import Pane
from gradient_explorer.window.commands import Menu

if TYPE_CHECKING:
    from gradient_explorer.window.main import MainWindow


def export_panes(window: "MainWindow") -> list[Pane]:
    return []


def export_menu(window: "MainWindow") -> Menu:
    return []
