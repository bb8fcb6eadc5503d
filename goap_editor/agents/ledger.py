"""Reads and changes facts for a game, by id, and refuses what makes no sense."""

import math
from typing import TypeAlias

from goap_editor.agents.actor import Actor
from goap_editor.agents.stage import Stage
from goap_editor.compiler.computed_facts import cannot_be_set
from goap_editor.compiler.fact_inference import number_for
from goap_editor.errors import GoapError, look_up
from goap_editor.model.semantics import INT32_RANGE, Effect, Fact, FactType, Operation

Value: TypeAlias = bool | int | str


class Ledger:
    """With no agent, it is about the shared facts alone."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        ids = {each.name: each.id for each in stage.project.declarations}
        self._facts = {ids.get(name) or name: fact for name, fact in stage.domain.facts.items()}

    def get(self, actor: Actor | None, fact_id: str) -> Value:
        fact = self._within_reach(actor, look_up("fact", self._facts, fact_id))
        if actor:
            self._stage.look(actor)
        values = actor.values if actor else self._stage.commons.values
        return fact.thought(values[fact.index])

    def set(self, actor: Actor | None, fact_id: str, value: Value | float) -> None:
        fact = self.settable(fact_id)
        self.write(actor, Effect(fact, Operation.SET, self.number(fact, value)))

    def adjust(self, actor: Actor | None, fact_id: str, amount: int) -> None:
        fact = self.settable(fact_id)
        if fact.type is not FactType.COUNTER:
            raise GoapError(f'"{fact.name}" is a {fact.type}, so it is set, not adjusted.')
        self.write(actor, Effect(fact, Operation.ADD, self.number(fact, amount)))

    def clear(self, actor: Actor | None, fact_id: str) -> None:
        fact = self.settable(fact_id)
        self.write(actor, Effect(fact, Operation.SET, fact.blank))
        if actor:
            actor.overridden.discard(fact.index)
            actor.formula_inputs.pop(fact.index, None)

    def write(self, actor: Actor | None, effect: Effect) -> None:
        self._within_reach(actor, effect.fact)
        if actor and effect.fact.name in self._stage.domain.computed:
            self._stage.look(actor)
            actor.overridden.add(effect.fact.index)
        self._stage.apply(actor, effect)

    def settable(self, fact_id: str) -> Fact:
        fact = look_up("fact", self._facts, fact_id)
        if self._stage.domain.follows(fact):
            raise cannot_be_set(fact, "Set a fact that the formula reads.")
        if fact.index in self._stage.commons.lines:
            raise GoapError(f'"{fact.name}" is a queue. Add things to it, or remove them.')
        return fact

    def queue(self, fact_id: str) -> int:
        fact = look_up("fact", self._facts, fact_id)
        if fact.index not in self._stage.commons.lines:
            raise GoapError(f'"{fact.name}" is not a queue.')
        return fact.index

    def number(self, fact: Fact, value: object) -> int:
        """Halves are rounded away from zero, as everywhere."""
        if isinstance(value, float) and not math.isnan(value):
            size = math.floor(min(abs(value), INT32_RANGE[1]) + 0.5)
            value = size if value > 0 else -size
        if not isinstance(value, bool | int | str):
            raise GoapError(f'{value!r} is no value for the {fact.type} "{fact.name}".')
        return number_for(fact, value, must_fit=False)

    def _within_reach(self, actor: Actor | None, fact: Fact) -> Fact:
        if actor is None and fact not in self._stage.domain.agent_rules.shared:
            raise GoapError(f'"{fact.name}" is not shared. Each agent has its own.')
        return fact
