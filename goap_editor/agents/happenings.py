"""What happens by itself: the cast's arrivals, drift, and timed and random events."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from goap_editor.agents.actor import Actor
from goap_editor.agents.aims import facts_in
from goap_editor.agents.dice import SIDES, odds
from goap_editor.agents.stage import Stage
from goap_editor.compiler.domain import ExternalEffect
from goap_editor.compiler.state_rules import holds
from goap_editor.language.expressions import Expression, is_literal
from goap_editor.model.project import Event, Part, Place, Project, is_for
from goap_editor.model.semantics import Operation

_FIRST_STAKE = 2_000_000
"""Above those of actions and of sensed facts."""


class _Happening(NamedTuple):
    event: Event
    stake: int
    odds: int
    when: Expression | None
    nudges: Sequence[ExternalEffect]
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


class Happenings:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._all = [self._prepared(n, event) for n, event in enumerate(stage.project.events)]
        if not stage.rehearses:  # An event that writes a sensed fact stands in for the game.
            sensed = {each.name for each in stage.project.declarations if each.sensed}
            self._all = [h for h in self._all if sensed.isdisjoint(n.fact.name for n in h.nudges)]

    def _prepared(self, number: int, event: Event) -> _Happening:
        life = self._stage.domain.agent_rules
        when = life.expressions.get(Place(event.key, Part.WHEN))
        nudges = [
            nudge for place, nudge in life.external_effects.items() if place.owner == event.key
        ]
        named = facts_in([*filter(None, [when]), *(nudge.amount for nudge in nudges)])
        is_personal = not life.shared.issuperset([*named, *(nudge.fact for nudge in nudges)])
        is_plain = (
            odds(event.chance) == SIDES
            and event.every > 0
            and when is None
            and all(
                is_literal(n.amount) and n.operation is Operation.ADD and n.fact not in life.shared
                for n in nudges
            )
        )
        return _Happening(
            event, _FIRST_STAKE + number, odds(event.chance), when, nudges, is_personal, is_plain
        )

    def advance(self) -> None:
        stage = self._stage
        for happening in self._all:
            event = happening.event
            if not _is_due(event, stage.tick):
                continue
            if not happening.is_personal:
                self._befall(happening, None)
                continue
            actors: Iterable[Actor] = stage.actors.values()
            if event.kinds:
                actors = [actor for actor in actors if is_for(event, actor.book.kind)]
            if happening.is_plain_drift:
                _drift(actors, happening.nudges)
            else:
                for actor in actors:
                    self._befall(happening, actor)

    def _befall(self, happening: _Happening, actor: Actor | None) -> None:
        stage = self._stage
        if not stage.happens(happening.odds, actor, happening.stake):
            return
        if happening.when:
            if actor:
                stage.look(actor)
            if not holds(happening.when, actor.values if actor else stage.commons.values):
                return
        stage.nudge(actor, happening.nudges)
        is_drift = happening.event.every == 1 or (actor and happening.event.every)
        if not is_drift or happening.odds < SIDES:
            stage.note(actor, "event", name=happening.event.title)


def _is_due(event: Event, tick: int) -> bool:
    """Nothing happens at tick 0, which is the start."""
    if not event.every:
        return tick == max(event.first, 1)
    return tick >= event.first and not (tick - event.first) % event.every


def _drift(actors: Iterable[Actor], nudges: Sequence[ExternalEffect]) -> None:
    """The short way, since this is done for every agent on every tick."""
    for nudge in nudges:
        fact, _, amount = nudge.effect(())
        index, low, high = fact.index, fact.low, fact.high
        for actor in actors:
            value = actor.values[index] + amount
            actor.values[index] = high if value > high else low if value < low else value
