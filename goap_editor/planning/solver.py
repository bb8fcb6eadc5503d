"""Finds the cheapest plan of a problem: prunes it, splits it, and runs a portfolio on each part."""

from collections.abc import Iterator

from goap_editor.planning.memory_budget import MemoryBudget
from goap_editor.planning.portfolio import Portfolio
from goap_editor.planning.preprocess.decomposition import parts_of
from goap_editor.planning.problem import Path, Problem
from goap_editor.work import Job, Work, take_turns

_TURN = 64


class Solver:
    def __init__(self, problem: Problem, budget: MemoryBudget) -> None:
        self.portfolios: list[Portfolio] = []
        self._problem = problem
        self._budget = budget

    @property
    def lower_bound(self) -> int:
        return sum(portfolio.lower_bound for portfolio in self.portfolios)

    @property
    def best(self) -> Path | None:
        """The lightest plan so far, proved or not."""
        if not self.portfolios or any(
            portfolio.best is None for portfolio in reversed(self.portfolios)
        ):
            return None
        return tuple(operator for portfolio in self.portfolios for operator in portfolio.best or ())

    def run(self) -> Work[Path | None]:
        """None if it is proved that there is no plan. A hard part cannot delay that proof."""
        parts = yield from parts_of(self._problem)
        if parts is None:
            return None
        self.portfolios = [Portfolio(part, self._budget) for part in parts]
        turns = _round_robin([Job(portfolio.run()) for portfolio in self.portfolios])
        while ended := (yield from take_turns(turns)):
            if ended.result is None:
                return None
        return self.best or ()


def _round_robin(jobs: list[Job[Path | None]]) -> Iterator[tuple[Job[Path | None], int]]:
    while jobs := [job for job in jobs if not job.is_done]:
        yield from ((job, _TURN) for job in jobs)
