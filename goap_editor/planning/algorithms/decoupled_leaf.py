"""One leaf of a decoupled search: a few facts, with all their states written out."""

from collections.abc import Iterable, Sequence
from heapq import heapify, heappop, heappush
from typing import NamedTuple, TypeAlias

from goap_editor.planning.memory_budget import MemoryBudget
from goap_editor.planning.problem import NumericEffect, Operator, Precondition, Problem
from goap_editor.work import Work

_STATES_A_PIECE = 8
_BYTES_A_PRICE = 110

Values: TypeAlias = dict[int, int]
"""Of some facts only. Conditions and effects of other facts are passed over."""

_Trail: TypeAlias = tuple[tuple[int, Operator], ...]
"""A leaf's operators, each with the number of the stay of the centre in which it runs."""
_Offers: TypeAlias = dict[int, tuple[int, _Trail]]
"""For each state: its price, and the operators that lead there."""


def all_pass(conditions: Iterable[Precondition], values: Values) -> bool:
    return all(
        condition.accepts(values[condition.fact])
        for condition in conditions
        if condition.fact in values
    )


def after(effects: Iterable[NumericEffect], values: Values) -> Values:
    return values | {s.fact: s.result(values[s.fact]) for s in effects if s.fact in values}


class _Edge(NamedTuple):
    operator: int
    target: int


class Leaf:
    """`own` operators change just this leaf. `visiting` ones touch it and change the centre."""

    def __init__(
        self,
        problem: Problem,
        facts: Sequence[int],
        own: Sequence[Operator],
        visiting: Sequence[Operator],
        budget: MemoryBudget,
    ) -> None:
        self.at_least: list[int] = []
        """For each price list: the least that the leaf's goal could come to."""
        self.to_finish: list[int | None] = []
        """What it comes to with no further operator, if it can be had."""
        self._problem = problem
        self._own = own
        self._budget = budget
        self._operators = [*own, *visiting]
        self._visits = {id(operator): number for number, operator in enumerate(visiting, len(own))}
        self._states = [{fact: problem.start[fact] for fact in facts}]
        self._edges: list[list[_Edge]] = []
        self._rest: dict[int, int] = {}
        self._goals: set[int] = set()
        self._lists: list[tuple[tuple[int, int], ...]] = []
        self._list_numbers: dict[tuple[tuple[int, int], ...], int] = {}
        self._settled: dict[tuple[int, int | None, int], tuple[int, int] | None] = {}

    def prepare(self) -> Work[None]:
        """Finds the states, and how far each is from the goal if the centre always obliges."""
        numbers = {tuple(self._states[0].values()): 0}
        back: list[tuple[int, int, int]] = []
        for source, values in enumerate(self._states):
            self._edges.append([])
            for number, operator in enumerate(self._operators):
                if all_pass(operator.preconditions, values):
                    new = after(operator.effects, values)
                    target = numbers.setdefault(tuple(new.values()), len(numbers))
                    if target == len(self._states):
                        self._states.append(new)
                    self._edges[source].append(_Edge(number, target))
                    back.append((source, target, operator.weight if number < len(self._own) else 0))
            if source % _STATES_A_PIECE == 0:
                yield
        goal = [condition for condition in self._problem.goal if condition.fact in self._states[0]]
        self._goals = {n for n, values in enumerate(self._states) if all_pass(goal, values)}
        yield from self._find_rest(back)
        self._lists.append(((0, 0),))
        self.at_least.append(0)
        self.to_finish.append(None)

    def _find_rest(self, back: Sequence[tuple[int, int, int]]) -> Work[None]:
        self._rest = dict.fromkeys(self._goals, 0)
        is_changing = True
        while is_changing:
            is_changing = False
            for source, target, weight in reversed(back):
                if target in self._rest:
                    rest = self._rest[target] + weight
                    if source not in self._rest or rest < self._rest[source]:
                        self._rest[source], is_changing = rest, True
            if len(self._states) > _STATES_A_PIECE:
                yield

    def allowed(self, centre: Values) -> int:
        """Which of its own operators the centre allows, as bits."""
        return sum(
            all_pass(operator.preconditions, centre) << n for n, operator in enumerate(self._own)
        )

    def settled(
        self, prices: int, operator: Operator | None, allowed: int
    ) -> tuple[int, int] | None:
        """The price list after an operator of the centre and any of its own, less its lowest price.

        That price comes second. None if the leaf cannot go along, or has lost its goal.
        """
        key = prices, self._visits.get(id(operator)), allowed
        if key not in self._settled:
            offers = self._stay(
                {s: (price, ()) for s, price in self._lists[prices]}, operator, allowed, 0
            )
            lowest = min((price for price, _ in offers.values()), default=0)
            new = tuple(sorted((state, price - lowest) for state, (price, _) in offers.items()))
            self._budget.add(_BYTES_A_PRICE * (2 + len(new)))
            self._settled[key] = (self._number(new), lowest) if new else None
        return self._settled[key]

    def cheapest_along(self, route: Sequence[tuple[Operator | None, int]]) -> _Trail:
        offers: _Offers = {0: (0, ())}
        for stay, (operator, allowed) in enumerate(route):
            offers = self._stay(offers, operator, allowed, stay)
        return offers[min(self._goals & offers.keys(), key=lambda state: offers[state][0])][1]

    def _number(self, prices: tuple[tuple[int, int], ...]) -> int:
        if prices not in self._list_numbers:
            self._list_numbers[prices] = len(self._lists)
            self._lists.append(prices)
            self.at_least.append(min(price + self._rest[state] for state, price in prices))
            self.to_finish.append(min((p for s, p in prices if s in self._goals), default=None))
        return self._list_numbers[prices]

    def _stay(self, before: _Offers, operator: Operator | None, allowed: int, stay: int) -> _Offers:
        """Dijkstra's algorithm over the allowed operators, after the centre's own."""
        visit = self._visits.get(id(operator))
        arrivals = [
            (price, target, trail)
            for state, (price, trail) in before.items()
            for target in (
                [state] if visit is None else [t for m, t in self._edges[state] if m == visit]
            )
        ]
        queue = [(price, n, state, trail) for n, (price, state, trail) in enumerate(arrivals)]
        heapify(queue)
        order = len(queue)
        offers: _Offers = {}
        while queue:
            price, _, state, trail = heappop(queue)
            if state in self._rest and state not in offers:
                offers[state] = price, trail
                for number, target in self._edges[state]:
                    if allowed >> number & 1:
                        own, order = self._own[number], order + 1
                        heappush(queue, (price + own.weight, order, target, (*trail, (stay, own))))
        return offers
