"""The few strokes that every drawing of a domino is made of."""

from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QPixmap

from goap_editor.ui.dominoes.text_metrics import TextLayout, font_for, metrics_for
from goap_editor.ui.theme.styling import icon


def fill(painter: QPainter, area: QRectF, colour: str | QColor, radius: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(area, radius, radius)


def outline(
    painter: QPainter,
    area: QRectF,
    colour: str | QColor,
    width: float,
    radius: float,
    style: Qt.PenStyle = Qt.PenStyle.SolidLine,
) -> None:
    painter.setPen(QPen(QColor(colour), width, style))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(area, radius, radius)


def paint_text(
    painter: QPainter,
    area: QRectF,
    text_layout: TextLayout,
    ink: str,
    alignment: float,
    font: QFont | None = None,
) -> None:
    metrics = metrics_for(text_layout.style)
    painter.setFont(font or font_for(text_layout.style))
    painter.setPen(QColor(ink))
    baseline = area.center().y() - text_layout.height / 2 + metrics.ascent()
    for row in text_layout.rows:
        left = area.left() + (area.width() - metrics.horizontalAdvance(row)) * alignment
        painter.drawText(QPointF(left, baseline), row)
        baseline += metrics.height()


def paint_icon(painter: QPainter, area: QRectF, name: str, ink: str) -> None:
    picture = _picture(name, ink)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawPixmap(area, picture, QRectF(picture.rect()))


@cache
def _picture(name: str, ink: str) -> QPixmap:
    """Only for inks that are nearly the same in both themes."""
    return icon(name, ink).pixmap(64)
