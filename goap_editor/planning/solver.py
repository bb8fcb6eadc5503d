"""Finds the lightest plan of a problem: prunes it, splits it, and lets its parts take turns."""

from goap_editor.planning.memory_budget import MemoryBudget
from goap_editor.planning.parts import parts_of
from goap_editor.planning.problem import Path, Problem
from goap_editor.planning.race import Race
from goap_editor.work import Job, Work

_TURN = 64


class Solver:
    def __init__(self, problem: Problem, budget: MemoryBudget) -> None:
        self.races: list[Race] = []
        self._problem = problem
        self._budget = budget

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
        self.races = [Race(part, self._budget) for part in parts]
        jobs = [Job(race.run()) for race in self.races]
        while jobs := [job for job in jobs if not job.is_done]:
            for job in jobs:
                yield from job.advance(_TURN)
                if job.is_done and job.result is None:
                    return None
        return self.best or ()
