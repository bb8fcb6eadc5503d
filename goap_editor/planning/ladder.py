"""Solves ever fuller versions of a problem, each guided by the distances of the one before.

The first has only the facts of the goal. Its plan is tried on the whole problem, and the facts
that it trips over join the next. Every plan is also a plan of each version. So a version with no
plan proves that there is none, and a version's plan that does not trip is the lightest.
"""

from collections.abc import Callable
from typing import NamedTuple

from goap_editor.planning.explorer import PIECE, Explorer
from goap_editor.planning.kernel.distances import Distances
from goap_editor.planning.memory_budget import MemoryBudget
from goap_editor.planning.packing import Packed, Packer
from goap_editor.planning.problem import Path, flaws
from goap_editor.work import Work

_FIRST_ALLOWANCE = 10 * PIECE
_SHARE_BELOW = 0.5
WIDE = 1000


class _Rung(NamedTuple):
    explorer: Explorer
    distances: Distances


class Ladder:
    def __init__(self, packer: Packer, whole: Packed, budget: MemoryBudget) -> None:
        self._packer = packer
        self._whole = whole
        self._problem = packer.problem
        self._budget = budget
        self._rungs: list[_Rung] = []

    @property
    def guide(self) -> Distances | None:
        return self._rungs[-1].distances if self._rungs else None

    def climb(self, on_progress: Callable[[int], None]) -> Work[Path | None]:
        pattern: set[int] = set()
        path: Path | None = ()
        while path is not None and (tripped := self._flaws(path)):
            pattern |= tripped
            is_whole = len(pattern) == len(self._problem.tops)
            packed = self._whole if is_whole else (yield from self._packer.only(pattern))
            explorer = Explorer(packed, self._budget, self.guide, keeps_edges=not is_whole)
            path = yield from self._solve(explorer, on_progress)
            if path is not None and self._flaws(path):
                rung = _Rung(explorer, Distances(explorer.search, self._packer.mask(pattern)))
                self._rungs.append(rung)
                yield from self.widen(max(_FIRST_ALLOWANCE, explorer.search.work))
        return path

    def widen(self, work: int) -> Work[None]:
        """Lets the top rung explore this much, and each lower one a share of that."""
        for depth, (explorer, distances) in reversed(list(enumerate(reversed(self._rungs)))):
            allowance = int(work * _SHARE_BELOW**depth)
            is_due = allowance >= 2 * explorer.search.work and not explorer.is_exhausted
            if is_due or not distances.edition:
                yield from explorer.explore(allowance)
                yield from explorer.teach(distances)

    def _solve(self, explorer: Explorer, on_progress: Callable[[int], None]) -> Work[Path | None]:
        allowance = _FIRST_ALLOWANCE
        while True:
            path = yield from explorer.find_goal(allowance, on_progress)
            if path is not None or explorer.is_exhausted:
                return path
            allowance *= 2
            yield from self.widen(int(allowance * _SHARE_BELOW))

    def _flaws(self, path: Path) -> set[int]:
        """The facts whose tests fail. Wide counters wait, since they can make a search endless."""
        found = flaws(self._problem, self._problem.start, path)
        return {fact for fact in found if self._problem.tops[fact] < WIDE} or set(found[:1])
