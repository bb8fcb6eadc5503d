"""The h-max estimate: what the dearest requisite would cost if nothing were ever undone.

It never overestimates. A requisite that is false now is made true, last of all, by an effect that
helps it; that effect's move must be paid for, and its own requisites must be met before it.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush

from goap_editor.model.meaning import Beliefs, Requisite
from goap_editor.planning.problem import Problem
from goap_editor.planning.work import Work


@dataclass(frozen=True, slots=True)
class HMax:
    """Requisites and moves are known here by their numbers."""

    requisites: Sequence[Requisite]
    goal: frozenset[int]
    needed_by: Sequence[Sequence[int]]
    need_counts: Sequence[int]
    helped: Sequence[Sequence[int]]
    weights: Sequence[int]

    def estimate(self, beliefs: Beliefs, used_up: Iterable[int] = ()) -> int | None:
        """At most the weight of the lightest way on to the goal. None proves there is no way."""
        met = [requisite.holds(beliefs) for requisite in self.requisites]
        goals_left = sum(not met[number] for number in self.goal)
        if not goals_left:
            return 0
        unmet, ready = self._first_moves(met, used_up)
        while ready:
            weight, move = heappop(ready)
            for number in self.helped[move]:
                if met[number]:
                    continue
                met[number] = True
                goals_left -= number in self.goal
                if not goals_left:
                    return weight
                for follower in self.needed_by[number]:
                    unmet[follower] -= 1
                    if not unmet[follower]:
                        heappush(ready, (weight + self.weights[follower], follower))
        return None

    def _first_moves(
        self, met: Sequence[bool], used_up: Iterable[int]
    ) -> tuple[list[int], list[tuple[int, int]]]:
        """How many requisites each move still lacks, and a heap of the moves that lack none."""
        unmet = list(self.need_counts)
        for move in used_up:
            unmet[move] += 1  # One more than can ever be met.
        for number, holds in enumerate(met):
            if holds:
                for move in self.needed_by[number]:
                    unmet[move] -= 1
        ready = [(self.weights[move], move) for move, lacking in enumerate(unmet) if not lacking]
        return unmet, sorted(ready)


def prepare_hmax(problem: Problem) -> Work[HMax]:
    needed_by: dict[Requisite, list[int]] = {requisite: [] for requisite in problem.goal}
    goal = frozenset(range(len(needed_by)))
    need_counts = []
    for number, move in enumerate(problem.moves):
        distinct = dict.fromkeys(move.requisites)
        need_counts.append(len(distinct))
        for requisite in distinct:
            needed_by.setdefault(requisite, []).append(number)
        yield
    on_fact = defaultdict(list)
    for number, requisite in enumerate(needed_by):
        on_fact[requisite.fact.index].append((number, requisite))
    helped = []
    for move in problem.moves:
        helped.append(
            [
                number
                for effect in move.effects
                for number, requisite in on_fact[effect.fact.index]
                if effect.helps(requisite)
            ]
        )
        yield
    weights = [move.weight for move in problem.moves]
    return HMax(list(needed_by), goal, list(needed_by.values()), need_counts, helped, weights)
