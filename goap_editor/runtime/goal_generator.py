"""The goal generator: each agent takes the highest goal that applies, is unmet and has a plan."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

from goap_editor.model.project import Pursuit
from goap_editor.runtime.agent import AgentState, FailedRequest
from goap_editor.runtime.context import Context, effects_of
from goap_editor.runtime.goal_slot import GoalSlot, GoalStatus
from goap_editor.runtime.scheduler import Answer, Request, Scheduler
from goap_editor.runtime.sequencer import Sequencer

Priorities: TypeAlias = Callable[[AgentState], Mapping[GoalSlot, int] | None]
"""Gives the goals that apply, in place of the project's `priority` and `when`; or None."""

RETRY_TICKS = 100
"""After so long a goal with no plan is tried again, even if nothing has changed."""
_LONGEST_PAUSE = 8
_HYSTERESIS = 5
"""A goal that was put aside loses one part in so many, or rising needs would flicker."""


class GoalGenerator:
    def __init__(self, context: Context, sequencer: Sequencer) -> None:
        self.scheduler = Scheduler(context, self._take_answer)
        self.priorities: Priorities | None = None
        self._context = context
        self._sequencer = sequencer

    def statuses(self, agent: AgentState) -> list[GoalStatus]:
        """One for each of its goals."""
        if agent.kind.goals_need_refresh:
            self._context.refresh(agent)
        values = agent.values
        found = [
            slot.known.get(slot.read(values)) or slot.status(values) for slot in agent.kind.slots
        ]
        if self.priorities:
            agent.given = self.priorities(agent)
        return found if agent.given is None else overruled(agent, found)

    def think(self, agent: AgentState) -> None:
        """The present goal is kept until another is strictly higher and has a plan."""
        best, highest, own = None, None, None
        for slot, status in zip(agent.kind.slots, self.statuses(agent), strict=False):
            priority, applies, is_met = status
            if agent.put_aside and slot in agent.put_aside:
                priority -= abs(priority) // _HYSTERESIS
            if slot is agent.slot:
                own = status
            elif not applies or (agent.done and slot in agent.done):
                continue
            elif is_met:
                if slot.has_consequences and self._reach_unsought(agent, slot):
                    return
            elif (
                highest is None
                or priority > highest
                or (priority == highest and slot is agent.wanted)
            ) and not (agent.failed_requests and self._is_backing_off(agent, slot)):
                best, highest = slot, priority
        if own and (own.is_met or (agent.minds_when and not own.applies)):
            self._end_pursuit(agent, is_met=own.is_met)
            return
        best = None if own and highest is not None and highest <= own.priority else best
        if best is not agent.wanted:
            self._want(agent, best)

    def _want(self, agent: AgentState, slot: GoalSlot | None) -> None:
        if slot:
            self.scheduler.ask(agent, slot)
        else:
            self.scheduler.withdraw(agent)

    def _end_pursuit(self, agent: AgentState, *, is_met: bool) -> None:
        assert agent.slot
        if is_met:
            self._sequencer.reach(agent, agent.slot)
        else:
            self._sequencer.abort(agent, "the goal no longer applies")
        if not agent.is_leaving:
            self.think(agent)

    def _reach_unsought(self, agent: AgentState, slot: GoalSlot) -> bool:
        """A goal may come true by itself. Its resets must follow, or a patrol would never begin."""
        if slot.pursuit is Pursuit.AGAIN:
            after = agent.values.copy()
            for effect in effects_of(slot.resets, agent.values):
                after[effect.fact.index] = effect.result(after[effect.fact.index])
            if after == agent.values:
                return False
        self._sequencer.reach(agent, slot)
        return agent.is_leaving

    def _is_backing_off(self, agent: AgentState, slot: GoalSlot) -> bool:
        """If others wait for plans, it pauses a little longer after each try in vain."""
        failure = agent.failed_requests.get(slot)
        if failure is None or (waited := self._context.tick - failure.tick) >= RETRY_TICKS:
            return False
        if waited < (min(failure.times, _LONGEST_PAUSE) if self.scheduler.is_behind else 1):
            return True
        return self.scheduler.situation(agent, slot) == failure.situation

    def _take_answer(self, agent: AgentState, request: Request, answer: Answer) -> None:
        slot, agent.wanted = agent.wanted, None
        assert slot
        context, is_first = self._context, agent is request.agents[0]
        if context.sensors and not is_first:
            context.sense_lazily(agent, agent.kind.facts_for(slot.name))
        if slot.name != request.situation[1]:
            self.scheduler.ask(agent, slot, again=True)
        elif answer.plan is None:
            self._take_refusal(agent, slot, request, answer)
        elif self._can_follow(agent, slot, answer.plan, must_reach=not request.is_second_try):
            self._switch(agent, slot, answer.plan)
        else:
            self.scheduler.ask(agent, slot, again=True)

    def _take_refusal(
        self, agent: AgentState, slot: GoalSlot, request: Request, answer: Answer
    ) -> None:
        situation = self.scheduler.situation(agent, slot, exactly=request.is_second_try)
        if situation != request.situation and agent is not request.agents[0]:
            self.scheduler.ask(agent, slot, again=True)
            return
        now = self._context.tick
        _, _, times, since = agent.failed_requests.get(slot, FailedRequest((), now, 0, now))
        agent.failed_requests[slot] = FailedRequest(request.situation, now, times + 1, since)
        self._context.note(
            agent, "no-plan", goal=slot.name, **{"reason": answer.trouble} if answer.trouble else {}
        )
        if agent.running is None or agent.running.prepared.action.timing.interruptible:
            self.think(agent)
        if agent.slot and not agent.running:
            self._sequencer.start_next(agent)

    def _switch(self, agent: AgentState, slot: GoalSlot, plan: tuple[str, ...]) -> None:
        agent.failed_requests.pop(slot, None)
        if agent.slot:
            put_aside = (agent.put_aside | {agent.slot}) - {slot}
            keeps = bool(agent.holdings) and _relies_on_holdings(agent, slot, plan)
            self._sequencer.abort(agent, f'"{slot.name}" is more urgent', keeps_things=keeps)
            agent.put_aside = put_aside
            # What it gave back may be what the new plan counted on.
            if not self._can_follow(agent, slot, plan, must_reach=False):
                self.scheduler.ask(agent, slot, again=True)
                return
        self._sequencer.adopt(agent, slot, plan)
        if plan:
            self._sequencer.start_next(agent)

    def _can_follow(
        self, agent: AgentState, slot: GoalSlot, plan: tuple[str, ...], *, must_reach: bool
    ) -> bool:
        """Time has passed since it asked, and another agent may have had the last meal."""
        self._context.refresh(agent)
        after = _outcome(agent, plan, agent.values.copy())
        if after is None:
            return False
        return not must_reach or agent.kind.variant(agent.values).domain.goal(slot.name).holds(
            after
        )


def overruled(agent: AgentState, designed: Iterable[GoalStatus]) -> list[GoalStatus]:
    """As the game's own generator has them, if it does."""
    if (given := agent.given) is None:
        return list(designed)
    pairs = zip(agent.kind.slots, designed, strict=True)
    return [GoalStatus(given.get(slot, 0), slot in given, own.is_met) for slot, own in pairs]


def _outcome(agent: AgentState, plan: tuple[str, ...], values: list[int]) -> tuple[int, ...] | None:
    actions = agent.kind.variant(agent.values).actions
    for name in plan:
        step = actions[name].ground.case_for(values)
        if step is None:
            return None
        for effect in step.effects:
            values[effect.fact.index] = effect.result(values[effect.fact.index])
    return tuple(values)


def _relies_on_holdings(agent: AgentState, slot: GoalSlot, plan: tuple[str, ...]) -> bool:
    """Whether the new goal or its plan would be void, once what was taken has gone back."""
    without = agent.values.copy()
    for holding in reversed(agent.holdings):
        for index, value in holding.flags if holding.is_for_this_plan else ():
            without[index] = value
    if slot.status(agent.values).applies and not slot.status(without).applies:
        return True
    return _outcome(agent, plan, without) is None
