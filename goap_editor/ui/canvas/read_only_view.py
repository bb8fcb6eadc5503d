"""A view in which nothing can be moved, so that a drag pans it."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QGraphicsScene

from goap_editor.ui.canvas.camera import Camera


class ReadOnlyView(Camera):
    def __init__(self, scene: QGraphicsScene) -> None:
        super().__init__(scene)
        self._grip = QPoint()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._grip = event.position().toPoint()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            self.pan(event.position().toPoint() - self._grip)
            self._grip = event.position().toPoint()
