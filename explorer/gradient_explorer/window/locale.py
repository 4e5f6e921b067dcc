"""The language of the window: the system's, unless the user has chosen one."""

from functools import partial
from importlib.resources import files

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QMenu

from gradient_explorer.model.preferences import preferences
from gradient_explorer.widgets.controls import message_box

#: Each language's name and its note on being chosen, in that language.
LANGUAGES = {
    "en": ("English", "The window will be in English when you next start it."),
    "ko": (
        "한국어 (모델 번역)",
        "다음에 실행할 때부터 한국어로 표시됩니다. 번역은 언어 모델이 작성했습니다.",
    ),
}
#: What stands in for Korean where it would show as boxes.
WITHOUT_FONT = (
    "Korean (needs a font)",
    "No Korean font is installed. Install one, and the window will be in Korean when you next "
    "start it. On Debian or Ubuntu: sudo apt-get install fonts-nanum",
)


def has_korean_font() -> bool:
    return bool(QFontDatabase.families(QFontDatabase.WritingSystem.Korean))


def chosen_language() -> str:
    code = str(preferences().value("language", QLocale.system().name()[:2]))
    return code if code in LANGUAGES and (code != "ko" or has_korean_font()) else "en"


def install_language(application: QCoreApplication) -> list[QTranslator]:
    """Our own texts, and those of Qt's stock dialogs."""
    code, installed = chosen_language(), []
    ours = str(files("gradient_resources") / "translations")
    stock = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    for name, folder in ((code, ours), (f"qtbase_{code}", stock)) if code != "en" else ():
        translator = QTranslator(application)
        if translator.load(name, folder) and application.installTranslator(translator):
            installed.append(translator)
    return installed


def add_language_menu(parent: QMenu) -> None:
    is_legible = has_korean_font()
    menu = parent.addMenu("Language · 언어" if is_legible else "Language")
    offered = LANGUAGES if is_legible else {**LANGUAGES, "ko": WITHOUT_FONT}

    def choose(code: str) -> None:
        preferences().setValue("language", code)
        message_box(parent.parentWidget(), offered[code][1]).open()

    for code, (name, _) in offered.items():
        menu.addAction(name, partial(choose, code))
