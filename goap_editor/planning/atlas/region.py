"""One independent part of a problem, solved from many starts by whichever way proves quickest."""

from collections.abc import Sequence

from goap_editor.planning.atlas.survey import Start, Survey
from goap_editor.planning.atlas.table import Lore, Table
from goap_editor.planning.atlas.ties import Ranking, Ties, ties_by_solver
from goap_editor.planning.explorer import FOR_EVER, Explorer
from goap_editor.planning.kernel.estimates import Estimate
from goap_editor.planning.memory_budget import MemoryBudget
from goap_editor.planning.packing import Packed, Packer
from goap_editor.work import Job, Work

_LONG_TURN, _SHORT_TURN = 32, 2
_FAIR_RACE_EVERY = 32
_SETTING_OUT = 4
"""What a search from one start takes before its first piece, in pieces."""
_SURVEYS_SHARE = 1 / 16
_MOST_PIECES_A_START = 200_000


class Region:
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
        self._survey = Survey(packer, whole, starts, ranking, budget)
        self._surveying = Job(self._survey.run())
        self._surveyed = 0
        self._usual_pieces = float(_SETTING_OUT)
        self._winner = 0
        self._everything = packer.mask(range(len(packer.fields)))
        self._lore: Lore | None = None
        self._lore_table: Table | None = None

    def ties_from(self, start: Start) -> Work[Ties | None]:
        """None if it gave up."""
        if start not in self._known:
            ties = yield from self._race(start)
            if self._survey.is_whole and self._survey.table:
                ties = yield from self._survey.table.ties_from(self._survey.numbers[start])
            self._known[start] = ties
        return self._known[start]

    def _race(self, start: Start) -> Work[Ties | None]:
        """The last winner gets longer turns. It also ends as soon as the whole table is there."""
        problem = self._packer.problem._replace(start=start)
        guide = self._survey.table
        jobs = [
            Job(self._guided(start)),
            Job(ties_by_solver(problem, self._ranking, self._budget)),
        ]
        spent = _SETTING_OUT
        while spent < _MOST_PIECES_A_START and self._budget.fullness <= 1:
            yield from self._survey_for(max(spent, self._usual_pieces))
            if self._survey.is_whole:
                break
            if self._survey.table is not guide:
                guide, jobs[0] = self._survey.table, Job(self._guided(start))
            is_fair = spent > 2 * self._usual_pieces or not len(self._known) % _FAIR_RACE_EVERY
            other_turn = _LONG_TURN if is_fair else _SHORT_TURN
            for lane, turn in ((self._winner, _LONG_TURN), (1 - self._winner, other_turn)):
                for _ in jobs[lane].advance(turn):
                    spent += 1
                    yield
                if jobs[lane].is_done:
                    self._winner = lane
                    self._usual_pieces += (spent - self._usual_pieces) / 8
                    return jobs[lane].result
        return None

    def _survey_for(self, pieces_a_start: float) -> Work[None]:
        """A better table may take a share of what the remaining starts would take without it."""
        allowed = pieces_a_start * (self._count - len(self._known)) * _SURVEYS_SHARE
        while self._surveyed < allowed and not self._surveying.is_done:
            self._surveyed += _LONG_TURN
            yield from self._surveying.advance(_LONG_TURN)

    def _guided(self, start: Start) -> Work[Ties]:
        packed = self._whole._replace(start=self._packer.state(start))
        table = self._survey.table
        if self._lore is None or table is not self._lore_table:
            self._lore = Lore(table.distances if table else Estimate(), self._packer.words)
            self._lore_table = table
        lore = self._lore
        explorer = Explorer(packed, self._budget, lore.memory, keeps_edges=True, room=2048)
        explorer.search.ends_at_goals = True
        if (yield from explorer.find_goal(FOR_EVER)) is not None:
            weight = explorer.lower_bound
            while explorer.lower_bound <= weight and not explorer.is_exhausted:
                yield from explorer.explore(explorer.search.work + 1)
        table = Table(explorer, self._everything, self._ranking, lore)
        yield from table.learn()
        return (yield from table.ties_from(0))
