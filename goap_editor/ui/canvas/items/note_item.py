"""A note on the canvas."""

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen
from PySide6.QtWidgets import QStyleOptionGraphicsItem, QWidget

from goap_editor.model.project import Note
from goap_editor.ui.canvas.items.movable_item import MovableItem
from goap_editor.ui.dominoes.notes import paint_note, size_of_note
from goap_editor.ui.theme.colours import COLOURS

_HALO = QMarginsF(6, 6, 6, 6)


class NoteItem(MovableItem):
    def __init__(self, note: Note) -> None:
        super().__init__()
        self.key = note.key
        self.is_selected = False
        self.setZValue(-0.5)
        self.show_note(note)

    def show_note(self, note: Note) -> None:
        self.note = note
        self.body = QRectF(self.pos(), size_of_note(note.text))
        self.setRect(QRectF(QPointF(), self.body.size()) + _HALO)
        self.update()

    def show_selected(self, is_selected: bool) -> None:
        self.is_selected = is_selected
        self.update()

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        paint_note(painter, self.note.text)
        if self.is_selected:
            painter.setPen(QPen(QColor(COLOURS.selection), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(self.rect() - QMarginsF(2, 2, 2, 2), 4, 4)
