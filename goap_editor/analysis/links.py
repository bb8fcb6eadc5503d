"""The graph of actions and goals, with an edge wherever an effect can help a requisite."""

from collections import defaultdict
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


class Link(NamedTuple):
    effect: Place
    requisite: Place


def link_graph(domain: Domain) -> LinkGraph:
    """Nodes are domino keys. Each edge has `links`: every pair of lines that it stands for."""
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

    for giver, effects in domain.effects.items():
        for needer in dict.fromkeys(place for effect in effects for place in helped_by(effect)):
            _add(graph, Link(giver, needer))
    return graph


def links_of(graph: LinkGraph) -> list[Link]:
    return [link for _, _, edge in graph.edges(data=True) for link in edge["links"]]


def _add(graph: LinkGraph, link: Link) -> None:
    ends = cast(Key, link.effect.owner), cast(Key, link.requisite.owner)
    graph.add_edge(*ends)
    graph.edges[ends].setdefault("links", []).append(link)
