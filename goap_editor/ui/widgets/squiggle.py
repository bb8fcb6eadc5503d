"""The wavy line under a mistake."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter, QPen

_HALF_WAVE = 2.5


def paint_squiggle(painter: QPainter, left: float, right: float, y: float, colour: str) -> None:
    corners = range(max(3, round((right - left) / _HALF_WAVE)) + 1)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(colour), 1.4))
    painter.drawPolyline(
        [QPointF(left + n * _HALF_WAVE, y + (1 if n % 2 else -1)) for n in corners]
    )
