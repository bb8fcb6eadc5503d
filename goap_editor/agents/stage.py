"""What the parts of a running world share: the time, the agents, the shared facts, the dice."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from goap_editor.agents.actor import Actor, Totals
from goap_editor.agents.commons import Commons
from goap_editor.agents.dice import SIDES, odds, throw
from goap_editor.agents.playbook import Playbook
from goap_editor.compiler.domain import ExternalEffect
from goap_editor.errors import GoapError
from goap_editor.language.evaluator import divide, evaluate
from goap_editor.language.fixed_point import THOUSAND
from goap_editor.model.agent_kinds import unfocused
from goap_editor.model.project import Project
from goap_editor.model.semantics import Effect, Fact, Operation


class Sensor(NamedTuple):
    fact: Fact
    ask: Callable[[Actor | None], int | None]
    """It gets no agent for a shared fact. With None the fact stays as it is."""
    every: int
    """With 0 it is asked only when a plan needs it."""


@dataclass(slots=True)
class Record:
    """How an action has fared, over all agents."""

    started: int = 0
    failed: int = 0
    hoped: int = 0
    came_true: int = 0


class Stage:
    def __init__(self, project: Project, seed: int, *, rehearses: bool) -> None:
        self.project = project = unfocused(project)
        self.seed = seed
        self.rehearses = rehearses
        names = [kind.name for kind in project.agents]
        self.books = {name: Playbook(project, name) for name in names or [""]}
        self.domain = next(iter(self.books.values())).domain
        """For the facts and the events, which are the same for every kind."""
        self.commons = Commons(project, self.domain)
        self.sensed_odds = {each.name: odds(each.chance) for each in project.declarations}
        self.tick = 0
        self.actors: dict[int, Actor] = {}
        self.arrived: dict[str, int] = {}
        """How many of each kind there have been."""
        self.departed = Totals()
        """Of the agents that have left."""
        self.records: dict[str, Record] = {}
        self.sensors: dict[Fact, Sensor] = {}
        self.log: list[dict[str, object]] | None = None
        """What happened since it was last emptied. It is kept only for a recorder."""

    def book(self, kind: str) -> Playbook:
        if kind not in self.books:
            self.books[kind] = Playbook(self.project, kind)
        return self.books[kind]

    def note(self, actor: Actor | None, event: str, **details: object) -> None:
        if self.log is not None:
            self.log.append(
                {"event": event, **({"agent": actor.number} if actor else {}), **details}
            )

    def happens(self, chance: int, actor: Actor | None, stake: int) -> bool:
        if not 0 < chance < SIDES:
            return chance > 0
        return throw(self.seed, self.tick, actor.number if actor else 0, stake) < chance

    def look(self, actor: Actor) -> None:
        """Brings the shared and the computed facts in its Beliefs up to date."""
        values = actor.values
        for fact in actor.book.shared:
            values[fact.index] = fact.clamp(self.commons.seen_by(actor, fact))
        for (fact, formula, _, _), read, is_written in actor.book.formulas:
            if fact.index in actor.overridden:
                continue
            if is_written:  # What an effect made of it lasts until a fact of its formula changes.
                if actor.formula_inputs.get(fact.index) == (inputs := repr(read(values))):
                    continue
                actor.formula_inputs[fact.index] = inputs
            with suppress(GoapError):
                values[fact.index] = fact.clamp(divide(evaluate(formula, values), THOUSAND))

    def sense(self, actor: Actor | None, sensors: Iterable[Sensor]) -> None:
        for fact, ask, _ in () if actor and actor.is_leaving else sensors:
            is_shared = fact in self.domain.agent_rules.shared
            if (value := ask(None if is_shared else actor)) is None:
                continue
            self.apply(actor, Effect(fact, Operation.SET, value))
            if actor and fact.name in self.domain.computed:
                actor.overridden.add(fact.index)

    def sense_lazily(self, actor: Actor, facts: Collection[Fact]) -> None:
        self.sense(actor, [s for s in self.sensors.values() if not s.every and s.fact in facts])

    def apply(self, actor: Actor | None, effect: Effect) -> None:
        """To the world if the fact is shared, and otherwise to the agent."""
        if effect.fact in self.domain.agent_rules.shared:
            self.commons.change(effect)
        elif actor:
            actor.values[effect.fact.index] = effect.result(actor.values[effect.fact.index])

    def nudge(
        self, actor: Actor | None, nudges: Iterable[ExternalEffect], by: Actor | None = None
    ) -> None:
        """All at once. Amounts read the Beliefs of `by`."""
        reader = by or actor
        if reader:
            self.look(reader)
        for effect in effects_of(nudges, reader.values if reader else self.commons.values):
            self.apply(actor, effect)


def effects_of(nudges: Iterable[ExternalEffect], values: Sequence[int]) -> list[Effect]:
    """One whose amount has no result is left out."""
    effects = []
    for nudge in nudges:
        with suppress(GoapError):
            effects.append(nudge.effect(values))
    return effects
