"""The designer's verdicts on plans. They judge plans and never change what the planner picks."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum

from goap_editor.analysis.walkthrough import Walkthrough
from goap_editor.model.arithmetic import evaluate
from goap_editor.model.domain import Domain
from goap_editor.model.errors import GoapError
from goap_editor.model.expressions import Expression
from goap_editor.model.facts import FactBinder, number_for
from goap_editor.model.language import parse_line, parse_value
from goap_editor.model.project import Part, Project, Scenario, Thought


class Verdict(StrEnum):
    EXPECTED = "expected"
    FORBIDDEN = "forbidden"
    UNFORESEEN = "unforeseen"


@dataclass(frozen=True, slots=True)
class Judgement:
    verdict: Verdict
    banned_actions: tuple[str, ...] = ()
    banned_endings: tuple[str, ...] = ()
    """The rules that the plan breaks."""


@dataclass(frozen=True, slots=True)
class Judge:
    """Reads and edits the scenario for one plan's goal and the present Thoughts."""

    project: Project
    domain: Domain
    walkthrough: Walkthrough

    def judgement(self) -> Judgement:
        scenario = self._scenario()
        actions = tuple(name for name in scenario.never_uses if name in self._names)
        endings = tuple(line for line in scenario.never_ends_with if self._ends_with(line))
        if actions or endings or any(map(self._is_this_plan, scenario.forbidden)):
            return Judgement(Verdict.FORBIDDEN, actions, endings)
        expected = any(map(self._is_this_plan, scenario.expected))
        return Judgement(Verdict.EXPECTED if expected else Verdict.UNFORESEEN)

    def expect(self) -> Project:
        return self._change(lambda s: replace(s, expected=(*self._others(s.expected), self._names)))

    def forbid_plan(self) -> Project:
        return self._change(
            lambda s: replace(
                s,
                expected=self._others(s.expected),
                forbidden=(*self._others(s.forbidden), self._names),
            )
        )

    def forbid_action(self, name: str) -> Project:
        return self._change(lambda s: replace(s, never_uses=_plus(s.never_uses, name)))

    def forbid_ending(self, line: str) -> Project:
        return self._change(lambda s: replace(s, never_ends_with=_plus(s.never_ends_with, line)))

    def take_back(self) -> Project:
        """Removes whatever gives the plan its present verdict."""
        judgement = self.judgement()
        if judgement.verdict is not Verdict.FORBIDDEN:
            return self._change(lambda s: replace(s, expected=self._others(s.expected)))
        return self._change(
            lambda s: replace(
                s,
                forbidden=self._others(s.forbidden),
                never_uses=_minus(s.never_uses, judgement.banned_actions),
                never_ends_with=_minus(s.never_ends_with, judgement.banned_endings),
            )
        )

    @property
    def _names(self) -> tuple[str, ...]:
        return self.walkthrough.plan.names

    def _is_this_plan(self, names: Sequence[str]) -> bool:
        """Orderings of the same actions are one plan."""
        return Counter(names) == Counter(self._names)

    def _others(self, plans: Sequence[tuple[str, ...]]) -> tuple[tuple[str, ...], ...]:
        return tuple(names for names in plans if not self._is_this_plan(names))

    def _ends_with(self, line: str) -> bool:
        rule = read_rule(self.domain, line)
        with suppress(GoapError):
            return rule is not None and bool(evaluate(rule, self.walkthrough.beliefs[-1]))
        return False

    def _scenario(self) -> Scenario:
        goal, telling = self.walkthrough.goal.name, _telling(self.domain, self.project.thoughts)
        for scenario in self.project.scenarios:
            if scenario.goal == goal and _telling(self.domain, scenario.thoughts) == telling:
                return scenario
        return Scenario(goal, telling or {})

    def _change(self, change: Callable[[Scenario], Scenario]) -> Project:
        old = self._scenario()
        new = change(old)
        scenarios = [new if each is old else each for each in self.project.scenarios]
        if not any(each is new for each in scenarios):
            scenarios.append(new)
        if new == Scenario(new.goal, new.thoughts):
            scenarios.remove(new)
        return replace(self.project, scenarios=tuple(scenarios))


def read_rule(domain: Domain, line: str) -> Expression | None:
    """None for a rule about a fact or a value that is gone: no plan can break it."""
    with suppress(GoapError):
        return FactBinder(domain.facts).line(parse_line(line, Part.REQUISITES), Part.REQUISITES)[0]
    return None


def _telling(domain: Domain, thoughts: Mapping[str, Thought]) -> dict[str, Thought] | None:
    """The Thoughts that make a difference: those that are not blank, or override a formula."""
    telling: dict[str, Thought] = {}
    for name, fact in domain.facts.items():
        if name in thoughts:
            try:
                number = number_for(fact, parse_value(thoughts[name]), must_fit=True)
            except GoapError:
                return None
            if number != fact.blank or name in domain.computed:
                telling[name] = fact.thought(number)
    return telling


def _plus(rules: tuple[str, ...], rule: str) -> tuple[str, ...]:
    return rules if rule in rules else (*rules, rule)


def _minus(rules: tuple[str, ...], dropped: Sequence[str]) -> tuple[str, ...]:
    return tuple(rule for rule in rules if rule not in dropped)
