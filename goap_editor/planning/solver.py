"""Solves one problem under limits: A*, taking turns with searches of the problem's outlines."""

from dataclasses import dataclass

from goap_editor.planning.astar import AStar, Limits, Path
from goap_editor.planning.hmax import HMax, prepare_hmax
from goap_editor.planning.problem import Problem, outlines
from goap_editor.planning.work import Tally, Work


@dataclass(frozen=True, slots=True)
class Prepared:
    """All that the searches of one problem can share."""

    problem: Problem
    hmax: HMax
    outlines: list[tuple[Problem, HMax]]


def prepare(problem: Problem) -> Work[Prepared]:
    hmax = yield from prepare_hmax(problem)
    rough = []
    for outline in (yield from outlines(problem)):
        rough.append((outline, (yield from prepare_hmax(outline))))
    return Prepared(problem, hmax, rough)


class Solver:
    def __init__(self, prepared: Prepared, limits: Limits, tally: Tally) -> None:
        self.finished = False
        self.path: Path | None = None
        """Once finished: the lightest plan, or None if there is none."""
        self._exact = AStar(prepared.problem, prepared.hmax, limits, tally)
        self._exact_work = self._exact.run()
        searches = (AStar(*outline, limits, tally) for outline in prepared.outlines)
        self._rough = [(search, search.run()) for search in searches]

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
        for search, _ in self._rough:
            search.release()

    def _step_outline(self) -> None:
        if not self._rough:
            return
        search, work = self._rough.pop(0)
        try:
            next(work)
            self._rough.append((search, work))
        except StopIteration as stop:
            search.release()
            if stop.value is None:
                self.release()
