"""The search of the C# and C++ runtimes, done again here, to count the work that a game will do.

It follows prepared_goal.hpp and planner.hpp in resources/runtimes/cpp. The tests hold the counts
equal.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from heapq import heappop, heappush
from itertools import islice
from typing import TypeAlias

from goap_editor.compiler.domain import Change, CompiledGoal, Domain, GroundAction
from goap_editor.language.expressions import Expression, Number, is_literal, readings
from goap_editor.model.semantics import Comparison, Fact, FactType, Operation, Requisite
from goap_editor.planning.chaining import chain_backward, chain_forward
from goap_editor.work import Work, finish

_MOST_VALUES = 4_000_000
_MOST_TRIES = 1_000_000
_UPWARD = (Comparison.GREATER, Comparison.AT_LEAST)
_DOWNWARD = (Comparison.LESS, Comparison.AT_MOST)
_Writers: TypeAlias = dict[int | None, list[tuple[int, Change]]]
"""The changes of one fact with their actions' numbers, by the value that they name, if any."""


def states_expanded(domain: Domain, goal: CompiledGoal, most: int) -> Work[int]:
    """It stops counting at `most`, and says `most` too if that takes too much room or work."""
    relevant = _RelevantActions(domain, goal)
    actions, least = relevant.chosen(domain.start)
    if any(not test.holds(domain.start) and test not in least for test in relevant.goal_tests):
        return 0
    caps = relevant.caps()
    start = tuple([min(value, caps.get(index, value)) for index, value in enumerate(domain.start)])
    weights, numbers = {start: (0, 0)}, {start: 0}
    frontier: list[tuple[float, int, int, tuple[int, ...]]] = [(0, 0, 0, start)]
    expanded: set[tuple[int, ...]] = set()
    while frontier and len(expanded) < most:
        *_, beliefs = heappop(frontier)
        if beliefs in expanded:
            continue
        expanded.add(beliefs)
        if goal.holds(beliefs):
            break
        for step in filter(None, (action.case_for(beliefs) for action in actions)):
            if (
                len(weights) * len(start) > _MOST_VALUES
                or len(expanded) * len(actions) > _MOST_TRIES
            ):
                return most
            values = list(beliefs)
            for effect in step.effects:
                if (index := effect.fact.index) in caps:
                    values[index] = min(effect.result(beliefs[index]), caps[index])
            after, weight = (
                tuple(values),
                (weights[beliefs][0] + step.cost, weights[beliefs][1] + 1),
            )
            unmet = (
                least.get(test, math.inf) for test in relevant.goal_tests if not test.holds(after)
            )
            if (rest := max(unmet, default=0)) < math.inf and weight < weights.get(
                after, (math.inf, 0)
            ):
                weights[after] = weight
                heappush(
                    frontier,
                    (weight[0] + rest, weight[1], numbers.setdefault(after, len(numbers)), after),
                )
        yield
    return len(expanded)


class _RelevantActions:
    def __init__(self, domain: Domain, goal: CompiledGoal) -> None:
        self._domain = domain
        self._tests: dict[Fact, set[Requisite]] = {}
        self._watched: dict[Fact, None] = {}
        self._inexact_tests: defaultdict[Fact, set[Requisite]] = defaultdict(set)
        self._plain_tests: dict[int, list[Requisite]] = {}
        self._writers: defaultdict[Fact, _Writers] = defaultdict(dict)
        for number, action in enumerate(domain.actions):
            for change in action.changes.values():
                by_value = self._writers[change.effect.fact]
                by_value.setdefault(_value_named(change), []).append((number, change))
        self.goal_tests = self._want(goal)
        needs: list[Requisite | Fact] = [*self.goal_tests, *self._watched]
        kept = finish(chain_backward(needs, self._achievers, self._needs))
        self._moves = [(domain.actions[number], self._plain_tests[number]) for number in kept]

    def _achievers(self, need: Requisite | Fact) -> list[int]:
        fact = need if isinstance(need, Fact) else need.fact
        writers = self._writers[fact]
        if isinstance(need, Fact):
            return [number for each in writers.values() for number, _ in each]
        values = (None, need.number) if need.comparison is Comparison.EQUAL else writers
        return [n for each in values for n, change in writers.get(each, ()) if _helps(change, need)]

    def _needs(self, number: int) -> list[Requisite | Fact]:
        action, known = self._domain.actions[number], len(self._watched)
        self._plain_tests[number] = self._want(action)
        self._watch(action.cost)
        newly_watched = islice(reversed(self._watched), len(self._watched) - known)
        return [*self._plain_tests[number], *newly_watched]

    def chosen(self, start: Sequence[int]) -> tuple[list[GroundAction], Mapping[Requisite, int]]:
        """The actions that could run, and the least that it costs to meet each test."""
        least: dict[Requisite, int] = {}

        def met_by(number: int) -> list[Requisite]:
            action, _ = self._moves[number]
            cost = action.cost.thousandths if isinstance(action.cost, Number) else 0
            met = [test for change in action.changes.values() for test in self._met_by(change)]
            least.update({test: min(cost, least.get(test, cost)) for test in met})
            return met

        def unmet(number: int) -> list[Requisite]:
            return [test for test in self._moves[number][1] if not test.holds(start)]

        runnable = finish(chain_forward(range(len(self._moves)), unmet, met_by))
        return [self._moves[number][0] for number in runnable], least

    def caps(self) -> dict[int, int]:
        """For each fact that is part of a state."""
        changes = [change for action, _ in self._moves for change in action.changes.values()]
        falling = {
            e.fact
            for amount, e in changes
            if e.operation is Operation.ADD and (e.number < 0 or not is_literal(amount))
        }
        caps = {}
        for fact in {effect.fact for _, effect in changes} & {*self._tests, *self._watched}:
            edges = (
                t.number + (t.comparison not in (Comparison.AT_LEAST, Comparison.LESS))
                for t in self._tests.get(fact, ())
            )
            caps[fact.index] = (
                fact.high if fact in falling or fact in self._watched else fact.clamp(max(edges))
            )
        return caps

    def _want(self, domino: GroundAction | CompiledGoal) -> list[Requisite]:
        plain = []
        for line in domino.conditions.values():
            if (test := line.plain_test) and not self._domain.follows(test.fact):
                self._tests.setdefault(test.fact, set()).add(test)
                if test.comparison is not Comparison.EQUAL:
                    self._inexact_tests[test.fact].add(test)
                plain.append(test)
            else:
                self._watch(line.formula)
        return plain

    def _watch(self, formula: Expression) -> None:
        for fact in (reading.fact for reading in readings(formula)):
            if fact not in self._watched:
                self._watched[fact] = None
                if self._domain.follows(fact):
                    self._watch(self._domain.computed[fact.name].formula)

    def _met_by(self, change: Change) -> Iterable[Requisite]:
        fact = change.effect.fact
        tests = self._tests.get(fact, set())
        if (value := _value_named(change)) is not None:
            tests = tests & {Requisite(fact, Comparison.EQUAL, value)} | self._inexact_tests[fact]
        return (test for test in tests if _may_meet(change, test))


def _value_named(change: Change) -> int | None:
    """Of a flag or a choice."""
    is_named = change.effect.fact.type is not FactType.COUNTER and is_literal(change.amount)
    return change.effect.number if is_named else None


def _helps(change: Change, test: Requisite) -> bool:
    fact, operation, _ = change.effect
    return (operation is Operation.SET and fact.type is FactType.COUNTER) or _may_meet(change, test)


def _may_meet(change: Change, test: Requisite) -> bool:
    _, operation, number = change.effect
    if not is_literal(change.amount):
        return True
    if operation is Operation.SET:
        return test.accepts(number)
    return bool(number) and test.comparison not in (_DOWNWARD if number > 0 else _UPWARD)
