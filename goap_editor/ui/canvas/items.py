"""The two things on the canvas: dominoes and links. They hold no data of their own."""

from enum import Enum

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import (
    QGraphicsItem,
    QGraphicsPathItem,
    QStyleOptionGraphicsItem,
    QWidget,
)

from goap_editor.model.project import Key
from goap_editor.ui.dominoes.face import Face, Look, Spot
from goap_editor.ui.dominoes.geometry import ADDER_RADIUS, geometry_of
from goap_editor.ui.dominoes.painter import DominoPainter
from goap_editor.ui.theme import COLOURS, faded

_LEGIBLE_ZOOM = 0.3


class DominoItem(QGraphicsItem):
    def __init__(self, key: Key, face: Face, look: Look | None = None) -> None:
        super().__init__()
        self.key = key
        self._dress(face, look or Look())

    @property
    def body(self) -> QRectF:
        """In scene coordinates."""
        return self.geometry.body.translated(self.pos())

    def port(self, spot: Spot) -> QPointF:
        return self.pos() + self.geometry.port(spot)

    def is_under(self, point: QPointF) -> bool:
        reach = ADDER_RADIUS if self.look.offers_lines else 0
        return (self.body + QMarginsF(0, 0, 0, reach)).contains(point)

    def show_as(self, face: Face, look: Look) -> None:
        if (face, look) != (self.face, self.look):
            self.prepareGeometryChange()
            self._dress(face, look)
            self.update()

    def boundingRect(self) -> QRectF:
        return self._extent

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        if widget and painter.worldTransform().m11() < _LEGIBLE_ZOOM:  # A picture has no widget.
            self._painter.sketch(painter)
        else:
            self._painter.paint(painter)

    def _dress(self, face: Face, look: Look) -> None:
        self.face, self.look = face, look
        self.geometry = geometry_of(face)
        self._painter = DominoPainter(face, self.geometry, look)
        self._extent = self._painter.extent()
        self.setZValue(2 * look.selected + bool(look.roles or look.missing or look.in_plan))


class Stroke(Enum):
    """A link's colour, opacity and width. Later ones are drawn above earlier ones."""

    FADED = (COLOURS.link, 0.5, 1.3)
    PLAIN = (COLOURS.link, 1.0, 1.6)
    PLANNED = (COLOURS.accent, 1.0, 3.2)
    POINTED_AT = (COLOURS.selection, 1.0, 2.6)


class LinkItem(QGraphicsPathItem):
    def __init__(self, stroke: Stroke = Stroke.PLAIN) -> None:
        super().__init__()
        self.stroke: Stroke | None = None
        self.set_stroke(stroke)

    def set_stroke(self, stroke: Stroke) -> None:
        if stroke is not self.stroke:
            self.stroke = stroke
            colour, opacity, width = stroke.value
            pen = QPen(faded(QColor(colour), opacity), width)
            pen.setCapStyle(Qt.PenCapStyle.RoundCap)
            self.setPen(pen)
            self.setZValue(list(Stroke).index(stroke) - len(Stroke))
