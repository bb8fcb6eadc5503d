"""A fact's mark: a tile with a colour and a pattern of pips, both its own.

A sensed fact is round, like an eye. A shared one has a twin behind it.
"""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from goap_editor.model.project import Traits

MARK_SIZE = 20
_TWIN_SHIFT = 3.6

_COLOURS = (
    "#1f7fd1", "#d63b45", "#0f9272", "#c26a05", "#8655d6", "#76790f",
    "#c93a93", "#56708a", "#2e8b2e", "#8d5a3b", "#4753c9", "#0c8799",
)  # fmt: skip
COLOUR_COUNT = len(_COLOURS)

# A pattern is nine bits, one for each spot of a three by three grid.
_DICE = (0o020, 0o104, 0o124, 0o505, 0o525, 0o555, 0o575, 0o757, 0o777)


def _awkwardness(pattern: int) -> tuple[bool, bool, int]:
    turned = int(f"{pattern:09b}"[::-1], 2)
    return turned != pattern, pattern.bit_count() < 3, pattern.bit_count()


# 511 patterns and 12 colours share no factor, so the pairs repeat only after 6,132 facts.
_PATTERNS = (*_DICE, *sorted(set(range(1, 512)) - set(_DICE), key=_awkwardness))


class Mark(NamedTuple):
    number: int
    filled: bool = True
    traits: Traits = Traits()

    @property
    def colour(self) -> QColor:
        return QColor(_COLOURS[self.number % COLOUR_COUNT])

    @property
    def pips(self) -> list[tuple[int, int]]:
        """Column and row of each pip, from -1 to 1."""
        pattern = _PATTERNS[self.number % len(_PATTERNS)]
        return [(spot % 3 - 1, spot // 3 - 1) for spot in range(9) if pattern >> spot & 1]


def paint_mark(painter: QPainter, tile: QRectF, mark: Mark) -> None:
    white = QColor(Qt.GlobalColor.white)
    unit = tile.width() / MARK_SIZE
    radius = (MARK_SIZE if mark.traits.is_sensed else 4) * unit
    tile = tile.adjusted(unit, unit, -unit, -unit)
    if mark.traits.is_shared:
        tile.adjust(0, _TWIN_SHIFT * unit, -_TWIN_SHIFT * unit, 0)
        painter.setPen(QPen(mark.colour, 1.3 * unit))
        painter.setBrush(white)
        twin = tile.translated(QPointF(_TWIN_SHIFT, -_TWIN_SHIFT) * unit)
        painter.drawRoundedRect(twin, radius, radius)
    painter.setPen(QPen(mark.colour, 1.6 * unit))
    painter.setBrush(mark.colour if mark.filled else white)
    painter.drawRoundedRect(tile, radius, radius)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(white if mark.filled else mark.colour)
    stride = tile.width() * (0.225 if mark.traits.is_sensed else 0.26)
    for column, row in mark.pips:
        middle = tile.center() + QPointF(column, row) * stride
        painter.drawEllipse(middle, stride * 0.38, stride * 0.38)


def mark_picture(mark: Mark, pixel_ratio: float) -> QPixmap:
    picture = QPixmap(round(MARK_SIZE * pixel_ratio), round(MARK_SIZE * pixel_ratio))
    picture.setDevicePixelRatio(pixel_ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_mark(painter, QRectF(0, 0, MARK_SIZE, MARK_SIZE), mark)
    return picture
