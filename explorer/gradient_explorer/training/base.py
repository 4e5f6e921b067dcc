"""The panes about training stay out of the way until they are asked for."""

from collections.abc import Hashable
from dataclasses import replace
from typing import Any

from PySide6.QtGui import QShowEvent

from gradient_core import Document
from gradient_explorer.training.session import Session
from gradient_explorer.widgets.pane import Pane


class SessionPane(Pane):
    """Its controls are built when it is first shown, which keeps them out of the start-up time."""

    def __init__(self, session: Session, name: str, title: str) -> None:
        super().__init__(session.workspace, name, title)
        self.session = session
        self.is_built = False

    def build(self) -> None:
        raise NotImplementedError

    def showEvent(self, event: QShowEvent) -> None:
        if not self.is_built:
            self.is_built = True
            self.build()
        super().showEvent(event)

    def applies(self) -> bool:
        return self.session.is_wanted or bool(self.workspace.document.training.runs)

    def set_options(self, text: str, gesture: Hashable = None, **changes: Any) -> None:
        def change(document: Document) -> Document:
            options = replace(document.training.options, **changes)
            return replace(document, training=replace(document.training, options=options))

        self.workspace.edit(text, change, gesture)
