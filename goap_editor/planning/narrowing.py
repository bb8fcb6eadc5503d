"""Cuts counters off where no test can tell the difference. No cap is ever guessed."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from goap_editor.planning.problem import Move, Problem, Shift, Test, tests_by_fact
from goap_editor.work import Work, batches


def narrowed(problem: Problem) -> Work[Problem]:
    if all(top <= 1 for top in problem.tops):
        return problem
    return (yield from within(problem, (yield from telling_ranges(problem, [problem.start]))))


def telling_ranges(
    problem: Problem, starts: Collection[Sequence[int]]
) -> Work[dict[int, tuple[int, int]]]:
    """For the facts that can do with a narrower range, from any of these starts."""
    tests = yield from tests_by_fact(problem)
    shifts: defaultdict[int, set[Shift]] = defaultdict(set)
    for batch in batches(problem.moves):
        for move in batch:
            for shift in move.shifts:
                shifts[shift.fact].add(shift)
        yield
    ranges = {}
    for fact, top in enumerate(problem.tops):
        low, high = _range(top, {start[fact] for start in starts}, tests[fact], shifts[fact])
        # A fact that is only ever set has no more states for a wider range.
        if high - low < (top if any(shift.added for shift in shifts[fact]) else top // 2):
            ranges[fact] = low, high
    return ranges


def within(problem: Problem, ranges: Mapping[int, tuple[int, int]]) -> Work[Problem]:
    """Values beyond a fact's new range count as its nearest end. It starts at 0 again."""
    if not ranges:
        return problem

    def held(fact: int, value: int) -> int:
        low, high = ranges.get(fact, (0, problem.tops[fact]))
        return min(max(value, low), high) - low

    def test(old: Test) -> Test:
        if old.fact not in ranges:
            return old
        low, high = ranges[old.fact]
        if old.low > high or old.high < low:
            return Test(old.fact, 0, high - low) if old.negated else Test(old.fact, 1, 0)
        return Test(old.fact, held(old.fact, old.low), held(old.fact, old.high), old.negated)

    def shift(old: Shift) -> Shift:
        if old.fact not in ranges:
            return old
        low, high = held(old.fact, old.low), held(old.fact, old.high)
        if abs(old.added) >= high - low:
            low = high = high if old.added > 0 else low
        return Shift(old.fact, low, high, old.added if low < high else 0)

    moves = []
    for batch in batches(problem.moves):
        moves += [
            Move(tuple(map(test, m.tests)), tuple(map(shift, m.shifts)), *m[2:]) for m in batch
        ]
        yield
    return Problem(
        tuple(held(fact, top) for fact, top in enumerate(problem.tops)),
        tuple(held(fact, value) for fact, value in enumerate(problem.start)),
        moves,
        tuple(dict.fromkeys(map(test, problem.goal))),
    )


def _range(
    top: int, starts: Iterable[int], tests: Iterable[Test], shifts: Collection[Shift]
) -> tuple[int, int]:
    """A counter that is never subtracted from cannot fall below its start or what it is set to.

    Once past the last edge that is tested it stays past it until it is set, so all those values
    are alike. The same goes, mirrored, for one that is never added to.
    """
    # At an edge, a test answers differently than for the value before.
    edges = [edge for test in tests for edge in (test.low, test.high + 1) if 0 < edge <= top]
    set_to = [*starts, *(shift.low for shift in shifts if shift.sets)]
    if all(shift.added >= 0 for shift in shifts):
        high = max(edges, default=0)
        return min(*set_to, high), high
    if all(shift.added <= 0 for shift in shifts):
        # Room for one whole loss keeps "asks for 10, spends 10" plain to see for other techniques.
        low = max(0, min(edges, default=top + 1) + min(shift.added for shift in shifts))
        return low, max(*set_to, low)
    return 0, top
