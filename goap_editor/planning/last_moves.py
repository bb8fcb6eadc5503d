"""Going backward, which moves need be tried last? For most needs, only a few.

Take a need that the start does not meet, and the moves that can meet it. Add every move that one
of them cannot simply be swapped past, and so on. Every plan has a move of this set, and its last
such move can be swapped to the very end. So the set is enough: of each plan, one order is left.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from typing import TypeAlias

from goap_editor.planning.backward import Backward
from goap_editor.planning.packing import GoalMenu, GoalMenus
from goap_editor.planning.problem import Move, Problem, Test, failures
from goap_editor.planning.stocks import Stocks, asked, may_gain, may_lose, spent, stocks_of
from goap_editor.work import Work, batches

_MENUS_A_PIECE = 4
_MOVES_A_PIECE = 12
_SAMPLED_TESTS = 4
_MANY = 32
_MOST_ENTRIES = 300_000
"""Past this many, the remaining needs get every move."""


class _Role(IntEnum):
    TESTS = auto()
    CHANGES = auto()
    GAINS = auto()
    LOSES = auto()
    SPOILS = auto()
    """Loses in another way than by spending what it asked for."""


_Part: TypeAlias = tuple[int, _Role]
"""A fact, and what a move does with it."""


class LastMoves:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self._players: defaultdict[_Part, set[int]] = defaultdict(set)
        self._blockers: list[set[_Part]] = []

    def prepare(self) -> Work[bool]:
        """Returns whether it promises to leave out most moves."""
        problem = self._problem
        stocks = yield from stocks_of(problem)
        for batch in batches(problem.moves, _MOVES_A_PIECE):
            for move in batch:
                for part in _parts(move, problem.tops):
                    self._players[part].add(len(self._blockers))
                self._blockers.append(set(_blockers(move, problem.tops, stocks)))
            yield
        for test in failures(problem.goal, problem.start)[:_SAMPLED_TESTS]:
            moves = yield from self._closure(test.fact, problem.start[test.fact] > test.high)
            if 2 * len(moves) <= len(problem.moves):
                return True
        return False

    def menus(self, turned: Backward) -> Work[GoalMenus]:
        """For each test of the backward goal, the smallest set first."""
        undoings = defaultdict(list)
        for number, source in enumerate(turned.sources):
            undoings[source].append(number)
        menus: dict[Test, Sequence[int]] = {}
        entries = 0
        for test in turned.problem.goal:
            fact, _, flipped = turned.sides[test.fact]
            menus[test] = range(len(turned.sources))
            if entries < _MOST_ENTRIES:
                moves = yield from self._closure(fact, flipped)
                menus[test] = tuple([number for move in sorted(moves) for number in undoings[move]])
                entries += len(menus[test])
            if len(menus) % _MENUS_A_PIECE == 0:
                yield
        # Needs with the same moves stand together, so that one task is finished before the next.
        in_order = sorted(menus.items(), key=lambda pair: (len(pair[1]), tuple(pair[1][:1])))
        return (yield from _with_live_facts(in_order, turned.problem))

    def _closure(self, fact: int, must_fall: bool) -> Work[set[int]]:
        moves: set[int] = set()
        fresh = {(fact, _Role.LOSES if must_fall else _Role.GAINS)}
        seen = set(fresh)
        while fresh:
            joining = set[int]().union(*(self._players[part] for part in fresh)) - moves
            moves |= joining
            fresh = set[_Part]().union(*(self._blockers[move] for move in joining)) - seen
            seen |= fresh
            if len(joining) > _MANY:
                yield
        return moves


def _with_live_facts(
    menus: Sequence[tuple[Test, Sequence[int]]], turned: Problem
) -> Work[GoalMenus]:
    """A need that is met, and that no move still to be tried touches, can be forgotten."""
    menu_of = {test.fact: moves for test, moves in menus}
    live: set[int] = set()
    seen: set[int] = set()
    found = []
    for test, moves in reversed(menus):
        fresh, pending = [], [test.fact]
        while pending:
            if (fact := pending.pop()) not in live:
                live.add(fact)
                fresh.append(fact)
                unseen = set(menu_of.get(fact, ())) - seen if len(seen) < len(turned.moves) else ()
                seen.update(unseen)
                pending += [shift.fact for move in unseen for shift in turned.moves[move].shifts]
        found.append(GoalMenu(test, moves, fresh))
        if len(found) % _MANY == 0:
            yield
    return found[::-1]


def _parts(move: Move, tops: Sequence[int]) -> Iterator[_Part]:
    yield from ((test.fact, _Role.TESTS) for test in move.tests)
    for shift in move.shifts:
        yield shift.fact, _Role.CHANGES
        if may_gain(shift):
            yield shift.fact, _Role.GAINS
        if may_lose(shift, tops[shift.fact]):
            yield shift.fact, _Role.LOSES
            if spent(move, shift, tops[shift.fact]) is None:
                yield shift.fact, _Role.SPOILS


def _blockers(move: Move, tops: Sequence[int], stocks: Stocks) -> Iterator[_Part]:
    """What the next move must not do, if this one is to wait until after it."""
    spending = {shift.fact: spent(move, shift, tops[shift.fact]) for shift in move.shifts}
    for fact, *_ in move.tests:
        if fact not in stocks:
            yield fact, _Role.CHANGES
        else:  # Two who spend just what they ask for can do so in either order.
            is_exact = spending.get(fact) == asked(move, fact, tops[fact])
            yield fact, _Role.SPOILS if is_exact else _Role.LOSES
    for shift in move.shifts:
        if shift.fact not in stocks:
            yield from ((shift.fact, _Role.TESTS), (shift.fact, _Role.CHANGES))
            continue
        if may_gain(shift):
            yield shift.fact, _Role.TESTS
        if may_lose(shift, tops[shift.fact]):
            yield shift.fact, _Role.GAINS
