"""An algorithm portfolio: several exact searches take turns, and the first to end has the answer.

None of them is best on every domain. The one that has proved the highest lower bound gets longer
turns, and so does one that can see that the problem suits it.
"""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from goap_editor.planning import members
from goap_editor.planning.kernel.packing import Packer
from goap_editor.planning.members import Member, SharedSetup, Solution
from goap_editor.planning.memory_budget import MemoryBudget
from goap_editor.planning.preprocess.just_in_time import just_in_time
from goap_editor.planning.problem import Path, Problem, path_weight
from goap_editor.work import Job, Work, take_turns

_Run: TypeAlias = Job[Solution | None]

_HEAD_START = 24
"""Pieces for the first algorithm alone: most parts need no more, and the others cost preparing."""
_LEADERS_FACTOR = 3
_CROWDED = 0.8


class Portfolio:
    def __init__(self, problem: Problem, budget: MemoryBudget) -> None:
        self.problem = problem
        self.solution: Solution | None = None
        self._proved_weight = 0
        self._budget = budget
        self._setup: SharedSetup | None = None
        self._members: list[Member] = []

    @property
    def lower_bound(self) -> int:
        return self._proved_weight or max((each.lower_bound for each in self._members), default=0)

    @property
    def best(self) -> Path | None:
        """The lightest plan so far. It is proved only once a member has finished."""
        return self.solution.path if self.solution else self._setup.best if self._setup else None

    def run(self) -> Work[Path | None]:
        self.solution = (yield from members.landmark_plan(self.problem)) or (
            yield from self._race()
        )
        self._setup, self._proved_weight = None, path_weight(self.solution.path or ())
        return self.solution.path

    def _race(self) -> Work[Solution]:
        packer = Packer((yield from just_in_time(self.problem)))
        self._setup = SharedSetup(self.problem, packer, (yield from packer.whole()))
        self._members = [Member(self._budget) for _ in members.ALGORITHMS]
        jobs = [
            Job(run(self._setup, member))
            for run, member in zip(members.ALGORITHMS, self._members, strict=True)
        ]
        turns = self._turns(jobs)
        while True:
            ended = yield from take_turns(turns)
            if ended and ended.result:
                return ended.result

    def _turns(self, jobs: Sequence[_Run]) -> Iterator[tuple[_Run, int]]:
        yield jobs[0], _HEAD_START
        while True:
            for member, job in zip(self._members, jobs, strict=True):
                leads = 0 < member.lower_bound == self.lower_bound
                yield job, member.turn * (_LEADERS_FACTOR if leads else 1)
                if self._budget.fullness > _CROWDED:
                    self._make_room(jobs)

    def _make_room(self, jobs: Sequence[_Run]) -> None:
        """Ends the algorithm that holds most, so that the others can go on. One proof stays."""
        running = [pair for pair in zip(self._members, jobs, strict=True) if not pair[1].is_done]
        member, job = max(running, key=lambda pair: pair[0].budget.bytes_held)
        is_worth_it = member.budget.bytes_held * len(jobs) > self._budget.bytes_held
        if is_worth_it and any(other.lower_bound for other, _ in running if other is not member):
            job.end_with(None)
