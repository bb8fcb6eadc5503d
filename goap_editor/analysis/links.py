"""The graph of actions and goals, with an edge wherever an effect can help a requisite."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, TypeVar, cast

import networkx as nx

from goap_editor.compiler.domain import Domain
from goap_editor.model.project import Key, Place
from goap_editor.model.semantics import Effect, Requisite

if TYPE_CHECKING:
    LinkGraph: TypeAlias = nx.DiGraph[Key]
else:
    LinkGraph = nx.DiGraph

_Line = TypeVar("_Line", Effect, Requisite)
_Bundle: TypeAlias = tuple[set[Place], set[Place]]
"""The lines that have one effect, and the lines that it helps."""

_FEW_LINES = 30
_MOST_LINKS_A_LINE = 5


class Link(NamedTuple):
    effect: Place
    requisite: Place

    @property
    def achiever(self) -> Key:
        return cast(Key, self.effect.owner)

    @property
    def needer(self) -> Key:
        return cast(Key, self.requisite.owner)


def links_in(domain: Domain, *, with_hubs: bool = False) -> list[Link]:
    """A hub is a fact that so many give and so many need that its links would bury all others."""
    achievers: defaultdict[int, list[tuple[Effect, Place]]] = defaultdict(list)
    needers: defaultdict[int, list[tuple[Requisite, Place]]] = defaultdict(list)
    for action in domain.ground_actions:
        for place, (_, effect) in action.changes.items():
            achievers[effect.fact.index].append((effect, place))
    for domino in domain.dominoes:
        for place, condition in domino.conditions.items():
            for test in condition.tests:
                needers[test.fact.index].append((test, place))
    links = []
    for fact, effects in achievers.items():
        tests = needers[fact]
        if len(effects) * len(tests) <= _FEW_LINES:
            links += [
                Link(a, b) for effect, a in effects for test, b in tests if effect.helps(test)
            ]
        elif not _is_hub(bundles := _bundles(effects, tests)) or with_hubs:
            links += [Link(a, b) for starts, ends in bundles for a in starts for b in ends]
    return list(dict.fromkeys(links))


def link_graph(domain: Domain, *, with_hubs: bool = False) -> LinkGraph:
    """Nodes are domino keys. Each edge has `links`: every pair of lines that it stands for."""
    graph = LinkGraph()
    graph.add_nodes_from(domino.key for domino in domain.dominoes)
    for link in sorted(links_in(domain, with_hubs=with_hubs)):
        graph.add_edge(link.achiever, link.needer)
        graph.edges[link.achiever, link.needer].setdefault("links", []).append(link)
    return graph


def _bundles(
    effects: Iterable[tuple[Effect, Place]], tests: Iterable[tuple[Requisite, Place]]
) -> list[_Bundle]:
    needers = _places_of(tests).items()
    return [
        (starts, {end for test, ends in needers if effect.helps(test) for end in ends})
        for effect, starts in _places_of(effects).items()
    ]


def _places_of(pairs: Iterable[tuple[_Line, Place]]) -> dict[_Line, set[Place]]:
    places = defaultdict(set)
    for line, place in pairs:
        places[line].add(place)
    return places


def _is_hub(bundles: Sequence[_Bundle]) -> bool:
    """Counted by lines, not by pairs of them, so that the time stays linear."""
    links = sum(len(starts) * len(ends) for starts, ends in bundles)
    lines = len({place for starts, ends in bundles for place in starts | ends})
    return lines > _FEW_LINES and links > _MOST_LINKS_A_LINE * lines
