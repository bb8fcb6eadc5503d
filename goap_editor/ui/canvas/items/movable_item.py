"""The base of dominoes and notes on the canvas.

They are no QGraphicsItems, which would take ten times the memory in a large project.
"""

from PySide6.QtCore import QPointF, QRectF

from goap_editor.model.project import Key, Point


class MovableItem:
    __slots__ = ("body", "key")

    def __init__(self, key: Key) -> None:
        self.key = key
        self.body = QRectF()
        """In scene coordinates."""

    @property
    def corner(self) -> Point:
        return Point(round(self.body.x()), round(self.body.y()))

    def pos(self) -> QPointF:
        return self.body.topLeft()

    def place(self, corner: Point) -> None:
        self.body = QRectF(*corner, self.body.width(), self.body.height())
