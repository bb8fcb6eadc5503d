"""Who gives each requisite, and what could be had if nothing were ever undone."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property

from goap_editor.compiler.domain import CompiledGoal, Condition, Domain, GroundAction
from goap_editor.model.project import Place
from goap_editor.model.semantics import Comparison, Effect, Fact, FactType, Operation, Requisite


class Givers:
    def __init__(self, domain: Domain) -> None:
        self.domain = domain
        self.writers: defaultdict[Fact, dict[Effect, list[GroundAction]]] = defaultdict(dict)
        for action in domain.actions:
            for _, effect in action.changes.values():
                self.writers[effect.fact].setdefault(effect, []).append(action)
        self.of = cache(self._of)

    def _of(self, test: Requisite) -> list[GroundAction]:
        writers = self.writers.get(test.fact, {})
        if test.fact.type is not FactType.COUNTER and test.comparison is Comparison.EQUAL:
            return writers.get(Effect(test.fact, Operation.SET, test.number), [])
        return [action for effect in writers if effect.helps(test) for action in writers[effect]]

    def of_any(self, tests: Iterable[Requisite]) -> list[GroundAction]:
        return list({action.name: action for test in tests for action in self.of(test)}.values())

    def is_given(self, test: Requisite) -> bool:
        """By a Thought, or by an action, whether or not that can run."""
        return test.holds(self.domain.start) or bool(self.of(test))

    def is_lacking(self, line: Condition) -> bool:
        return not any(all(map(self.is_given, case)) for case in line.cases)

    def out_of_reach(self, domino: GroundAction | CompiledGoal) -> dict[Place, Condition]:
        return {
            place: line
            for place, line in domino.conditions.items()
            if not any(map(self.reachable.issuperset, line.cases))
        }

    def may_run(self, action: GroundAction) -> bool:
        return any(self.reachable.issuperset(step.requisites) for step in action.cases)

    @cached_property
    def reachable(self) -> set[Requisite]:
        """The tests that could be met if nothing were ever undone."""
        domain = self.domain
        lines = (line for domino in domain.dominoes for line in domino.conditions.values())
        needers: dict[Requisite, list[GroundAction]] = {
            test: [] for line in lines for case in line.cases for test in case
        }
        for action in domain.actions:
            for test in {test for step in action.cases for test in step.requisites}:
                needers.setdefault(test, []).append(action)
        met = {test for test in needers if test.holds(domain.start)}
        given = defaultdict(list)
        for test in needers.keys() - met:
            for action in self.of(test):
                given[action.name].append(test)
        pending = list(domain.actions)
        while pending:
            action = pending.pop()
            if action.name in given and any(met.issuperset(s.requisites) for s in action.cases):
                for test in set(given.pop(action.name)) - met:
                    met.add(test)
                    pending += needers[test]
        return met
