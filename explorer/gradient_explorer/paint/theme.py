"""Light and dark colours. Upstream, local and downstream keep one colour each, everywhere."""

from dataclasses import asdict, dataclass
from functools import cache
from string import Template

from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication


@dataclass(frozen=True)
class Theme:
    name: str
    window: str
    pane: str
    inset: str
    border: str
    text: str
    muted: str
    wire: str
    parameter: str
    accent: str
    on_accent: str
    upstream: str
    local: str
    downstream: str
    carried: str
    error: str
    #: The two ends of the heat map; its middle is `inset`.
    negative: str
    positive: str


LIGHT = Theme(
    name="light",
    window="#e9edf2",
    pane="#ffffff",
    inset="#f3f5f8",
    border="#d0d7e2",
    text="#1b2333",
    muted="#5c677b",
    wire="#98a3b5",
    parameter="#fff9e6",
    accent="#0067b0",
    on_accent="#ffffff",
    upstream="#bd4b00",
    local="#007a5a",
    downstream="#7a3dc2",
    carried="#b0216f",
    error="#c62828",
    negative="#2b6cb8",
    positive="#cc3d35",
)
DARK = Theme(
    name="dark",
    window="#13161c",
    pane="#1e232c",
    inset="#282e3a",
    border="#3a4354",
    text="#e6eaf2",
    muted="#a0abbf",
    wire="#6a778d",
    parameter="#322e20",
    accent="#5fb0f5",
    on_accent="#0d1420",
    upstream="#ffa052",
    local="#45d1a5",
    downstream="#c39bff",
    carried="#ff86c2",
    error="#ff7b72",
    negative="#3c82d6",
    positive="#d9524a",
)

STYLE = Template("""
QMainWindow::separator { background: $window; width: 6px; height: 6px; }
QMenuBar, QToolBar { background: $pane; border: none; }
QToolBar { spacing: 5px; padding: 3px 8px; border-bottom: 1px solid $border; }
QStatusBar { color: $muted; }
QStatusBar::item { border: none; }
#pane, #paneTitle { background: $pane; }
#banner { background: $pane; border-bottom: 1px solid $border; }
QTabBar::tab { background: transparent; color: $muted; padding: 6px 2px 4px; margin: 0 5px;
    border-bottom: 2px solid transparent; }
QTabBar::tab:selected { color: $text; border-bottom-color: $accent; }
QTabBar::tab:hover, QTabBar::tab:focus { color: $accent; }
QPushButton, QToolButton { background: $inset; color: $text; border: 1px solid $border;
    border-radius: 5px; padding: 4px 9px; }
QPushButton:hover, QToolButton:hover, QPushButton:focus, QToolButton:focus {
    border-color: $accent; }
QPushButton:checked, QToolButton:checked, QPushButton:pressed, QToolButton:pressed {
    background: $border; }
QPushButton:disabled, QToolButton:disabled { color: $wire; }
QToolButton[popupMode="2"] { padding-right: 18px; }
QToolButton::menu-indicator { subcontrol-position: right center; right: 5px; }
QFileDialog QToolButton { padding: 2px; background: $behind_icons; }
QTabBar QToolButton { padding: 0; border-radius: 0; }
#primary:enabled { background: $accent; color: $on_accent; border-color: $accent;
    font-weight: bold; }
#more { background: transparent; border: none; color: $muted; padding: 4px 18px 4px 4px; }
#more:hover, #more:focus { color: $accent; }
QLineEdit { border: 1px solid $wire; border-radius: 3px; padding: 2px; background: $pane; }
QLineEdit:focus { border-color: $accent; }
QAbstractSpinBox QLineEdit, QComboBox QLineEdit { border: none; padding: 0; }
QCheckBox::indicator:unchecked { border: 1px solid $wire; border-radius: 2px; }
QRadioButton::indicator:unchecked { border: 1px solid $wire; border-radius: 7px; }
QMenu { background: $pane; border: 1px solid $wire; padding: 3px 0; }
QMenu::item:selected { background: $accent; color: $on_accent; }
QHeaderView { background: $pane; }
#muted { color: $muted; }
#error { color: $error; }
#notice { background: $pane; color: $error; border: 1px solid $error; border-radius: 5px;
    padding: 5px; }
#heading { font-weight: bold; }
QToolTip { background: $pane; color: $text; border: 1px solid $border; padding: 3px; }
""")

_current = LIGHT
_magnification = 1.0


def theme() -> Theme:
    return _current


def magnification() -> float:
    """How much larger than usual all type is drawn."""
    return _magnification


def magnify(factor: float) -> None:
    global _magnification
    _magnification = factor
    use_theme(_current)


def use_theme(chosen: Theme) -> None:
    """Colour the whole application.

    Qt's own colour schemes do nothing on many systems. The Fusion style with our own palette looks
    the same everywhere.
    """
    global _current
    _current = chosen
    role, palette = QPalette.ColorRole, QPalette(QColor(chosen.inset), QColor(chosen.window))
    for colour, roles in {
        chosen.text: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        chosen.inset: (role.AlternateBase,),
        chosen.muted: (role.PlaceholderText,),
        chosen.accent: (role.Highlight, role.Link, role.Accent),
    }.items():
        for each in roles:
            palette.setColor(each, QColor(colour))
    palette.setColor(role.Base, QColor(chosen.pane))
    palette.setColor(role.HighlightedText, QColor(chosen.on_accent))
    for each in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(chosen.wire))
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    style = STYLE.substitute(
        asdict(chosen), behind_icons=DARK.muted if chosen is DARK else LIGHT.inset
    )
    if _magnification != 1:
        style += f"QWidget {{ font-size: {round(12 * _magnification)}px; }}"
    if style != application.styleSheet():  # Setting it again would restyle every widget.
        application.setPalette(palette)
        application.setStyleSheet(style)


@cache
def colour(code: str, alpha: int = 255) -> QColor:
    found = QColor(code)
    found.setAlpha(alpha)
    return found


@cache
def font(pixels: int, bold: bool = False) -> QFont:
    found = QFont(QApplication.font().family())
    found.setPixelSize(pixels)
    found.setBold(bold)
    # Text keeps its shape when zoomed.
    found.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return found


def code_font(pixels: int = 12) -> QFont:
    found = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    found.setFamilies([found.family(), "DejaVu Sans Mono"])
    found.setStyleHint(QFont.StyleHint.Monospace)
    found.setPixelSize(pixels)
    return found
