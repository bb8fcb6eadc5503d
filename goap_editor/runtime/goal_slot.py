"""A goal as the goal generator sees it: its priority, and whether it applies and is met."""

from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple

from goap_editor.compiler.domain import CompiledGoal, Domain
from goap_editor.errors import GoapError
from goap_editor.language.evaluator import evaluate
from goap_editor.language.expressions import Expression, Number, Truth, readings
from goap_editor.language.fixed_point import THOUSAND
from goap_editor.model.project import Goal, Part, Place, Pursuit
from goap_editor.model.semantics import Fact

_MOST_REMEMBERED = 50_000


class GoalStatus(NamedTuple):
    priority: int
    """In thousandths."""
    applies: bool
    is_met: bool


class GoalSlot:
    """Every agent weighs every goal on every tick, so statuses are kept by the values read."""

    def __init__(self, goal: Goal, compiled: CompiledGoal, domain: Domain) -> None:
        self.key = goal.key
        self.name = goal.name
        self.id = goal.id or goal.name
        self.pursuit = goal.pursuit
        rules = domain.agent_rules
        self.resets = [
            effect for place, effect in rules.external_effects.items() if place.owner == goal.key
        ]
        self.has_consequences = bool(self.resets) or goal.pursuit is not Pursuit.AGAIN
        self._priority = rules.expressions.get(Place(goal.key, Part.PRIORITY), Number(THOUSAND))
        self._when = rules.expressions.get(Place(goal.key, Part.WHEN), Truth(True))
        self._lines = [line.formula for line in compiled.conditions.values()]
        self.facts = facts_in([self._priority, self._when, *self._lines])
        self.read = reader_of(self.facts)
        self.known: dict[object, GoalStatus] = {}

    def status(self, values: Sequence[int]) -> GoalStatus:
        """A goal with a line that has no result, since it divides by zero, does not apply."""
        key = self.read(values)
        if key not in self.known:
            if len(self.known) > _MOST_REMEMBERED:
                self.known.clear()
            try:
                is_met = all(evaluate(line, values) for line in self._lines)
                applies = bool(evaluate(self._when, values))
                self.known[key] = GoalStatus(evaluate(self._priority, values), applies, is_met)
            except GoapError:
                self.known[key] = GoalStatus(0, applies=False, is_met=False)
        return self.known[key]


def facts_in(formulas: Iterable[Expression]) -> list[Fact]:
    return sorted({reading.fact for each in formulas for reading in readings(each)}, key=hash)


def reader_of(facts: Sequence[Fact]) -> Callable[[Sequence[int]], object]:
    return itemgetter(*(fact.index for fact in facts)) if facts else lambda _: ()
