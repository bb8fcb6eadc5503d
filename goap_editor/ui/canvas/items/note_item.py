"""A note on the canvas."""

from PySide6.QtCore import QMarginsF, QRectF
from PySide6.QtGui import QPainter

from goap_editor.model.project import Note, Point
from goap_editor.ui.canvas.items.movable_item import MovableItem
from goap_editor.ui.dominoes.brushwork import outline
from goap_editor.ui.dominoes.notes import paint_note, size_of_note
from goap_editor.ui.theme.colours import COLOURS

_HALO = QMarginsF(4, 4, 4, 4)


class NoteItem(MovableItem):
    def __init__(self, note: Note) -> None:
        super().__init__(note.key)
        self.note = note
        self.is_selected = False

    def show_note(self, note: Note, corner: Point) -> None:
        self.note = note
        self.body = QRectF(self.pos(), size_of_note(note.text))
        self.place(corner)

    def paint(self, painter: QPainter) -> None:
        painter.translate(self.pos())
        paint_note(painter, self.note.text)
        painter.translate(-self.pos())
        if self.is_selected:
            width = max(2, 1.5 / painter.worldTransform().m11())
            outline(painter, self.body + _HALO, COLOURS.selection, width, 4)
