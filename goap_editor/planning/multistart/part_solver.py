"""Solves one independent part from many starts.

Adaptive A* and the portfolio take turns on each start, while a table for all starts is built.
"""

from collections.abc import Sequence

from goap_editor.planning.algorithms.astar import FOR_EVER, AStarRunner
from goap_editor.planning.kernel.heuristics.heuristic import Heuristic
from goap_editor.planning.kernel.packing import Packed, Packer
from goap_editor.planning.memory_budget import MemoryBudget
from goap_editor.planning.multistart.distance_table import DistanceTable, Experience
from goap_editor.planning.multistart.table_builder import Start, TableBuilder
from goap_editor.planning.multistart.ties import Ranking, Ties, ties_by_solver
from goap_editor.work import Job, Work, take_turns

_LONG_TURN, _SHORT_TURN = 32, 2
_EQUAL_TURNS_EVERY = 32
_SETTING_OUT = 4
"""What a search from one start takes before its first piece, in pieces."""
_BUILDERS_SHARE = 1 / 16
_MOST_PIECES_A_START = 200_000


class PartSolver:
    def __init__(
        self,
        packer: Packer,
        whole: Packed,
        starts: Sequence[Start],
        ranking: Ranking,
        budget: MemoryBudget,
    ) -> None:
        self._packer = packer
        self._whole = whole
        self._ranking = ranking
        self._budget = budget
        self._count = len(starts)
        self._known: dict[Start, Ties | None] = {}
        self._builder = TableBuilder(packer, whole, starts, ranking, budget)
        self._building = Job(self._builder.run())
        self._built = 0
        self._usual_pieces = float(_SETTING_OUT)
        self._winner = 0
        self._everything = packer.mask(range(len(packer.fields)))
        self._experience: Experience | None = None
        self._experience_table: DistanceTable | None = None

    def ties_from(self, start: Start) -> Work[Ties | None]:
        """None if it gave up."""
        if start not in self._known:
            ties = yield from self._solve(start)
            if self._builder.is_whole and self._builder.table:
                ties = yield from self._builder.table.ties_from(self._builder.numbers[start])
            self._known[start] = ties
        return self._known[start]

    def _solve(self, start: Start) -> Work[Ties | None]:
        """The last winner gets longer turns. It also ends as soon as the whole table is there."""
        problem = self._packer.problem._replace(start=start)
        heuristic = self._builder.table
        jobs = [
            Job(self._adaptive_astar(start)),
            Job(ties_by_solver(problem, self._ranking, self._budget)),
        ]
        spent = _SETTING_OUT
        while spent < _MOST_PIECES_A_START and self._budget.fullness <= 1:
            yield from self._build_for(max(spent, self._usual_pieces))
            if self._builder.is_whole:
                break
            if self._builder.table is not heuristic:
                heuristic, jobs[0] = self._builder.table, Job(self._adaptive_astar(start))
            is_fair = spent > 2 * self._usual_pieces or not len(self._known) % _EQUAL_TURNS_EVERY
            other_turn = _LONG_TURN if is_fair else _SHORT_TURN
            turns = (jobs[self._winner], _LONG_TURN), (jobs[1 - self._winner], other_turn)
            before = sum(job.pieces_done for job in jobs)
            ended = yield from take_turns(turns)
            spent += sum(job.pieces_done for job in jobs) - before
            if ended:
                self._winner = jobs.index(ended)
                self._usual_pieces += (spent - self._usual_pieces) / 8
                return ended.result
        return None

    def _build_for(self, pieces_a_start: float) -> Work[None]:
        """A better table may take a share of what the remaining starts would take without it."""
        allowed = pieces_a_start * (self._count - len(self._known)) * _BUILDERS_SHARE
        while self._built < allowed and not self._building.is_done:
            self._built += _LONG_TURN
            yield from self._building.advance(_LONG_TURN)

    def _adaptive_astar(self, start: Start) -> Work[Ties]:
        packed = self._whole._replace(start=self._packer.state(start))
        table = self._builder.table
        if self._experience is None or table is not self._experience_table:
            self._experience = Experience(
                table.database if table else Heuristic(), self._packer.words
            )
            self._experience_table = table
        experience = self._experience
        runner = AStarRunner(
            packed, self._budget, experience.heuristic, keeps_edges=True, room=2048
        )
        runner.search.ends_at_goals = True
        if (yield from runner.find_goal(FOR_EVER)) is not None:
            weight = runner.lower_bound
            while runner.lower_bound <= weight and not runner.is_exhausted:
                yield from runner.explore(runner.search.work + 1)
        table = DistanceTable(runner, self._everything, self._ranking, experience)
        yield from table.learn()
        return (yield from table.ties_from(0))
