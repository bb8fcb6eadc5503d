"""A domino on the canvas. It holds no data of its own."""

from PySide6.QtCore import QMarginsF, QPointF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QStyleOptionGraphicsItem,
    QWidget,
)

from goap_editor.model.project import Key
from goap_editor.ui.canvas.camera import Camera
from goap_editor.ui.canvas.items.movable_item import MovableItem
from goap_editor.ui.dominoes.face import Face, Look, Spot
from goap_editor.ui.dominoes.geometry import ADDER_RADIUS, geometry_of
from goap_editor.ui.dominoes.painter import DominoPainter


class DominoItem(MovableItem):
    def __init__(self, key: Key, face: Face, look: Look | None = None) -> None:
        super().__init__()
        self.key = key
        self.setFlag(self.GraphicsItemFlag.ItemUsesExtendedStyleOption)
        self._set_appearance(face, look or Look())

    def port(self, spot: Spot) -> QPointF:
        return self.pos() + self.geometry.port(spot)

    def is_under(self, point: QPointF) -> bool:
        reach = ADDER_RADIUS if self.look.offers_lines else 0
        return (self.body + QMarginsF(0, 0, 0, reach)).contains(point)

    def show_as(self, face: Face, look: Look) -> None:
        if (face, look) != (self.face, self.look):
            self._set_appearance(face, look)
            self.update()

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        if widget and isinstance(view := widget.parent(), Camera):
            view.pixmap_cache.paint(painter, self.painter, option.exposedRect)
        else:
            self.painter.paint(painter)

    def _set_appearance(self, face: Face, look: Look) -> None:
        self.face, self.look = face, look
        self.geometry = geometry_of(face)
        self.body = self.geometry.body.translated(self.pos())
        self.painter = DominoPainter(face, self.geometry, look)
        self.setRect(self.painter.extent)
        self.setZValue(2 * look.selected + bool(look.roles or look.missing or look.in_plan))
