"""Lists the plans with nothing to spare, lightest first.

The lightest plan under any limits has nothing to spare, since a part of it would be lighter and
within the limits too. Any other such plan uses one of its moves less often. So solving again for
each of its moves, with one use fewer allowed and the earlier limits kept, misses none.

All pending searches share one queue, by the least that each could still find. One that never
ends therefore cannot hold back the plans of the others.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from heapq import heappop, heappush
from itertools import count

from goap_editor.planning.astar import Limits, Path
from goap_editor.planning.solver import Prepared, Solver
from goap_editor.planning.work import Tally

_BYTES_A_BRANCH = 1500


@dataclass(order=True, slots=True)
class _Branch:
    lower_bound: int
    unsolved: bool
    """Sorts a finished plan before searches that could at best tie with it."""
    order: int
    limits: Limits = field(compare=False)
    solver: Solver | None = field(default=None, compare=False)


class Alternatives:
    """Iterating gives None after each piece of work, and each plan as soon as it is proved next."""

    def __init__(self, prepared: Prepared, tally: Tally) -> None:
        self.lower_bound = 0
        """No plan that is still to come is lighter than this."""
        self._prepared = prepared
        self._tally = tally
        self._order = count()
        self._queue = [_Branch(0, True, next(self._order), {})]
        self._tried: set[frozenset[tuple[int, int]]] = set()
        self._hopeless: list[Limits] = []
        self._listed: list[Counter[int]] = []

    def __iter__(self) -> Iterator[Path | None]:
        while self._queue:
            branch = heappop(self._queue)
            self.lower_bound = branch.lower_bound
            if branch.unsolved:
                self._work_on(branch)
                yield None
            else:
                yield self._take_plan(branch)

    def _work_on(self, branch: _Branch) -> None:
        if branch.solver is None:
            if any(_are_within(branch.limits, loose) for loose in self._hopeless):
                return
            # A listed plan that fits is the answer already: all lighter plans are listed too.
            if known := next((uses for uses in self._listed if _fits(uses, branch.limits)), None):
                self._split(branch, known)
                return
            branch.solver = Solver(self._prepared, branch.limits, self._tally)
        solver = branch.solver
        solver.step()
        if solver.finished and solver.path is None:
            self._hopeless.append(branch.limits)
            return
        branch.lower_bound = max(branch.lower_bound, solver.lower_bound)
        branch.unsolved = not solver.finished
        heappush(self._queue, branch)

    def _take_plan(self, branch: _Branch) -> Path | None:
        assert branch.solver is not None and branch.solver.path is not None
        moves = self._prepared.problem.moves
        uses = Counter(moves[move].use for move in branch.solver.path if moves[move].action)
        self._split(branch, uses)
        if uses in self._listed:
            return None
        self._listed.append(uses)
        return branch.solver.path

    def _split(self, branch: _Branch, uses: Counter[int]) -> None:
        for move, times in uses.items():
            limits = {**branch.limits, move: times - 1}
            if (identity := frozenset(limits.items())) not in self._tried:
                self._tried.add(identity)
                self._tally.bytes_held += _BYTES_A_BRANCH
                heappush(self._queue, _Branch(branch.lower_bound, True, next(self._order), limits))


def _fits(uses: Counter[int], limits: Limits) -> bool:
    return all(uses[move] <= allowed for move, allowed in limits.items())


def _are_within(tight: Limits, loose: Limits) -> bool:
    return all(move in tight and tight[move] <= allowed for move, allowed in loose.items())
