"""What a domino has at every size: its tile, its outlines and the tags around it."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath

from goap_editor.analysis.fact_usage import Role
from goap_editor.model.project import Part
from goap_editor.ui.dominoes.brushwork import fill, outline, paint_text
from goap_editor.ui.dominoes.face import Face, Look, Progress, Spot
from goap_editor.ui.dominoes.inks import inks_for
from goap_editor.ui.dominoes.text_metrics import Style, TextLayout, lay_out_text
from goap_editor.ui.theme.colours import COLOURS, DARK, faded

PALE = 0.55
_RADIUS = 11
_HALO = QMarginsF(13, 13, 13, 16)
_DASHED = Qt.PenStyle.DashLine
_ROLE_COLOURS = {
    Role.GIVES: COLOURS.expected,
    Role.NEEDS: "#1f6fb8",
    Role.UNDOES: COLOURS.forbidden,
    Role.READS: "#7a5cc0",
    Role.OPPOSES: DARK.raised_light,
}


class _Tag(NamedTuple):
    area: QRectF
    text_layout: TextLayout
    fill: str
    ink: str
    edge: str = ""


class PiecePainter(ABC):
    def __init__(self, face: Face, look: Look, body: QRectF, weight: float = 1) -> None:
        """`weight` scales corners and outlines."""
        self._face = face
        self._look = look
        self._body = body
        self._weight = weight
        self._radius = _RADIUS * weight
        self._inks = inks_for(face, look)

    @cached_property
    def extent(self) -> QRectF:
        """All that `paint` can touch."""
        extent = self._body + _HALO * self._weight
        for area in self.tag_areas:
            extent |= area + QMarginsF(2, 2, 2, 2)
        return extent

    @property
    def tag_areas(self) -> list[QRectF]:
        return [tag.area for tag in self._tags]

    def paint(self, painter: QPainter, exposed: QRectF | None = None) -> None:
        """Lines outside what is `exposed` may be left out."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_glow(painter)
        self._paint_stack(painter)
        self._paint_tile(painter)
        self._paint_outlines(painter)
        self._paint_content(painter, exposed)
        for area, text_layout, colour, ink, edge in self._tags:
            fill(painter, area, colour, radius := min(12, area.height() / 2))
            if edge:
                outline(painter, area, edge, 1.2, radius)
            paint_text(painter, area, text_layout, ink, 0.5)

    @abstractmethod
    def _paint_content(self, painter: QPainter, exposed: QRectF | None) -> None: ...

    @abstractmethod
    def _port(self, spot: Spot) -> QPointF | None:
        """Where a tag for that line touches the edge, if it gets one."""

    def _paint_banner(self, painter: QPainter, bottom: float) -> None:
        """It sets a goal apart: its name stands on a coloured band."""
        tile, band = QPainterPath(), QPainterPath()
        tile.addRoundedRect(self._body - QMarginsF(1, 1, 1, 1), self._radius, self._radius)
        band.addRect(QRectF(self._body.topLeft(), QPointF(self._body.right(), bottom)))
        painter.fillPath(tile & band, faded(COLOURS.goal, 1 if self._inks.is_lit else 0.85))

    def _paint_bar(self, painter: QPainter, top: QPointF, length: float) -> None:
        width = 3 * self._weight
        bar = QRectF(top.x() - width / 2, top.y(), width, length)
        fill(painter, bar, faded(self._inks.text, 1 if self._inks.is_lit else PALE), width / 2)
        if self._inks.is_lit and length > 6 * width:
            painter.setBrush(QColor(COLOURS.brass))
            painter.drawEllipse(bar.center(), 1.2 * width, 1.2 * width)

    def _around(self, reach: float) -> tuple[QRectF, float]:
        """The tile with its lower edge, and so much more, and the radius that goes with it."""
        margins = QMarginsF(reach, reach, reach, reach + 3) * self._weight
        return self._body + margins, self._radius + reach * self._weight

    def _paint_glow(self, painter: QPainter) -> None:
        if self._look.glowing or self._look.progress is Progress.PRESENT:
            colour = COLOURS.glow if self._look.glowing else COLOURS.accent
            for reach, opacity in ((12, 0.14), (9.5, 0.16), (7, 0.2), (4, 1)):
                halo, radius = self._around(reach - 2 * self._look.glowing)
                fill(painter, halo, faded(colour, opacity), radius)

    def _paint_stack(self, painter: QPainter) -> None:
        for depth in (2, 1) if self._face.is_stack else ():
            below = self._body.translated(QPointF(5 * depth, 3 + 4 * depth) * self._weight)
            fill(painter, below, QColor(self._inks.edge).darker(100 + 18 * depth), self._radius)
            edge = COLOURS.canvas if self._inks.is_lit else COLOURS.faint
            outline(painter, below, edge, 1, self._radius)

    def _paint_tile(self, painter: QPainter) -> None:
        if not self._face.is_disabled:
            fill(painter, self._body.translated(0, 3 * self._weight), self._inks.edge, self._radius)
        fill(painter, self._body, self._inks.tile, self._radius)
        if self._face.is_disabled:
            outline(painter, self._body, self._inks.edge, 1.4, self._radius, _DASHED)

    def _paint_outlines(self, painter: QPainter) -> None:
        look, (whole, radius) = self._look, self._around(0)
        if look.progress is Progress.COMING:
            whole, radius = self._around(1.5)
            outline(painter, whole, COLOURS.accent, 2.4 * self._weight, radius, _DASHED)
        elif look.in_plan:
            colour = COLOURS.unforeseen if look.novel else COLOURS.accent
            outline(painter, whole, colour, (2.5 + 1.5 * look.novel) * self._weight, radius)
        if look.selected or look.related:
            whole, radius = self._around(6)
            width, style = (2.6, Qt.PenStyle.SolidLine) if look.selected else (1.8, _DASHED)
            outline(painter, whole, COLOURS.selection, width * self._weight, radius, style)

    @cached_property
    def _row_tags(self) -> dict[Spot, tuple[str, str]]:
        missing = dict.fromkeys(self._look.missing, ("nothing gives", COLOURS.forbidden))
        roles = {spot: (str(role), _ROLE_COLOURS[role]) for spot, role in self._look.roles.items()}
        return roles | missing

    @cached_property
    def _tags(self) -> list[_Tag]:
        return [*self._side_tags(), *self._corner_tags()]

    def _side_tags(self) -> Iterator[_Tag]:
        for spot, (text, colour) in self._row_tags.items():
            if (port := self._port(spot)) is not None:
                text_layout = lay_out_text(text, Style.TAG, 200)
                area = QRectF(0, 0, text_layout.width + 14 * self._weight, text_layout.height + 3)
                away = (area.width() / 2 + 4) * (1 if spot.part is Part.EFFECTS else -1)
                area.moveCenter(port + QPointF(away, 0))
                yield _Tag(area, text_layout, colour, "white")

    def _corner_tags(self) -> Iterator[_Tag]:
        look, left, right = self._look, self._body.left() - 8, self._body.right() + 6
        if look.numbers:
            is_coming = look.progress is Progress.COMING
            inks = (COLOURS.canvas, COLOURS.accent_ink) if is_coming else (DARK.accent, COLOURS.ink)
            style = Style.COST if self._weight == 1 else Style.TAG
            yield _Tag(
                *self._above(look.numbers, style, left, 0), *inks, COLOURS.accent * is_coming
            )
        if remark := self._remark():
            text, colour = remark
            yield _Tag(*self._above(text, Style.TAG, right, 1), colour, "white")

    def _remark(self) -> tuple[str, str] | None:
        if self._face.is_disabled:
            return "off", DARK.raised_light
        if self._look.novel:
            return "new", COLOURS.unforeseen
        return (self._look.kinds, "#44598a") if self._look.kinds else None

    def _above(self, text: str, style: Style, x: float, side: int) -> tuple[QRectF, TextLayout]:
        text_layout = lay_out_text(text, style, max(90, self._body.width() - 20))
        height = text_layout.height + (8 if style is Style.COST else 1)
        width = max(text_layout.width + 14 * self._weight, min(height, 24))
        bottom = self._body.top() + (10 if style is Style.COST else 4 - 3 * side)
        return QRectF(x - width * side, bottom - height, width, height), text_layout
