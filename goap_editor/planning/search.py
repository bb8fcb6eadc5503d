"""The search for a goal's plans, as one object that can be advanced, paused and dropped."""

from dataclasses import dataclass
from enum import StrEnum
from time import monotonic

from goap_editor.model.domain import Domain, Step, Target
from goap_editor.planning.alternatives import Alternatives
from goap_editor.planning.problem import compile_problem, cost_of
from goap_editor.planning.solver import prepare
from goap_editor.planning.work import Tally, Work

DEFAULT_TIME_LIMIT = 30.0
DEFAULT_MEMORY_LIMIT = 500_000_000


class Status(StrEnum):
    FOUND = "found"
    IMPOSSIBLE = "impossible"
    GAVE_UP = "gave-up"


@dataclass(frozen=True, slots=True)
class Plan:
    steps: tuple[Step, ...]

    @property
    def cost(self) -> int:
        """In thousandths."""
        return sum(step.cost for step in self.steps)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(step.name for step in self.steps)


class Search:
    """Finds the cheapest plan and then its alternatives. Creating one does no work.

    The clock decides only when to pause, never what is found or in which order.
    """

    def __init__(
        self, domain: Domain, goal: Target, memory_limit: int = DEFAULT_MEMORY_LIMIT
    ) -> None:
        domain.refuse_mistakes()
        self.domain = domain
        self.goal = goal
        self.plans: list[Plan] = []
        """By cost, then by steps. Each is proved to be the next; the first is the plan."""
        self.complete = False
        """It is proved that there are no further plans."""
        self.least_cost = 0
        """No further plan costs less than this many thousandths."""
        self._memory_limit = memory_limit
        self._dropped = False
        self._tally = Tally()
        self._work = self._run(domain, goal)

    @property
    def status(self) -> Status:
        """The answer if the search were stopped now."""
        if self.plans:
            return Status.FOUND
        return Status.IMPOSSIBLE if self.complete else Status.GAVE_UP

    @property
    def states_seen(self) -> int:
        return self._tally.states

    @property
    def out_of_memory(self) -> bool:
        return not self.complete and self._tally.bytes_held > self._memory_limit

    def wants_work(self, plans: int) -> bool:
        over = self.complete or self.out_of_memory or self._dropped
        return len(self.plans) < plans and not over

    def step(self) -> None:
        """Does one small piece of work."""
        next(self._work, None)

    def advance(self, seconds: float, plans: int = 1) -> None:
        """Works until that many plans are listed, it can go no further, or the time is up."""
        deadline = monotonic() + seconds
        while self.wants_work(plans) and monotonic() < deadline:
            self.step()

    def drop(self) -> None:
        """Ends the search and frees its memory. The plans found so far stay."""
        self._dropped = True
        self._work.close()

    def _run(self, domain: Domain, goal: Target) -> Work[None]:
        problem = yield from compile_problem(domain, goal)
        prepared = yield from prepare(problem)
        alternatives = Alternatives(prepared, self._tally)
        for path in alternatives:
            self.least_cost = cost_of(alternatives.lower_bound)
            if path is not None:
                actions = (problem.moves[move].action for move in path)
                self.plans.append(Plan(tuple(filter(None, actions))))
            yield
        self.complete = True
