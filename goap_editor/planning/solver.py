"""Solves one problem under limits: A*, taking turns with a search of the problem's outline."""

from dataclasses import dataclass

from goap_editor.planning.astar import AStar, Limits, Path
from goap_editor.planning.hmax import HMax, prepare_hmax
from goap_editor.planning.problem import Problem, outline
from goap_editor.planning.work import Tally, Work


@dataclass(frozen=True, slots=True)
class Prepared:
    """All that the searches of one problem can share."""

    problem: Problem
    hmax: HMax
    outline: tuple[Problem, HMax] | None


def prepare(problem: Problem) -> Work[Prepared]:
    hmax = yield from prepare_hmax(problem)
    rough = yield from outline(problem)
    if rough is None:
        return Prepared(problem, hmax, None)
    return Prepared(problem, hmax, (rough, (yield from prepare_hmax(rough))))


class Solver:
    def __init__(self, prepared: Prepared, limits: Limits, tally: Tally) -> None:
        self.finished = False
        self.path: Path | None = None
        """Once finished: the lightest plan, or None if there is none."""
        self._exact = AStar(prepared.problem, prepared.hmax, limits, tally)
        self._exact_work = self._exact.run()
        self._rough = AStar(*prepared.outline, limits, tally) if prepared.outline else None
        self._rough_work = self._rough.run() if self._rough else None

    @property
    def lower_bound(self) -> int:
        return self._exact.lower_bound

    def step(self) -> None:
        try:
            next(self._exact_work)
        except StopIteration as stop:
            self.path = stop.value
            self.release()
        else:
            self._step_outline()

    def release(self) -> None:
        self.finished = True
        self._exact.release()
        if self._rough:
            self._rough.release()

    def _step_outline(self) -> None:
        if self._rough is None or self._rough_work is None:
            return
        try:
            next(self._rough_work)
        except StopIteration as stop:
            self._rough.release()
            self._rough = None
            if stop.value is None:
                self.release()
