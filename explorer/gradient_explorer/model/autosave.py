"""Keeps a copy of unsaved work on disk, and finds the copies that a crash left behind."""

import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

from PySide6.QtCore import QLockFile, QObject, QTimer, Signal

from gradient_core import Document, InputError
from gradient_core.errors import located
from gradient_core.files.disk import write_atomically
from gradient_explorer.model.preferences import home
from gradient_explorer.paint.translation import tr

DELAY_MILLISECONDS = 1000


@dataclass(frozen=True)
class Original:
    """The project that a window saves to, and its fingerprint when it was last read or written."""

    path: Path
    fingerprint: str


@dataclass(frozen=True)
class Copy:
    """A project, a note of the file it belongs to, and a lock that shows its window is alive."""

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
        lock.setStaleLockTime(0)  # Stale only when its process is gone, however old.
        return lock

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)
        self.note.unlink(missing_ok=True)


def abandoned() -> list[Copy]:
    """The newest first."""
    paths = sorted((home() / "recovery").glob("*.gxp"), key=lambda path: -path.stat().st_mtime)
    return [copy for copy in map(Copy, paths) if copy.lock().tryLock(0)]


class Autosave(QObject):
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._copy = Copy(home() / "recovery" / f"{uuid4().hex}.gxp")
        self._lock = self._copy.lock()
        self._unsaved: tuple[Callable[[], Document], Original | None] | None = None
        self._writer = ThreadPoolExecutor(1)
        self._writing: Future[None] | None = None
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MILLISECONDS)
        self._timer.timeout.connect(self._start_writing)

    def keep(self, document: Callable[[], Document], original: Original | None) -> None:
        """`document` is called on another thread, when the copy is due."""
        self._unsaved = document, original
        if not self._timer.isActive():  # Not restarted, or steady typing would never be saved.
            self._timer.start()

    def _start_writing(self) -> None:
        if self._writing and not self._writing.done():
            self._timer.start()
        elif self._unsaved:
            self._writing = self._writer.submit(self._write, *self._unsaved)

    def _write(self, document: Callable[[], Document], original: Original | None) -> None:
        from gradient_core.files.project import project_bytes

        try:
            with located(self._copy.path.parent):
                self._copy.path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            if not self._lock.isLocked():
                self._lock.tryLock(0)
            note = f"{original.path}\0{original.fingerprint}" if original else ""
            write_atomically(self._copy.note, os.fsencode(note))
            write_atomically(self._copy.path, project_bytes(document()))
        except InputError as error:
            self.failed.emit(tr(error.message))

    def flush(self) -> bool:
        """Write now, and say whether it worked."""
        if self._unsaved:
            self._writer.submit(self._write, *self._unsaved).result()
        return self._copy.path.exists()

    def clear(self) -> None:
        """There is no unsaved work any more."""
        if self._unsaved:
            self._unsaved = None
            self._timer.stop()
            self._writing = self._writer.submit(self._copy.discard)

    def close(self) -> None:
        self.clear()
        self._writer.submit(self._lock.unlock).result()
