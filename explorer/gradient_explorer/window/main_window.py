"""The main window: a workbench with its menus, toolbar and status bar."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QMenu

from gradient_core import Document, lessons
from gradient_core.explain.step_order import SEED
from gradient_explorer.model.home_folder import preferences
from gradient_explorer.model.worker import Worker
from gradient_explorer.paint.translation import as_menu_text, has_korean_font, offered_languages, tr
from gradient_explorer.widgets.controls import message_box
from gradient_explorer.window.actions import Actions
from gradient_explorer.window.dropped_arrays import card_under, holds_arrays, take_arrays
from gradient_explorer.window.menus import CONTEXT_MENUS, menus
from gradient_explorer.window.message_bars import Status
from gradient_explorer.window.toolbar import Toolbar
from gradient_explorer.window.workbench import Workbench

if TYPE_CHECKING:
    from gradient_core.training.replay import Landing


class MainWindow(Workbench):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        #: A second window, in which a replayed update of a training run is shown.
        self.replay_window: MainWindow | None = None
        self.session.landed.connect(self._show_replay)
        self.commands = Actions(self, self.canvas, menus(self), CONTEXT_MENUS)
        self.canvas.menu_wanted.connect(self.commands.show_context_menu)
        self._add_recent_menu(self.commands.menus[0])
        self._add_language_menu(self.commands.menus[4])
        self.toolbar = Toolbar(self.player, self.commands)
        self.toolbar.add_menu(tr("Lessons"), self._lessons_menu())
        self.toolbar.add_transport(self.canvas)
        self.toolbar.add_command("train", tr("Train"))
        self.toolbar.add_menu(tr("Export"), self.commands.menus[-1])
        self.addToolBar(self.toolbar)
        self.status = Status(self.workspace)
        self.setStatusBar(self.status)
        self.workspace.opened.connect(self.canvas.setFocus)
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

    def _add_language_menu(self, view_menu: QMenu) -> None:
        menu = view_menu.addMenu("Language · 언어" if has_korean_font() else "Language")

        def choose(code: str, note: str) -> None:
            preferences().setValue("language", code)
            message_box(self, note).open()

        for code, (name, note) in offered_languages().items():
            menu.addAction(name, partial(choose, code, note))

    def _show_replay(self, landing: "Landing") -> None:
        """An update opens beside the trained model, so that the trained weights are not lost."""
        if (window := self.replay_window) is None:
            window = self.replay_window = MainWindow(landing.document)
            window.resize(window.size() * 0.92)
        elif window.files.may_discard():
            window.files.show(landing.document)
        else:
            return
        window.workspace.worker.finish()
        window.workspace.go_to(window.workspace.trace.order.span(SEED).start + 1)
        window.show()
        window.raise_()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:  # A key gets here only if no pane used it.
            self.docks.presentation.leave()
        super().keyPressEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if all(map(holds_arrays, paths)):
            card = card_under(self.canvas, self, event.position())
            take = partial(take_arrays, self.workspace, paths, card)
        else:
            take = partial(self.files.open, paths[0])
        # Take it later, since a dialog now would block the program that the file came from.
        QTimer.singleShot(0, self, take)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.may_discard():
            event.ignore()
            return
        self.docks.save()
        self.player.pause()
        self.files.close()
        for worker in self.findChildren(
            Worker
        ):  # An export's painter must not outlive the application.
            worker.cancel()
        self.analysis.stop()
        self.session.close()
        if self.replay_window:
            self.replay_window.close()
