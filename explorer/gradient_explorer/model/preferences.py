"""Where the application keeps what is not part of a document."""

import os
from pathlib import Path

from PySide6.QtCore import QSettings, QStandardPaths


def home() -> Path:
    shared = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("GRADIENT_EXPLORER_HOME") or Path(shared, "gradient-explorer"))


def preferences() -> QSettings:
    return QSettings(str(home() / "preferences.ini"), QSettings.Format.IniFormat)
