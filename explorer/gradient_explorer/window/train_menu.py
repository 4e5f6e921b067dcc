"""The Train menu, and the second window in which a replayed update opens."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from gradient_core import Document
from gradient_core.explain.step_order import SEED
from gradient_explorer.model.training_session import Session
from gradient_explorer.paint.translation import tr
from gradient_explorer.window.commands import Command, Menu

if TYPE_CHECKING:
    from gradient_core.training.replay import Landing
    from gradient_explorer.window.main_window import MainWindow


def training_menu(window: "MainWindow") -> Menu:
    session = window.session

    def show(then: Callable[[], object] = lambda: None) -> None:
        session.is_wanted = True
        window.docks.show("training")
        then()

    return [
        Command("train", tr("Train this model"), "Ctrl+R", show),
        None,
        Command(
            "start-training",
            tr("Start, pause or resume"),
            "Ctrl+Return",
            lambda: show(session.toggle),
        ),
        Command(
            "one-update",
            tr("Take one update"),
            "Ctrl+Shift+Return",
            lambda: show(lambda: session.go("step")),
        ),
        Command("stop-training", tr("Stop training"), "Ctrl+.", session.stop),
    ]


class Landings(QObject):
    """An update opens beside the trained model, never in its place, so those weights are safe."""

    def __init__(self, session: Session, new_window: Callable[[Document], "MainWindow"]) -> None:
        super().__init__(session)
        self._new_window = new_window
        self.window: MainWindow | None = None
        session.landed.connect(self._show)

    def _show(self, landing: "Landing") -> None:
        if self.window is None:
            self.window = self._new_window(landing.document)
            self.window.resize(self.window.size() * 0.92)
        elif self.window.files.may_discard():
            self.window.files.show(landing.document)
        else:
            return
        workspace = self.window.workspace
        workspace.job.finish()
        workspace.go_to(workspace.trace.order.span(SEED).start + 1)
        self.window.show()
        self.window.raise_()
