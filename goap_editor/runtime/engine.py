"""One tick of a world, and the coming and going of its agents."""

from collections import deque
from collections.abc import Callable
from dataclasses import fields
from operator import attrgetter

from goap_editor.model.project import Project
from goap_editor.runtime.agent import AgentState, Thing, Totals
from goap_editor.runtime.context import Context
from goap_editor.runtime.events import Events, arrivals
from goap_editor.runtime.goal_generator import GoalGenerator
from goap_editor.runtime.sequencer import GONE, Sequencer


class Engine:
    """When it `rehearses` there is no game: the cast arrives, and dice decide sensed effects."""

    def __init__(self, project: Project, seed: int, *, rehearses: bool) -> None:
        self.context = Context(project, seed, rehearses=rehearses)
        self.sequencer = Sequencer(self.context)
        self.generator = GoalGenerator(self.context, self.sequencer)
        self.scheduler = self.generator.scheduler
        self.after_tick: list[Callable[[], object]] = []
        self.is_busy = False
        self._deferred: deque[Callable[[], None]] = deque()
        self._events = Events(self.context)
        self._spawn_cast()

    def totals(self) -> Totals:
        return _summed(
            self.context.departed, *(agent.totals for agent in self.context.agents.values())
        )

    def spawn(self, kind: str, name: str = "") -> AgentState:
        context, compiled = self.context, self.context.kind_named(kind)
        context.arrived[kind] = count = context.arrived.get(kind, 0) + 1
        number = sum(context.arrived.values())
        name = name or f"{kind or 'Agent'} {count}"
        agent = AgentState(
            number,
            name,
            compiled,
            list(compiled.domain.start),
            set(compiled.overridden),
        )
        context.agents[number] = agent
        context.refresh(agent)
        context.note(agent, "arrive")
        return agent

    def when_free(self, call: Callable[[], None]) -> None:
        """What a hook asks for waits until the engine is between steps of its own."""
        self._deferred.append(call)
        if self.is_busy:
            return
        self.is_busy = True
        try:
            while self._deferred:
                self._deferred.popleft()()
        finally:
            self.is_busy = False

    def remove(self, agent: AgentState) -> None:
        context = self.context
        if agent.number not in context.agents:
            return
        self.scheduler.withdraw(agent)
        self.sequencer.give_up_everything(agent)
        for index in sorted(context.blackboard.of_agents):
            if (index, agent.number) in context.blackboard.joined:
                self.withdraw(index, agent.number)
        del context.agents[agent.number]  # Only now, since the hooks above may name it.
        context.departed = _summed(context.departed, agent.totals)
        context.note(agent, "leave")

    def keeper_of(self, index: int, thing: Thing) -> AgentState | None:
        """The agent that has claimed the thing, or holds it."""
        for agent in self.context.agents.values():
            held = (each.ticket for each in agent.holdings if each.fact.index == index)
            if any(each and each.thing == thing for each in (*agent.claims.get(index, ()), *held)):
                return agent
        return None

    def withdraw(self, index: int, thing: Thing) -> None:
        """Takes a thing out of a queue for good. Whoever counted on it must think again."""
        if keeper := self.keeper_of(index, thing):
            self.sequencer.abort(keeper, GONE)
            held = (each for each in keeper.holdings if each.ticket and each.ticket.thing == thing)
            self.context.blackboard.take_back(keeper, held)
        self.context.blackboard.withdraw(index, thing)

    def tick(self) -> None:
        self.when_free(self._advance)
        for listener in self.after_tick:
            listener()

    def _advance(self) -> None:
        context = self.context
        context.tick += 1
        self.scheduler.begin_tick()
        self._spawn_cast()
        self._events.advance()
        if context.sensors:
            self._poll()
        agents = list(context.agents.values())
        self._let_act(agents)
        self.scheduler.serve()
        self._count_ticks(agents)

    def _spawn_cast(self) -> None:
        for kind in (
            arrivals(self.context.project, self.context.tick) if self.context.rehearses else ()
        ):
            self.spawn(kind)

    def _poll(self) -> None:
        context = self.context
        due = [
            each
            for each in context.sensors.values()
            if each.every and not (context.tick - 1) % each.every
        ]
        context.sense(
            None, (each for each in due if each.fact in context.domain.agent_rules.shared)
        )
        if own := [each for each in due if each.fact not in context.domain.agent_rules.shared]:
            for agent in list(context.agents.values()):
                context.sense(agent, own)

    def _let_act(self, agents: list[AgentState]) -> None:
        now, sequencer, think = self.context.tick, self.sequencer, self.generator.think
        has_hooks = bool(sequencer.hooks)
        for agent in agents:
            running = agent.running
            if running and (
                has_hooks or running.message is not None or now >= (running.until or 0)
            ):
                sequencer.carry_on(agent, running)
        for agent in agents:  # Only now, so that all of them see what was given back.
            running = agent.running
            if agent.kind.overwrites_formulas:  # It must not miss a change to their inputs.
                self.context.refresh(agent)
            if agent.is_leaving or (running and not running.prepared.action.timing.interruptible):
                continue
            think(agent)
            if agent.running is None and agent.slot:
                sequencer.start_next(agent)
                if agent.slot is None:
                    think(agent)

    def _count_ticks(self, agents: list[AgentState]) -> None:
        for agent in agents:
            if agent.is_leaving:
                self.remove(agent)
            elif agent.running:
                agent.totals.busy += 1
            elif agent.wanted:
                agent.totals.waiting += 1
            else:
                agent.totals.idle += 1


_numbers = attrgetter(*(each.name for each in fields(Totals)))


def _summed(*parts: Totals) -> Totals:
    return Totals(*map(sum, zip(*map(_numbers, parts), strict=True)))
