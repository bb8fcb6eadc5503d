"""What to draw of a search at one moment, and in which column and row."""

from collections.abc import Collection, Mapping, Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from goap_editor.analysis.states.trace import LONGEST_PATH, Arrival, Trace
from goap_editor.compiler.domain import ActionCase
from goap_editor.model.semantics import Beliefs

MOST_UNFOLDED = 40
_NEIGHBOURS = 3


class Stage(Enum):
    WAITING = auto()
    EXPANDED = auto()
    DEAD_END = auto()
    GOAL = auto()


class Node(NamedTuple):
    column: int
    row: int
    arrival: Arrival
    estimate: int | None
    stage: Stage
    folded: int
    """How many of its successors are not shown."""


class Picture(NamedTuple):
    nodes: Mapping[Beliefs, Node]
    edges: Mapping[tuple[Beliefs, Beliefs], ActionCase]
    lit: Sequence[Beliefs]
    """The cheapest known way to the Beliefs that were expanded last."""
    known: int


def picture_of(trace: Trace, moment: int, unfolded: Collection[Beliefs] = ()) -> Picture:
    """A small search is drawn whole. A large one folds to the lit way and its best neighbours."""
    graph = trace.graph
    arrivals = {each: arrival for each in graph if (arrival := trace.arrival(each, moment))}
    last = trace.expansions[moment - 1] if moment else trace.domain.start
    lit = trace.route(last, moment)[-LONGEST_PATH - 1 :]

    def successors(beliefs: Beliefs) -> list[Beliefs]:
        return [after for after, edge in graph[beliefs].items() if edge["moment"] <= moment]

    if len(graph) <= MOST_UNFOLDED:  # Laid out as it will be in the end, so that nothing jumps.
        end = len(trace.expansions)
        spine = trace.route(trace.expansions[-1], end) if trace.has_reached_goal else lit[:1]
        parents = {each: graph.nodes[each]["arrivals"][-1].parent for each in graph}
    else:
        spine = lit
        parents = {lit[0]: None} | {after: before for before, after in pairwise(lit)}
        for beliefs in (pending := list(lit)):
            fresh = [after for after in successors(beliefs) if after not in parents]
            fresh.sort(key=lambda after: _promise(trace, after, arrivals[after]))
            most = len(fresh) if beliefs in unfolded else _NEIGHBOURS * (beliefs in lit)
            parents |= dict.fromkeys(fresh[:most], beliefs)
            pending += fresh[:most]
    expanded = set(trace.expansions[:moment])
    nodes = {
        each: Node(
            *spot,
            arrivals[each],
            graph.nodes[each]["estimate"],
            _stage(trace, each, expanded),
            folded=sum(after not in parents for after in successors(each)),
        )
        for each, spot in _spots(parents, spine).items()
        if each in arrivals
    }
    edges = {
        (before, after): graph.edges[before, after]["step"]
        for before in nodes
        for after in successors(before)
        if after in nodes
    }
    return Picture(nodes, edges, lit, len(arrivals))


def _promise(trace: Trace, beliefs: Beliefs, arrival: Arrival) -> tuple[bool, int]:
    estimate = trace.graph.nodes[beliefs]["estimate"]
    return estimate is None, arrival.cost + (estimate or 0)


def _stage(trace: Trace, beliefs: Beliefs, expanded: Collection[Beliefs]) -> Stage:
    if trace.goal.holds(beliefs):
        return Stage.GOAL
    if trace.graph.nodes[beliefs]["estimate"] is None:
        return Stage.DEAD_END
    return Stage.EXPANDED if beliefs in expanded else Stage.WAITING


def _spots(
    parents: Mapping[Beliefs, Beliefs | None], spine: Sequence[Beliefs]
) -> dict[Beliefs, tuple[int, int]]:
    """The spine runs along the top. Each other node takes the first free row from its parent's."""
    children: dict[Beliefs | None, list[Beliefs]] = {}
    for child in sorted(parents, key=lambda each: each not in spine):
        children.setdefault(parents[child], []).append(child)
    spots: dict[Beliefs, tuple[int, int]] = {}
    layer, column = [(root, 0) for root in children[None]], 0
    while layer:
        row = 0 if column < len(spine) and layer[0][0] == spine[column] else int(len(spine) > 1)
        for beliefs, wish in layer:
            row = max(row, wish)
            spots[beliefs] = column, row
            row += 1
        layer = [(child, spots[each][1]) for each, _ in layer for child in children.get(each, ())]
        column += 1
    return spots
