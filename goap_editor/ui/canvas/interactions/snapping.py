"""Pulls what is dragged into line with the edges of its neighbours."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRectF, QSettings

SNAP_SETTING = "snap"
_REACH_PIXELS = 6


class Snap(NamedTuple):
    pull: QPointF
    guides: Sequence[QLineF]
    """Along the edges that are now in line."""


class _Match(NamedTuple):
    pull: float
    edge: float
    other: QRectF


def is_snapping() -> bool:
    return bool(QSettings().value(SNAP_SETTING, True, bool))


def snap(body: QRectF, others: Sequence[QRectF], zoom: float) -> Snap:
    reach = _REACH_PIXELS / zoom
    across = _nearest(body, others, reach, (QRectF.left, QRectF.right))
    down = _nearest(body, others, reach, (QRectF.top, QRectF.bottom))
    pull = QPointF(across.pull if across else 0, down.pull if down else 0)
    guides = []
    if across:
        both = body.translated(pull) | across.other
        guides.append(QLineF(across.edge, both.top(), across.edge, both.bottom()))
    if down:
        both = body.translated(pull) | down.other
        guides.append(QLineF(both.left(), down.edge, both.right(), down.edge))
    return Snap(pull, guides)


def _nearest(
    body: QRectF, others: Sequence[QRectF], reach: float, edges: Iterable[Callable[[QRectF], float]]
) -> _Match | None:
    matches = (_Match(edge(o) - edge(body), edge(o), o) for edge in edges for o in others)
    near = (match for match in matches if abs(match.pull) <= reach)
    return min(near, key=lambda match: abs(match.pull), default=None)
