"""Reads and changes facts for a game, by id, and refuses what makes no sense."""

import math
from typing import TypeAlias

from goap_editor.compiler.computed_facts import cannot_be_set
from goap_editor.compiler.fact_inference import number_for
from goap_editor.errors import GoapError, look_up
from goap_editor.model.semantics import INT32_RANGE, Effect, Fact, FactType, Operation
from goap_editor.runtime.agent import AgentState
from goap_editor.runtime.context import Context

Value: TypeAlias = bool | int | str


class FactAccess:
    """With no agent, it is about the shared facts alone."""

    def __init__(self, context: Context) -> None:
        self._context = context
        ids = {each.name: each.id for each in context.project.declarations}
        self._facts = {ids.get(name) or name: fact for name, fact in context.domain.facts.items()}

    def get(self, agent: AgentState | None, fact_id: str) -> Value:
        fact = self._within_reach(agent, look_up("fact", self._facts, fact_id))
        if agent:
            self._context.refresh(agent)
        values = agent.values if agent else self._context.blackboard.values
        return fact.thought(values[fact.index])

    def set(self, agent: AgentState | None, fact_id: str, value: Value | float) -> None:
        fact = self.settable(fact_id)
        self.write(agent, Effect(fact, Operation.SET, self.number(fact, value)))

    def adjust(self, agent: AgentState | None, fact_id: str, amount: int) -> None:
        fact = self.settable(fact_id)
        if fact.type is not FactType.COUNTER:
            raise GoapError(f'"{fact.name}" is a {fact.type}, so it is set, not adjusted.')
        self.write(agent, Effect(fact, Operation.ADD, self.number(fact, amount)))

    def clear(self, agent: AgentState | None, fact_id: str) -> None:
        fact = self.settable(fact_id)
        self.write(agent, Effect(fact, Operation.SET, fact.blank))
        if agent:
            agent.overridden.discard(fact.index)
            agent.formula_inputs.pop(fact.index, None)

    def write(self, agent: AgentState | None, effect: Effect) -> None:
        self._within_reach(agent, effect.fact)
        if agent and effect.fact.name in self._context.domain.computed:
            self._context.refresh(agent)
            agent.overridden.add(effect.fact.index)
        self._context.apply(agent, effect)

    def settable(self, fact_id: str) -> Fact:
        fact = look_up("fact", self._facts, fact_id)
        if self._context.domain.follows(fact):
            raise cannot_be_set(fact, "Set a fact that the formula reads.")
        if fact.index in self._context.blackboard.lines:
            raise GoapError(f'"{fact.name}" is a queue. Add things to it, or remove them.')
        return fact

    def queue(self, fact_id: str) -> int:
        fact = look_up("fact", self._facts, fact_id)
        if fact.index not in self._context.blackboard.lines:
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

    def _within_reach(self, agent: AgentState | None, fact: Fact) -> Fact:
        if agent is None and fact not in self._context.domain.agent_rules.shared:
            raise GoapError(f'"{fact.name}" is not shared. Each agent has its own.')
        return fact
