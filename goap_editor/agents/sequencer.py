"""Runs each agent's plan, one action after another."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, TypeAlias

from goap_editor.agents.actor import Actor, Doing
from goap_editor.agents.aims import Aim
from goap_editor.agents.playbook import Deed
from goap_editor.agents.stage import Record, Stage
from goap_editor.analysis.relevance import facts_behind
from goap_editor.language.fixed_point import THOUSAND
from goap_editor.model.project import Pursuit
from goap_editor.model.semantics import Effect, Operation

Hook: TypeAlias = Callable[[Actor, Doing], object]

GONE = "what it counted on is gone"
_FIRST_FACT_STAKE = 1_000_000


class Hooks(NamedTuple):
    start: Hook | None = None
    tick: Hook | None = None
    finish: Hook | None = None
    abort: Hook | None = None
    waits: bool = False


_NO_HOOKS = Hooks()


class Sequencer:
    def __init__(self, stage: Stage) -> None:
        self.hooks: dict[str, Hooks] = {}
        self._stage = stage
        self._commons = stage.commons

    def adopt(self, actor: Actor, aim: Aim, plan: tuple[str, ...]) -> None:
        actor.aim, actor.plan, actor.step, actor.minds_when = aim, plan, 0, True
        actor.totals.plans_made += 1
        self._stage.note(actor, "plan", goal=aim.name, steps=plan)
        self._reserve(actor)

    def carry_on(self, actor: Actor, doing: Doing) -> None:
        """Lets the action run for a tick, and ends it if it is over."""
        stage = self._stage
        if actor.is_leaving:
            return
        if tick := self.hooks.get(doing.deed.id, _NO_HOOKS).tick:
            tick(actor, doing)
        succeeded = doing.message
        if succeeded is None and doing.until is not None and stage.tick >= doing.until:
            succeeded = not stage.happens(doing.deed.fail_odds, actor, doing.deed.number)
        if succeeded:
            self._finish(actor, doing)
        elif succeeded is not None:
            self._fail(actor, doing.deed)

    def start_next(self, actor: Actor) -> None:
        """Its requisites are checked again first."""
        stage = self._stage
        if actor.is_leaving:
            return
        if actor.step == len(actor.plan):
            self.abort(actor, "the goal is still unmet")
            return
        name = actor.plan[actor.step]
        if stage.sensors:
            self._sense_for(actor, name)
        stage.look(actor)
        deed = actor.book.script(actor.values).deeds[name]
        if actor.wanted and not deed.action.timing.interruptible:
            return  # A more urgent goal may be about to get its plan.
        step = deed.filling.case_for(actor.values)
        if step is None or actor.bans.get(name, 0) > stage.tick:
            self.abort(actor, f'"{name}" cannot run')
            return
        hooks = self.hooks.get(deed.id, _NO_HOOKS)
        duration = deed.action.timing.duration or max(1, -(-step.cost // THOUSAND))
        hopes = tuple([effect.result(actor.values[effect.fact.index]) for effect in deed.hoped])
        actor.doing = Doing(deed, stage.tick, None if hooks.waits else stage.tick + duration, hopes)
        self._record(name).started += 1
        stage.note(actor, "start", action=name)
        if hooks.start:
            hooks.start(actor, actor.doing)

    def abort(self, actor: Actor, reason: str, *, keeps_things: bool = False) -> None:
        """Gives the plan up. What was taken for it goes back, and agents always do."""
        if actor.aim:
            actor.totals.replans += 1
            self._stage.note(actor, "drop", goal=actor.aim.name, reason=reason)
        self._end_plan(actor)
        self._take_back(actor, self._commons.of_agents if keeps_things else None)

    def reach(self, actor: Actor, aim: Aim) -> None:
        if aim is actor.aim:
            owed = self._owed(actor) if actor.holdings and actor.plan[actor.step :] else ()
            self._end_plan(actor)
            self._take_back(actor, owed)
            self._commons.let_go(actor)
        actor.totals.goals_reached += 1
        self._stage.note(actor, "reach", goal=aim.name)
        if aim.resets:
            self._stage.nudge(actor, aim.resets)
        if aim.pursuit is not Pursuit.AGAIN:
            actor.done.add(aim)
            actor.is_leaving |= aim.pursuit is Pursuit.LAST

    def give_up_everything(self, actor: Actor) -> None:
        self._end_plan(actor)
        self._commons.take_back(actor, actor.holdings)

    def _owed(self, actor: Actor) -> set[int]:
        """The facts of which the rest of the plan would have given back, or served."""
        deeds = actor.book.script(actor.values).deeds
        trades = (each for name in actor.plan[actor.step :] for each in deeds[name].trade)
        return self._commons.of_agents | {index for index, amount in trades if amount > 0}

    def _take_back(self, actor: Actor, facts: Collection[int] | None) -> None:
        if actor.holdings:
            taken = (each for each in actor.holdings if each.is_for_this_plan)
            self._commons.take_back(
                actor, (each for each in taken if facts is None or each.fact.index in facts)
            )

    def _end_plan(self, actor: Actor) -> None:
        doing, actor.doing = actor.doing, None
        if doing:
            self._stage.note(actor, "abort", action=doing.deed.filling.name)
            if abort := self.hooks.get(doing.deed.id, _NO_HOOKS).abort:
                abort(actor, doing)  # It can still see what the agent holds.
        actor.aim, actor.plan, actor.step = None, (), 0
        actor.put_aside.clear()
        if actor.reserved:
            self._commons.reserve(actor, {})

    def _fail(self, actor: Actor, deed: Deed) -> None:
        name, stage = deed.filling.name, self._stage
        self._record(name).failed += 1
        actor.totals.failures += 1
        actor.totals.replans += 1
        actor.bans[name] = stage.tick + deed.action.timing.retry_after
        stage.note(actor, "fail", action=name)
        self.give_up_everything(actor)

    def _finish(self, actor: Actor, doing: Doing) -> None:
        stage, name = self._stage, doing.deed.filling.name
        stage.look(actor)
        deeds = actor.book.script(actor.values).deeds
        deed = deeds[name]
        if deed.trade and self._commons.falls_short(actor, deed.trade):
            self.abort(actor, GONE)
            return
        self._write(actor, deed)
        actor.doing, actor.step = None, actor.step + 1
        if cooldown := deed.action.timing.cooldown:
            fillings = (other for other, each in deeds.items() if each.id == deed.id)
            actor.bans |= dict.fromkeys(fillings, stage.tick + cooldown)
        self._reserve(actor)
        stage.note(actor, "finish", action=name)
        if finish := self.hooks.get(deed.id, _NO_HOOKS).finish:
            finish(actor, doing)
        if deed.hoped:
            self._judge_hopes(actor, deed, doing.hopes)
        if actor.book.looks_around:
            stage.look(actor)
        if actor.aim:
            actor.minds_when = actor.aim.standing(actor.values).applies

    def _write(self, actor: Actor, deed: Deed) -> None:
        values = actor.values
        before = values.copy() if deed.shared else values
        for effect in deed.own:
            values[effect.fact.index] = effect.result(values[effect.fact.index])
        if deed.shared:
            marks = (fact.index for fact in deed.marks)
            flags = [(index, before[index]) for index in marks if before[index] != values[index]]
            for effect in deed.shared:
                self._trade(actor, deed, effect, flags)
        for holding in actor.holdings if deed.passes else ():
            if holding.ticket and isinstance(holding.ticket.thing, int):
                self._stage.nudge(self._stage.actors[holding.ticket.thing], deed.passes, by=actor)

    def _trade(
        self, actor: Actor, deed: Deed, effect: Effect, flags: Sequence[tuple[int, int]]
    ) -> None:
        fact, operation, number = effect
        if operation is Operation.SET:
            self._commons.change(effect)
        elif number < 0:
            self._commons.take(actor, fact, -number, flags, borrows=fact in deed.borrows)
        else:
            self._commons.give(actor, fact, number)

    def _judge_hopes(self, actor: Actor, deed: Deed, hopes: Sequence[int]) -> None:
        """With no game to decide, the dice do."""
        stage, record = self._stage, self._record(deed.filling.name)
        for effect, hope in zip(deed.hoped, hopes, strict=True):
            fact = effect.fact
            if stage.rehearses:
                came_true = stage.happens(
                    stage.sensed_odds[fact.name], actor, _FIRST_FACT_STAKE + fact.index
                )
                if came_true and fact in actor.book.shared:
                    self._trade(actor, deed, effect, ())
                elif came_true:
                    stage.apply(actor, effect)
            else:
                stage.sense(actor, filter(None, [stage.sensors.get(fact)]))
                stage.look(actor)
                gap = actor.values[fact.index] - hope
                came_true = (
                    gap * effect.number >= 0 if effect.operation is Operation.ADD else not gap
                )
            record.hoped += 1
            record.came_true += came_true

    def _reserve(self, actor: Actor) -> None:
        """The most that the rest of the plan ever owes to each shared counter."""
        deeds = actor.book.script(actor.values).deeds
        balance: dict[int, int] = {}
        needs: dict[int, int] = {}
        for name in actor.plan[actor.step :] if actor.book.shared else ():
            for index, amount in deeds[name].trade:
                balance[index] = balance.get(index, 0) + amount
                needs[index] = max(needs.get(index, 0), -balance[index])
        if needs or actor.reserved:
            self._commons.reserve(actor, needs)

    def _sense_for(self, actor: Actor, name: str) -> None:
        filling = actor.book.script(actor.values).deeds[name].filling
        formulas = [filling.cost, *(line.formula for line in filling.conditions.values())]
        self._stage.sense_lazily(actor, facts_behind(actor.book.domain, formulas, ()))

    def _record(self, name: str) -> Record:
        records = self._stage.records
        return records.get(name) or records.setdefault(name, Record())
