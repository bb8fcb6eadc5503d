"""Builds ever fuller tables of distances, each over all that can be reached from any start.

A table over some of the facts guides a search from one start. One over all of them needs no search.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from math import prod
from typing import TypeAlias

from goap_editor.planning.atlas.table import Table
from goap_editor.planning.atlas.ties import Ranking
from goap_editor.planning.explorer import PIECE, Explorer
from goap_editor.planning.ladder import WIDE
from goap_editor.planning.memory_budget import MemoryBudget
from goap_editor.planning.packing import Packed, Packer
from goap_editor.planning.problem import flaws
from goap_editor.work import Work, batches

Start: TypeAlias = tuple[int, ...]

_SMALL = 1 << 14
"""So few states that it does not pay to begin with fewer facts."""
_LARGE = 1 << 20
_GROWTH = 8
_WITNESSES = 32
_MOST_FULLNESS = 0.5


class Survey:
    def __init__(
        self,
        packer: Packer,
        whole: Packed,
        starts: Sequence[Start],
        ranking: Ranking,
        budget: MemoryBudget,
    ) -> None:
        self.table: Table | None = None
        self.is_whole = False
        self.numbers: dict[Start, int] = {}
        """Of each start in the table."""
        self._packer = packer
        self._whole = whole
        self._starts = starts
        self._ranking = ranking
        self._budget = budget

    def run(self) -> Work[None]:
        """Ends with the whole table, or when the next would be too large."""
        pattern: set[int] = set()
        while fresh := self._next_facts(pattern):
            pattern |= fresh
            if not (yield from self._build(pattern)):
                return

    def _next_facts(self, pattern: set[int]) -> set[int]:
        """Those that the table's plans trip over most often come first."""
        problem = self._packer.problem
        trips: Counter[int] = Counter(test.fact for test in problem.goal)
        for start in self._starts[:: len(self._starts) // _WITNESSES + 1] if self.table else ():
            assert self.table
            trips.update(flaws(problem, start, self.table.one_path(self.numbers[start])))
        left = [f for f, top in enumerate(problem.tops) if f not in pattern and top < WIDE]
        size = self.table.distances.known if self.table else 1
        room = min(max(_GROWTH, _SMALL // size), _LARGE // size)
        if prod(problem.tops[fact] + 1 for fact in left) <= room:
            return set(left)
        fresh: set[int] = set()
        for fact in sorted(left, key=lambda fact: -trips[fact]):
            room //= problem.tops[fact] + 1
            if not room and (fresh or size > _SMALL):
                break
            fresh.add(fact)
        return fresh

    def _build(self, pattern: Collection[int]) -> Work[bool]:
        is_whole = len(pattern) == len(self._packer.problem.tops)
        packed = self._whole if is_whole else (yield from self._packer.only(pattern))
        explorer = Explorer(packed, self._budget, keeps_edges=True)
        explorer.search.ends_at_goals = is_whole
        numbers = {}
        for batch in batches(self._starts, 16):
            for start in batch:
                numbers[start] = yield from explorer.add_start(self._packer.state(start, pattern))
            yield
        while not explorer.is_exhausted:
            yield from explorer.explore(explorer.search.work + 16 * PIECE)
            if self._budget.fullness > _MOST_FULLNESS:
                return False
        table = Table(explorer, self._packer.mask(pattern), self._ranking)
        yield from table.learn()
        self.table, self.numbers, self.is_whole = table, numbers, is_whole
        return True
