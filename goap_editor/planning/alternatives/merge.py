"""Merges the alternatives of the independent parts, cheapest first, as in k-best enumeration.

An alternative is a plan from which no step can be spared. It is made of one such plan for each
part.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, cycle
from typing import NamedTuple

from goap_editor.planning.alternatives.forbid_iterative import ForbidIterative
from goap_editor.planning.alternatives.multiset_astar import MultisetAStar
from goap_editor.planning.memory_budget import MemoryBudget
from goap_editor.planning.portfolio import Portfolio
from goap_editor.planning.problem import Path, path_weight, uses_of
from goap_editor.work import Job, Work, take_turns

_TURN = 64
_SECOND_TURN = 3
"""Multiset A* is the quicker, but forbidding can prove that a list is complete."""


class _PartPlans:
    """Two algorithms take turns. Each goes by weight, so whichever has a new plan has the next."""

    def __init__(self, portfolio: Portfolio, budget: MemoryBudget) -> None:
        assert portfolio.solution
        best, config = portfolio.solution
        assert best is not None
        self.plans = [best]
        self.weights = [path_weight(best)]
        self.is_complete = False
        self._listers: list[MultisetAStar | ForbidIterative] = []
        if config:
            self._listers.append(MultisetAStar(config, budget))
        self._listers.append(ForbidIterative(portfolio.problem, best, budget))
        uses = [uses_of(best)]
        jobs = [Job(_collect(lister, self.plans, self.weights, uses)) for lister in self._listers]
        self._listing = Job(take_turns(cycle(zip(jobs, (_TURN, _SECOND_TURN), strict=False))))

    @property
    def lower_bound(self) -> int:
        """Of the next plan."""
        return max([self.weights[-1], *(each.lower_bound for each in self._listers)])

    def work(self) -> Work[None]:
        """For one turn, or until there is another plan."""
        known = len(self.plans)
        for _ in self._listing.advance(_TURN):
            if len(self.plans) > known:
                return
            yield
        if self._listing.is_done:
            self.is_complete, self._listers = True, []


def _collect(
    lister: Iterable[Path | None], plans: list[Path], weights: list[int], uses: list[Counter[str]]
) -> Work[None]:
    for path in lister:
        if path is not None and uses_of(path) not in uses:
            plans.append(path)
            weights.append(path_weight(path))
            uses.append(uses_of(path))
        yield


class _Choice(NamedTuple):
    """Which plan each part takes, where that is not its first. `part` changed last."""

    ranks: dict[int, int]
    part: int
    others: int
    """The weight of all the other parts."""


class Alternatives:
    """Iterating gives None after each piece of work, and each plan as soon as it is proved next."""

    def __init__(self, portfolios: Sequence[Portfolio], budget: MemoryBudget) -> None:
        self._parts = [_PartPlans(portfolio, budget) for portfolio in portfolios]
        self.lower_bound = sum(portfolio.lower_bound for portfolio in portfolios)
        """No plan that is still to come is lighter than this."""
        self._order = count()
        self._queue: list[tuple[int, bool, int, _Choice]] = []
        """At equal weights a known plan comes before one that could at best tie with it."""

    def __iter__(self) -> Iterator[Path | None]:
        self._push_successors({}, 0, self.lower_bound)
        while self._queue:
            self.lower_bound, is_unknown, _, choice = heappop(self._queue)
            part = self._parts[choice.part]
            if not is_unknown:
                self._push_successors(choice.ranks, choice.part, self.lower_bound)
                plans = (p.plans[choice.ranks.get(n, 0)] for n, p in enumerate(self._parts))
                yield tuple(operator for plan in plans for operator in plan)
                continue
            if choice.ranks[choice.part] == len(part.plans):
                yield from part.work()
            self._push(choice)
            yield None

    def _push_successors(self, ranks: dict[int, int], first: int, weight: int) -> None:
        """Only parts from the last changed one on may change, so each choice comes up once."""
        for number in range(first, len(self._parts)):
            rank = ranks.get(number, 0)
            others = weight - self._parts[number].weights[rank]
            self._push(_Choice({**ranks, number: rank + 1}, number, others))

    def _push(self, choice: _Choice) -> None:
        part, rank = self._parts[choice.part], choice.ranks[choice.part]
        if rank < len(part.plans):
            entry = choice.others + part.weights[rank], False
        elif part.is_complete:
            return
        else:
            entry = choice.others + part.lower_bound, True
        heappush(self._queue, (*entry, next(self._order), choice))
