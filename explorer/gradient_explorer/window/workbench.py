"""The workbench: the models, the canvas and the panes of one window, put together.

Menus and exports act on a workbench. `MainWindow` adds those menus to it, so imports run one way.
"""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMainWindow

from gradient_explorer.canvas.canvas_view import Canvas
from gradient_explorer.model.home_folder import preferences
from gradient_explorer.model.live_tagger import Tagging
from gradient_explorer.model.player import Player
from gradient_explorer.model.training_session import Session
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.theme import DARK, LIGHT, theme, use_theme
from gradient_explorer.panes.debugging.view_groups import debugging_panes
from gradient_explorer.panes.equations.equations_pane import EquationsPane
from gradient_explorer.panes.operations_pane import OperationsPane
from gradient_explorer.panes.sentence.sentence_pane import SentencePane
from gradient_explorer.panes.sentence.words_pane import WordsPane
from gradient_explorer.panes.snapshots.snapshots_pane import SnapshotsPane
from gradient_explorer.panes.step_pane import StepPane
from gradient_explorer.panes.timeline.by_loss_pane import ByLossPane
from gradient_explorer.panes.timeline.norms_pane import NormsPane
from gradient_explorer.panes.timeline.shares_pane import SharesPane
from gradient_explorer.panes.timeline.time_analysis import Analysis
from gradient_explorer.panes.timeline.timeline_pane import TimelinePane
from gradient_explorer.panes.training.data_pane import DataPane
from gradient_explorer.panes.training.mistakes_pane import MistakesPane
from gradient_explorer.panes.training.training_pane import TrainingPane
from gradient_explorer.panes.values.values_pane import ValuesPane
from gradient_explorer.widgets.controls import stacked
from gradient_explorer.window.arrangement import Arrangement
from gradient_explorer.window.message_bars import Banner
from gradient_explorer.window.project_files import Files


class Workbench(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        system = (
            DARK if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT
        )
        use_theme(DARK if preferences().value("theme", system.name) == DARK.name else LIGHT)
        room = self.screen().availableGeometry()
        self.resize(min(room.width(), 1680), min(room.height() - 28, 1000))
        workspace = self.workspace = Workspace(self)
        self.session = Session(workspace)
        self.player, self.files = Player(workspace), Files(self, self.session)
        self.canvas, self.banner = Canvas(self.player), Banner(workspace)
        self.setCentralWidget(centre := stacked(self.banner, self.canvas))
        centre.setFocusProxy(self.canvas)
        self.analysis = Analysis(workspace)
        self.tagging = Tagging(workspace)
        self.snapshots = SnapshotsPane(workspace)
        self.docks = Arrangement(
            self,
            workspace,
            {
                "text": [
                    EquationsPane(workspace),
                    OperationsPane(self.canvas.editor),
                    self.snapshots,
                ],
                "sentence": [SentencePane(self.tagging)],
                "side": [
                    StepPane(workspace),
                    ValuesPane(workspace),
                    *debugging_panes(workspace),
                ],
                "bottom": [
                    *(
                        pane(self.analysis)
                        for pane in (TimelinePane, ByLossPane, NormsPane, SharesPane)
                    ),
                    WordsPane(self.tagging),
                    TrainingPane(self.session),
                    DataPane(self.session, self.files.ask_for_path),
                    MistakesPane(self.session, self.tagging),
                ],
            },
        )

    def toggle_theme(self) -> None:
        use_theme(LIGHT if theme() is DARK else DARK)
        preferences().setValue("theme", theme().name)
        self.workspace.changed.emit()
