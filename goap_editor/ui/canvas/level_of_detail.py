"""The canvas zoomed out: named tiles and straight lines, drawn in a few calls however many."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from PySide6.QtCore import QLineF, QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen, QTransform

from goap_editor.ui.canvas.items.domino_item import DominoItem
from goap_editor.ui.canvas.items.group_item import GroupItem
from goap_editor.ui.canvas.items.link_item import LinkItem, Stroke
from goap_editor.ui.canvas.items.note_item import NoteItem
from goap_editor.ui.dominoes.text_metrics import Style, font_for
from goap_editor.ui.theme.colours import COLOURS, faded

NAME_HEIGHT = 14
"""In pixels, of the plate above a group."""
_NARROWEST_NAMED = 40
_LEAST_NAMED_ZOOM = 0.14
_MOST_NAMED = 160
_MOST_WORDS = 12


class DistantView:
    """A snapshot of what is visible; make a new one whenever anything changes."""

    def __init__(
        self,
        dominoes: Iterable[DominoItem],
        notes: Iterable[NoteItem],
        groups: Iterable[GroupItem],
        links: Iterable[LinkItem],
    ) -> None:
        self._groups: list[GroupItem] = []
        self._tiles: defaultdict[str, list[QRectF]] = defaultdict(list)
        self._lines: dict[Stroke, list[QLineF]] = {stroke: [] for stroke in Stroke}
        self._labels: list[tuple[QRectF, str]] = []
        for note in notes:
            self._labels.append((note.body, note.note.text))
            self._tiles[COLOURS.selection if note.is_selected else COLOURS.paper].append(note.body)
        for domino in dominoes:
            self._tiles[domino.painter.distant_colour].append(domino.body)
            self._labels.append((domino.body, _label(domino)))
        for group in groups:
            if group.is_collapsed:
                self._tiles[group.distant_colour].append(group.body)
                self._labels.append((group.body, group.name))
            else:
                self._groups.append(group)
        for link in links:
            self._lines[link.stroke].append(link.chord)

    def paint(self, painter: QPainter, seen: QRectF) -> None:
        for group in self._groups:
            painter.setPen(
                QPen(QColor(COLOURS.selection if group.look.selected else COLOURS.faint), 0)
            )
            painter.setBrush(QColor(COLOURS.bar))
            painter.drawRect(group.body)
        for stroke in Stroke:
            painter.setPen(QPen(faded(stroke.colour, stroke.colour.alphaF() * 0.6), 0))
            painter.drawLines(self._lines[stroke])
        painter.setPen(Qt.PenStyle.NoPen)
        for colour, bodies in self._tiles.items():
            painter.setBrush(QColor(colour))
            painter.drawRects(bodies)
        world = painter.worldTransform()
        painter.resetTransform()  # Names keep their size, as on a map.
        if world.m11() >= _LEAST_NAMED_ZOOM:
            self._name_tiles(painter, world, seen)
        self._name_groups(painter, world)
        painter.setWorldTransform(world)

    def _name_tiles(self, painter: QPainter, world: QTransform, seen: QRectF) -> None:
        labels = [(body, text) for body, text in self._labels if seen.intersects(body)]
        painter.setFont(font := _font(max(8, min(12, round(40 * world.m11())))))
        painter.setPen(QColor(COLOURS.ink))
        for body, text in labels if len(labels) <= _MOST_NAMED else ():
            room = world.mapRect(body) - QMarginsF(2, 0, 1, 0)
            text_layout = _fitted(text, font.pixelSize(), int(room.width()), int(room.height()))
            painter.drawText(room, Qt.AlignmentFlag.AlignCenter, text_layout)

    def _name_groups(self, painter: QPainter, world: QTransform) -> None:
        painter.setFont(font_for(Style.TAG))
        painter.setPen(QColor(COLOURS.text))
        metrics = painter.fontMetrics()
        for group in self._groups:
            frame = world.mapRect(group.body).toRect()
            if frame.width() >= _NARROWEST_NAMED:
                name = metrics.elidedText(group.name, Qt.TextElideMode.ElideRight, frame.width())
                plate = QRectF(frame.left(), frame.top(), metrics.horizontalAdvance(name) + 6, 0)
                plate.setTop(plate.top() - NAME_HEIGHT)
                painter.fillRect(plate, COLOURS.raised)
                painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, name)


def _label(domino: DominoItem) -> str:
    name, numbers = domino.face.name.text, domino.look.numbers
    return f"{numbers}: {name}" if numbers else name


def _font(pixels: int) -> QFont:
    font = QFont()
    font.setPixelSize(pixels)
    return font


@lru_cache(maxsize=4096)
def _fitted(text: str, pixels: int, width: int, height: int) -> str:
    """On one row or two, cut short with an ellipsis."""
    metrics, words = QFontMetrics(_font(pixels)), text.split()[:_MOST_WORDS]
    rows = [" ".join(words)]
    if len(words) > 1 and metrics.horizontalAdvance(rows[0]) > width and height >= 2 * pixels + 2:
        cut = min(
            range(1, len(words)), key=lambda at: abs(2 * len(" ".join(words[:at])) - len(rows[0]))
        )
        rows = [" ".join(words[:cut]), " ".join(words[cut:])]
    return "\n".join(metrics.elidedText(row, Qt.TextElideMode.ElideRight, width) for row in rows)
