"""The base of dominoes, notes and groups on the canvas."""

from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QGraphicsRectItem

from goap_editor.model.project import Point


class MovableItem(QGraphicsRectItem):
    """Qt asks every item for its bounds in every frame, and a rectangle answers without Python."""

    def __init__(self) -> None:
        super().__init__()
        self.corner = Point(0, 0)
        self.body = QRectF()
        """In scene coordinates."""

    def place(self, corner: Point) -> None:
        self.corner = corner
        self.setPos(*corner)
        self.body = QRectF(self.pos(), self.body.size())
