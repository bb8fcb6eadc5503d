"""A group on the canvas: a frame around its dominoes or, collapsed, one tile in their place."""

from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF
from PySide6.QtWidgets import QStyleOptionGraphicsItem, QWidget

from goap_editor.model.project import Key
from goap_editor.ui.canvas.items.movable_item import MovableItem
from goap_editor.ui.canvas.placement import frame_around
from goap_editor.ui.dominoes.text_metrics import Style, font_for, metrics_for
from goap_editor.ui.theme.colours import COLOURS, DARK, faded
from goap_editor.wording import counted

_BAR = 32
_HALO = QMarginsF(6, 6, 6, 6)


class GroupLook(NamedTuple):
    """What a tile tells of the dominoes inside."""

    selected: bool = False
    in_plan: bool = False
    numbers: str = ""
    is_mistaken: bool = False


class GroupItem(MovableItem):
    def __init__(self, name: str) -> None:
        super().__init__()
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

    @property
    def distant_colour(self) -> str:
        for applies, colour in (
            (self.look.selected, DARK.selection),
            (self.look.is_mistaken, DARK.mistake),
            (self.look.in_plan, DARK.accent),
        ):
            if applies:
                return colour
        return DARK.muted

    def surround(self, dominoes: QRectF) -> None:
        self.body = frame_around(dominoes, collapsed=self.is_collapsed)
        self.setRect(self.body + _HALO)
        self.setZValue(0 if self.is_collapsed else -100)

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        edge, width = COLOURS.faint, 1.2
        if self.look.selected:
            edge, width = COLOURS.selection, 2.5
        elif self.look.in_plan and self.is_collapsed:
            edge, width = COLOURS.accent, 2.5
        painter.setPen(QPen(QColor(edge), width))
        painter.setBrush(faded(COLOURS.bar, 1 if self.is_collapsed else 0.55))
        painter.drawRoundedRect(self.body, 12, 12)
        self._paint_arrow(painter)
        room = self.bar - QMarginsF(_BAR, 2, 10, 0)
        _paint_text(painter, room, self.name, Style.NAME, COLOURS.text)
        if self.is_collapsed:
            summary, ink = self._summary()
            _paint_text(painter, room.translated(0, 23), summary, Style.LINE, ink)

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
