"""The domain as one kind of agent has it: its facts, goals and actions, prepared to run."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from goap_editor.analysis.domain_variants import DomainVariants
from goap_editor.analysis.relevance import facts_that_matter
from goap_editor.compiler.compile import compile_project
from goap_editor.compiler.domain import Domain, ExternalEffect, GroundAction
from goap_editor.errors import GoapError
from goap_editor.model.agent_kinds import focused, unfocused
from goap_editor.model.project import Action, Goal, Project
from goap_editor.model.semantics import Effect, Fact, FactType, Operation
from goap_editor.runtime.goal_slot import GoalSlot, facts_in, reader_of
from goap_editor.runtime.prepared_goal import PreparedGoal
from goap_editor.runtime.rng import probability

_MOST_KEPT = 256


class PreparedAction(NamedTuple):
    """A grounding of an action, with its effects sorted by where they go."""

    ground: GroundAction
    action: Action
    id: str
    number: int
    own: Sequence[Effect]
    shared: Sequence[Effect]
    hoped: Sequence[Effect]
    passes: Sequence[ExternalEffect]
    trade: Sequence[tuple[int, int]]
    """What it adds to each shared counter, by the fact's index."""
    borrows: Collection[Fact]
    marks: Sequence[Fact]
    """What tells an agent that it holds what this takes: flags, or else a choice."""
    fail_probability: int


class DomainVariant:
    """The actions as they are while the facts that are calculated with keep their values."""

    def __init__(self, compiled: "CompiledKind", domain: Domain, name: tuple[int, ...]) -> None:
        self.domain = domain
        self.name = name
        self.actions = {ground.name: compiled.prepare(ground) for ground in domain.actions}
        self._resources = compiled.shared
        self.prepared_goal = lru_cache(_MOST_KEPT)(self._prepared_goal)

    def _prepared_goal(self, goal: str, left_out: tuple[str, ...]) -> PreparedGoal:
        return PreparedGoal(self.domain, self.domain.goal(goal), left_out, self._resources)


class CompiledKind:
    """With no kind's name it is for one agent with everything. Raises GoapError for a mistake."""

    def __init__(self, project: Project, kind: str) -> None:
        project = focused(project, kind)
        self.name = kind
        self.domain = domain = compile_project(project)
        try:
            domain.refuse_mistakes()
        except GoapError as error:
            raise GoapError(f'For the kind "{kind}": {error}' if kind else str(error)) from None
        whole = compile_project(unfocused(project)) if kind else domain
        self._numbers = {ground.name: index for index, ground in enumerate(whole.actions)}
        """As in the export, so that a runtime rolls the same dice."""
        self._actions = {action.key: action for action in project.actions}
        self._sensed = {domain.facts.get(each.name) for each in project.declarations if each.sensed}
        self.shared = sorted(domain.agent_rules.shared, key=hash)
        self.own = [fact for fact in domain.facts.values() if fact not in domain.agent_rules.shared]
        goals: Mapping[object, Goal] = {goal.key: goal for goal in project.goals}
        self.slots = [GoalSlot(goals[compiled.key], compiled, domain) for compiled in domain.goals]
        self.overridden = {
            c.fact.index for n, c in domain.computed.items() if n in project.thoughts
        }
        self.formulas = [
            (each, reader_of(facts_in([each.formula])), each.fact in domain.written)
            for each in domain.computed.values()
        ]
        """Each with what it reads, and whether an effect may change its fact too."""
        derived = {*self.shared, *(each.fact for each in domain.computed.values())}
        self.goals_need_refresh = any(not derived.isdisjoint(slot.facts) for slot in self.slots)
        self.overwrites_formulas = any(is_written for *_, is_written in self.formulas)
        self._returns = {
            (given.fact, flag.fact, flag.number)
            for effects in map(_effects, domain.actions)
            for given in effects
            if given.operation is Operation.ADD and given.number > 0 and given.fact in self.shared
            for flag in effects
            if flag.fact.type is not FactType.COUNTER and flag.fact not in self.shared
        }
        self._variants = DomainVariants(
            project, domain, [f for f in domain.facts.values() if not domain.follows(f)]
        )
        self.facts_for = cache(self._facts_for)
        self._variants_by_name: dict[tuple[int, ...], DomainVariant] = {}

    def _facts_for(self, goal: str) -> set[Fact]:
        """Those that a plan for the goal can depend on, computed ones and what they read."""
        domain, compiled = self.domain, self.domain.goal(goal)
        return {
            *facts_that_matter(domain, compiled, ()),
            *facts_that_matter(domain, compiled, domain.computed),
        }

    def variant(self, values: Sequence[int]) -> DomainVariant:
        name = self._variants.name_of(values)
        if (variant := self._variants_by_name.get(name)) is None:
            if len(self._variants_by_name) > _MOST_KEPT:
                self._variants_by_name.clear()
            domain = self._variants.shared_by(tuple(values))
            if not self._variants.is_open(tuple(values)):  # It holds for these very Beliefs alone.
                return DomainVariant(self, domain, tuple(values))
            variant = self._variants_by_name[name] = DomainVariant(self, domain, name)
        return variant

    def prepare(self, ground: GroundAction) -> PreparedAction:
        action, effects = self._actions[ground.key], _effects(ground)
        certain = [effect for effect in effects if effect.fact not in self._sensed]
        shared = [effect for effect in effects if effect.fact in self.domain.agent_rules.shared]
        adds = [effect for effect in shared if effect.operation is Operation.ADD]
        own = [effect for effect in certain if effect not in shared]
        undone = [
            (stock, mark.fact)
            for stock, fact, number in self._returns
            for mark in own
            if mark.fact == fact
            and mark.number != number
            and any(each.fact == stock and each.number < 0 for each in adds)
        ]
        flags = [effect.fact for effect in own if effect.fact.type is FactType.FLAG]
        return PreparedAction(
            ground,
            action,
            action.id or action.name,
            self._numbers.get(ground.name, len(self._numbers)),
            own=own,
            shared=[effect for effect in certain if effect in shared],
            hoped=[effect for effect in effects if effect.fact in self._sensed],
            passes=[
                n
                for at, n in self.domain.agent_rules.external_effects.items()
                if at.owner == action.key
            ],
            trade=[(effect.fact.index, effect.number) for effect in adds],
            borrows={stock for stock, _ in undone},
            marks=flags or sorted({mark for _, mark in undone}, key=hash),
            fail_probability=probability(action.timing.fail_chance),
        )


def _effects(ground: GroundAction) -> list[Effect]:
    return [change.effect for change in ground.changes.values()]
