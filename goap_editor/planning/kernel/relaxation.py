"""Two estimates from what the goal would cost if nothing were ever undone."""

from goap_editor.planning.kernel import estimates
from goap_editor.planning.kernel.columns import Column, zeros
from goap_editor.planning.kernel.estimates import Estimate
from goap_editor.planning.kernel.heap import Heap
from goap_editor.planning.kernel.moves import Moves
from goap_editor.planning.kernel.states import States

_DEAD_END = estimates.DEAD_END
_HIGHEST = 2**50
_MOST_REPEATS = 2**12
_LOOKS_A_UNIT = 6
_UNSEEN, _BEFORE_CUT, _BEHIND_CUT, _WANTED = 0, 1, 2, 3
_ADVISED = -1


class Relaxation(Estimate):
    """`tests` has rows of six: word, shift, mask, low, high, and 1 if it is negated.

    The goal's tests come first, and test `test_count - 1` always holds. `links` has four stretches
    of lists, which `firsts` marks: for each test the moves that need it, for each move the tests
    that it needs, for each test the moves that help it, and for each move the tests that it helps.
    """

    def __init__(
        self, tests: Column, links: Column, firsts: Column, strides: Column, prices: Column
    ) -> None:
        super().__init__()
        self.tests = tests
        self.links = links
        self.firsts = firsts
        self.strides = strides
        """Beside `links`, for a helped test: how far one use takes it, or 0 for all the way."""
        self.prices = prices
        self.test_count = len(tests) // 6
        self.move_count = len(firsts) // 2 - self.test_count
        self.needs = self.test_count
        self.helpers = self.needs + self.move_count
        self.helped = self.helpers + self.test_count
        self.goal_count = 0
        """How many of the first tests to aim for."""
        self.looks = 0
        self.lacking, self.reach = zeros(self.move_count), zeros(self.move_count)
        self.gaps, self.best = zeros(self.test_count), zeros(self.test_count)
        self.zones, self.stack = zeros(self.test_count), zeros(self.test_count)
        self.supporters = zeros(self.test_count)
        self.queue = Heap(2 * self.test_count)

    def _begin(self, states: States) -> None:
        self.looks = 2 * self.test_count + self.move_count
        self.queue.size = 0
        for move in range(self.move_count):
            self.lacking[move] = self.firsts[self.needs + move + 1] - self.firsts[self.needs + move]
            self.reach[move] = 0
        for test in range(self.test_count):
            at = 6 * test
            value = states.key[self.tests[at]] >> self.tests[at + 1] & self.tests[at + 2]
            gap = max(self.tests[at + 3] - value, value - self.tests[at + 4], 0)
            self.gaps[test] = (0 if gap else 1) if self.tests[at + 5] else gap
            self.best[test] = _DEAD_END
            if not self.gaps[test]:
                self._lower(test, 0)

    def _lower(self, test: int, cost: int) -> None:
        if cost < self.best[test]:
            self.looks += 6
            self.best[test] = cost
            if self.queue.size == self.queue.capacity:
                self.queue.enlarge()
            self.queue.push(cost, 0, test)

    def _visit(self, test: int, zone: int, height: int) -> int:
        if self.zones[test] != _UNSEEN:
            return height
        self.zones[test] = zone
        self.stack[height] = test
        return height + 1

    def _next_test(self) -> int:
        """The cheapest that is still queued, or -1."""
        while self.queue.size:
            cost = self.queue.top_cost()
            test = self.queue.pop()
            if cost == self.best[test]:
                self.looks += self.firsts[test + 1] - self.firsts[test]
                return test
        return -1


class Additive(Relaxation):
    """The sum of what each requisite costs. It often overestimates, so it is only for greed."""

    def estimate(self, states: States) -> None:
        self._begin(states)
        self.cost = 0
        wanted = self.goal_count
        while wanted:
            test = self._next_test()
            if test < 0:
                self.cost = _DEAD_END
                break
            if test < self.goal_count:
                wanted -= 1
                self.cost = min(self.cost + self.best[test], _HIGHEST)
            for at in range(self.firsts[test], self.firsts[test + 1]):
                move = self.links[at]
                self.reach[move] = min(self.reach[move] + self.best[test], _HIGHEST)
                self.lacking[move] -= 1
                if not self.lacking[move]:
                    self._offer(move)
        self.work = 1 + self.looks // _LOOKS_A_UNIT

    def _offer(self, move: int) -> None:
        for at in range(self.firsts[self.helped + move], self.firsts[self.helped + move + 1]):
            test = self.links[at]
            stride = self.strides[at]
            repeats = min((self.gaps[test] + stride - 1) // stride, _MOST_REPEATS) if stride else 1
            cost = self.reach[move] + self.prices[move] * repeats
            if cost < self.best[test]:
                self.supporters[test] = move
                self._lower(test, cost)
            self.looks += 1

    def advise(self, states: States, moves: Moves) -> None:
        """Keeps the moves of the plan that the estimate stands for. It marks them in `lacking`."""
        self.estimate(states)
        height = 0
        for test in range(self.test_count):
            self.zones[test] = _UNSEEN
        for test in range(self.goal_count if self.cost < _DEAD_END else 0):
            height = self._visit(test, _WANTED, height)
        while height:
            height -= 1
            test = self.stack[height]
            if self.gaps[test]:
                self.lacking[self.supporters[test]] = _ADVISED
                needs = self.needs + self.supporters[test]
                for at in range(self.firsts[needs], self.firsts[needs + 1]):
                    height = self._visit(self.links[at], _WANTED, height)
        kept = 0
        for at in range(moves.ready_count):
            if self.lacking[moves.ready[at]] == _ADVISED:
                moves.ready[kept] = moves.ready[at]
                kept += 1
        moves.ready_count = kept


class LandmarkCut(Relaxation):
    """LM-cut: finds set after set of moves of which every plan needs one, and adds their prices.

    A set's price is taken off its moves, so none is paid twice and it never overestimates. A price
    is the cost times `unit`, plus the step; no plan without undoing has `unit` steps.
    """

    def prepare(self, unit: int) -> None:
        self.unit = unit
        self.left, self.dearest = zeros(self.move_count), zeros(self.move_count)
        """For each move: what is left of its price, and the dearest test that it needs."""
        self.cut = zeros(self.move_count)

    def estimate(self, states: States) -> None:
        self._begin(states)
        for move in range(self.move_count):
            self.left[move] = self.prices[move]
        self._spread(True)
        total = 0
        goal = self._dearest_goal()
        while 0 < self.best[goal] < _DEAD_END:
            self._mark_behind(goal)
            total += self._pay(self._find_cut())
            self._spread(False)
            goal = self._dearest_goal()
        self.cost = _DEAD_END if self.best[goal] else total // self.unit
        self.steps = total % self.unit
        self.work = 1 + self.looks // _LOOKS_A_UNIT

    def _spread(self, is_first: bool) -> None:
        """Brings `best` up to date: for each test, its helper's price plus its dearest need."""
        test = self._next_test()
        while test >= 0:
            for at in range(self.firsts[test], self.firsts[test + 1]):
                move = self.links[at]
                self.lacking[move] -= is_first
                if not self.lacking[move] and (is_first or self.dearest[move] == test):
                    self._offer(move)
            test = self._next_test()

    def _offer(self, move: int) -> None:
        dearest = self.links[self.firsts[self.needs + move]]
        for at in range(self.firsts[self.needs + move], self.firsts[self.needs + move + 1]):
            if self.best[self.links[at]] >= self.best[dearest]:
                dearest = self.links[at]
        self.dearest[move] = dearest
        for at in range(self.firsts[self.helped + move], self.firsts[self.helped + move + 1]):
            self._lower(self.links[at], self.best[dearest] + self.left[move])
        self.looks += 4

    def _dearest_goal(self) -> int:
        dearest = self.test_count - 1
        for test in range(self.goal_count):
            if self.best[test] > self.best[dearest]:
                dearest = test
        return dearest

    def _mark_behind(self, goal: int) -> None:
        """The tests from which the goal is had for nothing."""
        for test in range(self.test_count):
            self.zones[test] = _UNSEEN
        height = self._visit(goal, _BEHIND_CUT, 0)
        while height:
            height -= 1
            test = self.stack[height]
            for at in range(self.firsts[self.helpers + test], self.firsts[self.helpers + test + 1]):
                move = self.links[at]
                if not self.lacking[move] and not self.left[move]:
                    height = self._visit(self.dearest[move], _BEHIND_CUT, height)

    def _find_cut(self) -> int:
        """Lists the moves that first lead behind the cut, and returns how many there are."""
        height = 0
        size = 0
        for test in range(self.test_count):
            if not self.gaps[test]:
                height = self._visit(test, _BEFORE_CUT, height)
        while height:
            height -= 1
            test = self.stack[height]
            self.looks += 2 + self.firsts[test + 1] - self.firsts[test]
            for at in range(self.firsts[test], self.firsts[test + 1]):
                move = self.links[at]
                if self.lacking[move] or self.dearest[move] != test:
                    continue
                crosses = False
                for to in range(
                    self.firsts[self.helped + move], self.firsts[self.helped + move + 1]
                ):
                    crosses = crosses or self.zones[self.links[to]] == _BEHIND_CUT
                    height = self._visit(self.links[to], _BEFORE_CUT, height)
                if crosses:
                    self.cut[size] = move
                    size += 1
        return size

    def _pay(self, size: int) -> int:
        price = _DEAD_END
        for at in range(size):
            price = min(price, self.left[self.cut[at]])
        for at in range(size):
            self.left[self.cut[at]] -= price
            self._offer(self.cut[at])
        return price
