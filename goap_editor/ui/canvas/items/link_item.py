"""A link on the canvas."""

from enum import Enum

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QPainterPath, QPen
from PySide6.QtWidgets import (
    QGraphicsPathItem,
)

from goap_editor.ui.theme.colours import COLOURS, faded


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
    def __init__(self, stroke: Stroke = Stroke.PLAIN, *, is_thin: bool = False) -> None:
        """One that `is_thin` is a hairline unless it is lit."""
        super().__init__()
        self._is_thin = is_thin
        self.stroke = stroke
        self.chord = QLineF()
        """It stands in for the curve from afar."""
        self.restyle()

    def set_route(self, path: QPainterPath, start: QPointF, end: QPointF) -> None:
        self.setPath(path)
        self.chord = QLineF(start, end)

    def set_stroke(self, stroke: Stroke) -> None:
        if stroke is not self.stroke:
            self.stroke = stroke
            self.restyle()

    def restyle(self) -> None:
        is_hairline = self._is_thin and self.stroke in (Stroke.FADED, Stroke.PLAIN)
        pen = QPen(self.stroke.colour, 0 if is_hairline else self.stroke.value[-1])
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        self.setPen(pen)
        self.setZValue(list(Stroke).index(self.stroke) - len(Stroke))
