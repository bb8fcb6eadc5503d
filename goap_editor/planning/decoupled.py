"""Decoupled search, for parts that are tied together only by a place, a purse or the like.

Those few facts are the centre, and the search branches only on the moves that change them. For
every other part, a leaf, it keeps the lowest price of each of the leaf's states along the route so
far. Twenty chores then add up instead of multiplying.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush
from math import prod
from typing import NamedTuple

from goap_editor.planning.leaves import Leaf, Values, after, all_pass
from goap_editor.planning.memory_budget import MemoryBudget
from goap_editor.planning.parts import Groups
from goap_editor.planning.problem import Move, Path, Problem
from goap_editor.work import Work, batches

_LARGEST_CENTRE = 3
_LARGEST_LEAF = 256
_FEWEST_LEAVES = 3
_ROUTES_A_PIECE = 8
_BYTES_A_NODE = 600


class Star(NamedTuple):
    centre: Sequence[int]
    leaves: Sequence[Sequence[int]]


class _Node(NamedTuple):
    centre: tuple[int, ...]
    prices: tuple[int, ...]
    """For each leaf, the number of its price list."""


class _Arrival(NamedTuple):
    weight: int
    before: _Node | None
    move: Move | None


def find_star(problem: Problem) -> Work[Star | None]:
    """The busiest facts become the centre, as few as leave only small leaves."""
    busy = Counter[int]()
    for batch in batches(problem.moves):
        busy.update(fact for move in batch for fact in _facts(move))
        yield
    for size in range(1, min(_LARGEST_CENTRE, len(busy) - _FEWEST_LEAVES) + 1):
        centre = sorted(fact for fact, _ in busy.most_common(size))
        groups, own = Groups(), list[Move]()
        for batch in batches(problem.moves):
            for move in batch:
                if not _changes_any(move, centre):
                    own.append(move)
                    groups.tie(_facts(move).difference(centre))
            yield
        leaves = defaultdict(list)
        for fact in range(len(problem.tops)):
            if fact not in centre:
                leaves[groups.leader(fact)].append(fact)
        sizes = [prod(problem.tops[fact] + 1 for fact in leaf) for leaf in leaves.values()]
        active = {groups.leader(shift.fact) for move in own for shift in move.shifts}
        if max(sizes) <= _LARGEST_LEAF and len(active) >= _FEWEST_LEAVES:
            return Star(centre, list(leaves.values()))
    return None


class Decoupled:
    def __init__(self, problem: Problem, star: Star, budget: MemoryBudget) -> None:
        self._problem = problem
        self._star = star
        self._budget = budget.share()
        self._leaves: list[Leaf] = []
        self._arrivals: dict[_Node, _Arrival] = {}
        self._frontier: list[tuple[int, bool, int, int, _Node]] = []
        self._routes: list[Move] = []
        self._settings: dict[tuple[int, ...], list[int]] = {}

    def run(self, on_progress: Callable[[int], None]) -> Work[Path | None]:
        yield from self._prepare()
        start = tuple(self._problem.start[fact] for fact in self._star.centre)
        if first := self._settled(start, [0] * len(self._leaves), None):
            self._reach(first[0], _Arrival(first[1], None, None))
        while self._frontier:
            bound, goes_on, _, weight, node = heappop(self._frontier)
            on_progress(bound)
            if weight == self._arrivals[node].weight:
                if not goes_on:
                    return self._path_to(node)
                yield from self._expand(node, weight)
        return None

    def _expand(self, node: _Node, weight: int) -> Work[None]:
        values = self._values(node.centre)
        for batch in batches(self._routes, _ROUTES_A_PIECE):
            for move in batch:
                if all_pass(move.tests, values):
                    centre = tuple(after(move.shifts, values).values())
                    if settled := self._settled(centre, node.prices, move):
                        self._reach(
                            settled[0], _Arrival(weight + move.weight + settled[1], node, move)
                        )
            yield

    def _reach(self, node: _Node, arrival: _Arrival) -> None:
        """A node is queued twice: as the end of the plan, and as a place to go on from."""
        if node in self._arrivals and self._arrivals[node].weight <= arrival.weight:
            return
        self._arrivals[node] = arrival
        self._budget.add(_BYTES_A_NODE + 16 * len(self._leaves), states=1)
        for goes_on, rest in ((False, self._to_finish(node)), (True, self._at_least(node))):
            if rest is not None:
                entry = arrival.weight + rest, goes_on, -len(self._arrivals), arrival.weight, node
                heappush(self._frontier, entry)

    def _prepare(self) -> Work[None]:
        leaf_of = {fact: n for n, facts in enumerate(self._star.leaves) for fact in facts}
        own: defaultdict[int, list[Move]] = defaultdict(list)
        visiting: defaultdict[int, list[Move]] = defaultdict(list)
        for batch in batches(self._problem.moves):
            for move in batch:
                if is_route := _changes_any(move, self._star.centre):
                    self._routes.append(move)
                for number in {leaf_of[fact] for fact in _facts(move) if fact in leaf_of}:
                    (visiting if is_route else own)[number].append(move)
            yield
        for number, facts in enumerate(self._star.leaves):
            self._leaves.append(
                Leaf(self._problem, facts, own[number], visiting[number], self._budget)
            )
            yield from self._leaves[-1].prepare()

    def _values(self, centre: Iterable[int]) -> Values:
        return dict(zip(self._star.centre, centre, strict=True))

    def _setting(self, centre: tuple[int, ...]) -> list[int]:
        if centre not in self._settings:
            values = self._values(centre)
            self._settings[centre] = [leaf.allowed(values) for leaf in self._leaves]
        return self._settings[centre]

    def _settled(
        self, centre: tuple[int, ...], prices: Sequence[int], move: Move | None
    ) -> tuple[_Node, int] | None:
        """The node after a move of the centre, and how much the leaves' lowest prices rose."""
        new, rise = [], 0
        for leaf, old, allowed in zip(self._leaves, prices, self._setting(centre), strict=True):
            if (settled := leaf.settled(old, move, allowed)) is None:
                return None
            new.append(settled[0])
            rise += settled[1]
        return _Node(centre, tuple(new)), rise

    def _at_least(self, node: _Node) -> int:
        return sum([leaf.at_least[n] for leaf, n in zip(self._leaves, node.prices, strict=True)])

    def _to_finish(self, node: _Node) -> int | None:
        prices = [leaf.to_finish[n] for leaf, n in zip(self._leaves, node.prices, strict=True)]
        if None in prices or not all_pass(self._problem.goal, self._values(node.centre)):
            return None
        return sum(filter(None, prices))

    def _path_to(self, end: _Node) -> Path:
        route: list[tuple[Move | None, list[int]]] = []
        node: _Node | None = end
        while node:
            route.insert(0, (self._arrivals[node].move, self._setting(node.centre)))
            node = self._arrivals[node].before
        stays = [[move] if move else [] for move, _ in route]
        for number, leaf in enumerate(self._leaves):
            for stay, move in leaf.cheapest_along([(m, allowed[number]) for m, allowed in route]):
                stays[stay].append(move)
        return tuple(move for stay in stays for move in stay)


def _changes_any(move: Move, facts: Sequence[int]) -> bool:
    return any(shift.fact in facts for shift in move.shifts)


def _facts(move: Move) -> set[int]:
    return {line[0] for line in (*move.tests, *move.shifts)}
