"""What lies in an area of a board, made ready to be drawn again and again."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from PySide6.QtCore import QMarginsF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from goap_editor.ui.canvas.drawing.distant import DistantPieces
from goap_editor.ui.canvas.drawing.wires import Chords, Curve, Stroke, Wire, in_order, paint_curves
from goap_editor.ui.canvas.items.domino_item import DominoItem
from goap_editor.ui.canvas.placement import bounds

_MOST_CURVES = 500
_SWING = QMarginsF(60, 60, 60, 60)
"""How far a curve may leave the box of its two ends."""


class Nearby:
    def __init__(
        self,
        area: QRectF,
        items: Sequence[DominoItem],
        wires: Mapping[object, Wire],
        path_of: Callable[[Wire], QPainterPath],
    ) -> None:
        self.area, self.items, self.wires = area, items, wires
        self._path_of = path_of

    def within(self, area: QRectF) -> "Nearby":
        meets = (area + _SWING).intersects
        wires = {
            name: wire
            for name, wire in self.wires.items()
            if wire.stroke.is_lit or meets(QRectF(wire.start, wire.end).adjusted(0, 0, 0.1, 0.1))
        }
        return Nearby(area, [item for item in self.items if meets(item.body)], wires, self._path_of)

    @cached_property
    def extent(self) -> QRectF:
        return bounds(item.body for item in self.items)

    @cached_property
    def pieces(self) -> DistantPieces:
        return DistantPieces(self.items)

    @cached_property
    def curves(self) -> list[Curve]:
        """Of very many wires, only the lit."""
        wires = list(self.wires.values())
        if len(wires) > _MOST_CURVES:
            wires = [wire for wire in wires if wire.stroke.is_lit]
        if len(wires) > _MOST_CURVES:
            wires = [wire for wire in wires if wire.stroke is Stroke.PRESENT][:_MOST_CURVES]
        return in_order(wires, self._path_of)

    def paint_wires(self, painter: QPainter, seen: QRectF, *, thin: bool) -> None:
        if len(self.curves) < len(self.wires):
            self._chords.paint(painter)
        paint_curves(
            painter, [each for each in self.curves if seen.intersects(each.box)], thin=thin
        )

    @cached_property
    def _chords(self) -> Chords:
        return Chords(self.wires.values())
