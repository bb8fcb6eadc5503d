"""What happens by itself: the cast's arrivals, drift, and timed and random events."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from goap_editor.compiler.domain import ExternalEffect
from goap_editor.compiler.state_rules import holds
from goap_editor.language.expressions import Expression, is_literal
from goap_editor.model.project import Event, Part, Place, Project, is_for
from goap_editor.model.semantics import Operation
from goap_editor.runtime.agent import AgentState
from goap_editor.runtime.context import Context
from goap_editor.runtime.goal_slot import facts_in
from goap_editor.runtime.rng import SIDES, probability

_FIRST_STREAM = 2_000_000
"""Above those of actions and of sensed facts."""


class _PreparedEvent(NamedTuple):
    event: Event
    stream: int
    probability: int
    when: Expression | None
    effects: Sequence[ExternalEffect]
    is_personal: bool
    """It names a fact that each agent has, and so happens to each by itself."""
    is_plain_drift: bool


def arrivals(project: Project, tick: int) -> Iterator[str]:
    """The kind of each agent that arrives. With no cast, one agent with everything does."""
    if not project.cast and not tick:
        yield ""
    for line in project.cast:
        turn, rest = divmod(tick - line.first, line.every or 1)
        if not line.every:
            yield from [line.kind] * (line.count if tick == line.first else 0)
        elif 0 <= turn < line.count and not rest:
            yield line.kind


class Events:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._all = [self._prepared(n, event) for n, event in enumerate(context.project.events)]
        if not context.rehearses:  # An event that writes a sensed fact stands in for the game.
            sensed = {each.name for each in context.project.declarations if each.sensed}
            self._all = [h for h in self._all if sensed.isdisjoint(n.fact.name for n in h.effects)]

    def _prepared(self, number: int, event: Event) -> _PreparedEvent:
        rules = self._context.domain.agent_rules
        when = rules.expressions.get(Place(event.key, Part.WHEN))
        effects = [
            effect for place, effect in rules.external_effects.items() if place.owner == event.key
        ]
        named = facts_in([*filter(None, [when]), *(effect.amount for effect in effects)])
        is_personal = not rules.shared.issuperset([*named, *(effect.fact for effect in effects)])
        is_plain = (
            probability(event.chance) == SIDES
            and event.every > 0
            and when is None
            and all(
                is_literal(n.amount) and n.operation is Operation.ADD and n.fact not in rules.shared
                for n in effects
            )
        )
        return _PreparedEvent(
            event,
            _FIRST_STREAM + number,
            probability(event.chance),
            when,
            effects,
            is_personal,
            is_plain,
        )

    def advance(self) -> None:
        context = self._context
        for prepared in self._all:
            event = prepared.event
            if not _is_due(event, context.tick):
                continue
            if not prepared.is_personal:
                self._fire(prepared, None)
                continue
            agents: Iterable[AgentState] = context.agents.values()
            if event.kinds:
                agents = [agent for agent in agents if is_for(event, agent.kind.name)]
            if prepared.is_plain_drift:
                _drift(agents, prepared.effects)
            else:
                for agent in agents:
                    self._fire(prepared, agent)

    def _fire(self, prepared: _PreparedEvent, agent: AgentState | None) -> None:
        context = self._context
        if not context.happens(prepared.probability, agent, prepared.stream):
            return
        if prepared.when:
            if agent:
                context.refresh(agent)
            if not holds(prepared.when, agent.values if agent else context.blackboard.values):
                return
        context.apply_external(agent, prepared.effects)
        is_drift = prepared.event.every == 1 or (agent and prepared.event.every)
        if not is_drift or prepared.probability < SIDES:
            context.note(agent, "event", name=prepared.event.title)


def _is_due(event: Event, tick: int) -> bool:
    """Nothing happens at tick 0, which is the start."""
    if not event.every:
        return tick == max(event.first, 1)
    return tick >= event.first and not (tick - event.first) % event.every


def _drift(agents: Iterable[AgentState], effects: Sequence[ExternalEffect]) -> None:
    """The short way, since this is done for every agent on every tick."""
    for effect in effects:
        fact, _, amount = effect.evaluated(())
        index, low, high = fact.index, fact.low, fact.high
        for agent in agents:
            value = agent.values[index] + amount
            agent.values[index] = high if value > high else low if value < low else value
