"""Keeps QtAwesome from drawing an icon that has no room, which makes Qt print warnings."""

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QIcon, QIconEngine, QPainter, QPixmap


class SqueezableIconEngine(QIconEngine):
    """A tiling window manager may make a window, and its buttons, smaller than their minimum."""

    def __init__(self, icon: QIcon) -> None:
        super().__init__()
        self._icon = icon

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        if not rect.isEmpty():
            self._icon.paint(painter, rect, mode=mode, state=state)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        return QPixmap() if size.isEmpty() else self._icon.pixmap(size, 1.0, mode, state)

    def clone(self) -> QIconEngine:
        return SqueezableIconEngine(self._icon)
