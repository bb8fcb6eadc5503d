"""Lists the plans with nothing to spare, lightest first, after the lightest is known.

Each is made of one such plan for every part.
"""

from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, cycle
from typing import NamedTuple

from goap_editor.planning.census import Census
from goap_editor.planning.limits import Limiter
from goap_editor.planning.memory_budget import MemoryBudget
from goap_editor.planning.problem import Path, path_weight, uses_of
from goap_editor.planning.race import Race
from goap_editor.work import Work

_TURN = 64
_SECOND_TURN = 3
"""Where there is a census it is the quicker, but limits can prove that a list is complete."""


class _PartPlans:
    """Two listers take turns. Each goes by weight, so whichever has a new plan has the next."""

    def __init__(self, race: Race, budget: MemoryBudget) -> None:
        assert race.finish and race.finish.path
        best, terrain = race.finish.path, race.finish.terrain
        self.plans = [best]
        self.is_complete = False
        self._uses = [uses_of(best)]
        self._listers: list[Census | Limiter] = [Census(terrain, budget)] if terrain else []
        self._listers.append(Limiter(race.problem, best, budget))
        self._turns = _in_turns(self._listers)

    @property
    def lower_bound(self) -> int:
        """Of the next plan."""
        return max([path_weight(self.plans[-1]), *(each.lower_bound for each in self._listers)])

    def work(self) -> Work[None]:
        for _ in range(_TURN):
            try:
                path = next(self._turns)
            except StopIteration:
                self.is_complete, self._listers = True, []
                return
            if path is not None and uses_of(path) not in self._uses:
                self.plans.append(path)
                self._uses.append(uses_of(path))
                return
            yield


def _in_turns(listers: Sequence[Iterable[Path | None]]) -> Iterator[Path | None]:
    """Ends as soon as one of them does."""
    for lister, turn in cycle(zip(map(iter, listers), (_TURN, _SECOND_TURN), strict=False)):
        for _ in range(turn):
            try:
                yield next(lister)
            except StopIteration:
                return


class _Choice(NamedTuple):
    """Which plan each part takes, where that is not its first. `part` changed last."""

    ranks: dict[int, int]
    part: int
    others: int
    """The weight of all the other parts."""


class Alternatives:
    """Iterating gives None after each piece of work, and each plan as soon as it is proved next."""

    def __init__(self, races: Sequence[Race], budget: MemoryBudget) -> None:
        self._parts = [_PartPlans(race, budget) for race in races]
        self.lower_bound = sum(race.lower_bound for race in races)
        """No plan that is still to come is lighter than this."""
        self._order = count()
        self._queue: list[tuple[int, bool, int, _Choice]] = []
        """At equal weights a known plan comes before one that could at best tie with it."""

    def __iter__(self) -> Iterator[Path | None]:
        self._push_successors({}, 0, self.lower_bound)
        while self._queue:
            self.lower_bound, is_unknown, _, choice = heappop(self._queue)
            part = self._parts[choice.part]
            if not is_unknown:
                self._push_successors(choice.ranks, choice.part, self.lower_bound)
                plans = (p.plans[choice.ranks.get(n, 0)] for n, p in enumerate(self._parts))
                yield tuple(move for plan in plans for move in plan)
                continue
            if choice.ranks[choice.part] == len(part.plans):
                yield from part.work()
            self._push(choice)
            yield None

    def _push_successors(self, ranks: dict[int, int], first: int, weight: int) -> None:
        """Only parts from the last changed one on may change, so each choice comes up once."""
        for number in range(first, len(self._parts)):
            rank = ranks.get(number, 0)
            others = weight - path_weight(self._parts[number].plans[rank])
            self._push(_Choice({**ranks, number: rank + 1}, number, others))

    def _push(self, choice: _Choice) -> None:
        part, rank = self._parts[choice.part], choice.ranks[choice.part]
        if rank < len(part.plans):
            entry = choice.others + path_weight(part.plans[rank]), False
        elif part.is_complete:
            return
        else:
            entry = choice.others + part.lower_bound, True
        heappush(self._queue, (*entry, next(self._order), choice))
