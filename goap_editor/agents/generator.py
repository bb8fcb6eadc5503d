"""The goal generator: each agent takes the highest goal that applies, is unmet and has a plan."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

from goap_editor.agents.actor import Actor, Setback
from goap_editor.agents.aims import Aim, Standing
from goap_editor.agents.scheduler import Answer, Request, Scheduler
from goap_editor.agents.sequencer import Sequencer
from goap_editor.agents.stage import Stage, effects_of
from goap_editor.model.project import Pursuit

Priorities: TypeAlias = Callable[[Actor], Mapping[Aim, int] | None]
"""Gives the goals that apply, in place of the project's `priority` and `when`; or None."""

RETRY_TICKS = 100
"""After so long a goal with no plan is tried again, even if nothing has changed."""
_LONGEST_PAUSE = 8
_HANDICAP = 5
"""A goal that was put aside loses one part in so many, or rising needs would flicker."""


class Generator:
    def __init__(self, stage: Stage, sequencer: Sequencer) -> None:
        self.scheduler = Scheduler(stage, self._take_answer)
        self.priorities: Priorities | None = None
        self._stage = stage
        self._sequencer = sequencer

    def standings(self, actor: Actor) -> list[Standing]:
        """One for each of its goals."""
        if actor.book.looks_around:
            self._stage.look(actor)
        values = actor.values
        found = [aim.known.get(aim.read(values)) or aim.standing(values) for aim in actor.book.aims]
        if self.priorities:
            actor.given = self.priorities(actor)
        return found if actor.given is None else overruled(actor, found)

    def think(self, actor: Actor) -> None:
        """The present goal is kept until another is strictly higher and has a plan."""
        best, highest, own = None, None, None
        for aim, standing in zip(actor.book.aims, self.standings(actor), strict=False):
            priority, applies, is_met = standing
            if actor.put_aside and aim in actor.put_aside:
                priority -= abs(priority) // _HANDICAP
            if aim is actor.aim:
                own = standing
            elif not applies or (actor.done and aim in actor.done):
                continue
            elif is_met:
                if aim.has_consequences and self._reach_unsought(actor, aim):
                    return
            elif (
                highest is None
                or priority > highest
                or (priority == highest and aim is actor.wanted)
            ) and not (actor.setbacks and self._is_hopeless(actor, aim)):
                best, highest = aim, priority
        if own and (own.is_met or (actor.minds_when and not own.applies)):
            self._end_pursuit(actor, is_met=own.is_met)
            return
        best = None if own and highest is not None and highest <= own.priority else best
        if best is not actor.wanted:
            self._want(actor, best)

    def _want(self, actor: Actor, aim: Aim | None) -> None:
        if aim:
            self.scheduler.ask(actor, aim)
        else:
            self.scheduler.withdraw(actor)

    def _end_pursuit(self, actor: Actor, *, is_met: bool) -> None:
        assert actor.aim
        if is_met:
            self._sequencer.reach(actor, actor.aim)
        else:
            self._sequencer.abort(actor, "the goal no longer applies")
        if not actor.is_leaving:
            self.think(actor)

    def _reach_unsought(self, actor: Actor, aim: Aim) -> bool:
        """A goal may come true by itself. Its resets must follow, or a patrol would never begin."""
        if aim.pursuit is Pursuit.AGAIN:
            after = actor.values.copy()
            for effect in effects_of(aim.resets, actor.values):
                after[effect.fact.index] = effect.result(after[effect.fact.index])
            if after == actor.values:
                return False
        self._sequencer.reach(actor, aim)
        return actor.is_leaving

    def _is_hopeless(self, actor: Actor, aim: Aim) -> bool:
        """If others wait for plans, it pauses a little longer after each try in vain."""
        setback = actor.setbacks.get(aim)
        if setback is None or (waited := self._stage.tick - setback.tick) >= RETRY_TICKS:
            return False
        if waited < (min(setback.times, _LONGEST_PAUSE) if self.scheduler.is_behind else 1):
            return True
        return self.scheduler.situation(actor, aim) == setback.situation

    def _take_answer(self, actor: Actor, request: Request, answer: Answer) -> None:
        aim, actor.wanted = actor.wanted, None
        assert aim
        stage, is_first = self._stage, actor is request.actors[0]
        if stage.sensors and not is_first:
            stage.sense_lazily(actor, actor.book.facts_for(aim.name))
        if aim.name != request.situation[1]:
            self.scheduler.ask(actor, aim, again=True)
        elif answer.plan is None:
            self._take_refusal(actor, aim, request, answer)
        elif self._can_follow(actor, aim, answer.plan, must_reach=not request.is_second_try):
            self._switch(actor, aim, answer.plan)
        else:
            self.scheduler.ask(actor, aim, again=True)

    def _take_refusal(self, actor: Actor, aim: Aim, request: Request, answer: Answer) -> None:
        situation = self.scheduler.situation(actor, aim, exactly=request.is_second_try)
        if situation != request.situation and actor is not request.actors[0]:
            self.scheduler.ask(actor, aim, again=True)
            return
        now = self._stage.tick
        _, _, times, since = actor.setbacks.get(aim, Setback((), now, 0, now))
        actor.setbacks[aim] = Setback(request.situation, now, times + 1, since)
        self._stage.note(
            actor, "no-plan", goal=aim.name, **{"reason": answer.trouble} if answer.trouble else {}
        )
        if actor.doing is None or actor.doing.deed.action.timing.interruptible:
            self.think(actor)
        if actor.aim and not actor.doing:
            self._sequencer.start_next(actor)

    def _switch(self, actor: Actor, aim: Aim, plan: tuple[str, ...]) -> None:
        actor.setbacks.pop(aim, None)
        if actor.aim:
            put_aside = (actor.put_aside | {actor.aim}) - {aim}
            keeps = bool(actor.holdings) and _relies_on_holdings(actor, aim, plan)
            self._sequencer.abort(actor, f'"{aim.name}" is more urgent', keeps_things=keeps)
            actor.put_aside = put_aside
            # What it gave back may be what the new plan counted on.
            if not self._can_follow(actor, aim, plan, must_reach=False):
                self.scheduler.ask(actor, aim, again=True)
                return
        self._sequencer.adopt(actor, aim, plan)
        if plan:
            self._sequencer.start_next(actor)

    def _can_follow(
        self, actor: Actor, aim: Aim, plan: tuple[str, ...], *, must_reach: bool
    ) -> bool:
        """Time has passed since it asked, and another agent may have had the last meal."""
        self._stage.look(actor)
        after = _outcome(actor, plan, actor.values.copy())
        if after is None:
            return False
        return not must_reach or actor.book.script(actor.values).domain.goal(aim.name).holds(after)


def overruled(actor: Actor, designed: Iterable[Standing]) -> list[Standing]:
    """As the game's own generator has them, if it does."""
    if (given := actor.given) is None:
        return list(designed)
    pairs = zip(actor.book.aims, designed, strict=True)
    return [Standing(given.get(aim, 0), aim in given, own.is_met) for aim, own in pairs]


def _outcome(actor: Actor, plan: tuple[str, ...], values: list[int]) -> tuple[int, ...] | None:
    deeds = actor.book.script(actor.values).deeds
    for name in plan:
        step = deeds[name].filling.case_for(values)
        if step is None:
            return None
        for effect in step.effects:
            values[effect.fact.index] = effect.result(values[effect.fact.index])
    return tuple(values)


def _relies_on_holdings(actor: Actor, aim: Aim, plan: tuple[str, ...]) -> bool:
    """Whether the new goal or its plan would be void, once what was taken has gone back."""
    without = actor.values.copy()
    for holding in reversed(actor.holdings):
        for index, value in holding.flags if holding.is_for_this_plan else ():
            without[index] = value
    if aim.standing(actor.values).applies and not aim.standing(without).applies:
        return True
    return _outcome(actor, plan, without) is None
