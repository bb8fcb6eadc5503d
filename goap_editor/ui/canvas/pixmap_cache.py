"""Keeps frames short however many dominoes are in view, by reusing pictures of them.

A frame with a deadline renders for a few milliseconds. The other dominoes show as they were at
an earlier zoom, or as blank tiles, and the next frames catch up.
"""

from itertools import count
from math import inf
from time import perf_counter
from weakref import WeakKeyDictionary

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPixmap, QPixmapCache, QTransform

from goap_editor.ui.dominoes.painter import DominoPainter

_SECONDS_A_FRAME = 0.003
_MOST_PIXELS = 500_000
_CACHE_KILOBYTES = 96_000
_serials = count()


class PixmapCache:
    def __init__(self) -> None:
        self.is_behind = False
        self._cached: WeakKeyDictionary[DominoPainter, tuple[str, float]] = WeakKeyDictionary()
        self._seconds = self._allowance = 0.0
        QPixmapCache.setCacheLimit(max(QPixmapCache.cacheLimit(), _CACHE_KILOBYTES))

    def begin_frame(self, *, has_deadline: bool) -> None:
        self._allowance = _SECONDS_A_FRAME if has_deadline else inf
        self.is_behind, self._seconds = False, 0

    def paint(self, painter: QPainter, domino: DominoPainter, exposed: QRectF) -> None:
        zoom, ratio = painter.worldTransform().m11(), painter.device().devicePixelRatioF()
        extent, scale = domino.extent, zoom * ratio
        if extent.width() * extent.height() * scale**2 > _MOST_PIXELS:
            domino.paint(painter, exposed)
            return
        name, cached_scale = self._cached.get(domino, ("", 0))
        picture = QPixmap()
        is_kept = bool(name) and QPixmapCache.find(name, picture)
        if not (is_kept and cached_scale == scale):
            if self._seconds < self._allowance:
                picture, cached_scale = self._render(domino, name, scale), scale
            else:
                self.is_behind = True
        if picture.isNull():
            domino.paint_simplified(painter)
        elif cached_scale == scale:
            _copy_sharply(painter, extent.topLeft(), picture, ratio)
        else:
            area = QRectF(extent.topLeft(), picture.size().toSizeF() / cached_scale)
            painter.drawPixmap(area, picture, QRectF(picture.rect()))

    def _render(self, domino: DominoPainter, name: str, scale: float) -> QPixmap:
        began, extent = perf_counter(), domino.extent
        picture = QPixmap((extent.size() * scale).toSize())
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            painter.scale(scale, scale)
            painter.translate(-extent.topLeft())
            domino.paint(painter)
        name = name or f"domino {next(_serials)}"
        QPixmapCache.insert(name, picture)
        self._cached[domino] = name, scale
        self._seconds += perf_counter() - began
        return picture


def _copy_sharply(painter: QPainter, corner: QPointF, picture: QPixmap, ratio: float) -> None:
    """Pixel for pixel."""
    world = painter.worldTransform()
    on_device = (world.map(corner) * ratio).toPoint()
    painter.setWorldTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
    painter.drawPixmap(on_device, picture)
    painter.setWorldTransform(world)
