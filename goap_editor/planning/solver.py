"""Finds the lightest plan of a problem: prunes it, splits it, and lets its parts take turns."""

from goap_editor.planning.parts import parts_of
from goap_editor.planning.problem import Path, Problem
from goap_editor.planning.race import Race
from goap_editor.planning.work import Tally, Task, Work

_TURN = 64


class Solver:
    def __init__(self, problem: Problem, tally: Tally) -> None:
        self.races: list[Race] = []
        self._problem = problem
        self._tally = tally

    @property
    def lower_bound(self) -> int:
        return sum(race.lower_bound for race in self.races)

    @property
    def best(self) -> Path | None:
        """The lightest plan so far, proved or not."""
        if not self.races or any(race.best is None for race in reversed(self.races)):
            return None
        return tuple(move for race in self.races for move in race.best or ())

    def run(self) -> Work[Path | None]:
        """None if it is proved that there is no plan. A hard part cannot delay that proof."""
        parts = yield from parts_of(self._problem)
        if parts is None:
            return None
        self.races = [Race(part, self._tally) for part in parts]
        tasks = [Task(race.run()) for race in self.races]
        while tasks := [task for task in tasks if not task.is_done]:
            for task in tasks:
                yield from task.advance(_TURN)
                if task.is_done and task.result is None:
                    return None
        return self.best or ()
