"""Keeps frames short however many dominoes are in view, by reusing pictures of them.

A frame with a deadline renders for a few milliseconds. The other dominoes show as they were at
an earlier zoom, or as blank tiles, and the next frames catch up.
"""

from collections import OrderedDict
from collections.abc import Callable
from math import ceil, inf
from time import perf_counter
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap, QTransform

from goap_editor.ui.canvas.items.domino_item import DominoItem
from goap_editor.ui.dominoes.inks import inks_for
from goap_editor.ui.dominoes.piece_painter import PiecePainter

_SECONDS_A_FRAME = 0.003
_MOST_PIXELS_EACH = 500_000
_MOST_PIXELS = 20_000_000


class Drawing(NamedTuple):
    painter: PiecePainter
    unit: float
    """How long one of its units is on the canvas."""

    def paint(self, painter: QPainter, corner: QPointF, exposed: QRectF | None = None) -> None:
        painter.save()
        painter.translate(corner)
        painter.scale(self.unit, self.unit)
        self.painter.paint(painter, exposed)
        painter.restore()


class _Picture(NamedTuple):
    pixmap: QPixmap
    area: QRectF
    """On the canvas, from the domino's corner."""
    scale: float
    subject: object


class PictureCache:
    def __init__(self) -> None:
        self.is_behind = False
        self._pictures: OrderedDict[DominoItem, _Picture] = OrderedDict()
        self._pixels = 0
        self._seconds = self._allowance = 0.0

    def clear(self) -> None:
        self._pictures.clear()
        self._pixels = 0

    def begin_frame(self, *, has_deadline: bool) -> None:
        self._allowance = _SECONDS_A_FRAME if has_deadline else inf
        self.is_behind, self._seconds = False, 0

    def paint(
        self,
        painter: QPainter,
        item: DominoItem,
        subject: object,
        draw: Callable[[DominoItem], Drawing],
    ) -> None:
        """A picture serves for as long as its `subject` is equal."""
        world, ratio, body = (
            painter.worldTransform(),
            painter.device().devicePixelRatioF(),
            item.body,
        )
        scale = world.m11() * ratio
        if body.width() * body.height() * scale**2 > _MOST_PIXELS_EACH:
            seen = world.inverted()[0].mapRect(QRectF(painter.viewport()))
            draw(item).paint(painter, item.pos(), seen.translated(-item.pos()))
            return
        picture = self._pictures.get(item)
        if picture and (picture.scale, picture.subject) == (scale, subject):
            self._pictures.move_to_end(item)
        elif self._seconds < self._allowance:
            picture = self._render(item, subject, draw, scale)
        else:
            self.is_behind = True
        if picture is None:
            painter.fillRect(body, inks_for(item.face, item.look).tile)
        elif picture.scale == scale:
            corner = world.map(body.topLeft() + picture.area.topLeft()) * ratio
            painter.setWorldTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
            painter.drawPixmap(corner.toPoint(), picture.pixmap)  # Pixel for pixel.
            painter.setWorldTransform(world)
        else:
            self.paint_as_kept(painter, item)

    def paint_as_kept(self, painter: QPainter, item: DominoItem) -> None:
        """At whatever zoom its picture was made."""
        if picture := self._pictures.get(item):
            area, pixmap = picture.area.translated(item.pos()), picture.pixmap
            painter.drawPixmap(area, pixmap, QRectF(pixmap.rect()))

    def _render(
        self, item: DominoItem, subject: object, draw: Callable[[DominoItem], Drawing], scale: float
    ) -> _Picture:
        began, drawing = perf_counter(), draw(item)
        extent = QTransform.fromScale(drawing.unit, drawing.unit).mapRect(drawing.painter.extent)
        pixmap = QPixmap(ceil(extent.width() * scale), ceil(extent.height() * scale))
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.scale(scale, scale)
            drawing.paint(painter, -extent.topLeft())
        self._forget(item)
        picture = self._pictures[item] = _Picture(pixmap, extent, scale, subject)
        self._pixels += pixmap.width() * pixmap.height()
        while self._pixels > _MOST_PIXELS:
            self._forget(next(iter(self._pictures)))
        self._seconds += perf_counter() - began
        return picture

    def _forget(self, item: DominoItem) -> None:
        if picture := self._pictures.pop(item, None):
            self._pixels -= picture.pixmap.width() * picture.pixmap.height()
