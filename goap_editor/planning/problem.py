"""A goal and its domain as bare numbers: what every technique reads, and what most return."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

from goap_editor.compiler.domain import ActionCase, CompiledGoal, Domain
from goap_editor.model.semantics import Beliefs, Comparison, Effect, Operation, Requisite
from goap_editor.work import Work, batches

_STEP_BITS = 64


class Test(NamedTuple):
    """The value lies from `low` to `high`; or, if `negated`, it does not."""

    fact: int
    low: int
    high: int
    negated: bool = False

    def accepts(self, value: int) -> bool:
        return (self.low <= value <= self.high) != self.negated


class Shift(NamedTuple):
    """Adds to the value, and then holds it from `low` to `high`. If those are equal, it sets."""

    fact: int
    low: int
    high: int
    added: int = 0

    @property
    def sets(self) -> bool:
        return self.low == self.high

    def result(self, value: int) -> int:
        return min(max(value + self.added, self.low), self.high)


class Move(NamedTuple):
    tests: tuple[Test, ...]
    shifts: tuple[Shift, ...]
    weight: int
    """Cost and steps in one number, so that the lightest plan is cheapest, then shortest."""
    step: ActionCase | None
    """None for a claim."""


class Problem(NamedTuple):
    """Fact n has the values from 0 to `tops[n]`."""

    tops: tuple[int, ...]
    start: tuple[int, ...]
    moves: Sequence[Move]
    goal: tuple[Test, ...]


Path: TypeAlias = tuple[Move, ...]


def weight_of(cost: int, steps: int) -> int:
    """Python's integers do not overflow, and no plan has enough steps to outweigh a thousandth."""
    return cost << _STEP_BITS | steps


def cost_and_steps(weight: int) -> tuple[int, int]:
    return divmod(weight, 1 << _STEP_BITS)


def path_weight(path: Path) -> int:
    return sum(move.weight for move in path)


def failures(tests: Iterable[Test], values: Sequence[int]) -> list[Test]:
    return [test for test in tests if not test.accepts(values[test.fact])]


def flaws(problem: Problem, start: Sequence[int], path: Path) -> list[int]:
    """The facts whose tests fail along the path or at its end, first things first."""
    values = list(start)
    found: dict[int, None] = {}
    for tests, shifts in (*(move[:2] for move in path), (problem.goal, ())):
        found |= {test.fact: None for test in failures(tests, values)}
        apply(shifts, values)
    return list(found)


def apply(shifts: Iterable[Shift], values: list[int]) -> None:
    for shift in shifts:
        values[shift.fact] = shift.result(values[shift.fact])


def uses_of(path: Path) -> Counter[str]:
    """The cases of one action count together."""
    return Counter(move.step.name for move in path if move.step)


def problem_of(domain: Domain, goal: CompiledGoal) -> Work[Problem]:
    """A line of the goal with several cases becomes a flag, which a free claim sets.

    There is a claim for each case. Whatever touches the line's facts clears the flag again.
    """
    facts = domain.facts.values()
    tops = [fact.high - fact.low for fact in facts]
    test_of, shift_of = cache(as_test), cache(as_shift)
    wanted: list[Test] = []
    claims: list[Move] = []
    clearing = defaultdict(list)
    for line in goal.conditions.values():
        if len(line.cases) == 1:
            wanted += map(test_of, line.cases[0])
            continue
        met = len(tops)
        tops.append(1)
        wanted.append(Test(met, 1, 1))
        for cases in batches(line.cases):
            claims += [Move(tuple(map(test_of, c)), (Shift(met, 1, 1),), 0, None) for c in cases]
            yield
        for index in {test.fact.index for test in line.tests}:
            clearing[index].append(Shift(met, 0, 0))
    moves = []
    for steps in batches(list(domain.cases)):
        for step in steps:
            shifts = tuple(map(shift_of, step.effects))
            if clearing:
                shifts += tuple(dict.fromkeys(c for each in shifts for c in clearing[each.fact]))
            tests = tuple(map(test_of, step.requisites))
            if any(test.negated for test in tests):  # `at == farm` says all that `at != mill` does.
                known = {test.fact for test in tests if test.low == test.high and not test.negated}
                tests = tuple(test for test in tests if not (test.negated and test.fact in known))
            moves.append(Move(tests, shifts, weight_of(step.cost, 1), step))
        yield
    start = as_values(domain, domain.start, len(tops))
    return Problem(tuple(tops), start, moves + claims, tuple(dict.fromkeys(wanted)))


def as_values(domain: Domain, beliefs: Beliefs, count: int) -> tuple[int, ...]:
    """The Beliefs as that many values of a problem. No line of the goal is claimed yet."""
    values = [beliefs[fact.index] - fact.low for fact in domain.facts.values()]
    return (*values, *[0] * (count - len(values)))


def renumbered(problem: Problem, facts: Sequence[int]) -> Work[Problem]:
    """The problem over just these facts. What is said of other facts is dropped."""
    new = {fact: number for number, fact in enumerate(facts)}

    def tests(old: Iterable[Test]) -> tuple[Test, ...]:
        return tuple(
            [Test(new[f], low, high, negated) for f, low, high, negated in old if f in new]
        )

    kept = []
    for batch in batches(problem.moves):
        for move in batch:
            shifts = tuple(
                [Shift(new[f], low, high, by) for f, low, high, by in move.shifts if f in new]
            )
            kept.append(Move(tests(move.tests), shifts, move.weight, move.step))
        yield
    tops, start = (tuple([each[fact] for fact in facts]) for each in (problem.tops, problem.start))
    return Problem(tops, start, kept, tests(problem.goal))


def span_of(tests: Iterable[Test], fact: int, top: int) -> tuple[int, int]:
    """The lowest and the highest value that the tests allow the fact, leaving `!=` aside."""
    low, high = 0, top
    for test in tests:
        if test.fact == fact and not test.negated:
            low, high = max(low, test.low), min(high, test.high)
    return low, high


def tests_by_fact(problem: Problem) -> Work[Mapping[int, set[Test]]]:
    found: defaultdict[int, set[Test]] = defaultdict(set)
    for test in problem.goal:
        found[test.fact].add(test)
    for batch in batches(problem.moves):
        for move in batch:
            for test in move.tests:
                found[test.fact].add(test)
        yield
    return found


def as_test(requisite: Requisite) -> Test:
    fact = requisite.fact
    number, top = requisite.number - fact.low, fact.high - fact.low
    if requisite.comparison is Comparison.NOT_EQUAL:
        if 0 < number < top:
            return Test(fact.index, number, number, negated=True)
        return Test(fact.index, int(number == 0), top - (number == top))
    low, high = {
        Comparison.EQUAL: (number, number),
        Comparison.LESS: (0, number - 1),
        Comparison.AT_MOST: (0, number),
        Comparison.GREATER: (number + 1, top),
        Comparison.AT_LEAST: (number, top),
    }[requisite.comparison]
    return Test(fact.index, max(low, 0), min(high, top))


def as_shift(effect: Effect) -> Shift:
    fact = effect.fact
    lowest, highest = (effect.result(end) - fact.low for end in (fact.low, fact.high))
    if effect.operation is Operation.SET or lowest == highest:
        return Shift(fact.index, lowest, lowest)
    return Shift(fact.index, 0, fact.high - fact.low, effect.number)
