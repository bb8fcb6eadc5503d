"""Which way a domain flows: from what can run at the start, toward the goals."""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from math import inf
from typing import NamedTuple, TypeAlias

import networkx as nx

from goap_editor.analysis.links import Link, ends_by_fact
from goap_editor.analysis.queries import cheapest
from goap_editor.analysis.walkthrough import walk_through
from goap_editor.compiler.domain import Domain
from goap_editor.model.project import Key, Place
from goap_editor.work import finish

Pair: TypeAlias = tuple[Key, Key]

_MOST_LINKS_A_LINE = 5
_HUB_PULL = 0.3
_MOST_ACTIONS_PLANNED, _MOST_GOALS_PLANNED, _PIECES_A_PLAN = 150, 4, 1500


class Flow(NamedTuple):
    pulls: Mapping[Pair, float]
    """For an achiever and its needer: how much they would like to be level."""
    rounds: Mapping[Key, float]
    """How many steps must come before a domino can run, if nothing is ever undone."""
    planned: Sequence[Pair] = ()
    """The links of the cheapest plans that lead to a domino first used later, in that order."""

    def along_the_plans(self) -> "Flow":
        """A step then counts as later than all that supplied it, not just than what could.

        An action outside the plans moves along with whatever it came after.
        """
        rounds, steps = dict(self.rounds), {key for pair in self.planned for key in pair}
        for achiever, needer in self.planned:
            rounds[needer] = max(rounds.get(needer, 0), rounds.get(achiever, 0) + 1)
        for a, b in sorted(self.pulls, key=lambda pair: self.rounds.get(pair[1], inf)):
            if b not in steps and self.rounds.get(a, inf) < self.rounds.get(b, -inf):
                rounds[b] = max(rounds[b], rounds[a] + 1)
        return Flow(self.pulls, rounds)

    def among(self, keys: Collection[Key]) -> "Flow":
        pulls = {(a, b): pull for (a, b), pull in self.pulls.items() if a in keys and b in keys}
        return self._replace(pulls=pulls)

    def merged(self, leaders: Mapping[Key, Key]) -> "Flow":
        """Those that have a leader count as that one."""
        pulls: defaultdict[Pair, float] = defaultdict(float)
        for (a, b), pull in self.pulls.items():
            pulls[leaders.get(a, a), leaders.get(b, b)] += pull
        rounds = dict(self.rounds)
        for key, leader in leaders.items():
            rounds[leader] = min(rounds.get(leader, inf), rounds.get(key, inf))
        return Flow({(a, b): pull for (a, b), pull in pulls.items() if a != b}, rounds)

    def forward_pairs(self) -> list[Pair]:
        """They form no cycle: within one, only those count whose achiever can run sooner."""
        graph: nx.DiGraph[Key] = nx.DiGraph(list(self.pulls))
        cycles = nx.strongly_connected_components(graph)
        cycle_of = {key: n for n, keys in enumerate(cycles) if len(keys) > 1 for key in keys}
        return [
            (a, b)
            for a, b in self.pulls
            if cycle_of.get(a, -1) != cycle_of.get(b, -2)
            or self.rounds.get(a, inf) < self.rounds.get(b, inf)
        ]


def flow_of(domain: Domain) -> Flow:
    links: dict[Link, float] = {}
    for _, ends in ends_by_fact(domain):
        plain = ends.without_inequalities()
        if not plain.has_more_links_than(
            _MOST_LINKS_A_LINE * (len(plain.effects) + len(plain.tests))
        ):
            links |= dict.fromkeys(plain.links(), _HUB_PULL if ends.is_hub() else 1)
    pulls: defaultdict[Pair, float] = defaultdict(float)
    for link, pull in links.items():
        if link.achiever != link.needer:
            pulls[link.achiever, link.needer] += pull
    return Flow(pulls, _rounds(domain, links), list(_planned_pairs(domain)))


def _planned_pairs(domain: Domain) -> Iterator[Pair]:
    is_quick = len(domain.actions) <= _MOST_ACTIONS_PLANNED and not domain.mistakes
    for goal in domain.goals[:_MOST_GOALS_PLANNED] if is_quick else ():
        if plan := finish(cheapest(domain, goal, _PIECES_A_PLAN)).plan:
            walked = walk_through(domain, goal, plan)
            first = {key: numbers[0] for key, numbers in walked.step_numbers().items()}
            links = (Link(supply.achiever, supply.needer) for supply in walked.supplies)
            pairs = {(link.achiever, link.needer) for link in links if link.needer in first}
            onward = (pair for pair in pairs if first[pair[0]] < first[pair[1]])
            yield from sorted(onward, key=lambda pair: first[pair[1]])


def _rounds(domain: Domain, links: Iterable[Link]) -> dict[Key, float]:
    """Relaxed reachability, breadth first. A line that nothing gives holds nobody up."""
    met = {at for d in domain.dominoes for at, c in d.conditions.items() if c.holds(domain.start)}
    lines = {at for domino in domain.dominoes for at in domino.conditions}
    gives: defaultdict[Key, list[Link]] = defaultdict(list)
    waits_for: defaultdict[Key, set[Place]] = defaultdict(set)
    for link in links:
        if link.requisite in lines and link.requisite not in met and link.achiever != link.needer:
            gives[link.achiever].append(link)
            waits_for[link.needer].add(link.requisite)
    rounds: dict[Key, float] = {d.key: 0 for d in domain.dominoes if d.key not in waits_for}
    ready = deque(rounds)
    while ready:
        for link in gives.get(key := ready.popleft(), ()):
            waits_for[link.needer].discard(link.requisite)
            if not waits_for[link.needer] and link.needer not in rounds:
                rounds[link.needer] = rounds[key] + 1
                ready.append(link.needer)
    return rounds
