"""The whole canvas in a corner, while a large project does not fit the view."""

from PySide6.QtCore import QEvent, QMarginsF, QRectF, QSizeF, Qt, QTimer
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap, QTransform
from PySide6.QtWidgets import QWidget

from goap_editor.ui.canvas.camera import Camera
from goap_editor.ui.canvas.scene import Scene
from goap_editor.ui.theme.colours import COLOURS

_FEWEST_DOMINOES = 25
_SIZE = (180, 130)
_GAP = 10
_PAUSE_MILLISECONDS = 150
"""It follows the edits at a distance, so as not to slow them."""


class Minimap(QWidget):
    def __init__(self, scene: Scene, camera: Camera) -> None:
        super().__init__(camera)
        self._scene, self._camera = scene, camera
        self._whole, self._to_map = QRectF(), QTransform()
        self._picture: QPixmap | None = None
        self.setFixedSize(*_SIZE)
        self.setAccessibleName("Minimap")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.hide()
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MILLISECONDS)
        self._pause.timeout.connect(self._follow_scene)
        scene.reshaped.connect(self.follow_soon)
        camera.moved.connect(self.follow_camera)

    def follow_soon(self) -> None:
        self._pause.start()

    def follow_camera(self) -> None:
        self.move(self._camera.width() - self.width() - _GAP, _GAP)
        self.setVisible(self._whole.isValid() and not self._camera.seen.contains(self._whole))
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._camera.centerOn(self._to_map.inverted()[0].map(event.position()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.StyleChange:
            self._picture = None

    def paintEvent(self, event: QPaintEvent) -> None:
        self._picture = self._picture or self._drawn()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            painter.setPen(QColor(COLOURS.accent))
            edge = QRectF(self.rect()) - QMarginsF(0, 0, 1, 1)
            painter.drawRect(self._to_map.mapRect(self._camera.seen) & edge)

    def _follow_scene(self) -> None:
        whole = self._scene.bounds(None if len(self._scene.dominoes) >= _FEWEST_DOMINOES else ())
        self._picture = None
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
            items = self._scene.dominoes.items()
            inks = {key: COLOURS.accent for key, item in items if item.look.in_plan}
            inks |= {key: COLOURS.glow for key, item in items if item.face.is_goal}
            for key, body in self._scene.bodies().items():
                area = self._to_map.mapRect(body)
                area.setSize(area.size().expandedTo(QSizeF(1, 1)))
                painter.fillRect(area, inks.get(key, COLOURS.muted))
        return picture
