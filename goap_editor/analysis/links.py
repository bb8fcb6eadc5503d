"""The graph of actions and goals, with an edge wherever an effect can help a requisite."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, cast

import networkx as nx

from goap_editor.model.domain import Domain
from goap_editor.model.meaning import Effect, Requisite
from goap_editor.model.project import Key, Place

if TYPE_CHECKING:
    LinkGraph: TypeAlias = nx.DiGraph[Key]
else:
    LinkGraph = nx.DiGraph

_Bundle: TypeAlias = tuple[list[Place], list[Place]]
"""The lines that have one effect, and the lines that it helps."""

_FEW_LINES = 30
_MOST_LINKS_A_LINE = 5


class Link(NamedTuple):
    effect: Place
    requisite: Place

    @property
    def giver(self) -> Key:
        return cast(Key, self.effect.owner)

    @property
    def needer(self) -> Key:
        return cast(Key, self.requisite.owner)


def links_in(domain: Domain, *, with_hubs: bool = False) -> list[Link]:
    """A hub is a fact that so many give and so many need that its links would bury all others."""
    givers: defaultdict[int, dict[Effect, list[Place]]] = defaultdict(dict)
    needers: defaultdict[int, dict[Requisite, list[Place]]] = defaultdict(dict)
    for place, effects in domain.effects.items():
        for effect in effects:
            givers[effect.fact.index].setdefault(effect, []).append(place)
    for place, tests in domain.requisites.items():
        for test in tests:
            needers[test.fact.index].setdefault(test, []).append(place)
    links = []
    for fact in givers:
        bundles = list(_bundles(givers[fact], needers[fact]))
        if with_hubs or not _is_hub(bundles):
            links += [Link(a, b) for starts, ends in bundles for a in starts for b in ends]
    return list(dict.fromkeys(links))


def link_graph(domain: Domain, *, with_hubs: bool = False) -> LinkGraph:
    """Nodes are domino keys. Each edge has `links`: every pair of lines that it stands for."""
    graph = LinkGraph()
    graph.add_nodes_from(domino.key for domino in domain.dominoes)
    for link in sorted(links_in(domain, with_hubs=with_hubs)):
        graph.add_edge(link.giver, link.needer)
        graph.edges[link.giver, link.needer].setdefault("links", []).append(link)
    return graph


def _bundles(
    givers: Mapping[Effect, list[Place]], needers: Mapping[Requisite, list[Place]]
) -> Iterator[_Bundle]:
    for effect, starts in givers.items():
        yield starts, [end for test, ends in needers.items() if effect.helps(test) for end in ends]


def _is_hub(bundles: Sequence[_Bundle]) -> bool:
    """Counted by lines, not by pairs of them, so that the time stays linear."""
    links = sum([len(starts) * len(ends) for starts, ends in bundles])
    if links <= _FEW_LINES:
        return False
    lines = len({place for starts, ends in bundles for place in (*starts, *ends)})
    return lines > _FEW_LINES and links > _MOST_LINKS_A_LINE * lines
