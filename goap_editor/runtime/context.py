"""What the parts of a running world share: the time, the agents, the blackboard, the sensors."""

from collections.abc import Callable, Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from goap_editor.compiler.domain import ExternalEffect
from goap_editor.errors import GoapError
from goap_editor.language.evaluator import evaluate
from goap_editor.language.fixed_point import THOUSAND
from goap_editor.language.operators import divide
from goap_editor.model.agent_kinds import unfocused
from goap_editor.model.project import Project
from goap_editor.model.semantics import Effect, Fact, Operation
from goap_editor.runtime.agent import AgentState, Totals
from goap_editor.runtime.blackboard import Blackboard
from goap_editor.runtime.domain import CompiledKind
from goap_editor.runtime.rng import SIDES, probability, roll


class Sensor(NamedTuple):
    fact: Fact
    ask: Callable[[AgentState | None], int | None]
    """It gets no agent for a shared fact. With None the fact stays as it is."""
    every: int
    """With 0 it is asked only when a plan needs it."""


@dataclass(slots=True)
class ActionRecord:
    """How an action has fared, over all agents."""

    started: int = 0
    failed: int = 0
    hoped: int = 0
    came_true: int = 0


class Context:
    def __init__(self, project: Project, seed: int, *, rehearses: bool) -> None:
        self.project = project = unfocused(project)
        self.seed = seed
        self.rehearses = rehearses
        names = [kind.name for kind in project.agents]
        self.kinds = {name: CompiledKind(project, name) for name in names or [""]}
        self.domain = next(iter(self.kinds.values())).domain
        """For the facts and the events, which are the same for every kind."""
        self.blackboard = Blackboard(project, self.domain)
        self.sensed_probability = {
            each.name: probability(each.chance) for each in project.declarations
        }
        self.tick = 0
        self.agents: dict[int, AgentState] = {}
        self.arrived: dict[str, int] = {}
        """How many of each kind there have been."""
        self.departed = Totals()
        """Of the agents that have left."""
        self.records: dict[str, ActionRecord] = {}
        self.sensors: dict[Fact, Sensor] = {}
        self.log: list[dict[str, object]] | None = None
        """What happened since it was last emptied. It is kept only for a recorder."""

    def kind_named(self, kind: str) -> CompiledKind:
        if kind not in self.kinds:
            self.kinds[kind] = CompiledKind(self.project, kind)
        return self.kinds[kind]

    def note(self, agent: AgentState | None, event: str, **details: object) -> None:
        if self.log is not None:
            self.log.append(
                {"event": event, **({"agent": agent.number} if agent else {}), **details}
            )

    def happens(self, chance: int, agent: AgentState | None, stream: int) -> bool:
        if not 0 < chance < SIDES:
            return chance > 0
        return roll(self.seed, self.tick, agent.number if agent else 0, stream) < chance

    def refresh(self, agent: AgentState) -> None:
        """Brings the shared and the computed facts in its Beliefs up to date."""
        values = agent.values
        for fact in agent.kind.shared:
            values[fact.index] = fact.clamp(self.blackboard.seen_by(agent, fact))
        for (fact, formula, _, _), read, is_written in agent.kind.formulas:
            if fact.index in agent.overridden:
                continue
            if is_written:  # What an effect made of it lasts until a fact of its formula changes.
                if agent.formula_inputs.get(fact.index) == (inputs := repr(read(values))):
                    continue
                agent.formula_inputs[fact.index] = inputs
            with suppress(GoapError):
                values[fact.index] = fact.clamp(divide(evaluate(formula, values), THOUSAND))

    def sense(self, agent: AgentState | None, sensors: Iterable[Sensor]) -> None:
        for fact, ask, _ in () if agent and agent.is_leaving else sensors:
            is_shared = fact in self.domain.agent_rules.shared
            if (value := ask(None if is_shared else agent)) is None:
                continue
            self.apply(agent, Effect(fact, Operation.SET, value))
            if agent and fact.name in self.domain.computed:
                agent.overridden.add(fact.index)

    def sense_lazily(self, agent: AgentState, facts: Collection[Fact]) -> None:
        self.sense(agent, [s for s in self.sensors.values() if not s.every and s.fact in facts])

    def apply(self, agent: AgentState | None, effect: Effect) -> None:
        """To the world if the fact is shared, and otherwise to the agent."""
        if effect.fact in self.domain.agent_rules.shared:
            self.blackboard.change(effect)
        elif agent:
            agent.values[effect.fact.index] = effect.result(agent.values[effect.fact.index])

    def apply_external(
        self,
        agent: AgentState | None,
        effects: Iterable[ExternalEffect],
        by: AgentState | None = None,
    ) -> None:
        """All at once. Amounts read the Beliefs of `by`."""
        reader = by or agent
        if reader:
            self.refresh(reader)
        for effect in effects_of(effects, reader.values if reader else self.blackboard.values):
            self.apply(agent, effect)


def effects_of(external: Iterable[ExternalEffect], values: Sequence[int]) -> list[Effect]:
    """One whose amount has no result is left out."""
    effects = []
    for each in external:
        with suppress(GoapError):
            effects.append(each.evaluated(values))
    return effects
