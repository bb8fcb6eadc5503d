"""Pan, zoom and fit: which part of the scene the view shows."""

from PySide6.QtCore import QEvent, QLineF, QMarginsF, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QTransform,
    QWheelEvent,
)
from PySide6.QtWidgets import QFrame, QGraphicsScene, QGraphicsView

from goap_editor.ui.state.sliced_task import Throttle
from goap_editor.ui.theme.colours import COLOURS

SMALLEST_ZOOM = 0.02
LARGEST_ZOOM = 3.0
ZOOM_STEP = 1.2
GRID = 28
_PINCH = Qt.NativeGestureType.ZoomNativeGesture
_MARGIN = QMarginsF(28, 28, 28, 24)


class Camera(QGraphicsView):
    moved = Signal()

    def __init__(self, scene: QGraphicsScene) -> None:
        super().__init__(scene)
        self._grip = QPoint()
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setTransformationAnchor(QGraphicsView.ViewportAnchor.NoAnchor)
        # Scrolling by copying pixels would carry the widgets on the canvas along.
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)

    @property
    def zoom(self) -> float:
        return self.transform().m11()

    @property
    def seen(self) -> QRectF:
        return self.mapToScene(self.viewport().rect()).boundingRect()

    @property
    def room(self) -> QRectF:
        """In pixels: where `fit` puts things."""
        return QRectF(self.viewport().rect()) - _MARGIN

    def pan(self, pixels: QPoint) -> None:
        self.horizontalScrollBar().setValue(self.horizontalScrollBar().value() - pixels.x())
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() - pixels.y())

    def zoom_to(self, zoom: float, around: QPoint | None = None) -> None:
        """The point `around`, by default the middle, stays where it is."""
        around = self.viewport().rect().center() if around is None else around
        anchor = self.mapToScene(around)
        zoom = max(SMALLEST_ZOOM, min(zoom, LARGEST_ZOOM))
        self.setTransform(QTransform.fromScale(zoom, zoom))
        self.pan(around - self.mapFromScene(anchor))
        self.moved.emit()

    def fit(self, area: QRectF) -> None:
        """Never magnifies: one domino should not fill the window."""
        room = self.room
        self.zoom_to(min(1, room.width() / (area.width() + 1), room.height() / (area.height() + 1)))
        self.pan(room.center().toPoint() - self.mapFromScene(area.center()))

    def bring_into_view(self, area: QRectF) -> None:
        if not self.seen.contains(area):
            self.ensureVisible(area, 60, 84)

    def show_whole(self, area: QRectF) -> None:
        """Zooms out only if it must."""
        size = area.size() * self.zoom
        if size.boundedTo(self.room.size()) == size:
            self.bring_into_view(area)
        else:
            self.fit(area)

    def view_state(self) -> tuple[float, QPointF]:
        return self.zoom, self.seen.topLeft()

    def return_to(self, zoom: float, corner: QPointF) -> None:
        self.zoom_to(zoom)
        self.pan(-self.mapFromScene(corner))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Unless a subclass has a better use for it, a drag pans."""
        self._grip = event.position().toPoint()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons():
            self.pan(event.position().toPoint() - self._grip)
            self._grip = event.position().toPoint()

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel zooms. Two fingers on a trackpad pan, and zoom with Ctrl."""
        on_trackpad = event.phase() != Qt.ScrollPhase.NoScrollPhase
        if on_trackpad and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.pan(event.pixelDelta())
        else:
            notches = event.angleDelta().y() / 120
            self.zoom_to(self.zoom * ZOOM_STEP**notches, event.position().toPoint())

    def viewportEvent(self, event: QEvent) -> bool:
        """A pinch on a trackpad zooms."""
        if isinstance(event, QNativeGestureEvent) and event.gestureType() is _PINCH:
            self.zoom_to(self.zoom * (1 + event.value()), event.position().toPoint())
            return True
        return super().viewportEvent(event)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self.moved.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        Throttle.back_off()
        super().paintEvent(event)

    def drawBackground(self, painter: QPainter, rect: QRectF | object) -> None:
        area = self.seen
        painter.fillRect(area + _MARGIN, QColor(COLOURS.canvas))
        step = GRID
        while step * self.zoom < GRID * 0.7:
            step *= 2
        # A dotted line for each row: far fewer calls than a point for each dot.
        width = 2 / self.zoom
        pen = QPen(QColor(COLOURS.grid), width)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        pen.setDashPattern([1, step / width - 1])
        painter.setPen(pen)
        left = area.left() // step * step
        for y in range(int(area.top() // step * step), int(area.bottom()) + step, step):
            painter.drawLine(QLineF(QPointF(left, y), QPointF(area.right(), y)))
