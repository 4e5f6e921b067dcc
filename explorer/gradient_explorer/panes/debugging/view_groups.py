"""The panes Derive, Check and Practise. Each holds a few views, and shows one at a time."""

from collections.abc import Callable, Mapping
from functools import cached_property

from PySide6.QtWidgets import QStackedWidget, QWidget

from gradient_core.keys import Key
from gradient_explorer.model.workspace import Workspace
from gradient_explorer.paint.translation import tr
from gradient_explorer.widgets.controls import choice, row
from gradient_explorer.widgets.pane import Pane


class Group(Pane):
    """A pane of views. They are imported and built on first use, so the window starts sooner."""

    def __init__(
        self,
        workspace: Workspace,
        name: str,
        title: str,
        build: Callable[["Group"], list[Pane]],
    ) -> None:
        super().__init__(workspace, name, title)
        self._build = build

    @cached_property
    def views(self) -> Mapping[str, Pane]:
        views = self._build(self)
        self._stack, titles = QStackedWidget(), [view.title for view in views]
        for view in views:
            self._stack.addWidget(view)
        self.chooser = choice(
            tr("What {pane} shows", pane=self.title),
            lambda title: self.show_view(views[titles.index(title)].name),
            titles,
        )
        self.chooser.setMaximumWidth(self.maximumWidth())
        self.add(row(self.chooser), self._stack)
        self.chooser.setVisible(len(views) > 1)
        return {view.name: view for view in views}

    @property
    def view(self) -> Pane:
        return list(self.views.values())[self._stack.currentIndex()]

    def show_view(self, name: str) -> None:
        view = self.views[name]
        self.chooser.setCurrentText(view.title)
        self._stack.setCurrentWidget(view)

    def uncover(self, control: QWidget) -> None:
        for view in self.views.values():
            if view.isAncestorOf(control):
                self.show_view(view.name)

    def applies(self) -> bool:
        return self.workspace.run.is_complete

    def refresh(self) -> None:
        self.view.show()


def _explaining(group: Group) -> list[Pane]:
    from gradient_explorer.panes.debugging.backward_pass_views import CostView, DerivationView
    from gradient_explorer.panes.debugging.jacobian_view import JacobianView

    return [view(group.workspace) for view in (DerivationView, JacobianView, CostView)]


def _checking(group: Group) -> list[Pane]:
    from gradient_explorer.panes.debugging.entry_view import EntryView
    from gradient_explorer.panes.debugging.mistake_view import MistakeView
    from gradient_explorer.panes.debugging.my_gradients_view import MyGradientsView
    from gradient_explorer.panes.debugging.numerical_view import NumericalView

    entry = EntryView(group.workspace)

    def look_closer(name: Key, place: tuple[int, ...] | None) -> None:
        entry.choose(name, place)
        group.show_view(entry.name)

    numerical = NumericalView(group.workspace, look_closer)
    return [numerical, entry, MyGradientsView(group.workspace), MistakeView(group.workspace)]


def _practising(group: Group) -> list[Pane]:
    from gradient_explorer.panes.debugging.practice_view import PracticeView

    return [PracticeView(group.workspace)]


def debugging_panes(workspace: Workspace) -> list[Pane]:
    return [
        Group(workspace, "derivation", tr("Derive"), _explaining),
        Group(workspace, "check", tr("Check"), _checking),
        Group(workspace, "practice", tr("Practise"), _practising),
    ]
