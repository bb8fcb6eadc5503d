"""Splits a problem into parts that share no changing fact. Their plans simply add up."""

from collections import defaultdict
from collections.abc import Iterable

from goap_editor.planning.narrowing import narrowed
from goap_editor.planning.problem import Move, Problem, Test, failures, renumbered
from goap_editor.planning.pruning import reachable, relevant
from goap_editor.work import Work, batches


class Groups:
    """Facts that are tied together, as a union-find structure."""

    def __init__(self) -> None:
        self._leaders: dict[int, int] = {}

    def leader(self, fact: int) -> int:
        leaders = self._leaders
        while (above := leaders.get(fact, fact)) != fact:
            leaders[fact] = leaders.get(above, above)
            fact = leaders[fact]
        return fact

    def tie(self, facts: Iterable[int]) -> None:
        leaders = {self.leader(fact) for fact in facts}
        if len(leaders) > 1:
            self._leaders |= dict.fromkeys(leaders, min(leaders))


def parts_of(problem: Problem) -> Work[list[Problem] | None]:
    """Pruned and narrowed. None if that alone proves the goal impossible."""
    pruned = yield from reachable((yield from relevant(problem)))
    if pruned is None:
        return None
    parts = []
    for part, facts in (yield from split(pruned)):
        if failures(part.goal, pruned.start):
            if len(facts) < len(pruned.tops):
                part = yield from renumbered(part, facts)
            parts.append((yield from narrowed(part)))
    # Narrowing can show that a counter never gets as far as the goal asks.
    return None if any(test.low > test.high for part in parts for test in part.goal) else parts


def split(problem: Problem) -> Work[list[tuple[Problem, list[int]]]]:
    """Each share of the goal with the moves for it, and the facts that those change and test."""
    changing = yield from _changing(problem)
    groups = Groups()
    for batch in batches(problem.moves):
        for move in batch:
            groups.tie(line[0] for line in (*move.tests, *move.shifts) if line[0] in changing)
        yield
    facts: defaultdict[int, list[int]] = defaultdict(list)
    goals: defaultdict[int, list[Test]] = defaultdict(list)
    for fact in sorted(changing):
        facts[groups.leader(fact)].append(fact)
    for test in problem.goal:
        goals[groups.leader(test.fact)].append(test)
    moves = yield from _moves_by_leader(problem, changing, groups)
    return [
        (problem._replace(goal=tuple(goal), moves=moves[leader]), facts[leader])
        for leader, goal in goals.items()
    ]


def _moves_by_leader(
    problem: Problem, changing: set[int], groups: Groups
) -> Work[dict[int, list[Move]]]:
    moves: defaultdict[int, list[Move]] = defaultdict(list)
    for batch in batches(problem.moves):
        for move in batch:
            if changed := [shift.fact for shift in move.shifts if shift.fact in changing]:
                moves[groups.leader(changed[0])].append(move)
        yield
    return moves


def _changing(problem: Problem) -> Work[set[int]]:
    """The facts that are both changed and tested."""
    changed: set[int] = set()
    tested = {test.fact for test in problem.goal}
    for batch in batches(problem.moves):
        changed |= {shift.fact for move in batch for shift in move.shifts}
        tested |= {test.fact for move in batch for test in move.tests}
        yield
    return changed & tested
