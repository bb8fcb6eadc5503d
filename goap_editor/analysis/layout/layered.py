"""A layered (Sugiyama) layout: columns left to right toward the goals, with no overlap."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

import networkx as nx

from goap_editor.analysis.links import LinkGraph
from goap_editor.model.project import Key, Point

COLUMN_GAP = 72
ROW_GAP = 40
_SWEEPS = 4


class Size(NamedTuple):
    width: float
    height: float


def in_columns(
    whole: LinkGraph, goals: Collection[Key], sizes: Mapping[Key, Size]
) -> dict[Key, Point]:
    goals = {key for key in whole if key in goals}
    columns = _columns(_without_cycles(whole, goals), goals)
    middles: dict[Key, float] = {}
    for column in columns:
        middles |= _stack(column, dict.fromkeys(column, 0.0), sizes)
    for _ in range(_SWEEPS):
        for column in (*columns, *reversed(columns)):
            wishes = {key: _wish(whole, key, middles) for key in column}
            middles |= _stack(sorted(column, key=wishes.__getitem__), wishes, sizes)
    positions = {}
    left = 0.0
    for column in columns:
        for key in column:
            positions[key] = Point(round(left), round(middles[key] - sizes[key].height / 2))
        left += max(sizes[key].width for key in column) + COLUMN_GAP
    return positions


def _without_cycles(graph: LinkGraph, goals: Collection[Key]) -> LinkGraph:
    """Within a cycle, keeps only the edges that lead nearer to a goal."""
    distance = {
        key: steps
        for steps, layer in enumerate(nx.bfs_layers(graph.reverse(copy=False), list(goals)))
        for key in layer
    }
    cycle_of = {
        key: number
        for number, members in enumerate(nx.strongly_connected_components(graph))
        for key in members
    }
    acyclic = LinkGraph()
    acyclic.add_nodes_from(graph)
    acyclic.add_edges_from(
        (achiever, needer)
        for achiever, needer in graph.edges
        if cycle_of[achiever] != cycle_of[needer]
        or distance.get(achiever, 0) > distance.get(needer, 0)
    )
    return acyclic


def _columns(acyclic: LinkGraph, goals: Collection[Key]) -> list[list[Key]]:
    """Goals stand last. An action stands just before the first thing that it helps."""
    order = list(nx.topological_sort(acyclic))
    column: dict[Key, int] = {}
    for key in order:
        column[key] = max(
            (column[achiever] + 1 for achiever in acyclic.predecessors(key)), default=0
        )
    last = max((column[key] + 1 for key in order if key not in goals), default=0)
    for key in reversed(order):
        if key in goals:
            column[key] = last
        elif acyclic.out_degree(key):
            column[key] = min(column[needer] for needer in acyclic.successors(key)) - 1
    members = defaultdict(list)
    for key in acyclic:
        members[column[key]].append(key)
    return [members[number] for number in sorted(members)]


def _wish(graph: LinkGraph, key: Key, middles: Mapping[Key, float]) -> float:
    """A domino would like to be level with those that it is linked to."""
    linked = [middles[other] for other in nx.all_neighbors(graph, key)]
    return fmean(linked) if linked else middles[key]


def _stack(
    column: Sequence[Key], wishes: Mapping[Key, float], sizes: Mapping[Key, Size]
) -> dict[Key, float]:
    """Heights in this order, as near to the wishes as can be: those that collide move as one."""
    offsets = []
    top = 0.0
    for key in column:
        offsets.append(top + sizes[key].height / 2)
        top += sizes[key].height + ROW_GAP
    blocks: list[tuple[float, int]] = []
    for key, offset in zip(column, offsets, strict=True):
        total, members = wishes[key] - offset, 1
        while blocks and blocks[-1][0] / blocks[-1][1] > total / members:
            above_total, above_members = blocks.pop()
            total, members = total + above_total, members + above_members
        blocks.append((total, members))
    shifts = [total / members for total, members in blocks for _ in range(members)]
    return {key: at + shift for key, at, shift in zip(column, offsets, shifts, strict=True)}
