"""Lays a whole project out: groups stay together, and unlinked parts share the room."""

from collections.abc import Collection, Mapping, Sequence
from math import ceil, sqrt
from typing import NamedTuple

import networkx as nx

from goap_editor.analysis.layout.layered import COLUMN_GAP, ROW_GAP, Size, in_columns
from goap_editor.analysis.links import LinkGraph
from goap_editor.model.project import Key, Point

_BAND_GAP = 2 * COLUMN_GAP
_TALL = 2500
_SCREEN_SHAPE = 16 / 10


class Frame(NamedTuple):
    """The room around the dominoes of a group."""

    top: int
    side: int


def arrange(
    graph: LinkGraph, goals: Collection[Key], sizes: Mapping[Key, Size]
) -> dict[Key, Point]:
    """Top left corners for every key in `sizes`, whether or not it is in the graph."""
    whole = LinkGraph()
    whole.add_nodes_from(sizes)
    whole.add_edges_from(
        (achiever, needer) for achiever, needer in graph.edges if achiever != needer
    )
    positions = in_columns(whole, goals, sizes)
    width, height = _size_of(positions, sizes)
    if height < max(_TALL, 2 * width) or nx.is_weakly_connected(whole):
        return positions
    islands = (part_of(whole, keys) for keys in nx.weakly_connected_components(whole))
    return _packed([in_columns(each, goals, sizes) for each in islands], sizes)


def arrange_groups(
    graph: LinkGraph,
    goals: Collection[Key],
    sizes: Mapping[Key, Size],
    groups: Mapping[frozenset[Key], Size | None],
    frame: Frame,
) -> dict[Key, Point]:
    """Each group is laid out by itself, and then stands among the rest as one large domino.

    A group that comes with a size takes up only that.
    """
    leader = {key: key for key in sizes}
    inside: dict[Key, Point] = {}
    outer_sizes = dict(sizes)
    for group, size in groups.items():
        members = sorted(group)
        own = {key: outer_sizes.pop(key) for key in members}
        laid = _from_origin(arrange(part_of(graph, members), goals, own))
        width, height = _size_of(laid, own)
        outer_sizes[members[0]] = size or Size(
            width + 2 * frame.side, height + frame.top + frame.side
        )
        leader |= dict.fromkeys(members, members[0])
        inside |= {key: Point(x + frame.side, y + frame.top) for key, (x, y) in laid.items()}
    outer = LinkGraph((leader[achiever], leader[needer]) for achiever, needer in graph.edges)
    corners = arrange(outer, {leader[key] for key in goals}, outer_sizes)
    return {key: _sum(corners[leader[key]], inside.get(key, Point(0, 0))) for key in sizes}


def part_of(graph: LinkGraph, keys: Collection[Key]) -> LinkGraph:
    part = LinkGraph()
    part.add_nodes_from(sorted(keys))
    part.add_edges_from([(a, b) for a, b in graph.out_edges(list(part)) if b in part])
    return part


def _packed(islands: Sequence[dict[Key, Point]], sizes: Mapping[Key, Size]) -> dict[Key, Point]:
    """Parts with no link between them run down one band after another, as a newspaper does."""
    extents = [_size_of(island, sizes) for island in islands]
    area = sum((width + _BAND_GAP) * (height + ROW_GAP) for width, height in extents)
    tallest = max(sqrt(area / _SCREEN_SHAPE), *(extent.height for extent in extents))
    positions: dict[Key, Point] = {}
    left = top = widest = 0
    for island, (width, height) in zip(islands, extents, strict=True):
        if top + height > tallest:
            left, top, widest = left + widest + _BAND_GAP, 0, 0
        positions |= {k: _sum(at, Point(left, top)) for k, at in _from_origin(island).items()}
        top, widest = top + ceil(height) + ROW_GAP, max(widest, ceil(width))
    return positions


def _size_of(positions: Mapping[Key, Point], sizes: Mapping[Key, Size]) -> Size:
    laid = _from_origin(positions).items()
    return Size(
        max((at.x + sizes[key].width for key, at in laid), default=0),
        max((at.y + sizes[key].height for key, at in laid), default=0),
    )


def _from_origin(positions: Mapping[Key, Point]) -> dict[Key, Point]:
    left = min((at.x for at in positions.values()), default=0)
    top = min((at.y for at in positions.values()), default=0)
    return {key: Point(x - left, y - top) for key, (x, y) in positions.items()}


def _sum(first: Point, second: Point) -> Point:
    return Point(first.x + second.x, first.y + second.y)
