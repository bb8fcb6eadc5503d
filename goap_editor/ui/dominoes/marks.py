"""A fact's mark: a tile with a colour and a pattern of pips, both its own."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

MARK_SIZE = 20

_COLOURS = (
    "#1f7fd1", "#d63b45", "#0f9272", "#c26a05", "#8655d6", "#76790f",
    "#c93a93", "#56708a", "#2e8b2e", "#8d5a3b", "#4753c9", "#0c8799",
)  # fmt: skip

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

    @property
    def colour(self) -> QColor:
        return QColor(_COLOURS[self.number % len(_COLOURS)])

    @property
    def pips(self) -> list[tuple[int, int]]:
        """Column and row of each pip, from -1 to 1."""
        pattern = _PATTERNS[self.number % len(_PATTERNS)]
        return [(spot % 3 - 1, spot // 3 - 1) for spot in range(9) if pattern >> spot & 1]


def paint_mark(painter: QPainter, tile: QRectF, mark: Mark) -> None:
    white = QColor(Qt.GlobalColor.white)
    unit = tile.width() / MARK_SIZE
    painter.setPen(QPen(mark.colour, 1.6 * unit))
    painter.setBrush(mark.colour if mark.filled else white)
    painter.drawRoundedRect(tile.adjusted(unit, unit, -unit, -unit), 4 * unit, 4 * unit)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(white if mark.filled else mark.colour)
    for column, row in mark.pips:
        painter.drawEllipse(
            tile.center() + QPointF(column, row) * 4.7 * unit, 1.8 * unit, 1.8 * unit
        )


def mark_picture(mark: Mark, pixel_ratio: float) -> QPixmap:
    picture = QPixmap(round(MARK_SIZE * pixel_ratio), round(MARK_SIZE * pixel_ratio))
    picture.setDevicePixelRatio(pixel_ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_mark(painter, QRectF(0, 0, MARK_SIZE, MARK_SIZE), mark)
    return picture
