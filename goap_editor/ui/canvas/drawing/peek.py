"""A small domino shown in full, beside itself."""

from dataclasses import replace

from PySide6.QtCore import QMarginsF, QPoint, QRect, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from goap_editor.ui.canvas.items.domino_item import DominoItem
from goap_editor.ui.dominoes.brushwork import fill
from goap_editor.ui.dominoes.painter import DominoPainter
from goap_editor.ui.theme.colours import faded

_PAUSE_MILLISECONDS = 280
"""A pointer that only passes over opens nothing."""


class Peek(QWidget):
    def __init__(self, view: QWidget) -> None:
        super().__init__(view)
        self.item: DominoItem | None = None
        self._view = view
        self._beside = QRect()
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._open)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def offer(self, item: DominoItem, beside: QRect) -> None:
        if item is not self.item:
            self.put_away()
            self.item, self._beside = item, beside
            self._pause.start()

    def put_away(self) -> None:
        self.item = None
        self.dismiss()

    def dismiss(self) -> None:
        """It stays shut for as long as the pointer stays on that domino."""
        self._pause.stop()
        self.hide()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(*[self.width() / self._domino.extent.width()] * 2)
            painter.translate(-self._domino.extent.topLeft())
            for reach in (10, 7, 4):
                shadow = self._body + QMarginsF(reach, reach, reach, reach + 4)
                fill(painter, shadow, faded("black", 0.16), 11 + reach)
            self._domino.paint(painter)

    def _open(self) -> None:
        assert self.item
        look = replace(
            self.item.look,
            dimmed=False,
            selected=False,
            related=False,
            offers_lines=False,
            roles={},
        )
        self._domino = DominoPainter(self.item.face, look)
        self._body: QRectF = self.item.geometry.body
        room, size = self._view.rect(), self._domino.extent.size().toSize()
        size = size.scaled(size.boundedTo(room.size()), Qt.AspectRatioMode.KeepAspectRatio)
        fits_below = self._beside.bottom() + size.height() <= room.height()
        top = self._beside.bottom() if fits_below else self._beside.top() - size.height()
        left = min(self._beside.center().x() - size.width() // 2, room.width() - size.width())
        self.setGeometry(QRect(QPoint(max(0, left), max(0, top)), size))
        self.show()
        self.raise_()
