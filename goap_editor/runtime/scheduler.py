"""Serves requests for plans first come, first served, with a budget of work for each.

An answer that was worked out before is not worked out again, but it takes as many turns as it
did then. So what happens in a run never depends on what happens to be remembered.
"""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from goap_editor.planning.memory_budget import MemoryBudget
from goap_editor.planning.search import plan_of
from goap_editor.runtime.agent import AgentState
from goap_editor.runtime.context import Context
from goap_editor.runtime.domain import CompiledKind
from goap_editor.runtime.goal_slot import GoalSlot
from goap_editor.work import Job, Work

Situation: TypeAlias = tuple[object, ...]
"""All that the answer depends on, in words and numbers. Equal requests have equal situations."""

_MOST_WORK = 20_000
_MOST_BYTES = 40_000_000
_MOST_AT_ONCE = 8
_MOST_ANSWERS = 50_000


class Answer(NamedTuple):
    plan: tuple[str, ...] | None
    work: int
    trouble: str = ""
    """Given if it is not proved that there is no plan."""


@dataclass(slots=True, eq=False)
class Request:
    situation: Situation
    agents: list[AgentState]
    is_second_try: bool
    """It is exact, and no other agent joins it."""
    values: Sequence[int] = ()
    """The Beliefs that the search began from, once it has."""
    left_out: tuple[str, ...] = ()
    allowed: int = 0
    search: Work[Answer] | None = None
    done: int = 0


class Scheduler:
    def __init__(
        self, context: Context, deliver: Callable[[AgentState, Request, Answer], None]
    ) -> None:
        self.requests_per_tick = context.project.requests_per_tick
        self.work_per_request = context.project.work_per_request
        self.waiting: deque[Request] = deque()
        self.unfinished: deque[Request] = deque()
        """They take turns in a line of their own, and so hold up no other request."""
        self.is_behind = False
        """Whether requests were left waiting from the last tick."""
        self._context = context
        self._new: list[Request] = []
        self._deliver = deliver
        self._of_agent: dict[AgentState, Request] = {}
        self._open: dict[Situation, Request] = {}
        self._answers: dict[Situation, Answer] = {}

    def situation(self, agent: AgentState, slot: GoalSlot, *, exactly: bool = False) -> Situation:
        self._context.refresh(agent)
        return _situation(agent.kind, slot, agent.values, self._left_out(agent), exactly)

    def ask(self, agent: AgentState, slot: GoalSlot, *, again: bool = False) -> None:
        """An agent that only changes its mind keeps its place in line."""
        request = self._of_agent.get(agent)
        if request and not request.allowed:
            agent.wanted = slot
            return
        self.withdraw(agent)
        agent.wanted, situation = slot, self.situation(agent, slot)
        if not again and (equal := self._open.get(situation)):
            equal.agents.append(agent)
            self._of_agent[agent] = equal
        else:
            self._new.append(Request(situation, [agent], again))
            self.enter(self._new[-1])

    def enter(self, request: Request) -> None:
        (self.unfinished if request.allowed else self.waiting).append(request)
        self._of_agent |= dict.fromkeys(request.agents, request)
        if not request.is_second_try and not request.allowed:
            self._open[request.situation] = request

    def withdraw(self, agent: AgentState) -> None:
        agent.wanted = None
        if request := self._of_agent.pop(agent, None):
            request.agents.remove(agent)
            if not request.agents:
                (self.unfinished if request.allowed else self.waiting).remove(request)
                self._close(request)

    def begin_tick(self) -> None:
        self.is_behind = bool(self.waiting)
        self._new.clear()

    def serve(self) -> None:
        """Among the requests of one tick, whoever has been refused for longest comes first."""
        new = [request for request in self._new if request.agents]
        for _ in new:
            self.waiting.pop()
        self.waiting += sorted(new, key=lambda each: min(map(self._refused_since, each.agents)))
        if self.unfinished:
            request = self.unfinished.popleft()
            if not self._work_on(request):
                self.unfinished.insert(_MOST_AT_ONCE - 1, request)
        for _ in range(self.requests_per_tick):
            if not self.waiting:
                return
            self._begin(request := self.waiting.popleft())
            if not self._work_on(request):
                self.unfinished.append(request)

    def _refused_since(self, agent: AgentState) -> int:
        failure = (
            agent.failed_requests.get(agent.wanted)
            if agent.failed_requests and agent.wanted
            else None
        )
        return failure.since if failure else self._context.tick

    def _left_out(self, agent: AgentState) -> tuple[str, ...]:
        if agent.bans:
            agent.bans = {name: end for name, end in agent.bans.items() if end > self._context.tick}
        return tuple(sorted(agent.bans))

    def _close(self, request: Request) -> None:
        if self._open.get(request.situation) is request:
            del self._open[request.situation]

    def _begin(self, request: Request) -> None:
        """From the Beliefs that its first agent has now, not those that it had when it asked."""
        self._close(request)
        request.agents.sort(key=self._refused_since)
        agent = request.agents[0]
        assert agent.wanted
        if self._context.sensors:
            self._context.sense_lazily(agent, agent.kind.facts_for(agent.wanted.name))
        request.situation = self.situation(agent, agent.wanted, exactly=request.is_second_try)
        request.values, request.left_out = tuple(agent.values), self._left_out(agent)

    def _work_on(self, request: Request) -> bool:
        """Returns whether it is answered."""
        request.allowed += self.work_per_request
        answer = self._answers.get(request.situation) or self._search(request)
        if answer is None or answer.work > request.allowed:
            return False
        for agent in request.agents:
            del self._of_agent[agent]
        for agent in request.agents:
            self._deliver(agent, request, answer)
        return True

    def _search(self, request: Request) -> Answer | None:
        request.search = request.search or _answer(request)
        while request.done < request.allowed:
            request.done += 1
            try:
                next(request.search)
            except StopIteration as stop:
                if len(self._answers) > _MOST_ANSWERS:
                    self._answers.clear()
                answer: Answer = stop.value._replace(work=request.done)
                self._answers[request.situation] = answer
                return answer
        return None


def _situation(
    compiled: CompiledKind,
    slot: GoalSlot,
    values: Sequence[int],
    left_out: tuple[str, ...],
    exactly: bool,
) -> Situation:
    variant = compiled.variant(values)
    question = variant.prepared_goal(slot.name, left_out).question(values, exactly=exactly)
    return (compiled.name, slot.name, *variant.name, *question, *left_out)


def _answer(request: Request) -> Work[Answer]:
    variant = request.agents[0].kind.variant(request.values)
    if variant.domain.mistakes:
        return Answer(None, 0, str(variant.domain.mistakes[0]))
    prepared_goal, budget = (
        variant.prepared_goal(str(request.situation[1]), request.left_out),
        MemoryBudget(_MOST_BYTES),
    )
    job = Job(
        prepared_goal.solve(
            prepared_goal.question(request.values, exactly=request.is_second_try), budget
        )
    )
    for _ in job.advance(_MOST_WORK):
        if budget.fullness > 1:
            break
        yield
    if not job.is_done:
        return Answer(None, 0, "The search gave up.")
    return Answer(None if job.result is None else plan_of(job.result).names, 0)
