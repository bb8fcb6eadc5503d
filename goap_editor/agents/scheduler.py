"""Serves requests for plans first come, first served, with a budget of work for each.

An answer that was worked out before is not worked out again, but it takes as many turns as it
did then. So what happens in a run never depends on what happens to be remembered.
"""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from goap_editor.agents.actor import Actor
from goap_editor.agents.aims import Aim
from goap_editor.agents.playbook import Playbook
from goap_editor.agents.stage import Stage
from goap_editor.planning.memory_budget import MemoryBudget
from goap_editor.planning.search import plan_of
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
    actors: list[Actor]
    is_second_try: bool
    """It is exact, and no other agent joins it."""
    values: Sequence[int] = ()
    """The Beliefs that the search began from, once it has."""
    left_out: tuple[str, ...] = ()
    allowed: int = 0
    search: Work[Answer] | None = None
    done: int = 0


class Scheduler:
    def __init__(self, stage: Stage, deliver: Callable[[Actor, Request, Answer], None]) -> None:
        self.requests_per_tick = stage.project.requests_per_tick
        self.work_per_request = stage.project.work_per_request
        self.waiting: deque[Request] = deque()
        self.unfinished: deque[Request] = deque()
        """They take turns in a line of their own, and so hold up no other request."""
        self.is_behind = False
        """Whether requests were left waiting from the last tick."""
        self._stage = stage
        self._new: list[Request] = []
        self._deliver = deliver
        self._of_actor: dict[Actor, Request] = {}
        self._open: dict[Situation, Request] = {}
        self._answers: dict[Situation, Answer] = {}

    def situation(self, actor: Actor, aim: Aim, *, exactly: bool = False) -> Situation:
        self._stage.look(actor)
        return _situation(actor.book, aim, actor.values, self._left_out(actor), exactly)

    def ask(self, actor: Actor, aim: Aim, *, again: bool = False) -> None:
        """An agent that only changes its mind keeps its place in line."""
        request = self._of_actor.get(actor)
        if request and not request.allowed:
            actor.wanted = aim
            return
        self.withdraw(actor)
        actor.wanted, situation = aim, self.situation(actor, aim)
        if not again and (equal := self._open.get(situation)):
            equal.actors.append(actor)
            self._of_actor[actor] = equal
        else:
            self._new.append(Request(situation, [actor], again))
            self.enter(self._new[-1])

    def enter(self, request: Request) -> None:
        (self.unfinished if request.allowed else self.waiting).append(request)
        self._of_actor |= dict.fromkeys(request.actors, request)
        if not request.is_second_try and not request.allowed:
            self._open[request.situation] = request

    def withdraw(self, actor: Actor) -> None:
        actor.wanted = None
        if request := self._of_actor.pop(actor, None):
            request.actors.remove(actor)
            if not request.actors:
                (self.unfinished if request.allowed else self.waiting).remove(request)
                self._close(request)

    def begin_tick(self) -> None:
        self.is_behind = bool(self.waiting)
        self._new.clear()

    def serve(self) -> None:
        """Among the requests of one tick, whoever has been refused for longest comes first."""
        new = [request for request in self._new if request.actors]
        for _ in new:
            self.waiting.pop()
        self.waiting += sorted(new, key=lambda each: min(map(self._refused_since, each.actors)))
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

    def _refused_since(self, actor: Actor) -> int:
        setback = actor.setbacks.get(actor.wanted) if actor.setbacks and actor.wanted else None
        return setback.since if setback else self._stage.tick

    def _left_out(self, actor: Actor) -> tuple[str, ...]:
        if actor.bans:
            actor.bans = {name: end for name, end in actor.bans.items() if end > self._stage.tick}
        return tuple(sorted(actor.bans))

    def _close(self, request: Request) -> None:
        if self._open.get(request.situation) is request:
            del self._open[request.situation]

    def _begin(self, request: Request) -> None:
        """From the Beliefs that its first agent has now, not those that it had when it asked."""
        self._close(request)
        request.actors.sort(key=self._refused_since)
        actor = request.actors[0]
        assert actor.wanted
        if self._stage.sensors:
            self._stage.sense_lazily(actor, actor.book.facts_for(actor.wanted.name))
        request.situation = self.situation(actor, actor.wanted, exactly=request.is_second_try)
        request.values, request.left_out = tuple(actor.values), self._left_out(actor)

    def _work_on(self, request: Request) -> bool:
        """Returns whether it is answered."""
        request.allowed += self.work_per_request
        answer = self._answers.get(request.situation) or self._search(request)
        if answer is None or answer.work > request.allowed:
            return False
        for actor in request.actors:
            del self._of_actor[actor]
        for actor in request.actors:
            self._deliver(actor, request, answer)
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
    book: Playbook, aim: Aim, values: Sequence[int], left_out: tuple[str, ...], exactly: bool
) -> Situation:
    script = book.script(values)
    question = script.routine(aim.name, left_out).question(values, exactly=exactly)
    return (book.kind, aim.name, *script.name, *question, *left_out)


def _answer(request: Request) -> Work[Answer]:
    script = request.actors[0].book.script(request.values)
    if script.domain.mistakes:
        return Answer(None, 0, str(script.domain.mistakes[0]))
    routine, budget = (
        script.routine(str(request.situation[1]), request.left_out),
        MemoryBudget(_MOST_BYTES),
    )
    job = Job(
        routine.solve(routine.question(request.values, exactly=request.is_second_try), budget)
    )
    for _ in job.advance(_MOST_WORK):
        if budget.fullness > 1:
            break
        yield
    if not job.is_done:
        return Answer(None, 0, "The search gave up.")
    return Answer(None if job.result is None else plan_of(job.result).names, 0)
