"""A view in which nothing can be moved, so that a drag pans it."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QMouseEvent

from goap_editor.ui.canvas.camera import Camera


class ReadOnlyView(Camera):
    _grip = QPoint()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = event.position().toPoint()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            self.pan(event.position().toPoint() - self._grip)
            self._grip = event.position().toPoint()
