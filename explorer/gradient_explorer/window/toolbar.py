"""The toolbar: lessons, the transport buttons and the scrubber."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QApplication, QMenu, QToolBar, QToolButton, QWidget

from gradient_core.errors import excerpt
from gradient_core.explain.step_order import BACKWARD, FORWARD, SEED, START, UPDATE
from gradient_explorer.model.player import SPEEDS, Player
from gradient_explorer.paint.pen import icon
from gradient_explorer.paint.theme import magnification, theme
from gradient_explorer.paint.translation import later, tr
from gradient_explorer.widgets import controls
from gradient_explorer.window.actions import Actions
from gradient_explorer.window.scrubber import Scrubber

PHASES = {
    START: later("start"),
    FORWARD: later("forward"),
    SEED: later("backward"),
    BACKWARD: later("backward"),
    UPDATE: later("update"),
}


class Toolbar(QToolBar):
    def __init__(self, player: Player, actions: Actions) -> None:
        super().__init__(tr("Toolbar"))
        self.setObjectName("toolbar")
        self.setMovable(False)
        self.toggleViewAction().setVisible(False)
        self.player, self.workspace, self._actions = player, player.workspace, actions
        self.buttons: dict[str, QToolButton] = {}
        self._look = ("", False, 1.0)

    def add_menu(self, text: str, menu: QMenu) -> None:
        self.addWidget(controls.menu_button(text, text, menu))

    def add_command(self, name: str, text: str) -> QToolButton:
        action = self._actions[name]
        button = self.buttons[name] = controls.described(QToolButton(), action.toolTip())
        button.setText(text)
        button.setToolButtonStyle(
            Qt.ToolButtonStyle.ToolButtonTextBesideIcon
            if text
            else Qt.ToolButtonStyle.ToolButtonIconOnly
        )
        button.clicked.connect(action.trigger)
        self.addWidget(button)
        return button

    def add_transport(self, canvas: QWidget) -> None:
        """Add the buttons that step and play.

        A click on one gives the keyboard to the canvas, so that the arrow keys step as well.
        """

        def hand_over_keys() -> None:
            if not self.isAncestorOf(QApplication.focusWidget() or canvas):
                canvas.setFocus()

        for name, text in (
            ("start", ""),
            ("back", tr("Back")),
            ("step", tr("Step")),
            ("end", ""),
            ("play", tr("Pause")),
        ):
            self.add_command(name, text).setAutoRepeat(name in ("back", "step"))
            self.buttons[name].pressed.connect(hand_over_keys)
        self.buttons["step"].setObjectName("primary")
        controls.set_width(self.buttons["play"], 84)
        self.speed = controls.choice(
            tr("Steps a second"),
            lambda _: self.player.set_speed(self.speed.currentIndex()),
            [f"{speed:g}/s" for speed in SPEEDS],
        )
        self.scrubber = Scrubber(self.workspace)
        self.place = controls.ElidedLabel()
        for widget in (self.speed, self.scrubber, self.place):
            self.addWidget(widget)
        for signal in (self.workspace.changed, self.workspace.moved, self.player.state_changed):
            signal.connect(self._refresh)

    def _refresh(self) -> None:
        workspace, is_playing = self.workspace, self.player.is_playing
        phase, node, t, _ = workspace.address
        parts = [
            f"{workspace.cursor}/{len(workspace.trace) - 1}",
            tr(PHASES[phase]),
            t and f"t = {t}",
            node and excerpt(workspace.trace.notation.label(node)),
        ]
        self.place.setText(" · ".join(part for part in parts if part))
        self.speed.setCurrentIndex(self.player.speed)
        if self._look != (look := (theme().name, is_playing, magnification())):
            self._look, scale = look, magnification()
            self.setIconSize(QSize(14, 14) * scale)
            self.place.setMinimumWidth(round(130 * scale))
            self.place.setMaximumWidth(round(330 * scale))
            self.scrubber.setMinimumSize(round(170 * scale), round(33 * scale))
            self.buttons["play"].setText(tr("Pause") if is_playing else tr("Play"))
            for name, shape in (
                ("start", "start"),
                ("back", "back"),
                ("step", "next"),
                ("end", "end"),
                ("play", "pause" if is_playing else "play"),
            ):
                self.buttons[name].setIcon(
                    icon(shape, theme().on_accent if name == "step" else theme().text)
                )
