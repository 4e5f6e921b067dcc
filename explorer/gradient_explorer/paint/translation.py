"""Words on screen: translated, and never read as markup."""

from html import escape

from PySide6.QtCore import QCoreApplication

from gradient_core.arrays import Shape, short_shape
from gradient_core.phrases import Phrase

CONTEXT = "explorer"


def tr(text: str, /, **fields: object) -> str:
    """`text` in the user's language, with its {fields} filled in."""
    if isinstance(text, Phrase):
        fields = {k: tr(v) if isinstance(v, Phrase) else v for k, v in text.fields.items()}
        text = text.template
    translated = QCoreApplication.translate(CONTEXT, text)
    return translated.format(**fields) if fields else translated


def later(text: str) -> str:
    """Marks a text in a table for translation. Whoever shows it calls `tr`."""
    return text


def as_tooltip(text: str) -> str:
    """Tooltips guess whether they hold HTML, so users' text is escaped and marked as such."""
    return f"<qt>{escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def as_menu_text(text: str) -> str:
    return text.replace("&", "&&")


def shape_text(shape: Shape) -> str:
    return tr(short_shape(shape))
