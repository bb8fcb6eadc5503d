"""Dominoes and links on the canvas. They hold no data of their own."""

from enum import Enum

from PySide6.QtCore import QLineF, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import (
    QGraphicsPathItem,
    QGraphicsRectItem,
    QStyleOptionGraphicsItem,
    QWidget,
)

from goap_editor.model.project import Key, Point
from goap_editor.ui.canvas.camera import Camera
from goap_editor.ui.colours import COLOURS, faded
from goap_editor.ui.dominoes.face import Face, Look, Spot
from goap_editor.ui.dominoes.geometry import ADDER_RADIUS, geometry_of
from goap_editor.ui.dominoes.painter import DominoPainter


class Piece(QGraphicsRectItem):
    """Something that can be picked up. Qt asks every item for its bounds in every frame, and a
    rectangle answers without Python."""

    def __init__(self) -> None:
        super().__init__()
        self.corner = Point(0, 0)
        self.body = QRectF()
        """In scene coordinates."""

    def place(self, corner: Point) -> None:
        self.corner = corner
        self.setPos(*corner)
        self.body = QRectF(self.pos(), self.body.size())


class DominoItem(Piece):
    def __init__(self, key: Key, face: Face, look: Look | None = None) -> None:
        super().__init__()
        self.key = key
        self.setFlag(self.GraphicsItemFlag.ItemUsesExtendedStyleOption)
        self._dress(face, look or Look())

    def port(self, spot: Spot) -> QPointF:
        return self.pos() + self.geometry.port(spot)

    def is_under(self, point: QPointF) -> bool:
        reach = ADDER_RADIUS if self.look.offers_lines else 0
        return (self.body + QMarginsF(0, 0, 0, reach)).contains(point)

    def show_as(self, face: Face, look: Look) -> None:
        if (face, look) != (self.face, self.look):
            self._dress(face, look)
            self.update()

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        if widget and isinstance(view := widget.parent(), Camera):
            view.snapshots.paint(painter, self.painter, option.exposedRect)
        else:
            self.painter.paint(painter)

    def _dress(self, face: Face, look: Look) -> None:
        self.face, self.look = face, look
        self.geometry = geometry_of(face)
        self.body = self.geometry.body.translated(self.pos())
        self.painter = DominoPainter(face, self.geometry, look)
        self.setRect(self.painter.extent)
        self.setZValue(2 * look.selected + bool(look.roles or look.missing or look.in_plan))


class Stroke(Enum):
    """A link's colour, opacity and width. Later ones are drawn above earlier ones."""

    FADED = ("link", 0.5, 1.3)
    PLAIN = ("link", 1.0, 1.6)
    PLANNED = ("accent", 1.0, 3.2)
    POINTED_AT = ("selection", 1.0, 2.6)

    @property
    def colour(self) -> QColor:
        ink, opacity, _ = self.value
        return faded(getattr(COLOURS, ink), opacity)


class LinkItem(QGraphicsPathItem):
    def __init__(self, stroke: Stroke = Stroke.PLAIN, *, is_fine: bool = False) -> None:
        """One that `is_fine` is a hairline unless it is lit."""
        super().__init__()
        self._is_fine = is_fine
        self.stroke = stroke
        self.chord = QLineF()
        """It stands in for the curve from afar."""
        self.restyle()

    def lay(self, path: QPainterPath, start: QPointF, end: QPointF) -> None:
        self.setPath(path)
        self.chord = QLineF(start, end)

    def set_stroke(self, stroke: Stroke) -> None:
        if stroke is not self.stroke:
            self.stroke = stroke
            self.restyle()

    def restyle(self) -> None:
        is_hairline = self._is_fine and self.stroke in (Stroke.FADED, Stroke.PLAIN)
        pen = QPen(self.stroke.colour, 0 if is_hairline else self.stroke.value[-1])
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        self.setPen(pen)
        self.setZValue(list(Stroke).index(self.stroke) - len(Stroke))
