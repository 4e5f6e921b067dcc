"""The application's own folder, which holds preferences and copies of unsaved work.

If the program crashes, the copy stays behind, and the next window offers to recover it.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from pathlib import Path
from threading import Lock
from uuid import uuid4

from PySide6.QtCore import QLockFile, QObject, QSettings, QStandardPaths

from gradient_core import Document
from gradient_core.errors import located
from gradient_core.files.disk import write_atomically
from gradient_core.work import Work, as_work, in_thread
from gradient_explorer.model.worker import Worker


def home() -> Path:
    shared = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericDataLocation)
    return Path(os.environ.get("GRADIENT_EXPLORER_HOME") or Path(shared, "gradient-explorer"))


def preferences() -> QSettings:
    return QSettings(str(home() / "preferences.ini"), QSettings.Format.IniFormat)


DELAY_MILLISECONDS = 1000


@dataclass(frozen=True)
class Original:
    """The project that a window saves to, and its fingerprint when it was last read or written."""

    path: Path
    fingerprint: str


@dataclass(frozen=True)
class Copy:
    """A recovery copy.

    It is three files: the project, a note of the user's file that it belongs to, and a lock that is
    held while its window is open.
    """

    path: Path

    @property
    def note(self) -> Path:
        return self.path.with_suffix(".txt")

    def original(self) -> Original | None:
        noted = os.fsdecode(self.note.read_bytes()) if self.note.exists() else ""
        path, _, fingerprint = noted.partition("\0")
        return Original(Path(path), fingerprint) if path else None

    def lock(self) -> QLockFile:
        lock = QLockFile(str(self.path.with_suffix(".lock")))
        lock.setStaleLockTime(0)  # Age never makes a lock stale. Only the end of its process does.
        return lock

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)
        self.note.unlink(missing_ok=True)


def abandoned() -> list[Copy]:
    """The copies whose windows are no longer running, the newest first."""
    paths = sorted((home() / "recovery").glob("*.gxp"), key=lambda path: -path.stat().st_mtime)
    return [copy for copy in map(Copy, paths) if copy.lock().tryLock(0)]


class Autosave(QObject):
    """Makes the copy on disk follow the unsaved work, about a second behind it."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.worker = Worker(self, unhurried=True)
        self._copy = Copy(home() / "recovery" / f"{uuid4().hex}.gxp")
        self._lock = self._copy.lock()
        self._unsaved: tuple[Callable[[], Document], Original | None] | None = None
        #: A cancelled write still runs to its end, so the next change to the copy waits for it.
        self._one_at_a_time = Lock()

    def keep(self, document: Callable[[], Document], original: Original | None) -> None:
        """`document` is called on another thread, when the copy is due."""
        self._unsaved = document, original
        if not self.worker.is_busy:  # If each edit put it off, steady typing would never be saved.
            self.worker.start_after(DELAY_MILLISECONDS, self._updating(), self._keep_newer)

    def clear(self) -> None:
        """Remove the copy, because there is no unsaved work any more."""
        if self._unsaved:
            self._unsaved = None
            self.worker.start(self._updating(), self._keep_newer)

    def flush(self) -> bool:
        """Write the copy now, and say whether that worked."""
        self.worker.start(self._updating(), wait=inf)
        return self._copy.path.exists()

    def close(self) -> None:
        self._unsaved = None
        self.worker.cancel()
        self._update_copy()
        self._lock.unlock()

    def _updating(self) -> Work[object]:
        """The result is the unsaved work as it was when the writing began."""
        unsaved = self._unsaved
        yield from in_thread(as_work(self._update_copy))
        return unsaved

    def _keep_newer(self, written: object) -> None:
        if self._unsaved and self._unsaved is not written:
            self.keep(*self._unsaved)

    def _update_copy(self) -> None:
        with self._one_at_a_time:
            if unsaved := self._unsaved:
                self._write(*unsaved)
            else:
                with suppress(OSError):  # A folder that cannot be written holds no copy of ours.
                    self._copy.discard()

    def _write(self, document: Callable[[], Document], original: Original | None) -> None:
        from gradient_core.files.project import project_bytes

        with located(self._copy.path.parent):
            self._copy.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        note = f"{original.path}\0{original.fingerprint}" if original else ""
        write_atomically(self._copy.note, os.fsencode(note))
        write_atomically(self._copy.path, project_bytes(document()))
