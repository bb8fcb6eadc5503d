"""Drops the moves that no plan worth having can use."""

from collections import defaultdict
from collections.abc import Sequence

from goap_editor.planning.problem import Move, Problem, Shift, Test, failures
from goap_editor.work import Work, batches

_TESTS_A_PIECE = 16


def brings_nearer(shift: Shift, test: Test, top: int) -> bool:
    """Whether it can bring a value that fails the test to pass it, or nearer to passing."""
    if test.negated:
        return not shift.sets or test.accepts(shift.low)
    if test.low > test.high:
        return False
    if shift.sets:
        return (test.low > 0 and shift.low > 0) or (test.high < top and shift.low < top)
    return (test.low > 0 and shift.added > 0) or (test.high < top and shift.added < 0)


def can_meet(shift: Shift, test: Test, top: int) -> bool:
    """Whether it can be the change after which the test passes, if it is used often enough."""
    return test.accepts(shift.low) if shift.sets else brings_nearer(shift, test, top)


def relevant(problem: Problem) -> Work[Problem]:
    """Keeps the moves that can help the goal, or a move that is kept.

    Any other move can be cut from a plan, which leaves a lighter one. Where a fact is only ever
    set, helping a test means passing it. A counter is different: `water = 3` does not pass
    `water > 3`, yet it can bring it nearer.
    """
    setters: defaultdict[int, dict[int, list[int]]] = defaultdict(dict)
    adders: defaultdict[int, dict[Shift, list[int]]] = defaultdict(dict)
    number = 0
    for batch in batches(problem.moves):
        for move in batch:
            for shift in move.shifts:
                if shift.sets:
                    setters[shift.fact].setdefault(shift.low, []).append(number)
                else:
                    adders[shift.fact].setdefault(shift, []).append(number)
            number += 1
        yield
    kept: set[int] = set()
    seen, pending = set(problem.goal), list(problem.goal)
    while pending:
        for _ in range(min(len(pending), _TESTS_A_PIECE)):
            test = pending.pop()
            helpers = _take_helpers(test, problem, setters[test.fact], adders.get(test.fact))
            for helper in set(helpers) - kept:
                kept.add(helper)
                pending += [each for each in problem.moves[helper].tests if each not in seen]
                seen.update(problem.moves[helper].tests)
        yield
    return problem._replace(moves=[problem.moves[number] for number in sorted(kept)])


def _take_helpers(
    test: Test,
    problem: Problem,
    setters: dict[int, list[int]],
    adders: dict[Shift, list[int]] | None,
) -> list[int]:
    """Takes them out, so that no other test looks at them again."""
    if adders is None:
        exact = test.low == test.high and not test.negated
        values = [test.low] if exact else [value for value in setters if test.accepts(value)]
        return [number for value in values for number in setters.pop(value, ())]
    top, fact = problem.tops[test.fact], test.fact
    shifts = [shift for shift in adders if brings_nearer(shift, test, top)]
    values = [v for v in setters if test.negated or brings_nearer(Shift(fact, v, v), test, top)]
    found = [number for shift in shifts for number in adders.pop(shift)]
    return found + [number for value in values for number in setters.pop(value)]


def reachable(problem: Problem) -> Work[Problem | None]:
    """Keeps the moves that could run if nothing were ever undone. None if the goal could not."""
    goal = Move(problem.goal, (), 0, None)
    moves = [*problem.moves, goal]
    waiting: defaultdict[int, dict[Test, list[int]]] = defaultdict(dict)
    lacking: list[int] = []
    for batch in batches(moves):
        for move in batch:
            unmet = failures(move.tests, problem.start)
            for test in unmet:
                waiting[test.fact].setdefault(test, []).append(len(lacking))
            lacking.append(len(unmet))
        yield
    ready = [number for number, count in enumerate(lacking) if not count]
    done: set[Shift] = set()
    while ready:
        batch_of_ready, ready[-_TESTS_A_PIECE:] = ready[-_TESTS_A_PIECE:], []
        for shift in {shift for number in batch_of_ready for shift in moves[number].shifts} - done:
            done.add(shift)
            ready += _wake(shift, waiting[shift.fact], lacking, problem.tops)
        yield
    if lacking[-1]:
        return None
    return problem._replace(
        moves=[m for m, n in zip(problem.moves, lacking, strict=False) if not n]
    )


def _wake(
    shift: Shift, waiting: dict[Test, list[int]], lacking: list[int], tops: Sequence[int]
) -> list[int]:
    """The moves that lack nothing once this shift has met what it can."""
    met = [test for test in waiting if can_meet(shift, test, tops[shift.fact])]
    woken = []
    for test in met:
        for number in waiting.pop(test):
            lacking[number] -= 1
            if not lacking[number]:
                woken.append(number)
    return woken
