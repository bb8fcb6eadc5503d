"""Forbid-iterative top-k planning: solves again with limits on how often actions may be used.

The cheapest plan under any limits has nothing to spare, since a part of it that was no heavier
would be within the limits too. Any other such plan uses one of its actions less often. So solving
again for each of its actions, with one use fewer allowed and the earlier limits kept, misses none.

All pending searches share one queue, by their lower bounds. One that never ends therefore cannot
hold back the plans of the others.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count
from typing import TypeAlias

from goap_editor.planning.memory_budget import MemoryBudget
from goap_editor.planning.problem import (
    NumericEffect,
    Operator,
    Path,
    Precondition,
    Problem,
    path_weight,
    uses_of,
)
from goap_editor.planning.solver import Solver
from goap_editor.work import Job, Work, batches

_Limits: TypeAlias = Mapping[str, int]

_BYTES_A_BRANCH = 1500
_TURN = 64


@dataclass(order=True, slots=True)
class _Branch:
    lower_bound: int
    unsolved: bool
    """Sorts a finished plan before searches that could at best tie with it."""
    order: int
    limits: _Limits = field(compare=False)
    job: Job[Path | None] | None = field(default=None, compare=False)
    solver: Solver | None = field(default=None, compare=False)


class ForbidIterative:
    """Iterating gives None after each piece of work, and each plan as soon as it is proved next."""

    def __init__(self, problem: Problem, best: Path, budget: MemoryBudget) -> None:
        self.lower_bound = path_weight(best)
        self._problem = problem
        self._budget = budget.share()
        self._order = count()
        self._queue = [_Branch(self.lower_bound, True, next(self._order), {})]
        self._tried: set[frozenset[tuple[str, int]]] = set()
        self._hopeless: list[_Limits] = []
        self._listed = [uses_of(best)]

    def __iter__(self) -> Iterator[Path | None]:
        while self._queue:
            branch = heappop(self._queue)
            self.lower_bound = branch.lower_bound
            if branch.unsolved:
                yield from self._work_on(branch)
            else:
                yield self._take_plan(branch)

    def _work_on(self, branch: _Branch) -> Work[None]:
        yield
        if branch.job is None:
            if any(_are_within(branch.limits, loose) for loose in self._hopeless):
                return
            # A listed plan that fits is the answer already: all lighter plans are listed too.
            if known := next((uses for uses in self._listed if _fits(uses, branch.limits)), None):
                self._split(branch, known)
                return
            branch.solver = Solver(
                (yield from _limited(self._problem, branch.limits)), self._budget
            )
            branch.job = Job(branch.solver.run())
        assert branch.solver is not None
        yield from branch.job.advance(_TURN)
        branch.lower_bound = max(branch.lower_bound, branch.solver.lower_bound)
        if branch.job.is_done:
            branch.unsolved, branch.solver = False, None
        if branch.unsolved or branch.job.result is not None:
            heappush(self._queue, branch)
        else:
            self._hopeless.append(branch.limits)

    def _take_plan(self, branch: _Branch) -> Path | None:
        assert branch.job is not None and branch.job.result is not None
        uses = uses_of(branch.job.result)
        self._split(branch, uses)
        if uses in self._listed:
            return None
        self._listed.append(uses)
        return branch.job.result

    def _split(self, branch: _Branch, uses: Counter[str]) -> None:
        for action, times in uses.items():
            limits = {**branch.limits, action: times - 1}
            if (identity := frozenset(limits.items())) not in self._tried:
                self._tried.add(identity)
                self._budget.add(_BYTES_A_BRANCH)
                heappush(self._queue, _Branch(branch.lower_bound, True, next(self._order), limits))


def _limited(problem: Problem, limits: _Limits) -> Work[Problem]:
    """Each limit is a counter that its action spends, so every algorithm works as before."""
    counters = {name: fact for fact, name in enumerate(limits, len(problem.tops))}

    def limited(operator: Operator) -> Operator:
        if operator.case is None or operator.case.name not in limits:
            return operator
        fact, allowed = counters[operator.case.name], limits[operator.case.name]
        spend = NumericEffect(fact, 0, allowed, -1) if allowed > 1 else NumericEffect(fact, 0, 0)
        return operator._replace(
            preconditions=(*operator.preconditions, Precondition(fact, 1, allowed)),
            effects=(*operator.effects, spend),
        )

    operators: list[Operator] = []
    for batch in batches(problem.operators):
        operators += map(limited, batch)
        yield
    return Problem(
        (*problem.tops, *limits.values()),
        (*problem.start, *limits.values()),
        operators,
        problem.goal,
    )


def _fits(uses: Counter[str], limits: _Limits) -> bool:
    return all(uses[action] <= allowed for action, allowed in limits.items())


def _are_within(tight: _Limits, loose: _Limits) -> bool:
    return all(action in tight and tight[action] <= allowed for action, allowed in loose.items())
