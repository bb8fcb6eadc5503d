"""Solves one part. Several exact techniques take turns, and the first to finish has the answer.

None of them is best on every domain. The one that has proved the highest least cost gets longer
turns, and so does one that can see that the problem suits it.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from goap_editor.planning.backward import backward
from goap_editor.planning.decoupled import Decoupled, find_star
from goap_editor.planning.explorer import FOR_EVER, Explorer
from goap_editor.planning.greedy import any_plan, better_plans, one_at_a_time
from goap_editor.planning.just_in_time import just_in_time
from goap_editor.planning.kernel.estimates import Estimate
from goap_editor.planning.ladder import Ladder
from goap_editor.planning.last_moves import LastMoves
from goap_editor.planning.memory_budget import MemoryBudget
from goap_editor.planning.packing import GoalMenus, Packed, Packer
from goap_editor.planning.problem import Path, Problem, path_weight
from goap_editor.planning.relaxing import Relaxed, relaxed
from goap_editor.work import Job, Work

_HEAD_START = 24
"""Pieces for the first technique alone: most parts need no more, and the others cost preparing."""
_SHORT_TURN, _TURN, _BLIND_TURN, _LONG_TURN = 1, 8, 12, 64
_GREEDY_TURN = 24
_LEADERS_FACTOR = 3
_CROWDED = 0.8
_MOST_MOVES_FOR_LANDMARKS = 1000
"""With more, one estimate takes so long that the search could not be cancelled at once."""
_ROUNDS_BEFORE_GREED = 5


class Terrain(NamedTuple):
    """How the winner searched, so that the search for alternatives can do likewise."""

    packer: Packer
    ladder: Ladder | None = None
    guide: Estimate | None = None
    menus: GoalMenus | None = None
    """Given if it searched backward."""


class Finish(NamedTuple):
    path: Path | None
    """None if it is proved that there is no plan."""
    terrain: Terrain | None = None


class Course:
    """What the techniques of one race share."""

    def __init__(self, problem: Problem, packer: Packer, packed: Packed) -> None:
        self.problem = problem
        self.packer = packer
        """It has the problem with the rule of just in time."""
        self.packed = packed
        self.best: Path | None = None
        self._relaxing = Job(relaxed(packer))

    def relaxed(self) -> Work[Relaxed]:
        while not self._relaxing.is_done:
            yield from self._relaxing.advance(1)
        return self._relaxing.result

    def offer(self, path: Path) -> Path:
        self.best = path if self.best is None else min(self.best, path, key=path_weight)
        return self.best


class Lane:
    """What one technique has for itself."""

    def __init__(self, budget: MemoryBudget) -> None:
        self.budget = budget.share()
        self.turn = _TURN
        self.lower_bound = 0

    def report(self, bound: int) -> None:
        self.lower_bound = max(self.lower_bound, bound)


Technique: TypeAlias = Callable[[Course, Lane], Work[Finish | None]]
"""It returns None if it has nothing more to add."""


class Race:
    def __init__(self, problem: Problem, budget: MemoryBudget) -> None:
        self.problem = problem
        self.finish: Finish | None = None
        self._budget = budget
        self._course: Course | None = None
        self._lanes: list[Lane] = []

    @property
    def lower_bound(self) -> int:
        if self.finish and self.finish.path:
            return path_weight(self.finish.path)
        return max((lane.lower_bound for lane in self._lanes), default=0)

    @property
    def best(self) -> Path | None:
        """The lightest plan so far. It is proved only once the race has finished."""
        return self.finish.path if self.finish else self._course.best if self._course else None

    def run(self) -> Work[Path | None]:
        packer = Packer((yield from just_in_time(self.problem)))
        self._course = Course(self.problem, packer, (yield from packer.whole()))
        self._lanes = [Lane(self._budget) for _ in TECHNIQUES]
        jobs = [
            Job(run(self._course, lane)) for run, lane in zip(TECHNIQUES, self._lanes, strict=True)
        ]
        yield from jobs[0].advance(_HEAD_START)
        while True:
            for lane, job in zip(self._lanes, jobs, strict=True):
                leads = 0 < lane.lower_bound == self.lower_bound
                yield from job.advance(lane.turn * (_LEADERS_FACTOR if leads else 1))
                if job.is_done and job.result:
                    self.finish, self._course = job.result, None
                    return self.finish.path
                if self._budget.fullness > _CROWDED:
                    self._make_room(jobs)

    def _make_room(self, jobs: Sequence[Job[Finish | None]]) -> None:
        """Ends the technique that holds most, so that the others can go on. One proof stays."""
        running = [pair for pair in zip(self._lanes, jobs, strict=True) if not pair[1].is_done]
        lane, job = max(running, key=lambda pair: pair[0].budget.bytes_held)
        is_worth_it = lane.budget.bytes_held * len(jobs) > self._budget.bytes_held
        if is_worth_it and any(other.lower_bound for other, _ in running if other is not lane):
            job.end_with(None)


def blindly(course: Course, lane: Lane) -> Work[Finish | None]:
    lane.turn = _BLIND_TURN
    path = yield from Explorer(course.packed, lane.budget).find_goal(FOR_EVER, lane.report)
    return Finish(path, Terrain(course.packer))


def by_ladder(course: Course, lane: Lane) -> Work[Finish | None]:
    ladder = Ladder(course.packer, course.packed, lane.budget)
    path = yield from ladder.climb(lane.report)
    return Finish(path, Terrain(course.packer, ladder))


def by_landmarks(course: Course, lane: Lane) -> Work[Finish | None]:
    if len(course.problem.moves) > _MOST_MOVES_FOR_LANDMARKS:
        return None
    guide = (yield from course.relaxed()).landmark_cut()
    path = yield from Explorer(course.packed, lane.budget, guide).find_goal(FOR_EVER, lane.report)
    return Finish(path, Terrain(course.packer, guide=guide))


def backwards(course: Course, lane: Lane) -> Work[Finish | None]:
    last_moves = LastMoves(course.problem)
    # With hardly a move left out it is just another blind search, though one that may have an end.
    lane.turn = _LONG_TURN if (yield from last_moves.prepare()) else _SHORT_TURN
    turned = yield from backward(course.problem)
    if turned is None:
        return None
    menus = yield from last_moves.menus(turned)
    packer = Packer(turned.problem)
    explorer = Explorer((yield from packer.whole(menus)), lane.budget)
    path = yield from explorer.find_goal(FOR_EVER, lane.report)
    return Finish(path and path[::-1], Terrain(packer, menus=menus))


def decoupled(course: Course, lane: Lane) -> Work[Finish | None]:
    star = yield from find_star(course.packer.problem)
    if star is None:
        return None
    return Finish((yield from Decoupled(course.packer.problem, star, lane.budget).run(lane.report)))


def stepwise(course: Course, lane: Lane) -> Work[Finish | None]:
    job = yield from _until_any_plan(course, lane, one_at_a_time)
    if job.is_done and job.result:
        course.offer(job.result)
    return None


def greedily(course: Course, lane: Lane) -> Work[Finish | None]:
    job = yield from _until_any_plan(course, lane, any_plan)
    if job.is_done and job.result is None:
        return Finish(None)
    best = course.offer(job.result) if job.is_done and job.result else course.best
    assert best is not None
    del job  # It may hold much memory.
    lane.turn = _TURN // 2
    tools = course.packer, course.packed, (yield from course.relaxed()), lane.budget
    for path in better_plans(*tools, best):
        if path:
            course.offer(path)
        yield
    return None


def _until_any_plan(
    course: Course,
    lane: Lane,
    search: Callable[[Packer, Packed, Relaxed, MemoryBudget], Work[Path | None]],
) -> Work[Job[Path | None]]:
    for _ in range(_ROUNDS_BEFORE_GREED * _TURN):  # Most proofs come before anyone is waiting.
        yield
    lane.turn = _GREEDY_TURN
    job = Job(search(course.packer, course.packed, (yield from course.relaxed()), lane.budget))
    while course.best is None and not job.is_done:
        yield from job.advance(1)
    return job


TECHNIQUES: Sequence[Technique] = (
    blindly,
    by_landmarks,
    by_ladder,
    backwards,
    decoupled,
    stepwise,
    greedily,
)
