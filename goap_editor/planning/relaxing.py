"""Lays out who needs and who helps each test, for the estimates in which nothing is undone."""

from collections import defaultdict
from functools import cache
from itertools import accumulate, chain
from typing import NamedTuple

from goap_editor.planning.kernel.columns import Column, column
from goap_editor.planning.kernel.relaxation import Additive, LandmarkCut
from goap_editor.planning.packing import Packer
from goap_editor.planning.problem import Shift, Test, cost_and_steps
from goap_editor.planning.pruning import can_meet
from goap_editor.work import Work, batches

_ALWAYS = (0, 0, 0, 0, 0, 0)


class Relaxed(NamedTuple):
    tables: tuple[Column, Column, Column, Column]
    weights: list[tuple[int, int]]
    goal_count: int

    def additive(self, *, by_steps: bool = False) -> Additive:
        """With `by_steps` all moves are as dear as the dearest, so none is shunned for its cost."""
        prices = [cost + 1 for cost, _ in self.weights]
        estimate = Additive(
            *self.tables, column([max(prices, default=1)] * len(prices) if by_steps else prices)
        )
        estimate.goal_count = self.goal_count
        return estimate

    def landmark_cut(self) -> LandmarkCut:
        """For up to 40,000 moves, all their prices together stay below DEAD_END."""
        unit = len(self.weights) + 1
        prices = column(cost * unit + steps for cost, steps in self.weights)
        estimate = LandmarkCut(*self.tables, prices)
        estimate.goal_count = self.goal_count
        estimate.prepare(unit)
        return estimate


def relaxed(packer: Packer) -> Work[Relaxed]:
    """The goal's tests must differ from each other."""
    problem = packer.problem
    numbers = {test: number for number, test in enumerate(problem.goal)}
    needs: list[list[int]] = []
    for batch in batches(problem.moves):
        needs += [[numbers.setdefault(test, len(numbers)) for test in m.tests] for m in batch]
        yield
    on_fact: defaultdict[int, list[Test]] = defaultdict(list)
    for test in numbers:
        on_fact[test.fact].append(test)

    @cache
    def helped_by(shift: Shift) -> list[int]:
        top, tests = problem.tops[shift.fact], on_fact[shift.fact]
        return [numbers[test] for test in tests if can_meet(shift, test, top)]

    needers: list[list[int]] = [[] for _ in range(len(numbers) + 1)]
    helpers: list[list[int]] = [[] for _ in needers]
    helped: list[list[int]] = []
    strides: list[int] = []
    for batch in batches(problem.moves):
        for move in batch:
            number = len(helped)
            needs[number] = list(dict.fromkeys(needs[number])) or [len(numbers)]
            helped.append([test for shift in move.shifts for test in helped_by(shift)])
            strides += [abs(shift.added) for shift in move.shifts for _ in helped_by(shift)]
            for test_number in needs[number]:
                needers[test_number].append(number)
            for test_number in helped[number]:
                helpers[test_number].append(number)
        yield
    lists = [*needers, *needs, *helpers, *helped]
    links = column(chain(*lists))
    yield
    tests = chain(*((*packer.fields[fact], *rest) for fact, *rest in numbers), _ALWAYS)
    firsts = column(accumulate(map(len, lists), initial=0))
    tables = column(tests), links, firsts, column([0] * (len(links) - len(strides)) + strides)
    return Relaxed(
        tables, [cost_and_steps(move.weight) for move in problem.moves], len(problem.goal)
    )
