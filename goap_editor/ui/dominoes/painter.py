"""Draws one domino, with its top left corner at the origin."""

from functools import cache, cached_property

from PySide6.QtCore import QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QPixmap

from goap_editor.analysis.fact_usage import Role
from goap_editor.model.project import Part
from goap_editor.ui.dominoes.face import Face, FaceText, Look, Spot
from goap_editor.ui.dominoes.geometry import PADDING, TILE_STRIDE, Cell, Geometry
from goap_editor.ui.dominoes.marks import paint_mark
from goap_editor.ui.dominoes.text_metrics import (
    Style,
    TextLayout,
    font_for,
    lay_out_text,
    metrics_for,
    stretches,
)
from goap_editor.ui.theme.colours import COLOURS, DARK, faded
from goap_editor.ui.theme.styling import icon
from goap_editor.ui.widgets.squiggle import paint_squiggle

_RADIUS = 11
_HALO = QMarginsF(12, 12, 12, 14)
_NOTE_PICTURES = {Part.COST: "calculator-fill", Part.BLANKS: "stack-fill"}
_ROLE_COLOURS = {
    Role.GIVES: COLOURS.expected,
    Role.NEEDS: "#1f6fb8",
    Role.UNDOES: COLOURS.forbidden,
    Role.READS: "#7a5cc0",
    Role.OPPOSES: DARK.raised_light,
}


class DominoPainter:
    def __init__(self, face: Face, geometry: Geometry, look: Look) -> None:
        self._face = face
        self._geometry = geometry
        self._body = geometry.body
        self._look = look

    @cached_property
    def extent(self) -> QRectF:
        """All that `paint` can touch."""
        extent = self._body + _HALO
        for area, *_ in self._tags():
            extent |= area + QMarginsF(2, 2, 2, 2)
        return extent

    def paint(self, painter: QPainter, exposed: QRectF | None = None) -> None:
        """Lines outside what is `exposed` are left out."""
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_glow(painter)
        self._paint_stack(painter)
        self._paint_tile(painter)
        self._paint_dividers(painter)
        for cell in self._geometry.cells.values():
            if exposed is None or exposed.intersects(cell.row):
                self._paint_cell(painter, cell)
        self._paint_veil(painter)
        self._paint_outlines(painter)
        self._paint_adders(painter)
        for area, text_layout, fill, ink in self._tags():
            _fill(painter, area, fill, min(12, area.height() / 2))
            _paint_text(painter, area, text_layout, ink, 0.5)

    def paint_simplified(self, painter: QPainter) -> None:
        painter.fillRect(self._body, self.distant_colour)

    @property
    def distant_colour(self) -> str:
        """From where no line could be read, the colour of a tile says enough. Ink shows on it."""
        look, cells = self._look, self._geometry.cells.values()
        for applies, colour in (
            (look.selected, DARK.selection),
            (look.missing or any(cell.face_text.is_mistaken for cell in cells), DARK.mistake),
            (look.in_plan, DARK.accent),
            (look.dimmed or self._face.is_disabled, COLOURS.veiled),
            (self._face.is_goal, DARK.glow),
        ):
            if applies:
                return colour
        return COLOURS.ivory

    def _paint_glow(self, painter: QPainter) -> None:
        for reach in (10, 8, 6, 4, 2) if self._look.glowing else ():
            halo = self._body + QMarginsF(reach, reach, reach, reach + 3)
            _fill(painter, halo, faded(COLOURS.glow, 1 if reach == 2 else 0.14), _RADIUS + reach)

    def _paint_stack(self, painter: QPainter) -> None:
        is_veiled = self._look.dimmed or self._face.is_disabled
        for depth in (2, 1) if self._face.is_stack else ():
            below = self._body.translated(5 * depth, 3 + 4 * depth)
            colour = QColor(COLOURS.ivory_edge).darker(100 + 18 * depth + 80 * is_veiled)
            _fill(painter, below, colour, _RADIUS)
            _outline(painter, below, COLOURS.canvas, 1, _RADIUS)

    def _paint_tile(self, painter: QPainter) -> None:
        _fill(painter, self._body.translated(0, 3), COLOURS.ivory_edge, _RADIUS)
        _fill(painter, self._body, COLOURS.ivory, _RADIUS)
        if self._look.receiving:
            half = self._geometry.halves[Part.REQUISITES] - QMarginsF(4, 2, 4, 4)
            _fill(painter, half, faded(COLOURS.selection, 0.4), 7)
        if self._face.is_goal:
            middle = self._geometry.cells[Spot(Part.NAME)].room.center().y()
            _paint_icon(painter, QRectF(PADDING + 4, middle - 9, 18, 18), "flag-fill", "ink")

    def _paint_dividers(self, painter: QPainter) -> None:
        left = self._geometry.halves[Part.REQUISITES]
        painter.setPen(QPen(faded(COLOURS.ivory_edge, 0.6), 1))
        painter.drawLine(
            QPointF(PADDING, left.top()), QPointF(self._body.right() - PADDING, left.top())
        )
        if not self._face.is_goal:
            bar = QRectF(left.right() - 1.5, left.top() + 6, 3, left.height() - 14)
            _fill(painter, bar, COLOURS.ink, 1.5)
            painter.setBrush(QColor(COLOURS.brass))
            painter.drawEllipse(bar.center(), 3.6, 3.6)

    def _paint_cell(self, painter: QPainter, cell: Cell) -> None:
        face_text, spot = cell.face_text, cell.face_text.spot
        ink = COLOURS.red_ink if face_text.is_mistaken else COLOURS.ink
        if face_text == self._face.cost and not face_text.is_being_typed:
            _fill(painter, cell.room, ink, min(10, cell.room.height() / 2))
            ink = COLOURS.ivory
        if tag := self._row_tags.get(spot):
            _fill(painter, cell.grip + QMarginsF(2, 0, 2, 0), faded(tag[1], 0.22), 6)
        elif spot in self._look.unmet:
            _fill(painter, cell.grip + QMarginsF(2, 0, 2, 0), faded(COLOURS.forbidden, 0.3), 6)
        if cell.tile:
            _paint_tiles(painter, cell.tile, face_text)
        if not face_text.is_being_typed:
            font = QFont(font_for(cell.text_layout.style))
            font.setStrikeOut(self._face.is_disabled and spot.part is Part.NAME)
            _paint_text(
                painter, cell.text, cell.text_layout, ink, float(spot.part is Part.EFFECTS), font
            )
            _underline(painter, cell, ink)

    def _paint_veil(self, painter: QPainter) -> None:
        """A veil, not transparency, so that links behind the domino stay behind it."""
        if self._look.dimmed or self._face.is_disabled:
            veiled = self._body + QMarginsF(0.5, 0.5, 0.5, 3.5)
            _fill(painter, veiled, faded(COLOURS.canvas, 0.5), _RADIUS)

    def _paint_outlines(self, painter: QPainter) -> None:
        whole = self._body + QMarginsF(0, 0, 0, 3)
        if self._look.in_plan:
            colour = faded(COLOURS.accent, 0.5 if self._look.dimmed else 1)
            _outline(painter, whole, colour, 6 if self._look.current else 2.5, _RADIUS)
        if self._look.selected:
            _outline(painter, whole + QMarginsF(5, 5, 5, 5), COLOURS.selection, 2, _RADIUS + 4)

    def _paint_adders(self, painter: QPainter) -> None:
        for half in self._geometry.halves if self._look.offers_lines else ():
            button = self._geometry.adder(half)
            _fill(painter, button, COLOURS.selection, button.height() / 2)
            for bar in (QMarginsF(4, 8, 4, 8), QMarginsF(8, 4, 8, 4)):  # An icon this small blurs.
                _fill(painter, button - bar, COLOURS.ink, 1)

    @cached_property
    def _row_tags(self) -> dict[Spot, tuple[str, str]]:
        missing = dict.fromkeys(self._look.missing, ("nothing gives", COLOURS.forbidden))
        roles = {spot: (str(role), _ROLE_COLOURS[role]) for spot, role in self._look.roles.items()}
        return {
            spot: tag for spot, tag in (roles | missing).items() if spot in self._geometry.cells
        }

    def _tags(self) -> list[tuple[QRectF, TextLayout, str, str]]:
        """Labels outside the body, each with its area, its text, its fill and its ink."""
        tags = []
        for spot, (text, colour) in self._row_tags.items():
            text_layout = lay_out_text(text, Style.TAG, 200)
            area = QRectF(0, 0, text_layout.width + 14, text_layout.height + 4)
            away = (area.width() / 2 + 4) * (1 if spot.part is Part.EFFECTS else -1)
            area.moveCenter(self._geometry.port(spot) + QPointF(away, 0))
            tags.append((area, text_layout, colour, "white"))
        if corner := self._look.numbers or ("off" if self._face.is_disabled else ""):
            text_layout = lay_out_text(corner, Style.COST, self._body.width() - 2 * PADDING)
            height = text_layout.height + 8
            width = max(text_layout.width + 14, 24)
            fill = DARK.muted if self._face.is_disabled else COLOURS.accent
            tags.append((QRectF(-10, 10 - height, width, height), text_layout, fill, COLOURS.ink))
        return tags


def _paint_tiles(painter: QPainter, area: QRectF, face_text: FaceText) -> None:
    if face_text.is_mistaken:
        _paint_icon(painter, area, "warning-circle-fill", "red_ink")
    elif picture := _NOTE_PICTURES.get(face_text.spot.part):
        _paint_icon(painter, area - QMarginsF(1, 1, 1, 1), picture, "brass")
    elif not face_text.marks:
        _outline(painter, area - QMarginsF(1, 1, 1, 1), COLOURS.ivory_edge, 1.5, 4)
    for number, mark in enumerate(face_text.marks):
        left = area.left() + number * TILE_STRIDE
        paint_mark(painter, QRectF(left, area.top(), area.height(), area.height()), mark)


def _underline(painter: QPainter, cell: Cell, ink: str) -> None:
    text, text_layout = cell.face_text.text, cell.text_layout
    fault = cell.face_text.fault or cell.face_text.doubt
    ink = ink if cell.face_text.fault else COLOURS.brass
    metrics, on_right = metrics_for(text_layout.style), cell.face_text.spot.part is Part.EFFECTS
    for row, start, end in stretches(text_layout, text, fault) if fault else ():
        spare = cell.text.width() - metrics.horizontalAdvance(text_layout.rows[row])
        left = cell.text.left() + spare * on_right
        y = cell.text.top() + metrics.height() * (row + 1)
        paint_squiggle(painter, left + start, left + end, y, ink)


def _fill(painter: QPainter, area: QRectF, colour: str | QColor, radius: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawRoundedRect(area, radius, radius)


def _outline(
    painter: QPainter, area: QRectF, colour: str | QColor, width: float, radius: float
) -> None:
    painter.setPen(QPen(QColor(colour), width))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(area, radius, radius)


def _paint_text(
    painter: QPainter,
    area: QRectF,
    text_layout: TextLayout,
    ink: str,
    alignment: float,
    font: QFont | None = None,
) -> None:
    metrics = metrics_for(text_layout.style)
    painter.setFont(font or font_for(text_layout.style))
    painter.setPen(QColor(ink))
    baseline = area.center().y() - text_layout.height / 2 + metrics.ascent()
    for row in text_layout.rows:
        left = area.left() + (area.width() - metrics.horizontalAdvance(row)) * alignment
        painter.drawText(QPointF(left, baseline), row)
        baseline += metrics.height()


@cache
def _picture(name: str, ink: str) -> QPixmap:
    """Dominoes have the same inks in both themes."""
    return icon(name, ink).pixmap(64)


def _paint_icon(painter: QPainter, area: QRectF, name: str, ink: str) -> None:
    picture = _picture(name, ink)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawPixmap(area, picture, QRectF(picture.rect()))
