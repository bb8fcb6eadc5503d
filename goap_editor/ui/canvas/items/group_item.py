"""A group on the canvas: a frame around its dominoes or, collapsed, one tile in their place."""

from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from goap_editor.model.project import Key
from goap_editor.ui.canvas.placement import frame_around
from goap_editor.ui.dominoes.text_metrics import Style, font_for, metrics_for
from goap_editor.ui.theme.colours import COLOURS, faded
from goap_editor.wording import counted

_BAR = 32
NAME_HEIGHT = 16
"""In pixels, of the plate that names a group from afar."""
_NARROWEST_NAMED = 40


class GroupLook(NamedTuple):
    """What a tile tells of the dominoes inside."""

    selected: bool = False
    in_plan: bool = False
    numbers: str = ""
    is_mistaken: bool = False


class GroupItem:
    def __init__(self, name: str) -> None:
        self.body = QRectF()
        self.name = name
        self.members: frozenset[Key] = frozenset()
        """Those that are not hidden."""
        self.is_collapsed = False
        self.look = GroupLook()

    @property
    def bar(self) -> QRectF:
        """Where the name stands, in scene coordinates."""
        return QRectF(self.body.topLeft(), QSizeF(self.body.width(), _BAR))

    @property
    def handle(self) -> QRectF:
        return self.body if self.is_collapsed else self.bar

    @property
    def arrow(self) -> QRectF:
        """The button that collapses and expands."""
        return QRectF(self.body.topLeft(), QSizeF(_BAR, _BAR))

    def surround(self, dominoes: QRectF) -> None:
        self.body = frame_around(dominoes, collapsed=self.is_collapsed)

    def paint(self, painter: QPainter, *, is_close: bool) -> None:
        edge, width = COLOURS.faint, 1.2
        if self.look.selected:
            edge, width = COLOURS.selection, 2.5
        elif self.look.in_plan and self.is_collapsed:
            edge, width = COLOURS.accent, 2.5
        painter.setPen(QPen(QColor(edge), width * max(1, 0.8 / painter.worldTransform().m11())))
        painter.setBrush(faded(COLOURS.bar, 1 if self.is_collapsed else 0.55))
        painter.drawRoundedRect(self.body, 12, 12)
        self._paint_arrow(painter)
        if not is_close:
            self._paint_plate(painter)
            return
        room = self.bar - QMarginsF(_BAR, 2, 10, 0)
        _paint_text(painter, room, self.name, Style.NAME, COLOURS.text)
        if self.is_collapsed:
            summary, ink = self._summary()
            _paint_text(painter, room.translated(0, 23), summary, Style.LINE, ink)

    def _paint_plate(self, painter: QPainter) -> None:
        """The name keeps its size, as on a map."""
        world = painter.worldTransform()
        frame = world.mapRect(self.handle)
        if frame.width() < _NARROWEST_NAMED:
            return
        painter.resetTransform()
        room = frame - QMarginsF(_BAR * world.m11(), 0, 2, 0)
        if room.height() < NAME_HEIGHT - 2:
            room = QRectF(frame.left(), frame.top() - NAME_HEIGHT, frame.width(), NAME_HEIGHT)
        numbers = f"{self.look.numbers}: " * bool(self.is_collapsed and self.look.numbers)
        ink = COLOURS.mistake if self.is_collapsed and self.look.is_mistaken else COLOURS.text
        _paint_text(painter, room, numbers + self.name, Style.TAG, ink)
        painter.setWorldTransform(world)

    def _paint_arrow(self, painter: QPainter) -> None:
        corners = [(-3, -6), (5, 0), (-3, 6)] if self.is_collapsed else [(-6, -3), (0, 5), (6, -3)]
        middle = self.arrow.center() + QPointF(2, 1)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(COLOURS.muted))
        painter.drawPolygon(QPolygonF([middle + QPointF(x, y) for x, y in corners]))

    def _summary(self) -> tuple[str, str]:
        size = counted(len(self.members), "domino", "dominoes")
        if self.look.is_mistaken:
            return f"{size} · a mistake", COLOURS.mistake
        if self.look.numbers:
            steps = "step" if self.look.numbers.isdigit() else "steps"
            return f"{size} · {steps} {self.look.numbers}", COLOURS.accent_ink
        return size, COLOURS.muted


def _paint_text(painter: QPainter, room: QRectF, text: str, style: Style, ink: str) -> None:
    painter.setFont(font_for(style))
    painter.setPen(QColor(ink))
    fitting = metrics_for(style).elidedText(text, Qt.TextElideMode.ElideRight, room.width())
    painter.drawText(room, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, fitting)
