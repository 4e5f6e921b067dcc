"""Text on screen: its translation into the user's language, and its escaping for Qt."""

from html import escape
from importlib.resources import files

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QTranslator
from PySide6.QtGui import QFontDatabase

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
    """Mark a text for translation without translating it yet. The code that shows it calls `tr`."""
    return text


def as_tooltip(text: str) -> str:
    """Tooltips guess whether they hold HTML, so users' text is escaped and marked as such."""
    return f"<qt>{escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def as_menu_text(text: str) -> str:
    return text.replace("&", "&&")


def shape_text(shape: Shape) -> str:
    return tr(short_shape(shape))


#: Each language's name, and the note shown when it is chosen, both in that language.
LANGUAGES = {
    "en": ("English", "The window will be in English when you next start it."),
    "ko": (
        "한국어 (모델 번역)",
        "다음에 실행할 때부터 한국어로 표시됩니다. 번역은 언어 모델이 작성했습니다.",
    ),
}
#: This is offered in place of Korean if no font can show it.
WITHOUT_FONT = (
    "Korean (needs a font)",
    "No Korean font is installed. Install one, and the window will be in Korean when you next "
    "start it. On Debian or Ubuntu: sudo apt-get install fonts-nanum",
)


def has_korean_font() -> bool:
    return bool(QFontDatabase.families(QFontDatabase.WritingSystem.Korean))


def offered_languages() -> dict[str, tuple[str, str]]:
    return LANGUAGES if has_korean_font() else {**LANGUAGES, "ko": WITHOUT_FONT}


def load_translations(application: QCoreApplication, code: str) -> list[QTranslator]:
    """Translate our own texts and Qt's stock dialogs, if the language can be shown."""
    if code == "en" or code not in LANGUAGES or (code == "ko" and not has_korean_font()):
        return []
    ours = str(files("gradient_resources") / "translations")
    stock = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    installed = []
    for name, folder in ((code, ours), (f"qtbase_{code}", stock)):
        translator = QTranslator(application)
        if translator.load(name, folder) and application.installTranslator(translator):
            installed.append(translator)
    return installed
