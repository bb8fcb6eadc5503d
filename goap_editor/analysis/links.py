"""The graph of actions and goals, with an edge wherever an effect can help a requisite."""

from collections import defaultdict
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, cast

import networkx as nx

from goap_editor.model.domain import Domain, Step, Target
from goap_editor.model.meaning import Requisite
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
    nodes: list[Step | Target] = [*domain.actions, *domain.goals]
    graph.add_nodes_from(node.key for node in nodes)
    places: defaultdict[str, defaultdict[Requisite, list[Place]]]
    places = defaultdict(lambda: defaultdict(list))
    for place, requisite in domain.requisites.items():
        places[requisite.fact.name][requisite].append(place)
    for giver, effect in domain.effects.items():
        for requisite, needers in places[effect.fact.name].items():
            if effect.helps(requisite):
                for needer in needers:
                    _add(graph, Link(giver, needer))
    return graph


def links_of(graph: LinkGraph) -> list[Link]:
    return [link for _, _, edge in graph.edges(data=True) for link in edge["links"]]


def _add(graph: LinkGraph, link: Link) -> None:
    ends = cast(Key, link.effect.owner), cast(Key, link.requisite.owner)
    graph.add_edge(*ends)
    graph.edges[ends].setdefault("links", []).append(link)
