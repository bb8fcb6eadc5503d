"""The graph of actions and goals, with an edge wherever an effect can help a requisite."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, cast

import networkx as nx

from goap_editor.model.domain import Domain
from goap_editor.model.meaning import Effect, Requisite
from goap_editor.model.project import Key, Place

if TYPE_CHECKING:
    LinkGraph: TypeAlias = nx.DiGraph[Key]
else:
    LinkGraph = nx.DiGraph

_FEW_LINES = 30
_MOST_LINKS_A_LINE = 5


class Link(NamedTuple):
    effect: Place
    requisite: Place


def link_graph(domain: Domain, *, with_hubs: bool = False) -> LinkGraph:
    """Nodes are domino keys. Each edge has `links`: every pair of lines that it stands for.

    A hub is a fact that so many give and so many need that its links would bury all others.
    """
    graph = LinkGraph()
    graph.add_nodes_from(domino.key for domino in domain.dominoes)
    places: defaultdict[str, defaultdict[Requisite, list[Place]]]
    places = defaultdict(lambda: defaultdict(list))
    for place, requisites in domain.requisites.items():
        for requisite in requisites:
            places[requisite.fact.name][requisite].append(place)

    @cache
    def helped_by(effect: Effect) -> list[Place]:
        tests = places[effect.fact.name]
        return [
            needer for test, needers in tests.items() if effect.helps(test) for needer in needers
        ]

    hubs = () if with_hubs else _hubs(domain, helped_by)
    for giver, effects in domain.effects.items():
        drawn = (effect for effect in effects if effect.fact.name not in hubs)
        for needer in dict.fromkeys(place for effect in drawn for place in helped_by(effect)):
            _add(graph, Link(giver, needer))
    return graph


def _hubs(domain: Domain, helped_by: Callable[[Effect], Sequence[Place]]) -> set[str]:
    """Counted by lines, not by pairs of them, so that the time stays linear."""
    givers: defaultdict[Effect, set[Place]] = defaultdict(set)
    for place, effects in domain.effects.items():
        for effect in effects:
            givers[effect].add(place)
    links: Counter[str] = Counter()
    lines: defaultdict[str, set[Place]] = defaultdict(set)
    for effect, places in givers.items():
        needers = set(helped_by(effect))
        links[effect.fact.name] += len(places) * len(needers)
        lines[effect.fact.name] |= places | needers
    return {
        name
        for name, count in links.items()
        if len(lines[name]) > _FEW_LINES and count > _MOST_LINKS_A_LINE * len(lines[name])
    }


def links_of(graph: LinkGraph) -> list[Link]:
    return [link for _, _, edge in graph.edges(data=True) for link in edge["links"]]


def _add(graph: LinkGraph, link: Link) -> None:
    ends = cast(Key, link.effect.owner), cast(Key, link.requisite.owner)
    graph.add_edge(*ends)
    graph.edges[ends].setdefault("links", []).append(link)
