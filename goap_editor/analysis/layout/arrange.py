"""A layered (Sugiyama) layout in the shape of the view. Groups stay together."""

from collections.abc import Collection, Mapping, Sequence
from math import ceil, inf, sqrt
from typing import NamedTuple

from goap_editor.analysis.layout.columns import COLUMN_GAP, ROW_GAP, Columns, Scheduler, Size
from goap_editor.analysis.layout.flow import Flow
from goap_editor.analysis.layout.rows import Rows
from goap_editor.model.project import Key, Point

USUAL_ROOM = Size(1300, 820)

_BAND_GAP = 3 * ROW_GAP
_WIDEST_GAPS = Size(170, 380)
_HALVINGS = 7
_LEAST_UNWRAPPED_ZOOM = 0.26
"""Below it names cannot be read, which is worse than a link back to the start of a line."""
_LEAST_GAIN_BY_WRAPPING = 1.3
_LEAST_ZOOM_FOR_THE_PLAN = 0.85
"""As a share. A plan that walks a map to and fro is not worth a column for each step."""


class Frame(NamedTuple):
    """The room around the dominoes of a group."""

    top: int
    side: int


def arrange(
    flow: Flow, goals: Collection[Key], sizes: Mapping[Key, Size], room: Size = USUAL_ROOM
) -> dict[Key, Point]:
    """Top left corners for every key in `sizes`. `room` is the view's size, in pixels."""
    if not sizes:
        return {}
    flow, fitter = flow.among(sizes), _Fitter(sizes, room)
    goals = [key for key in sizes if key in goals]
    columns = fitter.best_columns(Scheduler(flow.forward_pairs(), goals, sizes))
    if flow.planned:
        longer = fitter.best_columns(
            Scheduler(flow.along_the_plans().forward_pairs(), goals, sizes)
        )
        plain_zoom, zoom = (fitter.zoom_for(fitter.size_of([each])) for each in (columns, longer))
        columns = longer if zoom >= plain_zoom * _LEAST_ZOOM_FOR_THE_PLAN else columns
    bands = fitter.wrapped(columns)
    gaps, positions, top = fitter.widest_gaps(bands), {}, 0.0
    for band in bands:
        height = fitter.size_of([band], gaps).height
        middles, left = Rows(band, flow.pulls, sizes, gaps.height, height).middles, 0.0
        for column in band:
            for key in column:
                y = top + middles[key] - sizes[key].height / 2
                positions[key] = Point(round(left), round(y + height / 2))
            left += max(sizes[key].width for key in column) + gaps.width
        top += height + _BAND_GAP
    return positions


class _Fitter:
    """Chooses among layouts by the zoom at which they fit the room."""

    def __init__(self, sizes: Mapping[Key, Size], room: Size) -> None:
        self._sizes = sizes
        self._room = room

    def size_of(self, bands: Sequence[Columns], gaps: Size | None = None) -> Size:
        (across, down), sizes = gaps or Size(COLUMN_GAP, ROW_GAP), self._sizes
        widths = (sum(max(sizes[k].width for k in c) + across for c in band) for band in bands)
        heights = (max(sum(sizes[k].height + down for k in c) for c in band) for band in bands)
        return Size(max(widths) - across, sum(h - down + _BAND_GAP for h in heights) - _BAND_GAP)

    def zoom_for(self, size: Size) -> float:
        return min(1, self._room.width / size.width, self._room.height / size.height)

    def best_columns(self, scheduler: Scheduler) -> Columns:
        """Lower columns make more of them. Halving finds where the width starts to decide."""
        whole = self.size_of([scheduler.columns(inf)])
        zooms, low, high = {inf: self.zoom_for(whole)}, self._room.height, whole.height
        for _ in range(_HALVINGS if high > low else 0):
            size = self.size_of([scheduler.columns(middle := sqrt(low * high))])
            zooms[middle] = self.zoom_for(size)
            is_wide = size.width * self._room.height > size.height * self._room.width
            low, high = (middle, high) if is_wide else (low, middle)
        columns = scheduler.columns(max(zooms, key=zooms.__getitem__))
        return scheduler.tightened(columns, max(self._room.height, self.size_of([columns]).height))

    def wrapped(self, columns: Columns) -> list[Columns]:
        """A very long domain goes on below, as text does. A small window alone is no reason."""
        size = self.size_of([columns])
        zoom, usual_zoom = self.zoom_for(size), _Fitter(self._sizes, USUAL_ROOM).zoom_for(size)
        if max(zoom, usual_zoom) >= _LEAST_UNWRAPPED_ZOOM:
            return [columns]
        guess = sqrt(size.width / (size.height + _BAND_GAP) * self._room.height / self._room.width)
        lengths = {ceil(len(columns) / max(1, round(guess) + more)) for more in (-1, 0, 1)}
        options = ([columns[at : at + n] for at in range(0, len(columns), n)] for n in lengths)
        best = max(options, key=lambda bands: self.zoom_for(self.size_of(bands)))
        gains = self.zoom_for(self.size_of(best)) >= zoom * _LEAST_GAIN_BY_WRAPPING
        return best if gains else [columns]

    def widest_gaps(self, bands: Sequence[Columns]) -> Size:
        """Room that the view has to spare goes to the links."""
        size = self.size_of(bands)
        zoom, loose = self.zoom_for(size), self.size_of(bands, _WIDEST_GAPS)

        def gap(side: int, least: float) -> float:
            spare, most = self._room[side] / zoom - size[side], loose[side] - size[side]
            share = min(1, spare / most) if most and zoom < 1 else 0
            return least + (_WIDEST_GAPS[side] - least) * share

        return Size(gap(0, COLUMN_GAP), gap(1, ROW_GAP))


def arrange_groups(
    flow: Flow,
    goals: Collection[Key],
    sizes: Mapping[Key, Size],
    groups: Mapping[frozenset[Key], Size | None],
    frame: Frame,
    room: Size = USUAL_ROOM,
) -> dict[Key, Point]:
    """Each group is laid out by itself, and then stands among the rest as one large domino.

    A group that comes with a size takes up only that.
    """
    leaders = {key: min(group) for group in groups for key in group}
    inner_pulls: dict[Key, dict[tuple[Key, Key], float]] = {min(group): {} for group in groups}
    for (a, b), pull in flow.pulls.items():
        if a in leaders and leaders[a] == leaders.get(b):
            inner_pulls[leaders[a]][a, b] = pull
    inside: dict[Key, Point] = {}
    outer_sizes = dict(sizes)
    for group, size in groups.items():
        own = {key: outer_sizes.pop(key) for key in sorted(group)}
        laid = arrange(Flow(inner_pulls[min(group)], flow.rounds), goals, own, room)
        top = min(at.y for at in laid.values())
        inside |= {k: Point(x + frame.side, y - top + frame.top) for k, (x, y) in laid.items()}
        outer_sizes[min(group)] = size or Size(
            max(inside[key].x + own[key].width for key in own) + frame.side,
            max(inside[key].y + own[key].height for key in own) + frame.side,
        )
    outer_goals = {leaders.get(key, key) for key in goals}
    corners = arrange(flow.merged(leaders) if groups else flow, outer_goals, outer_sizes, room)
    moved = {key: (corners[leaders[key]], at) for key, at in inside.items()}
    return corners | {key: Point(c.x + at.x, c.y + at.y) for key, (c, at) in moved.items()}
