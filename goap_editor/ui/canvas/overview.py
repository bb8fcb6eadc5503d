"""The canvas from afar: plain tiles and straight lines, drawn in a few calls however many."""

from collections import defaultdict
from collections.abc import Iterable

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from goap_editor.ui.canvas.group_item import GroupItem
from goap_editor.ui.canvas.items import DominoItem, LinkItem, Stroke
from goap_editor.ui.canvas.note_item import NoteItem
from goap_editor.ui.colours import COLOURS, faded
from goap_editor.ui.dominoes.lettering import Style, font_for

_NARROWEST_NAMED = 40


class Overview:
    """A snapshot of what is visible; make a new one whenever anything changes."""

    def __init__(
        self,
        dominoes: Iterable[DominoItem],
        notes: Iterable[NoteItem],
        groups: Iterable[GroupItem],
        links: Iterable[LinkItem],
    ) -> None:
        self._groups = list(groups)
        self._tiles: defaultdict[str, list[QRectF]] = defaultdict(list)
        self._lines: dict[Stroke, list[QLineF]] = {stroke: [] for stroke in Stroke}
        for note in notes:
            self._tiles[COLOURS.selection if note.is_selected else COLOURS.paper].append(note.body)
        for domino in dominoes:
            self._tiles[domino.painter.colour_from_afar].append(domino.body)
        for link in links:
            self._lines[link.stroke].append(link.chord)

    def paint(self, painter: QPainter) -> None:
        for group in self._groups:
            painter.setPen(
                QPen(QColor(COLOURS.selection if group.look.selected else COLOURS.faint), 0)
            )
            painter.setBrush(QColor(COLOURS.raised if group.is_collapsed else COLOURS.bar))
            painter.drawRect(group.body)
        for stroke in Stroke:
            painter.setPen(QPen(faded(stroke.colour, stroke.colour.alphaF() * 0.6), 0))
            painter.drawLines(self._lines[stroke])
        painter.setPen(Qt.PenStyle.NoPen)
        for colour, bodies in self._tiles.items():
            painter.setBrush(QColor(colour))
            painter.drawRects(bodies)
        self._name_groups(painter)

    def _name_groups(self, painter: QPainter) -> None:
        """At their usual size, as places are named on a map."""
        world = painter.worldTransform()
        painter.resetTransform()
        painter.setFont(font_for(Style.TAG))
        painter.setPen(QColor(COLOURS.text))
        metrics = painter.fontMetrics()
        for group in self._groups:
            frame = world.mapRect(group.body).toRect()
            if frame.width() >= _NARROWEST_NAMED:
                name = metrics.elidedText(group.name, Qt.TextElideMode.ElideRight, frame.width())
                painter.drawText(frame.left(), frame.top() - 3, name)
        painter.setWorldTransform(world)
