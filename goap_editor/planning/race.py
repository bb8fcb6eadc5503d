"""Solves one part. Several exact techniques take turns, and the first to finish has the answer.

None of them is best on every domain, and which one will be cannot be told beforehand. The one
that has proved the highest least cost gets longer turns.
"""

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

from goap_editor.planning.backward import backward
from goap_editor.planning.decoupled import Decoupled, find_star
from goap_editor.planning.explorer import FOR_EVER, Explorer
from goap_editor.planning.greedy import greedy_plans
from goap_editor.planning.just_in_time import just_in_time
from goap_editor.planning.kernel.estimates import Estimate
from goap_editor.planning.ladder import Ladder
from goap_editor.planning.last_moves import last_moves
from goap_editor.planning.packing import GoalMenus, Packed, Packer
from goap_editor.planning.problem import Path, Problem, path_weight
from goap_editor.planning.work import Tally, Task, Work

_HEAD_START = int(os.environ.get("HS", 24))
"""Pieces for the blind search alone: most parts need no more, and the others cost preparing."""
_TURN = 8
_LEADERS_TURN = int(os.environ.get("LT", 24))
_GREEDY_JOINS = 400


class Terrain(NamedTuple):
    """How the winner searched, so that the search for alternatives can do likewise."""

    packer: Packer
    guide: Estimate | None = None
    menus: GoalMenus | None = None
    """Given if it searched backward."""


class Finish(NamedTuple):
    path: Path | None
    """None if it is proved that there is no plan."""
    terrain: Terrain | None = None


_Report: TypeAlias = Callable[[int], None]
Technique: TypeAlias = Callable[["Race", _Report], Work[Finish | None]]
"""It reports lower bounds as it goes, and returns None if it does not suit the problem."""


class Race:
    def __init__(self, problem: Problem, tally: Tally) -> None:
        self.problem = problem
        self.tally = tally
        self.lower_bound = 0
        self.best: Path | None = None
        """The lightest plan so far. It is proved only once the race has finished."""
        self.terrain: Terrain | None = None
        self._bounds: dict[Technique, int] = {}

    def run(self, techniques: Sequence[Technique] | None = None) -> Work[Path | None]:
        self.packer = Packer((yield from just_in_time(self.problem)))
        self.packed: Packed = yield from self.packer.whole()
        tasks = {t: Task(t(self, partial(self._report, t))) for t in techniques or TECHNIQUES}
        pieces = 0
        while True:
            for technique, task in list(tasks.items()):
                for _ in range(self._turn(technique, pieces)):
                    pieces += 1
                    if task.step():
                        break
                    yield
                if task.is_done and task.result:
                    if os.environ.get("V"): print("  won", technique.__name__, pieces)
                    return self._finish(task.result)
                if task.is_done:
                    del tasks[technique]
                    self._bounds.pop(technique, None)

    def offer(self, path: Path) -> None:
        if self.best is None or path_weight(path) < path_weight(self.best):
            self.best = path

    def _turn(self, technique: Technique, pieces: int) -> int:
        if not pieces:
            return _HEAD_START
        if technique is greedily:
            return 0 if pieces < _GREEDY_JOINS else _LEADERS_TURN if self.best is None else 2
        leads = self._bounds.get(technique) == self.lower_bound
        return _LEADERS_TURN if leads else _TURN

    def _report(self, technique: Technique, bound: int) -> None:
        self._bounds[technique] = max(bound, self._bounds.get(technique, 0))
        self.lower_bound = max(self.lower_bound, bound)

    def _finish(self, finish: Finish) -> Path | None:
        self.best, self.terrain = finish
        if self.best is not None:
            self.lower_bound = path_weight(self.best)
        return self.best


def blindly(race: Race, report: _Report) -> Work[Finish | None]:
    path = yield from Explorer(race.packed, race.tally).find_goal(FOR_EVER, report)
    return Finish(path, Terrain(race.packer))


def by_ladder(race: Race, report: _Report) -> Work[Finish | None]:
    ladder = Ladder(race.packer, race.packed, race.tally)
    path = yield from ladder.climb(report)
    return Finish(path, Terrain(race.packer, ladder.guide))


def backwards(race: Race, report: _Report) -> Work[Finish | None]:
    turned = yield from backward(race.problem)
    if turned is None:
        return None
    menus = yield from last_moves(race.problem, turned)
    packer = Packer(turned.problem)
    explorer = Explorer((yield from packer.whole(menus)), race.tally)
    path = yield from explorer.find_goal(FOR_EVER, report)
    return Finish(path and path[::-1], Terrain(packer, menus=menus))


def decoupled(race: Race, report: _Report) -> Work[Finish | None]:
    star = yield from find_star(race.packer.problem)
    if star is None:
        return None
    return Finish((yield from Decoupled(race.packer.problem, star, race.tally).run(report)))


def greedily(race: Race, _: _Report) -> Work[Finish | None]:
    is_possible = yield from greedy_plans(race.packer, race.packed, race.tally, race.offer)
    return None if is_possible else Finish(None)


TECHNIQUES: Sequence[Technique] = (blindly, by_ladder, backwards, decoupled, greedily)
