"""The size of a note, and how it is drawn."""

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter

from goap_editor.ui.dominoes.text_metrics import Style, font_for, lay_out_text, metrics_for
from goap_editor.ui.theme.colours import COLOURS

_WIDTH = 240
_PADDING = 10


def size_of_note(text: str) -> QSizeF:
    height = max(2, len(_rows(text))) * metrics_for(Style.LINE).height()
    return QSizeF(_WIDTH, round(height) + 2 * _PADDING)


def paint_note(painter: QPainter, text: str) -> None:
    metrics = metrics_for(Style.LINE)
    painter.fillRect(QRectF(QPointF(), size_of_note(text)), COLOURS.paper)
    painter.setFont(font_for(Style.LINE))
    painter.setPen(QColor(COLOURS.ink))
    for number, row in enumerate(_rows(text)):
        baseline = _PADDING + metrics.ascent() + number * metrics.height()
        painter.drawText(QPointF(_PADDING, baseline), row)


def _rows(text: str) -> list[str]:
    paragraphs = (
        lay_out_text(each, Style.LINE, _WIDTH - 2 * _PADDING) for each in text.splitlines()
    )
    return [row for paragraph in paragraphs for row in paragraph.rows]
