"""The whole canvas in a corner, while a large project does not fit the view."""

from PySide6.QtCore import QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap, QTransform
from PySide6.QtWidgets import QWidget

from goap_editor.ui.canvas.camera import Camera
from goap_editor.ui.canvas.scene import Scene
from goap_editor.ui.document import Document
from goap_editor.ui.theme import COLOURS

_FEWEST_DOMINOES = 25
_SIZE = (180, 130)
_GAP = 10


class Minimap(QWidget):
    def __init__(self, document: Document, scene: Scene, camera: Camera) -> None:
        super().__init__(camera)
        self._scene, self._camera = scene, camera
        self._whole, self._to_map = QRectF(), QTransform()
        self._picture: QPixmap | None = None
        self.setFixedSize(*_SIZE)
        self.setAccessibleName("Minimap")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.hide()
        document.changed.connect(self._follow_document)
        camera.moved.connect(self.follow_camera)

    def follow_camera(self) -> None:
        self.move(self._camera.width() - self.width() - _GAP, _GAP)
        self.setVisible(self._whole.isValid() and not self._camera.seen.contains(self._whole))
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._camera.centerOn(self._to_map.inverted()[0].map(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._picture = self._picture or self._drawn()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            painter.setPen(QColor(COLOURS.accent))
            edge = QRectF(self.rect()) - QMarginsF(0, 0, 1, 1)
            painter.drawRect(self._to_map.mapRect(self._camera.seen) & edge)

    def _follow_document(self) -> None:
        dominoes, self._picture = self._scene.dominoes, None
        whole = self._scene.bounds(dominoes if len(dominoes) >= _FEWEST_DOMINOES else ())
        if whole.isValid():
            room = QRectF(self.rect()) - QMarginsF(6, 6, 6, 6)
            scale = min(room.width() / whole.width(), room.height() / whole.height())
            shift = room.center() - whole.center() * scale
            self._to_map = QTransform(scale, 0, 0, scale, shift.x(), shift.y())
        self._whole = whole
        self.follow_camera()

    def _drawn(self) -> QPixmap:
        picture = QPixmap(self.size() * self.devicePixelRatioF())
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        picture.fill(QColor(COLOURS.bar))
        with QPainter(picture) as painter:
            for item in self._scene.dominoes.values():
                if item.isVisible():
                    area = self._to_map.mapRect(item.body)
                    area.setSize(area.size().expandedTo(QSizeF(1, 1)))
                    painter.fillRect(
                        area, QColor(COLOURS.glow if item.face.is_goal else COLOURS.muted)
                    )
        return picture
