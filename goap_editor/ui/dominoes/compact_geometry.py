"""Where everything lies on a domino at middle distance: its name, its bar and its marks.

It is measured in pixels, since the name keeps a size that can be read, as on a map.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QMarginsF, QPointF, QRectF
from PySide6.QtGui import QFont, QFontMetricsF

from goap_editor.model.project import Part
from goap_editor.ui.dominoes.face import Face, FaceText, Spot
from goap_editor.ui.dominoes.geometry import outline_of
from goap_editor.ui.dominoes.marks import Mark
from goap_editor.ui.dominoes.text_metrics import font_of_size

READABLE_PIXELS = 11
_SMALLEST_PIXELS, _LARGEST_PIXELS = 8, 15
_PIXELS_A_ZOOM = 28
_SMALLEST_PIP, _FAIR_PIP, _GOOD_PIP, _LARGEST_PIP = 6, 10, 13, 20
_INSET = 3
_NARROW_STRETCH = 86
_WORD, _SYLLABLE = re.compile(r"\S+|\s+"), re.compile(r"[^-]*-+|[^-]+")


class Title(NamedTuple):
    rows: tuple[str, ...] = ()
    pixels: int = 0
    is_narrow: bool = False

    @property
    def row_height(self) -> int:
        return self.pixels + 2

    @property
    def height(self) -> int:
        return len(self.rows) * self.row_height


class Pip(NamedTuple):
    line: FaceText
    mark: Mark | None
    area: QRectF


@dataclass(frozen=True, slots=True)
class CompactGeometry:
    body: QRectF
    """It may reach above and below the domino's own place."""
    title: Title
    """Empty where the name does not fit whole."""
    halves: Mapping[Part, QRectF]
    pips: Sequence[Pip]
    line_counts: Mapping[Part, int]

    @property
    def heading(self) -> QRectF:
        return QRectF(self.body.topLeft(), QPointF(self.body.right(), self._divide))

    @property
    def _divide(self) -> float:
        return self.halves[Part.REQUISITES].top()

    def grip(self, spot: Spot) -> QRectF:
        areas = (pip.area for pip in self.pips if pip.line.spot == spot)
        return next(areas, self.halves.get(spot.part, self.heading))

    def text_under(self, point: QPointF) -> Spot | None:
        reach = QMarginsF(1, 1, 1, 1)
        return next((p.line.spot for p in self.pips if (p.area + reach).contains(point)), None)

    def spot_at(self, point: QPointF) -> Spot:
        """What a double click here edits."""
        halves = (half for half, area in self.halves.items() if area.contains(point))
        new_lines = (Spot(half, self.line_counts[half]) for half in halves)
        return self.text_under(point) or next(new_lines, Spot(Part.NAME))


@lru_cache(maxsize=1024)
def compact_geometry_of(face: Face, zoom: float, headroom: float) -> CompactGeometry:
    """It may grow by `headroom`, in the canvas's units, both upward and downward."""
    width, own_height = (side * zoom for side in outline_of(face)[:2])
    tallest = own_height + 2 * headroom * zoom
    largest = max(READABLE_PIXELS, min(_LARGEST_PIXELS, round(zoom * _PIXELS_A_ZOOM)))
    # The name gives up a pixel or two for the marks, and after that the marks give way.
    title_in = partial(_title, face.name.text, largest, width - 2 * _INSET)
    title = title_in(tallest - _FAIR_PIP - 2 * _INSET)
    if title.pixels <= _SMALLEST_PIXELS:
        title = title_in(tallest - _SMALLEST_PIP - 2 * _INSET)
    height = max(own_height, min(tallest, title.height + _GOOD_PIP + 3 * _INSET + 2))
    body = QRectF(0, (own_height - height) / 2, width, height)
    spare = max(0, height - title.height - _LARGEST_PIP - 3 * _INSET)
    divide = body.top() + (title.height + _INSET + min(spare / 3, 8) if title.rows else 0)
    parts = (Part.REQUISITES,) if face.is_goal else (Part.REQUISITES, Part.EFFECTS)
    halves = {
        part: QRectF(n * width / 2, divide, width / len(parts), body.bottom() - divide)
        for n, part in enumerate(parts)
    }
    lines = {part: [line for line in face.lines if line.spot.part is part] for part in parts}
    marks = {part: [(n, m) for n in lines[part] for m in n.marks or (None,)] for part in parts}
    inset = QMarginsF(_INSET + 1, 2 * face.is_goal, _INSET + 1, _INSET - 1)
    rooms = {part: half - inset for part, half in halves.items()}
    size = min(_pip_size(len(marks[part]), rooms[part]) for part in parts)
    pips = [
        Pip(line, mark, area)
        for part in parts
        for (line, mark), area in zip(
            marks[part], _grid(len(marks[part]), size, rooms[part], part), strict=False
        )
    ]
    return CompactGeometry(body, title, halves, pips, {part: len(lines[part]) for part in parts})


@cache
def title_font(pixels: int, is_narrow: bool) -> QFont:
    font = font_of_size(pixels, True)
    if is_narrow:
        font.setStretch(_NARROW_STRETCH)
    return font


@cache
def title_metrics(pixels: int, is_narrow: bool) -> QFontMetricsF:
    return QFontMetricsF(title_font(pixels, is_narrow))


def _title(name: str, largest: int, width: float, height: float) -> Title:
    """One row is better than a large font, and a readable font better than few rows."""
    for pixels in range(largest, _SMALLEST_PIXELS - 1, -1):
        is_least = pixels <= READABLE_PIXELS
        titles = (
            Title(_rows(name, title_metrics(pixels, is_narrow), width), pixels, is_narrow)
            for is_narrow in (False, True)[: 1 + is_least]
        )
        fitting = [title for title in titles if title.rows and title.height <= height]
        title = min(fitting, key=lambda title: len(title.rows), default=None)
        if title and (is_least or len(title.rows) == 1):
            return title
    return Title()


def _rows(name: str, metrics: QFontMetricsF, width: float) -> tuple[str, ...]:
    """Only a word that is too wide is broken: at its hyphens or, if far too wide, anywhere."""
    advance, rows = metrics.horizontalAdvance, [""]
    words = _WORD.findall(name)
    for part in (p for w in words for p in (_SYLLABLE.findall(w) if advance(w) > width else [w])):
        if width < advance(part) <= 1.3 * width:
            return ()
        for piece in part if advance(part) > width else [part]:
            if advance((rows[-1] + piece).rstrip()) > width:
                rows.append("")
            rows[-1] += piece
    return tuple(row.strip() for row in rows)


def _pip_size(count: int, room: QRectF) -> int:
    sizes = range(_LARGEST_PIP, _SMALLEST_PIP, -1)
    fitting = (s for s in sizes if room.width() // s * (room.height() // s) >= max(1, count))
    return next(fitting, _SMALLEST_PIP)


def _grid(count: int, size: int, room: QRectF, half: Part) -> Iterator[QRectF]:
    """At the outer edge, where they meet the next domino's. What does not fit is left out."""
    across, down = int(room.width() // size), int(room.height() // size)
    rows = min(down, ceil(count / across)) if across > 0 else 0
    for row in range(rows):
        in_row = min(across, count - row * across)
        left = room.right() - in_row * size if half is Part.EFFECTS else room.left()
        top = room.center().y() + (row - rows / 2) * size
        yield from (QRectF(left + n * size, top, size, size) for n in range(in_row))
