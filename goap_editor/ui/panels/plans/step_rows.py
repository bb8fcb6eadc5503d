"""The rows that list a plan. A run of one action is one row, and a long plan shows a stretch."""

from bisect import bisect_right
from enum import Enum, auto
from itertools import accumulate
from typing import NamedTuple

from goap_editor.language.fixed_point import spell_cost
from goap_editor.model.project import Key
from goap_editor.planning.search import Plan
from goap_editor.wording import counted

MOST_RUNS = 30
_OVERLAP = 2
"""The runs that stay in sight when the stretch moves on."""


class Progress(Enum):
    UNBEGUN = auto()
    """No step of the plan is done."""
    DONE = auto()
    PRESENT = auto()
    COMING = auto()


class StepRow(NamedTuple):
    first: int
    last: int
    name: str
    cost: str
    key: Key | None = None
    """None for a row that stands for the steps before or after the stretch."""

    @property
    def number(self) -> str:
        return str(self.first) if self.key else "…"

    @property
    def repeats(self) -> str:
        return f" ×{self.last - self.first + 1:,}" if self.key and self.last > self.first else ""

    def progress(self, step: int) -> Progress:
        if step < self.first:
            return Progress.COMING if step else Progress.UNBEGUN
        return Progress.PRESENT if step <= self.last else Progress.DONE

    def destination(self, step: int) -> int:
        """Where a click goes. Of the steps that are left out, it is the nearest."""
        return self.last if self.key is None and step > self.last else self.first


class StepRows:
    def __init__(self, plan: Plan) -> None:
        self._steps = steps = plan.steps
        self._costs = list(accumulate((step.cost for step in steps), initial=0))
        turns = (n for n, step in enumerate(steps) if not n or step.name != steps[n - 1].name)
        self._bounds = [*turns, len(steps)]
        """How many steps come before each run, and before the end."""
        self._first_run = 0

    def rows_at(self, step: int) -> list[StepRow]:
        """The stretch moves only when the step leaves it, so that rows stay under the pointer."""
        count = len(self._bounds) - 1
        run = max(0, bisect_right(self._bounds, step - 1) - 1)
        if run < self._first_run:
            self._first_run = max(0, run + _OVERLAP + 1 - MOST_RUNS)
        elif run >= self._first_run + MOST_RUNS:
            self._first_run = min(run - _OVERLAP, count - MOST_RUNS)
        runs = range(self._first_run, min(count, self._first_run + MOST_RUNS))
        return [
            *self._left_out(0, self._bounds[runs.start], "earlier step"),
            *map(self._run, runs),
            *self._left_out(self._bounds[runs.stop], len(self._steps), "more step"),
        ]

    def _run(self, number: int) -> StepRow:
        start, end = self._bounds[number : number + 2]
        step = self._steps[start]
        return StepRow(start + 1, end, step.name, self._cost(start, end), step.key)

    def _left_out(self, start: int, end: int, noun: str) -> list[StepRow]:
        row = StepRow(start + 1, end, counted(end - start, noun), self._cost(start, end))
        return [row] if end > start else []

    def _cost(self, start: int, end: int) -> str:
        return spell_cost(self._costs[end] - self._costs[start])
