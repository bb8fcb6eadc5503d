"""The compiled project: its facts, its Thoughts as Beliefs, its actions, goals and mistakes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import heappop, heappush
from typing import NamedTuple, TypeVar

from goap_editor.compiler.dnf import Case, Cases
from goap_editor.compiler.templates import Arguments
from goap_editor.errors import GoapError, Span
from goap_editor.language.evaluator import evaluate
from goap_editor.language.expressions import Expression, is_literal, readings
from goap_editor.language.fixed_point import THOUSAND
from goap_editor.language.operators import divide
from goap_editor.model.project import Key, Part, Place, UnknownKey
from goap_editor.model.semantics import (
    Beliefs,
    Effect,
    Fact,
    Operation,
    Overlay,
    Requisite,
    all_hold,
)
from goap_editor.wording import counted, did_you_mean

_Item = TypeVar("_Item")


class UnknownKeyAt(NamedTuple):
    """An unknown key in one entry of a section of the file, or at its top."""

    section: str | None
    position: int
    unknown: UnknownKey


@dataclass(frozen=True, slots=True)
class Mistake:
    """Something that stops planning and exporting until it is mended."""

    place: Place
    where: str
    cause: str
    unknown_key: UnknownKeyAt | None = None
    span: Span | None = None
    """The part of the typed text that is at fault."""

    def __str__(self) -> str:
        return f"{self.where}: {self.cause}"


class Condition(NamedTuple):
    """One line of requisites."""

    text: str
    formula: Expression
    cases: Cases
    """When it holds. Tests of fixed facts are already worked out, and gone."""
    tests: tuple[Requisite, ...]
    """All that can help it to hold, through formulas too."""
    plain_test: Requisite | None = None
    """Given if the line is no more than one fact against a constant."""

    def met_by(self, beliefs: Sequence[int]) -> Case | None:
        return next((case for case in self.cases if all_hold(case, beliefs)), None)

    def holds(self, beliefs: Sequence[int]) -> bool:
        return self.met_by(beliefs) is not None


class Change(NamedTuple):
    """One line of effects, and what it comes to."""

    amount: Expression
    """For `-=` it is negated."""
    effect: Effect


class ActionCase(NamedTuple):
    """One way for an action to run: plain tests, and the cost there in thousandths.

    An `or` or an `if` gives an action several cases. Each step of a plan is one of them.
    """

    key: Key
    name: str
    cost: int
    requisites: Case
    effects: tuple[Effect, ...]


class GroundAction(NamedTuple):
    """An action with its blanks filled in. A template has one for each way to fill it in."""

    key: Key
    name: str
    arguments: Arguments
    conditions: Mapping[Place, Condition]
    changes: Mapping[Place, Change]
    cost: Expression
    cases: tuple[ActionCase, ...]
    """Those that hold at the same time cost the same."""

    def case_for(self, beliefs: Sequence[int]) -> ActionCase | None:
        for step in self.cases:
            if all_hold(step.requisites, beliefs):
                return step
        return None


class CompiledGoal(NamedTuple):
    """A goal, with each of its lines as cases."""

    key: Key
    name: str
    conditions: Mapping[Place, Condition]

    def holds(self, beliefs: Sequence[int]) -> bool:
        return all(condition.holds(beliefs) for condition in self.conditions.values())


class Computed(NamedTuple):
    fact: Fact
    formula: Expression
    follows: bool
    """It reads facts that change, and is worked out again after every step."""
    tests: tuple[Requisite, ...] = ()
    """If it follows: all that can help it to hold."""


class ExternalEffect(NamedTuple):
    """An effect from outside a plan. Its amount is worked out when it happens."""

    fact: Fact
    operation: Operation
    amount: Expression

    def evaluated(self, beliefs: Sequence[int]) -> Effect:
        """Raises GoapError if the amount has no result."""
        return Effect(self.fact, self.operation, divide(evaluate(self.amount, beliefs), THOUSAND))


class AgentRules(NamedTuple):
    """What only running agents read."""

    expressions: Mapping[Place, Expression]
    """Each priority and each `when`."""
    external_effects: Mapping[Place, ExternalEffect]
    shared: frozenset[Fact]

    @property
    def watched(self) -> set[Fact]:
        formulas = (
            *self.expressions.values(),
            *(external_effect.amount for external_effect in self.external_effects.values()),
        )
        return {reading.fact for formula in formulas for reading in readings(formula)}


@dataclass(frozen=True)
class Domain:
    """Holds all that could be understood, so that the canvas works around mistakes."""

    facts: Mapping[str, Fact]
    start: Beliefs
    computed: Mapping[str, Computed]
    """Each comes after those that it reads."""
    actions: tuple[GroundAction, ...]
    goals: tuple[CompiledGoal, ...]
    others: tuple[GroundAction | CompiledGoal, ...]
    """The dominoes of the kinds of agent that are not in focus."""
    agent_rules: AgentRules
    mistakes: tuple[Mistake, ...]

    @property
    def cases(self) -> Iterator[ActionCase]:
        return (step for action in self.actions for step in action.cases)

    @property
    def dominoes(self) -> tuple[GroundAction | CompiledGoal, ...]:
        return (*self.actions, *self.goals, *self.others)

    @property
    def own_dominoes(self) -> tuple[GroundAction | CompiledGoal, ...]:
        return (*self.actions, *self.goals)

    @property
    def ground_actions(self) -> Iterator[GroundAction]:
        """The actions of every kind."""
        return (domino for domino in self.dominoes if isinstance(domino, GroundAction))

    @cached_property
    def requisites(self) -> Mapping[Place, tuple[Requisite, ...]]:
        """The tests on each line, over all fillings."""
        return _by_place(
            (place, condition.tests)
            for domino in self.dominoes
            for place, condition in domino.conditions.items()
        )

    @cached_property
    def effects(self) -> Mapping[Place, tuple[Effect, ...]]:
        return _by_place(
            (place, (change.effect,))
            for action in self.ground_actions
            for place, change in action.changes.items()
        )

    @cached_property
    def formulas(self) -> list[tuple[Place, Expression]]:
        """Of each line, cost and computed fact. A template has several at one place."""
        return self._formulas(with_plain_tests=True)

    @cached_property
    def calculations(self) -> list[tuple[Place, Expression]]:
        """The formulas that are more than one fact against a constant."""
        return self._formulas(with_plain_tests=False)

    def _formulas(self, *, with_plain_tests: bool) -> list[tuple[Place, Expression]]:
        found = [(Place(name, Part.FORMULA), c.formula) for name, c in self.computed.items()]
        found += [
            (place, line.formula)
            for domino in self.dominoes
            for place, line in domino.conditions.items()
            if with_plain_tests or not line.plain_test
        ]
        for action in self.ground_actions:
            found += [(at, a) for at, (a, _) in action.changes.items() if not is_literal(a)]
            if not is_literal(action.cost):
                found.append((Place(action.key, Part.COST), action.cost))
        distinct = {
            (place, id(formula)): formula for place, formula in found if not is_literal(formula)
        }
        return [(place, formula) for (place, _), formula in distinct.items()]

    @cached_property
    def readers(self) -> Mapping[Place, tuple[Fact, ...]]:
        """The facts that each of the formulas names."""
        return _by_place((place, [r.fact for r in readings(each)]) for place, each in self.formulas)

    @cached_property
    def written(self) -> frozenset[Fact]:
        """The facts that some effect sets."""
        return frozenset(effect.fact for effects in self.effects.values() for effect in effects)

    @cached_property
    def unsteady(self) -> frozenset[Fact]:
        """The facts that can change while an agent does nothing."""
        changed = {
            external_effect.fact for external_effect in self.agent_rules.external_effects.values()
        }
        return frozenset(changed | (self.agent_rules.shared & self.written))

    def follows(self, fact: Fact) -> bool:
        return fact.name in self.computed and self.computed[fact.name].follows

    def writes(self, step: ActionCase, before: Sequence[int]) -> dict[int, int]:
        """The new value of each fact that the step sets, or that follows from one, by index."""
        written = {e.fact.index: e.result(before[e.fact.index]) for e in step.effects}
        if self.followers:
            after = Overlay(before, written)
            due = sorted({each for index in written for each in self.followers.get(index, ())})
            while due:
                fact, formula, _, _ = self.computed[heappop(due)[1]]
                if fact.index not in written:
                    written[fact.index] = evaluate(formula, after) // THOUSAND
                    for follower in self.followers.get(fact.index, ()):
                        heappush(due, follower)
        return written

    @cached_property
    def followers(self) -> Mapping[int, list[tuple[int, str]]]:
        """By a fact's index, the computed facts that follow it: their turns and their names."""
        found = defaultdict(list)
        for turn, (name, computed) in enumerate(self.computed.items()):
            for reading in readings(computed.formula) if computed.follows else ():
                found[reading.fact.index].append((turn, name))
        return dict(found)

    def after(self, step: ActionCase, before: Beliefs) -> Beliefs:
        return self.after_all([step], before)

    def after_all(self, steps: Iterable[ActionCase], before: Beliefs) -> Beliefs:
        values = list(before)
        for step in steps:
            for index, value in self.writes(step, values).items():
                values[index] = value
        return tuple(values)

    def refuse_mistakes(self) -> None:
        if not self.mistakes:
            return
        if len(self.mistakes) == 1:
            raise GoapError(str(self.mistakes[0]))
        others = counted(len(self.mistakes) - 1, "more mistake")
        raise GoapError(f"{self.mistakes[0]} ({others})")

    def goal(self, name: str | None = None) -> CompiledGoal:
        """The named goal, or the first."""
        if not self.goals:
            raise GoapError('The project has no goal. Add one under "goals".')
        for goal in self.goals:
            if name in (None, goal.name):
                return goal
        names = [goal.name for goal in self.goals]
        advice = did_you_mean(name or "", names) or f" The goals are: {', '.join(names)}."
        raise GoapError(f'There is no goal "{name}".{advice}')


def _by_place(pairs: Iterable[tuple[Place, Iterable[_Item]]]) -> dict[Place, tuple[_Item, ...]]:
    found: defaultdict[Place, list[_Item]] = defaultdict(list)
    for place, items in pairs:
        found[place] += items
    return {
        place: tuple(dict.fromkeys(items) if len(items) > 1 else items)
        for place, items in found.items()
    }
