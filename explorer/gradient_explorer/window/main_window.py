"""The main window: it puts the parts together, and holds no logic of its own."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QMainWindow, QMenu

from gradient_core import Document, lessons
from gradient_explorer.canvas.canvas_view import Canvas
from gradient_explorer.model.jobs import Job
from gradient_explorer.model.live_tagger import Tagging
from gradient_explorer.model.player import Player
from gradient_explorer.model.preferences import preferences
from gradient_explorer.model.training_session import Session
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.theme import DARK, LIGHT, theme, use_theme
from gradient_explorer.paint.translation import as_menu_text, tr
from gradient_explorer.panes.debugging.view_groups import debugging_panes
from gradient_explorer.panes.equations.equations_pane import EquationsPane
from gradient_explorer.panes.operations_pane import PalettePane
from gradient_explorer.panes.sentence.sentence_pane import SentencePane
from gradient_explorer.panes.sentence.words_pane import InfluencePane
from gradient_explorer.panes.step_pane import InspectorPane
from gradient_explorer.panes.timeline.analysis import Analysis
from gradient_explorer.panes.timeline.by_loss_pane import LossPane
from gradient_explorer.panes.timeline.norms_pane import NormsPane
from gradient_explorer.panes.timeline.shares_pane import SharesPane
from gradient_explorer.panes.timeline.timeline_pane import StepsPane
from gradient_explorer.panes.training.data_pane import DataPane
from gradient_explorer.panes.training.mistakes_pane import MistakesPane
from gradient_explorer.panes.training.training_pane import TrainingPane
from gradient_explorer.panes.values.values_pane import ValuesPane
from gradient_explorer.widgets.controls import stacked
from gradient_explorer.window.actions import Actions
from gradient_explorer.window.arrangement import Docks
from gradient_explorer.window.bars import Banner, Status
from gradient_explorer.window.commands import menus
from gradient_explorer.window.export_menu import export_menu, export_panes
from gradient_explorer.window.locale import add_language_menu
from gradient_explorer.window.project_files import Files
from gradient_explorer.window.toolbar import Toolbar
from gradient_explorer.window.train_menu import Landings, training_menu


class MainWindow(QMainWindow):
    def __init__(self, document: Document) -> None:
        super().__init__()
        system = (
            DARK if QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else LIGHT
        )
        use_theme(DARK if preferences().value("theme", system.name) == DARK.name else LIGHT)
        self.setAcceptDrops(True)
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
        self.landings = Landings(self.session, MainWindow)
        self.docks = Docks(
            self,
            workspace,
            {
                "text": [
                    EquationsPane(workspace),
                    PalettePane(self.canvas.editor),
                    *export_panes(self),
                ],
                "sentence": [SentencePane(self.tagging)],
                "side": [
                    InspectorPane(workspace),
                    ValuesPane(workspace),
                    *debugging_panes(workspace),
                ],
                "bottom": [
                    *(pane(self.analysis) for pane in (StepsPane, LossPane, NormsPane, SharesPane)),
                    InfluencePane(self.tagging),
                    TrainingPane(self.session),
                    DataPane(self.session, self.files.ask_for_path),
                    MistakesPane(self.session, self.tagging),
                ],
            },
        )
        self.commands = Actions(
            self,
            self.canvas,
            menus(self) | {tr("&Train"): training_menu(self), tr("E&xport"): export_menu(self)},
        )
        self.canvas.menu_wanted.connect(self.commands.show_context_menu)
        self._add_recent_menu(self.commands.menus[0])
        add_language_menu(self.commands.menus[4])
        self.toolbar = Toolbar(self.player, self.commands)
        self.toolbar.add_menu(tr("Lessons"), self._lessons_menu())
        self.toolbar.add_transport(self.canvas)
        self.toolbar.add_command("train", tr("Train"))
        self.toolbar.add_menu(tr("Export"), self.commands.menus[-1])
        self.addToolBar(self.toolbar)
        self.status = Status(workspace)
        self.setStatusBar(self.status)
        workspace.opened.connect(self.canvas.setFocus)
        self.files.show(document)
        self.docks.restore()
        self.canvas.setFocus()

    def _lessons_menu(self) -> QMenu:
        menu, chapter = self.menuBar().addMenu(tr("&Lessons")), ""
        menu.addAction(self.commands["gallery"])
        for name, lesson in lessons().items():
            if lesson.chapter != chapter:
                chapter = lesson.chapter
                menu.addSeparator()
                menu.addAction(tr(chapter)).setEnabled(False)
            menu.addAction(tr(lesson.title), partial(self.files.open_lesson, name))
        return menu

    def _add_recent_menu(self, file_menu: QMenu) -> None:
        self.recent = QMenu(tr("Open recent"), file_menu)
        file_menu.insertMenu(file_menu.actions()[2], self.recent)

        def fill() -> None:
            self.recent.clear()
            self.recent.setEnabled(bool(self.files.recent))
            for path in self.files.recent:
                self.recent.addAction(as_menu_text(str(path)), partial(self.files.open, path))

        file_menu.aboutToShow.connect(fill)

    def toggle_theme(self) -> None:
        use_theme(LIGHT if theme() is DARK else DARK)
        preferences().setValue("theme", theme().name)
        self.workspace.changed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:  # No pane had a use for it.
            self.docks.presentation.leave()
        super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        # Later, since a dialog now would block the program that the file was dragged from.
        QTimer.singleShot(0, self, partial(self.files.open, path))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.may_discard():
            event.ignore()
            return
        self.docks.save()
        self.player.pause()
        self.files.close()
        for job in self.findChildren(Job):  # An export's painter must not outlive the application.
            job.cancel()
        self.analysis.stop()
        self.session.close()
        if self.landings.window:
            self.landings.window.close()
