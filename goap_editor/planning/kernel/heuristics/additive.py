"""The additive heuristic (h-add), with preferred operators from its relaxed plan.

Unlike the usual h-add, it counts how often an effect on a counter must be repeated.
"""

from goap_editor.planning.kernel.heuristics.heuristic import DEAD_END
from goap_editor.planning.kernel.heuristics.relaxation import Relaxation
from goap_editor.planning.kernel.state_registry import StateRegistry
from goap_editor.planning.kernel.successors import SuccessorGenerator

_HIGHEST = 2**50
_MOST_REPEATS = 2**12
_PREFERRED = -1
_DEAD_END = DEAD_END  # The .pxd makes this copy a C variable.
_WANTED = 1


class Additive(Relaxation):
    """It often overestimates, so it is only for searches that prove nothing."""

    def estimate(self, states: StateRegistry) -> None:
        self._begin(states)
        self.cost = 0
        wanted = self.goal_count
        while wanted:
            condition = self._next_condition()
            if condition < 0:
                self.cost = _DEAD_END
                break
            if condition < self.goal_count:
                wanted -= 1
                self.cost = min(self.cost + self.best[condition], _HIGHEST)
            for at in range(self.firsts[condition], self.firsts[condition + 1]):
                operator = self.links[at]
                self.reach[operator] = min(self.reach[operator] + self.best[condition], _HIGHEST)
                self.lacking[operator] -= 1
                if not self.lacking[operator]:
                    self._offer(operator)
        self._count_work()

    def _offer(self, operator: int) -> None:
        for at in range(
            self.firsts[self.achieved + operator], self.firsts[self.achieved + operator + 1]
        ):
            condition = self.links[at]
            stride = self.strides[at]
            repeats = (
                min((self.gaps[condition] + stride - 1) // stride, _MOST_REPEATS) if stride else 1
            )
            cost = self.reach[operator] + self.prices[operator] * repeats
            if cost < self.best[condition]:
                self.supporters[condition] = operator
                self._lower(condition, cost)
            self.looks += 1

    def keep_preferred(self, states: StateRegistry, generator: SuccessorGenerator) -> None:
        """Keeps the operators of the relaxed plan. It marks them in `lacking`."""
        self.estimate(states)
        height = 0
        self._clear_zones()
        for condition in range(self.goal_count if self.cost < _DEAD_END else 0):
            height = self._visit(condition, _WANTED, height)
        while height:
            height -= 1
            condition = self.stack[height]
            if self.gaps[condition]:
                self.lacking[self.supporters[condition]] = _PREFERRED
                needs = self.needs + self.supporters[condition]
                for at in range(self.firsts[needs], self.firsts[needs + 1]):
                    height = self._visit(self.links[at], _WANTED, height)
        kept = 0
        for at in range(generator.applicable_count):
            if self.lacking[generator.applicable[at]] == _PREFERRED:
                generator.applicable[kept] = generator.applicable[at]
                kept += 1
        generator.applicable_count = kept
