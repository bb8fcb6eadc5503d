"""Follows the project's file when another program, such as version control, changes it."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from goap_editor.edits.dominoes import with_keys_of
from goap_editor.errors import GoapError
from goap_editor.formats.files import fingerprint
from goap_editor.formats.loading import load_file
from goap_editor.model.agent_kinds import focused
from goap_editor.model.project import Project
from goap_editor.ui.canvas.placement import with_positions
from goap_editor.ui.state.document import Document
from goap_editor.ui.widgets import dialogs

_MILLISECONDS = 500


class FileWatcher(QObject):
    """It polls, since the system's notices miss files that are swapped, and network drives."""

    def __init__(self, document: Document, window: QWidget) -> None:
        super().__init__(window)
        self.seen: bytes | None = None
        """The fingerprint of the file that the project came from, or was saved to."""
        self._document = document
        self._window = window
        self._answered: bytes | None = None
        self._orphan: Project | None = None
        """The project as it was saved, from when its file went or changed."""
        self._stamp: object = None
        self._is_settling = False
        self._timer = QTimer(self, interval=_MILLISECONDS)
        self._timer.timeout.connect(self.poll)
        self._timer.start()

    def mark_seen(self, content: bytes | None) -> None:
        self.seen = self._answered = content
        self._orphan = None

    def would_overwrite(self, path: Path) -> bool:
        return fingerprint(path) not in (None, self.seen)

    def poll(self) -> None:
        """A change counts once the file has stayed the same from one look to the next."""
        path = self._document.path
        if path is None or _is_user_busy():
            return
        stamp, before = _stamp_of(path), self._stamp
        self._stamp, was_settling, self._is_settling = stamp, self._is_settling, stamp != before
        if was_settling and stamp == before and (now := fingerprint(path)) != self._answered:
            self._answered = now
            if now != self.seen:
                self._follow(path, now)
            elif self._document.project is self._orphan:
                self._document.mark_saved(path)  # It is back, as after a switch of branches.

    def _follow(self, path: Path, content: bytes | None) -> None:
        document = self._document
        if not document.is_modified:
            self._orphan = document.project
        if content is None:
            document.history.resetClean()
            document.status_message.emit(f"{path} is gone from the disk. Save to keep the project.")
            return
        try:
            project = with_positions(load_file(path).project)
        except GoapError as error:
            document.history.resetClean()  # This may now be the only good copy.
            headline = "The file has changed on disk, and cannot be read."
            dialogs.show_message(self._window, headline, f"{error}\n\nYour version is still here.")
            return
        document.commit_typing()
        if document.is_modified and not dialogs.may_reload(self._window, path.name):
            document.history.resetClean()  # No amount of undoing leads to what is on disk.
            return
        kind = next(
            (each.name for each in project.agents if each.name == document.project.kind), ""
        )
        document.edit("Reload", lambda old: focused(with_keys_of(old, project), kind))
        self.mark_seen(content)
        document.mark_saved(path)
        document.status_message.emit(
            f"{path.name} changed on disk, and was reloaded. Undo brings yours back."
        )


def _is_user_busy() -> bool:
    covered = QApplication.activeModalWidget() or QApplication.activePopupWidget()
    return bool(covered or QApplication.mouseButtons())


def _stamp_of(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return path
    return path, status.st_ino, status.st_mtime_ns, status.st_size
