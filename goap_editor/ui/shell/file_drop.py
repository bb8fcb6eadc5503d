"""A project that is dropped anywhere on the window opens, and a spreadsheet is imported."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QGraphicsView, QWidget

from goap_editor.formats.sheets.sheet_files import SHEET_SUFFIXES
from goap_editor.ui.commands.menus import Commands


class FileDrop(QObject):
    def __init__(self, window: QWidget, commands: Commands) -> None:
        super().__init__(window)
        self._commands = commands
        window.setAcceptDrops(True)
        window.installEventFilter(self)
        for view in window.findChildren(QGraphicsView):  # It would keep the drop to itself.
            view.setAcceptDrops(False)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        urls = event.mimeData().urls() if isinstance(event, QDropEvent) else []
        if len(urls) != 1 or not urls[0].isLocalFile():
            return False
        assert isinstance(event, QDropEvent)
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() is QEvent.Type.Drop:
            path = Path(urls[0].toLocalFile())
            # Later, or a question would freeze the program that the file came from.
            QTimer.singleShot(0, self, lambda: self._take(path))
        return True

    def _take(self, path: Path) -> None:
        if path.suffix.lower() in SHEET_SUFFIXES:
            self._commands.exchange.import_path(path)
        else:
            self._commands.files.open_path(path)
