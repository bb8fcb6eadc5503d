"""The path of a link. One that ran behind a domino would seem to belong to it."""

from collections.abc import Sequence
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

_LANE = 18
_TURN = QPointF(34, 0)


def forward_path(start: QPointF, end: QPointF, obstacles: Sequence[QRectF] = ()) -> QPainterPath:
    path = QPainterPath(start)
    for before, after in pairwise([start, *_detours(start, end, obstacles), end]):
        reach = QPointF((after.x() - before.x()) / 2, 0)
        path.cubicTo(before + reach, after - reach, after)
    return path


def backward_path(start: QPointF, end: QPointF, achiever: QRectF, needer: QRectF) -> QPainterPath:
    """Passes between its two dominoes, or else below both."""
    upper, lower = sorted((achiever, needer), key=QRectF.bottom)
    has_gap = lower.top() - upper.bottom() >= 2 * _LANE
    lane = _LANE + (upper if has_gap else lower).bottom()
    entry, way_out = QPointF(start.x(), lane), QPointF(end.x(), lane)
    path = QPainterPath(start)
    path.cubicTo(start + _TURN, entry + _TURN, entry)
    path.lineTo(way_out)
    path.cubicTo(way_out - _TURN, end - _TURN, end)
    return path


def _detours(start: QPointF, end: QPointF, obstacles: Sequence[QRectF]) -> list[QPointF]:
    """Points that lead over or under whatever stands wholly between the two ends."""
    between = [body for body in obstacles if start.x() < body.left() and body.right() < end.x()]
    for body in between:
        top, bottom = sorted(_height_at(x, start, end) for x in (body.left(), body.right()))
        if top < body.bottom() + _LANE / 2 and bottom > body.top() - _LANE / 2:
            passes_over = (top + bottom) / 2 < body.center().y()
            lane = body.top() - _LANE if passes_over else body.bottom() + _LANE
            entry, way_out = QPointF(body.left(), lane), QPointF(body.right(), lane)
            before, after = _detours(start, entry, between), _detours(way_out, end, between)
            return [*before, entry, way_out, *after]
    return []


def _height_at(x: float, start: QPointF, end: QPointF) -> float:
    """Near enough to the S-shaped curve that is drawn."""
    share = (x - start.x()) / (end.x() - start.x())
    eased = share**2 / (share**2 + (1 - share) ** 2)
    return start.y() + (end.y() - start.y()) * eased
