"""The additive estimate: the sum of what each requisite would cost if nothing were ever undone.

It often overestimates, so it only guides the greedy search.
"""

from goap_editor.planning.kernel import estimates
from goap_editor.planning.kernel.columns import Column, zeros
from goap_editor.planning.kernel.estimates import Estimate
from goap_editor.planning.kernel.heap import Heap
from goap_editor.planning.kernel.states import States

_DEAD_END = estimates.DEAD_END
_HIGHEST = 2**50
_MOST_REPEATS = 2**12
_LOOKS_A_UNIT = 6


class Additive(Estimate):
    """`tests` has rows of six: word, shift, mask, low, high, and 1 if it is negated.

    Test n is needed by the moves `links[firsts[n]:firsts[n + 1]]`. After the tests' stretches come
    the moves' own, with pairs: a test that the move helps, and how far one use takes it (0 for all
    the way). The goal is the last move.
    """

    def __init__(
        self, tests: Column, links: Column, firsts: Column, need_counts: Column, prices: Column
    ) -> None:
        super().__init__()
        self.tests = tests
        self.links = links
        self.firsts = firsts
        self.need_counts = need_counts
        self.prices = prices
        self.move_count = len(prices)
        self.test_count = len(firsts) - 1 - len(prices)
        self.lacking = zeros(self.move_count)
        self.sums = zeros(self.move_count)
        self.gaps = zeros(self.test_count)
        self.best = zeros(self.test_count)
        self.queue = Heap(self.test_count + len(links))
        self.work = 1 + (len(firsts) + len(links)) // _LOOKS_A_UNIT

    def estimate(self, states: States) -> None:
        self.queue.size = 0
        for move in range(self.move_count):
            self.lacking[move] = self.need_counts[move]
            self.sums[move] = 0
        for test in range(self.test_count):
            self.gaps[test] = self._gap(test, states)
            self.best[test] = _DEAD_END if self.gaps[test] else 0
        for move in range(self.move_count):
            if not self.lacking[move]:
                self._offer(move)
        for test in range(self.test_count):
            if not self.gaps[test]:
                self._meet(test)
        goal = self.move_count - 1
        while self.lacking[goal] and self.queue.size:
            cost = self.queue.top_cost()
            test = self.queue.pop()
            if cost == self.best[test]:
                self._meet(test)
        self.cost = _DEAD_END if self.lacking[goal] else self.sums[goal]

    def _gap(self, test: int, states: States) -> int:
        """How far the fact's value is from passing."""
        at = 6 * test
        value = states.key[self.tests[at]] >> self.tests[at + 1] & self.tests[at + 2]
        gap = max(self.tests[at + 3] - value, value - self.tests[at + 4], 0)
        if self.tests[at + 5]:
            return 0 if gap else 1
        return gap

    def _meet(self, test: int) -> None:
        for at in range(self.firsts[test], self.firsts[test + 1]):
            move = self.links[at]
            self.sums[move] = min(self.sums[move] + self.best[test], _HIGHEST)
            self.lacking[move] -= 1
            if not self.lacking[move]:
                self._offer(move)

    def _offer(self, move: int) -> None:
        stretch = self.test_count + move
        for at in range(self.firsts[stretch], self.firsts[stretch + 1], 2):
            test = self.links[at]
            stride = self.links[at + 1]
            repeats = min((self.gaps[test] + stride - 1) // stride, _MOST_REPEATS) if stride else 1
            cost = self.sums[move] + self.prices[move] * repeats
            if cost < self.best[test]:
                self.best[test] = cost
                self.queue.push(cost, 0, test)
