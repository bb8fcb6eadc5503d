"""Runs each agent's plan, one action after another."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple, TypeAlias

from goap_editor.analysis.relevance import facts_behind
from goap_editor.language.fixed_point import THOUSAND
from goap_editor.model.project import Pursuit
from goap_editor.model.semantics import Effect, Operation
from goap_editor.runtime.agent import AgentState, RunningAction
from goap_editor.runtime.context import ActionRecord, Context
from goap_editor.runtime.domain import PreparedAction
from goap_editor.runtime.goal_slot import GoalSlot

Hook: TypeAlias = Callable[[AgentState, RunningAction], object]

GONE = "what it counted on is gone"
_FIRST_FACT_STREAM = 1_000_000


class Hooks(NamedTuple):
    start: Hook | None = None
    tick: Hook | None = None
    finish: Hook | None = None
    abort: Hook | None = None
    waits: bool = False


_NO_HOOKS = Hooks()


class Sequencer:
    def __init__(self, context: Context) -> None:
        self.hooks: dict[str, Hooks] = {}
        self._context = context
        self._blackboard = context.blackboard

    def adopt(self, agent: AgentState, slot: GoalSlot, plan: tuple[str, ...]) -> None:
        agent.slot, agent.plan, agent.step, agent.minds_when = slot, plan, 0, True
        agent.totals.plans_made += 1
        self._context.note(agent, "plan", goal=slot.name, steps=plan)
        self._reserve(agent)

    def carry_on(self, agent: AgentState, running: RunningAction) -> None:
        """Lets the action run for a tick, and ends it if it is over."""
        context = self._context
        if agent.is_leaving:
            return
        if tick := self.hooks.get(running.prepared.id, _NO_HOOKS).tick:
            tick(agent, running)
        succeeded = running.message
        if succeeded is None and running.until is not None and context.tick >= running.until:
            succeeded = not context.happens(
                running.prepared.fail_probability, agent, running.prepared.number
            )
        if succeeded:
            self._finish(agent, running)
        elif succeeded is not None:
            self._fail(agent, running.prepared)

    def start_next(self, agent: AgentState) -> None:
        """Its requisites are checked again first."""
        context = self._context
        if agent.is_leaving:
            return
        if agent.step == len(agent.plan):
            self.abort(agent, "the goal is still unmet")
            return
        name = agent.plan[agent.step]
        if context.sensors:
            self._sense_for(agent, name)
        context.refresh(agent)
        prepared = agent.kind.variant(agent.values).actions[name]
        if agent.wanted and not prepared.action.timing.interruptible:
            return  # A more urgent goal may be about to get its plan.
        step = prepared.ground.case_for(agent.values)
        if step is None or agent.bans.get(name, 0) > context.tick:
            self.abort(agent, f'"{name}" cannot run')
            return
        hooks = self.hooks.get(prepared.id, _NO_HOOKS)
        duration = prepared.action.timing.duration or max(1, -(-step.cost // THOUSAND))
        hopes = tuple([effect.result(agent.values[effect.fact.index]) for effect in prepared.hoped])
        agent.running = RunningAction(
            prepared, context.tick, None if hooks.waits else context.tick + duration, hopes
        )
        self._record(name).started += 1
        context.note(agent, "start", action=name)
        if hooks.start:
            hooks.start(agent, agent.running)

    def abort(self, agent: AgentState, reason: str, *, keeps_things: bool = False) -> None:
        """Gives the plan up. What was taken for it goes back, and agents always do."""
        if agent.slot:
            agent.totals.replans += 1
            self._context.note(agent, "drop", goal=agent.slot.name, reason=reason)
        self._end_plan(agent)
        self._take_back(agent, self._blackboard.of_agents if keeps_things else None)

    def reach(self, agent: AgentState, slot: GoalSlot) -> None:
        if slot is agent.slot:
            owed = self._owed(agent) if agent.holdings and agent.plan[agent.step :] else ()
            self._end_plan(agent)
            self._take_back(agent, owed)
            self._blackboard.let_go(agent)
        agent.totals.goals_reached += 1
        self._context.note(agent, "reach", goal=slot.name)
        if slot.resets:
            self._context.apply_external(agent, slot.resets)
        if slot.pursuit is not Pursuit.AGAIN:
            agent.done.add(slot)
            agent.is_leaving |= slot.pursuit is Pursuit.LAST

    def give_up_everything(self, agent: AgentState) -> None:
        self._end_plan(agent)
        self._blackboard.take_back(agent, agent.holdings)

    def _owed(self, agent: AgentState) -> set[int]:
        """The facts of which the rest of the plan would have given back, or served."""
        actions = agent.kind.variant(agent.values).actions
        trades = (each for name in agent.plan[agent.step :] for each in actions[name].trade)
        return self._blackboard.of_agents | {index for index, amount in trades if amount > 0}

    def _take_back(self, agent: AgentState, facts: Collection[int] | None) -> None:
        if agent.holdings:
            taken = (each for each in agent.holdings if each.is_for_this_plan)
            self._blackboard.take_back(
                agent, (each for each in taken if facts is None or each.fact.index in facts)
            )

    def _end_plan(self, agent: AgentState) -> None:
        running, agent.running = agent.running, None
        if running:
            self._context.note(agent, "abort", action=running.prepared.ground.name)
            if abort := self.hooks.get(running.prepared.id, _NO_HOOKS).abort:
                abort(agent, running)  # It can still see what the agent holds.
        agent.slot, agent.plan, agent.step = None, (), 0
        agent.put_aside.clear()
        if agent.reserved:
            self._blackboard.reserve(agent, {})

    def _fail(self, agent: AgentState, prepared: PreparedAction) -> None:
        name, context = prepared.ground.name, self._context
        self._record(name).failed += 1
        agent.totals.failures += 1
        agent.totals.replans += 1
        agent.bans[name] = context.tick + prepared.action.timing.retry_after
        context.note(agent, "fail", action=name)
        self.give_up_everything(agent)

    def _finish(self, agent: AgentState, running: RunningAction) -> None:
        context, name = self._context, running.prepared.ground.name
        context.refresh(agent)
        actions = agent.kind.variant(agent.values).actions
        prepared = actions[name]
        if prepared.trade and self._blackboard.falls_short(agent, prepared.trade):
            self.abort(agent, GONE)
            return
        self._write(agent, prepared)
        agent.running, agent.step = None, agent.step + 1
        if cooldown := prepared.action.timing.cooldown:
            groundings = (other for other, each in actions.items() if each.id == prepared.id)
            agent.bans |= dict.fromkeys(groundings, context.tick + cooldown)
        self._reserve(agent)
        context.note(agent, "finish", action=name)
        if finish := self.hooks.get(prepared.id, _NO_HOOKS).finish:
            finish(agent, running)
        if prepared.hoped:
            self._judge_hopes(agent, prepared, running.hopes)
        if agent.kind.goals_need_refresh:
            context.refresh(agent)
        if agent.slot:
            agent.minds_when = agent.slot.status(agent.values).applies

    def _write(self, agent: AgentState, prepared: PreparedAction) -> None:
        values = agent.values
        before = values.copy() if prepared.shared else values
        for effect in prepared.own:
            values[effect.fact.index] = effect.result(values[effect.fact.index])
        if prepared.shared:
            marks = (fact.index for fact in prepared.marks)
            flags = [(index, before[index]) for index in marks if before[index] != values[index]]
            for effect in prepared.shared:
                self._trade(agent, prepared, effect, flags)
        for holding in agent.holdings if prepared.passes else ():
            if holding.ticket and isinstance(holding.ticket.thing, int):
                self._context.apply_external(
                    self._context.agents[holding.ticket.thing], prepared.passes, by=agent
                )

    def _trade(
        self,
        agent: AgentState,
        prepared: PreparedAction,
        effect: Effect,
        flags: Sequence[tuple[int, int]],
    ) -> None:
        fact, operation, number = effect
        if operation is Operation.SET:
            self._blackboard.change(effect)
        elif number < 0:
            self._blackboard.take(agent, fact, -number, flags, borrows=fact in prepared.borrows)
        else:
            self._blackboard.give(agent, fact, number)

    def _judge_hopes(
        self, agent: AgentState, prepared: PreparedAction, hopes: Sequence[int]
    ) -> None:
        """With no game to decide, the dice do."""
        context, record = self._context, self._record(prepared.ground.name)
        for effect, hope in zip(prepared.hoped, hopes, strict=True):
            fact = effect.fact
            if context.rehearses:
                came_true = context.happens(
                    context.sensed_probability[fact.name], agent, _FIRST_FACT_STREAM + fact.index
                )
                if came_true and fact in agent.kind.shared:
                    self._trade(agent, prepared, effect, ())
                elif came_true:
                    context.apply(agent, effect)
            else:
                context.sense(agent, filter(None, [context.sensors.get(fact)]))
                context.refresh(agent)
                gap = agent.values[fact.index] - hope
                came_true = (
                    gap * effect.number >= 0 if effect.operation is Operation.ADD else not gap
                )
            record.hoped += 1
            record.came_true += came_true

    def _reserve(self, agent: AgentState) -> None:
        """The most that the rest of the plan ever owes to each shared counter."""
        actions = agent.kind.variant(agent.values).actions
        balance: dict[int, int] = {}
        needs: dict[int, int] = {}
        for name in agent.plan[agent.step :] if agent.kind.shared else ():
            for index, amount in actions[name].trade:
                balance[index] = balance.get(index, 0) + amount
                needs[index] = max(needs.get(index, 0), -balance[index])
        if needs or agent.reserved:
            self._blackboard.reserve(agent, needs)

    def _sense_for(self, agent: AgentState, name: str) -> None:
        ground = agent.kind.variant(agent.values).actions[name].ground
        formulas = [ground.cost, *(line.formula for line in ground.conditions.values())]
        self._context.sense_lazily(agent, facts_behind(agent.kind.domain, formulas, ()))

    def _record(self, name: str) -> ActionRecord:
        records = self._context.records
        return records.get(name) or records.setdefault(name, ActionRecord())
