"""Lays a problem out in words and flat arrays, for the kernel."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from itertools import accumulate, chain
from typing import NamedTuple, TypeAlias

from goap_editor.planning.kernel.columns import Column, column
from goap_editor.planning.kernel.moves import Moves
from goap_editor.planning.problem import Move, Problem, Shift, Test, cost_and_steps
from goap_editor.work import Work, batches


class GoalMenu(NamedTuple):
    """While this test of the goal fails, and none before it, only these moves are tried."""

    test: Test
    moves: Sequence[int]
    facts: Sequence[int]
    """Only these facts, and those of the menus after it, can still matter."""


GoalMenus: TypeAlias = Sequence[GoalMenu]

_WORD_BITS = 61
_FEW_MOVES = 24
_MOST_MENUS_A_FACT = 4096


class Field(NamedTuple):
    word: int
    shift: int
    mask: int
    """Before shifting."""


class Packed(NamedTuple):
    kernel: Moves
    moves: Sequence[Move]
    """By the kernel's numbers, as they were before any fact was left out."""
    start: Column


class Packer:
    """All patterns share one layout, so leaving facts out of a state is just masking it."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.fields: list[Field] = []
        word = used = 0
        for top in problem.tops:
            bits = top.bit_length()
            if used + bits > _WORD_BITS:
                word, used = word + 1, 0
            self.fields.append(Field(word, used, (1 << bits) - 1))
            used += bits
        self.words = word + 1

    def mask(self, pattern: Iterable[int]) -> Column:
        return self._words((fact, self.fields[fact].mask) for fact in pattern)

    def state(self, values: Sequence[int], pattern: Iterable[int] | None = None) -> Column:
        facts = range(len(values)) if pattern is None else pattern
        return self._words((fact, values[fact]) for fact in facts)

    def whole(self, menus: GoalMenus | None = None) -> Work[Packed]:
        problem = self.problem
        goal = problem.goal if menus is None else tuple(menu.test for menu in menus)
        kernel = yield from self._kernel(problem.moves, goal, menus)
        return Packed(kernel, problem.moves, self.state(problem.start))

    def only(self, pattern: Collection[int]) -> Work[Packed]:
        """Of moves that look alike over these facts, the lightest stands for all."""
        problem = self.problem
        lightest: dict[tuple[tuple[Test, ...], tuple[Shift, ...]], Move] = {}
        for batch in batches(problem.moves):
            for move in batch:
                if shifts := tuple([shift for shift in move.shifts if shift.fact in pattern]):
                    looks = tuple([test for test in move.tests if test.fact in pattern]), shifts
                    if looks not in lightest or move.weight < lightest[looks].weight:
                        lightest[looks] = move
            yield
        moves = [Move(*looks, move.weight, None) for looks, move in lightest.items()]
        kernel = yield from self._kernel(
            moves, [t for t in problem.goal if t.fact in pattern], None
        )
        return Packed(kernel, list(lightest.values()), self.state(problem.start, pattern))

    def _words(self, values: Iterable[tuple[int, int]]) -> Column:
        words = [0] * self.words
        for fact, value in values:
            words[self.fields[fact].word] |= value << self.fields[fact].shift
        return column(words)

    def _kernel(
        self, moves: Sequence[Move], goal: Sequence[Test], menus: GoalMenus | None
    ) -> Work[Moves]:
        rows: list[int] = []
        firsts = [0]
        for batch in batches(moves):
            for move in batch:
                rows += self._rows(move.tests)
                firsts.append(len(rows) // 5)
                rows += self._rows(move.shifts)
                firsts.append(len(rows) // 5)
            yield
        rows += self._rows(goal)
        firsts.append(len(rows) // 5)
        weights = [cost_and_steps(move.weight) for move in moves]
        costs, steps = (column([weight[half] for weight in weights]) for half in (0, 1))
        kernel = Moves(self.words, len(moves), column(rows), column(firsts), costs, steps)
        if menus is None:
            lists, picks = yield from self._menus_by_value(moves)
        else:
            lists, picks = yield from self._menus_by_goal(menus)
        ends = accumulate(map(len, lists), initial=0)
        kernel.set_menus(column(chain(*lists)), column(ends), column(picks), menus is not None)
        return kernel

    def _rows(self, lines: Iterable[Test | Shift]) -> list[int]:
        rows: list[int] = []
        for line in lines:
            fact, low, high, last = line
            word, shift, mask = self.fields[fact]
            if type(line) is Shift:
                last = max(-mask, min(last, mask)) << shift
            elif low > high:
                low, high = 1, 0
            rows += word, mask << shift, low << shift, high << shift, last
        return rows

    def _menus_by_goal(self, menus: GoalMenus) -> Work[tuple[list[Sequence[int]], list[int]]]:
        numbers: dict[Sequence[int], int] = {}
        rows, mask = [], [0] * self.words
        for batch in batches(menus[::-1]):
            for _, moves, facts in batch:
                mask = [old | new for old, new in zip(mask, self.mask(facts), strict=True)]
                rows.append([numbers.setdefault(moves, len(numbers)), *mask])
            yield
        return list(numbers), list(chain(*reversed(rows)))

    def _menus_by_value(self, moves: Sequence[Move]) -> Work[tuple[list[Sequence[int]], list[int]]]:
        """A move that needs one value of a choice is tried only when the choice has that value."""
        always: list[int] = []
        by_value: defaultdict[int, defaultdict[int, list[int]]] = defaultdict(
            lambda: defaultdict(list)
        )
        tops = self.problem.tops
        # A* takes the newest of equal states first, so this makes ties follow the project's order.
        for batch in batches(range(len(moves))[::-1]):
            for number in batch:
                keys = (
                    [
                        (tops[fact], fact, low)
                        for fact, low, high, negated in moves[number].tests
                        if low == high and not negated and 1 < tops[fact] < _MOST_MENUS_A_FACT
                    ]
                    if len(moves) > _FEW_MOVES
                    else []
                )
                if keys:
                    _, fact, value = max(keys)
                    by_value[fact][value].append(number)
                else:
                    always.append(number)
            yield
        lists: list[Sequence[int]] = [always]
        picks = [0, 0, 0, 0]
        for fact, menus in by_value.items():
            picks += *self.fields[fact], len(lists)
            lists += [menus[value] for value in range(tops[fact] + 1)]
        return lists, picks
