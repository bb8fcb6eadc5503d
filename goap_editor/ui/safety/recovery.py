"""A copy of each window's unsaved work, which outlives a crash."""

import json
import secrets
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from PySide6.QtCore import QLockFile, QObject, QSettings, QTimer

from goap_editor.errors import GoapError
from goap_editor.formats.files import read_text, reason_of, write_text
from goap_editor.formats.project.writer import write_project
from goap_editor.formats.replacement import clear_abandoned_drafts
from goap_editor.ui.safety.file_watcher import FileWatcher
from goap_editor.ui.state.document import Document

_SUFFIX = ".goap.json"
_REST = 10
"""Times as long as the last copy took, so that a large project stays quick to edit."""
_LONGEST_REST = 2.0


class Origin(NamedTuple):
    path: Path | None = None
    fingerprint: bytes | None = None


class Copy:
    """An ordinary project file, with its origin beside it. Its window holds the lock."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._origin = path.with_suffix(".origin")
        self._lock = QLockFile(str(path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # It is stale when its process is gone, and never by age.

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def origin(self) -> Origin:
        try:
            path, fingerprint = json.loads(read_text(self._origin))
            return Origin(Path(path) if path else None, bytes.fromhex(fingerprint) or None)
        except (GoapError, ValueError, TypeError):
            return Origin()

    def write(self, text: str, origin: Origin) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise GoapError(f"{self.path.parent}: It cannot be made: {reason_of(error)}.") from None
        self.claim()
        if origin != self.origin():
            note = [str(origin.path or ""), (origin.fingerprint or b"").hex()]
            write_text(self._origin, json.dumps(note))
        write_text(self.path, text)

    def discard(self) -> None:
        for path in (self.path, self._origin):
            with suppress(OSError):
                path.unlink()
        self.release()

    def release(self) -> None:
        self._lock.unlock()


class Recovery(QObject):
    def __init__(self, document: Document, file_watcher: FileWatcher) -> None:
        super().__init__(document)
        self._document = document
        self._file_watcher = file_watcher
        self._copy = Copy(_folder() / (secrets.token_hex(8) + _SUFFIX))
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.keep)
        document.changed.connect(self._keep_soon)
        document.file_changed.connect(self._keep_soon)

    def keep(self) -> bool:
        """Returns whether the work is safe."""
        document, began = self._document, perf_counter()
        self._timer.stop()
        if not document.is_modified:
            self._copy.discard()
            return True
        try:
            origin = Origin(document.path, self._file_watcher.seen)
            self._copy.write(write_project(document.project), origin)
        except GoapError as error:
            document.status_message.emit(f"No recovery copy can be kept, so save often. {error}")
            return False
        self._timer.setInterval(int(1000 * min(_REST * (perf_counter() - began), _LONGEST_REST)))
        return True

    def close(self) -> None:
        self._timer.stop()
        self._timer.timeout.disconnect()
        self._copy.discard()

    def _keep_soon(self) -> None:
        if not self._timer.isActive():
            self._timer.start()


def orphaned_copies() -> Iterator[Copy]:
    """Those of windows that are gone. Each comes claimed. What a kill left half made is cleared."""
    clear_abandoned_drafts(folder := _folder())
    names = {path.name.rpartition(".goap.")[0] for path in folder.glob("[!.]*.goap.*")}
    for name in sorted(names):
        if (copy := Copy(folder / (name + _SUFFIX))).claim():
            if copy.path.exists():
                yield copy
            else:
                copy.discard()


def _folder() -> Path:
    ini = QSettings(QSettings.Format.IniFormat, QSettings.Scope.UserScope, "GOAP Editor", "any")
    return Path(ini.fileName()).parent / "recovery"
