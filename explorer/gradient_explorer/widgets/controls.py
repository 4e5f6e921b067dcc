"""Qt's standard controls, each with an accessible name and a tooltip.

Each calls back when the user changes it. `show_value` and `show_choices` change a control without
calling back.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from PySide6.QtCore import QLocale, QModelIndex, QPersistentModelIndex, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QGuiApplication, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPushButton,
    QSizePolicy,
    QSpinBox,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from gradient_explorer.paint.theme import magnification
from gradient_explorer.paint.translation import as_tooltip

W = TypeVar("W", bound=QWidget)
USUAL_WIDTH = "usualWidth"


def described(widget: W, tip: str) -> W:
    widget.setAccessibleName(tip)
    widget.setToolTip(tip)
    return widget


def set_width(box: QWidget, pixels: int) -> None:
    """Fix a control's width. It grows with the type in a presentation."""
    box.setProperty(USUAL_WIDTH, pixels)
    box.setFixedWidth(round(pixels * magnification()))


def label(text: str = "", style: str = "", wrap: bool = False) -> QLabel:
    """`style` is "muted", "error", "notice" or "heading". The text is never read as markup."""
    found = QLabel(text)
    found.setObjectName(style)
    found.setWordWrap(wrap)
    found.setTextFormat(Qt.TextFormat.PlainText)
    return found


class ElidedLabel(QLabel):
    """A label of one line. If its text is too long, it ends in … and does not widen the window."""

    def __init__(
        self, style: str = "", side: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft
    ) -> None:
        super().__init__()
        self.setObjectName(style)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAlignment(side | Qt.AlignmentFlag.AlignVCenter)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def setText(self, text: str) -> None:
        super().setText(text)
        self.setToolTip(as_tooltip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        room = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, room.width())
        with QPainter(self) as painter:
            painter.drawText(room, int(self.alignment()), text)


def finish_composing() -> None:
    """Make the input method hand over the Korean syllable that is being typed.

    It would otherwise hold it back until the next key, or a change of focus.
    """
    QGuiApplication.inputMethod().commit()


def button(text: str, tip: str, pressed: Callable[[], object]) -> QPushButton:
    found = described(QPushButton(text), tip)
    found.setAccessibleName(text)
    found.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    found.pressed.connect(finish_composing)
    found.clicked.connect(lambda: pressed())
    return found


def menu_button(text: str, tip: str, menu: QMenu) -> QToolButton:
    found = described(QToolButton(), tip)
    found.setText(text)
    found.setMenu(menu)
    found.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return found


def check_box(text: str, tip: str, toggled: Callable[[bool], object]) -> QCheckBox:
    found = described(QCheckBox(text), tip)
    found.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    found.clicked.connect(lambda: toggled(found.isChecked()))
    return found


def line_edit(tip: str, entered: Callable[[str], object]) -> QLineEdit:
    found = described(QLineEdit(), tip)

    def finished() -> None:
        if found.isModified():
            found.setModified(False)
            entered(found.text())

    found.editingFinished.connect(finished)
    return found


def whole_number(
    tip: str, low: int, high: int, changed: Callable[[int], object], at_low: str = ""
) -> QSpinBox:
    found = described(QSpinBox(), tip)
    found.setRange(low, high)
    found.setSpecialValueText(at_low)
    found.setKeyboardTracking(False)
    found.valueChanged.connect(changed)
    return found


class NumberBox(QDoubleSpinBox):
    """Shows 0.001 and 250 alike, without trailing zeros."""

    def textFromValue(self, value: float) -> str:
        return f"{value:.9f}".rstrip("0").rstrip(".")


def number(
    tip: str, low: float, high: float, changed: Callable[[float], object], at_low: str = ""
) -> NumberBox:
    found = described(NumberBox(), tip)
    found.setLocale(QLocale.c())
    found.setDecimals(9)
    found.setRange(low, high)
    found.setStepType(QDoubleSpinBox.StepType.AdaptiveDecimalStepType)
    found.setSpecialValueText(at_low)
    found.setKeyboardTracking(False)
    set_width(found, 76)
    found.valueChanged.connect(changed)
    return found


def show_value(box: QSpinBox | QDoubleSpinBox, value: float) -> None:
    with QSignalBlocker(box):
        if isinstance(box, QSpinBox):
            box.setValue(int(value))
        elif box.value() != value:
            box.setValue(value)


def choice(tip: str, chosen: Callable[[str], object], options: Iterable[str] = ()) -> QComboBox:
    found = described(QComboBox(), tip)
    found.addItems(list(options))
    found.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    found.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    found.setMaximumWidth(170)
    found.textActivated.connect(chosen)
    return found


def show_choices(box: QComboBox, options: Sequence[str], current: str | None) -> None:
    if [box.itemText(i) for i in range(box.count())] != list(options):
        box.clear()
        box.addItems(list(options))
    box.setCurrentIndex(options.index(current) if current in options else -1)


def row(*parts: QWidget | str | None, margin: int = 8) -> QHBoxLayout:
    """Lay widgets out side by side. A string becomes a caption, and None becomes empty space."""
    layout = QHBoxLayout()
    layout.setContentsMargins(margin, 2, margin, 2)
    layout.setSpacing(5)
    for part in parts:
        if part is None:
            layout.addStretch()
        else:
            layout.addWidget(label(part, "muted") if isinstance(part, str) else part)
    return layout


def stacked(*parts: QWidget | QLayout) -> QWidget:
    widget = QWidget()
    column = QVBoxLayout(widget)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(0)
    fill(column, parts)
    return widget


def fill(layout: QVBoxLayout, parts: Iterable[QWidget | QLayout]) -> None:
    for part in parts:
        if isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)


def popup_menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


Button = QMessageBox.StandardButton


def message_box(
    parent: QWidget | None, text: str, more: str = "", buttons: Button = Button.Ok
) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.Warning, "Gradient Explorer", "", buttons, parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(f"{text}\n\n{more}" if more else text)
    return box


Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
