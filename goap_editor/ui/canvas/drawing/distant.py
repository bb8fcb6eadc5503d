"""Dominoes from afar: rounded, divided pieces, drawn quickly however many they are."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap, QTransform

from goap_editor.ui.canvas.items.domino_item import DominoItem
from goap_editor.ui.dominoes.brushwork import fill
from goap_editor.ui.dominoes.inks import distant_colour
from goap_editor.ui.theme.colours import COLOURS, faded

_LEAST_ROUNDED_ZOOM = 0.09
"""Below it a corner's curve is smaller than a pixel."""
_LEAST_DIVIDED_ZOOM = 0.03


class DistantPieces:
    """A snapshot; make a new one whenever anything changes."""

    def __init__(self, items: Iterable[DominoItem]) -> None:
        self._bodies: defaultdict[tuple[str, bool], list[QRectF]] = defaultdict(list)
        for item in items:
            self._bodies[distant_colour(item.face, item.look), item.face.is_goal].append(item.body)
        self._bars: dict[str, list[QLineF]] = {}

    def paint(self, painter: QPainter, seen: QRectF) -> None:
        world = painter.worldTransform()
        if world.m11() < _LEAST_ROUNDED_ZOOM:
            self._paint_specks(painter)
            return
        ratio = painter.device().devicePixelRatioF()
        to_device = world * QTransform.fromScale(ratio, ratio)
        painter.setWorldTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
        for (colour, is_goal), bodies in self._bodies.items():
            for body in filter(seen.intersects, bodies):
                area = to_device.mapRect(body).toRect()
                painter.drawPixmap(area, _piece(area.width(), area.height(), colour, is_goal))
        painter.setWorldTransform(world)

    def _paint_specks(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for (colour, is_goal), bodies in self._bodies.items():
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colour))
            painter.drawRects(bodies)
            if not is_goal and painter.worldTransform().m11() >= _LEAST_DIVIDED_ZOOM:
                if colour not in self._bars:
                    self._bars[colour] = list(map(_bar_of, bodies))
                painter.setPen(QPen(_bar_colour(colour), 0))
                painter.drawLines(self._bars[colour])
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def _bar_of(body: QRectF) -> QLineF:
    x = body.center().x()
    return QLineF(x, body.top(), x, body.bottom() - 12)


def _bar_colour(tile: str) -> QColor:
    return faded(COLOURS.ink if QColor(tile).lightnessF() > 0.4 else COLOURS.ivory, 0.7)


@lru_cache(maxsize=2048)
def _piece(width: int, height: int, colour: str, is_goal: bool) -> QPixmap:
    picture = QPixmap(width, height)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        radius = min(height / 3, 1 + width / 16)
        fill(painter, QRectF(0, 0, width, height), QColor(colour).darker(125), radius)
        fill(painter, QRectF(0, 0, width, height - 1), colour, radius)
        if not is_goal:
            fill(
                painter, QRectF(width // 2, height * 0.2, 1, height * 0.55), _bar_colour(colour), 0
            )
    return picture
