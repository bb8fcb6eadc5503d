"""The problem turned round: a state says what must hold from here on, and moves are undone.

A need has two sides, each a fact of its own: how far above 0 the value must be, and how far below
its top. Searching backward tries only moves that meet a need, so nothing is made for nothing and
a counter needs no cap.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from goap_editor.planning.problem import Move, Problem, Shift, Test, span_of, tests_by_fact
from goap_editor.work import Work, batches

_MOST_FORKS = 6
_MOST_FACTS = 5000
_MOVES_A_PIECE = 4


class Side(NamedTuple):
    """A fact counted from below or, if `flipped`, from above."""

    fact: int
    top: int
    flipped: bool

    def of(self, value: int) -> int:
        return self.top - value if self.flipped else value

    def span(self, tests: Sequence[Test]) -> tuple[int, int]:
        low, high = span_of(tests, self.fact, self.top)
        return (self.top - high, self.top - low) if self.flipped else (low, high)


class Backward(NamedTuple):
    problem: Problem
    sides: Sequence[Side]
    sources: Sequence[int]
    """For each move, the number of the forward move that it undoes."""


class _Way(NamedTuple):
    """One case of what undoing a move does to one side."""

    test: Test
    shift: Shift
    helps_above: int | None
    """It weakens a need that is higher than this."""


def backward(problem: Problem) -> Work[Backward | None]:
    """None if the goal has a `!=`, if a move would split into too many, or if it is huge."""
    if len(problem.tops) > _MOST_FACTS or any(test.negated for test in problem.goal):
        return None
    tests = yield from tests_by_fact(problem)
    sides = [
        side
        for fact, top in enumerate(problem.tops)
        for side in (Side(fact, top, False), Side(fact, top, True))
        if any(test.negated or side.span([test])[0] for test in tests.get(fact, ()))
    ]
    numbered: dict[int, list[tuple[int, Side]]] = {}
    for number, side in enumerate(sides):
        numbered.setdefault(side.fact, []).append((number, side))
    moves: list[Move] = []
    sources: list[int] = []
    for batch in batches(range(len(problem.moves)), _MOVES_A_PIECE):
        for source in batch:
            if _forks(problem.moves[source], problem.tops) > _MOST_FORKS:
                return None
            moves += _undoings(problem.moves[source], numbered, problem.tops)
            sources += [source] * (len(moves) - len(sources))
        yield
    goals: dict[int, list[Test]] = {}
    for test in problem.goal:
        goals.setdefault(test.fact, []).append(test)
    start = tuple(side.span(goals.get(side.fact, ()))[0] for side in sides)
    met = (Test(n, 0, side.of(problem.start[side.fact])) for n, side in enumerate(sides))
    tops = tuple(side.top for side in sides)
    goal = tuple(test for test in met if test.high < tops[test.fact])
    return Backward(Problem(tops, start, moves, goal), sides, sources)


def _forks(move: Move, tops: Sequence[int]) -> int:
    """Each `!=`, and each shift that may stop at the end of its range, doubles the cases."""
    forks = sum(test.negated for test in move.tests)
    for fact, _, _, added in move.shifts:
        low, high = span_of(move.tests, fact, tops[fact])
        forks += low + added < 0 or high + added > tops[fact]
    return forks


def _undoings(
    move: Move, sides: dict[int, list[tuple[int, Side]]], tops: Sequence[int]
) -> Iterator[Move]:
    shifts = {shift.fact: shift for shift in move.shifts}
    facts = sorted({*shifts, *(test.fact for test in move.tests)})
    for tests in product(*(_plain(test, tops[test.fact]) for test in move.tests)):
        spans = (span_of(tests, fact, tops[fact]) for fact in facts)
        if any(low > high for low, high in spans):
            continue
        options = [
            _ways(number, side, tests, shifts.get(fact))
            for fact in facts
            for number, side in sides.get(fact, ())
        ]
        for ways in product(*options):
            limits = [way.test for way in ways]
            changes = tuple(way.shift for way in ways)
            for way in ways:
                if way.helps_above is not None and way.helps_above < way.test.high:
                    helps = way.test._replace(low=max(way.test.low, way.helps_above + 1))
                    others = (test for test in limits if test is not way.test)
                    yield Move((helps, *others), changes, move.weight, move.step)


def _plain(test: Test, top: int) -> list[Test]:
    if not test.negated:
        return [test]
    return [Test(test.fact, 0, test.low - 1), Test(test.fact, test.high + 1, top)]


def _ways(number: int, side: Side, tests: Sequence[Test], shift: Shift | None) -> list[_Way]:
    low, high = side.span(tests)
    if shift and shift.sets:
        return [_Way(Test(number, 0, side.of(shift.low)), Shift(number, low, low), low)]
    gain = 0 if shift is None else -shift.added if side.flipped else shift.added
    carried = Shift(number, low, side.top, -gain if low < side.top else 0)
    most = min(high + gain, side.top)
    if low + gain >= 0:
        return [_Way(Test(number, 0, most), carried, low if gain > 0 else None)]
    # A loss stops at the end of the range, so where nothing is needed it needs nothing.
    nothing = _Way(Test(number, 0, 0), Shift(number, low, low), None)
    return [nothing, _Way(Test(number, 1, most), carried, None)] if most >= 1 else [nothing]
