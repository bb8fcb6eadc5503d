"""Finds a wire's way round the dominoes. One that ran behind a domino would seem to belong to it.

The plane is cut into vertical slabs at every domino's sides. A beam search then picks, slab by
slab, the gap that needs the least climbing.
"""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple, TypeAlias

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainterPath

_Gap: TypeAlias = tuple[float, float]

_SIDE_ROOM = 6
_STEP_OUT = _SIDE_ROOM + 0.5
_NARROWEST_GAP = 14
_LEAST_CLEARANCE, _GOOD_CLEARANCE = 26, 46
_LANE_SPREAD = 11
_TURN = 20
_COST_OF_A_BEND = 25
_BEAM = 3
_FARTHEST_DETOUR = 450
_MOST_KEPT = 5000


class _Way(NamedTuple):
    """A level run, from a climb in one slab onward."""

    cost: float
    y: float
    slab: int
    earlier: "_Way | None"


class _Climb(NamedTuple):
    slab: int
    before: float
    after: float


class Router:
    def __init__(self, obstacles: Iterable[QRectF] = ()) -> None:
        boxes = sorted(
            (body.top(), body.bottom(), body.left() - _SIDE_ROOM, body.right() + _SIDE_ROOM)
            for body in obstacles
        )
        self._edges = [-inf, *sorted({x for box in boxes for x in box[2:]}), inf]
        self._gaps = [_gaps_between(boxes, *slab) for slab in pairwise(self._edges)]
        self._paths: dict[tuple[float, ...], QPainterPath] = {}

    def path(self, start: QPointF, end: QPointF, lane: float = 0) -> QPainterPath:
        """From the right side of one domino to the left of another.

        Wires of one `lane`, from -1 to 1, share their way through a gap.
        """
        ends = start.x(), start.y(), end.x(), end.y(), lane
        if ends not in self._paths:
            if len(self._paths) > _MOST_KEPT:
                self._paths.clear()
            path = None
            if len(self._gaps) > 1:
                path = self._forward(start, end, lane) or self._roundabout(start, end, lane)
            self._paths[ends] = path or _straight(start, end)
        return self._paths[ends]

    def _forward(self, start: QPointF, end: QPointF, lane: float) -> QPainterPath | None:
        """It never turns back. Each climb is an S, as wide as there is room for."""
        first, last = self._slab_at(start.x() + _STEP_OUT), self._slab_at(end.x() - _STEP_OUT)
        if end.x() - start.x() < 2 * _STEP_OUT:
            return None
        reached = self._spread(start.y(), range(first, last + 1), end.y(), lane)
        arrivals = (
            way for (at, gap), way in reached.items() if at == last and _holds(gap, end.y())
        )
        if (way := next(arrivals, None)) is None or way.cost > _worth_a_detour(start, end):
            return None
        climbs = [*_climbs(way), *[_Climb(last, way.y, end.y())] * (way.y != end.y())]
        path, left = QPainterPath(start), start.x()
        limits = [self._edges[climb.slab] for climb in climbs[1:]] + [end.x() - _SIDE_ROOM]
        for climb, limit in zip(climbs, limits, strict=False):
            begin, left = self._room_for(climb, left, limit)
            middle = (begin + left) / 2
            path.lineTo(begin, climb.before)
            path.cubicTo(middle, climb.before, middle, climb.after, left, climb.after)
        path.lineTo(end)
        return path

    def _roundabout(self, start: QPointF, end: QPointF, lane: float) -> QPainterPath | None:
        """Level and upright, with rounded corners. A way from each end goes to meet the other."""
        left, right = sorted((start.x(), end.x()))
        span = self._slab_at(left - _FARTHEST_DETOUR), self._slab_at(right + _FARTHEST_DETOUR)
        middle = (start.y() + end.y()) / 2

        def ways_from(x: float, y: float) -> dict[tuple[int, _Gap], _Way]:
            slab = self._slab_at(x)
            onward, back = range(slab, span[1] + 1), range(slab, span[0] - 1, -1)
            return self._spread(y, onward, middle, lane) | self._spread(y, back, middle, lane)

        outward, inward = (
            ways_from(start.x() + _STEP_OUT, start.y()),
            ways_from(end.x() - _STEP_OUT, end.y()),
        )

        def cost(meeting: tuple[int, _Gap]) -> float:
            one, other, slab = outward[meeting], inward[meeting], meeting[0]
            detour = max(0, left - self._edges[slab + 1], self._edges[slab] - right)
            bend = _COST_OF_A_BEND * (one.y != other.y)
            return one.cost + other.cost + abs(one.y - other.y) + bend + 2 * detour

        meetings = sorted(outward.keys() & inward.keys())
        if not meetings:
            return None
        one, other = outward[meeting := min(meetings, key=cost)], inward[meeting]
        climbs = [*_climbs(one), _Climb(meeting[0], one.y, other.y)]
        climbs += [_Climb(slab, after, before) for slab, before, after in _climbs(other)[::-1]]
        uprights = ((self._upright(climb, lane), climb) for climb in climbs if climb[1] != climb[2])
        return _rounded([start, *(QPointF(x, y) for x, (_, *ys) in uprights for y in ys), end])

    def _upright(self, climb: _Climb, lane: float) -> float:
        """Where to climb: in the middle of the gutter, which at the rim has only one side."""
        near, far = self._edges[climb.slab : climb.slab + 2]
        left = near - _TURN if near > -inf else far - 2 * _TURN
        right = far + _TURN if far < inf else near + 2 * _TURN
        left, right = self._room_for(climb, left, right)
        return (left + right) / 2 + lane * min(_LANE_SPREAD, (right - left) / 3)

    def _slab_at(self, x: float) -> int:
        return bisect_right(self._edges, x) - 1

    def _spread(
        self, y: float, slabs: range, goal: float, lane: float
    ) -> dict[tuple[int, _Gap], _Way]:
        """The best ways from a level in the first slab, into gaps of the others."""
        ways = {gap: _Way(0, y, slabs[0], None) for gap in self._gaps[slabs[0]] if _holds(gap, y)}
        reached = {(slabs[0], gap): way for gap, way in ways.items()}
        for step in pairwise(slabs):
            ways = self._onward(ways, step, goal, lane)
            reached |= {(step[1], gap): way for gap, way in ways.items()}
        return reached

    def _onward(
        self, ways: dict[_Gap, _Way], step: tuple[int, int], goal: float, lane: float
    ) -> dict[_Gap, _Way]:
        def promise(way: _Way) -> float:
            return way.cost + abs(way.y - goal)

        onward: dict[_Gap, _Way] = {}
        for (top, bottom), way in ways.items():
            for gap in self._gaps[step[1]]:
                upper, lower = max(top, gap[0]), min(bottom, gap[1])
                if lower - upper >= _NARROWEST_GAP:
                    y = _level_within(upper, lower, way.y, goal, lane)
                    cost = way.cost + abs(y - way.y) + _COST_OF_A_BEND
                    option = way if y == way.y else _Way(cost, y, step[0], way)
                    if gap not in onward or promise(option) < promise(onward[gap]):
                        onward[gap] = option
        return dict(sorted(onward.items(), key=lambda pair: promise(pair[1]))[:_BEAM])

    def _room_for(self, climb: _Climb, left: float, right: float) -> tuple[float, float]:
        """How far to each side the climb could be moved, within these bounds."""

        def is_free(slab: int) -> bool:
            return any(
                _holds(gap, climb.before) and _holds(gap, climb.after) for gap in self._gaps[slab]
            )

        first = last = climb.slab
        while self._edges[first] > left and is_free(first - 1):
            first -= 1
        while self._edges[last + 1] < right and is_free(last + 1):
            last += 1
        return max(left, self._edges[first]), min(right, self._edges[last + 1])


def _holds(gap: _Gap, y: float) -> bool:
    return gap[0] <= y <= gap[1]


def _climbs(way: _Way) -> list[_Climb]:
    climbs = []
    while way.earlier:
        climbs.append(_Climb(way.slab, way.earlier.y, way.y))
        way = way.earlier
    return climbs[::-1]


def _worth_a_detour(start: QPointF, end: QPointF) -> float:
    """So much climbing that it may be shorter to turn back somewhere."""
    return abs(end.y() - start.y()) + end.x() - start.x() + 2 * _FARTHEST_DETOUR


def _straight(start: QPointF, end: QPointF) -> QPainterPath:
    """With no regard for what is in the way."""
    reach = QPointF(max(3 * _TURN, (end.x() - start.x()) / 2), 0)
    path = QPainterPath(start)
    path.cubicTo(start + reach, end - reach, end)
    return path


def _gaps_between(boxes: Sequence[tuple[float, ...]], left: float, right: float) -> list[_Gap]:
    gaps, above = [], -inf
    for top, bottom, *_ in (box for box in boxes if box[2] < right and box[3] > left):
        gaps += [(above, top)] * (top > above)
        above = max(above, bottom)
    return [*gaps, (above, inf)]


def _level_within(top: float, bottom: float, y: float, goal: float, lane: float) -> float:
    """It stays where it is if it can. Otherwise it climbs as near to its goal as the gap allows."""
    half = (bottom - top) / 2
    if min(y - top, bottom - y) >= min(_LEAST_CLEARANCE, half - _LANE_SPREAD - 1):
        return y
    clearance, shift = min(_GOOD_CLEARANCE, half), lane * min(_LANE_SPREAD, half - 6)
    highest, lowest = top + clearance + shift, bottom - clearance + shift
    return max(highest, min(goal, lowest))


def _rounded(points: Sequence[QPointF]) -> QPainterPath:
    path = QPainterPath(points[0])
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        arms = QLineF(corner, before), QLineF(corner, after)
        for arm in arms:
            arm.setLength(min(_TURN, arm.length() / 2))
        path.lineTo(arms[0].p2())
        path.quadTo(corner, arms[1].p2())
    path.lineTo(points[-1])
    return path
