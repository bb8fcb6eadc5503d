"""Gives and takes back the verdict on one plan from the present Thoughts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from goap_editor.analysis.scenarios.verdicts import (
    Judgement,
    Verdict,
    Verdicts,
    telling,
    without_plan,
)
from goap_editor.analysis.walkthrough import Walkthrough
from goap_editor.compiler.domain import Domain
from goap_editor.edits.scenarios import delete_scenario, put_scenario
from goap_editor.model.project import Project, Scenario


@dataclass(frozen=True, slots=True)
class VerdictEditor:
    project: Project
    domain: Domain
    walkthrough: Walkthrough

    def judgement(self) -> Judgement:
        return self._verdicts.on(self.walkthrough.plan, self.project.thoughts, self.domain.start)

    def expect(self) -> Project:
        """Each list of expected plans that applies here gets it, or its scenario would fail."""
        plan = self.walkthrough.plan
        return self._change(
            [scenario for scenario in self._covering if scenario.expected] or [self._own],
            lambda s: replace(s, expected=(*without_plan(s.expected, plan), plan.names)),
        )

    def forbid_plan(self) -> Project:
        plan = self.walkthrough.plan
        return self._change(
            [self._own],
            lambda s: replace(
                s,
                expected=without_plan(s.expected, plan),
                forbidden=(*without_plan(s.forbidden, plan), plan.names),
            ),
        )

    def forbid_action(self, name: str) -> Project:
        return self._change([self._own], lambda s: replace(s, never_uses=_plus(s.never_uses, name)))

    def forbid_ending(self, line: str) -> Project:
        return self._change(
            [self._own], lambda s: replace(s, never_ends_with=_plus(s.never_ends_with, line))
        )

    def take_back(self) -> Project:
        """Removes whatever gives the plan its present verdict for these Thoughts."""
        judgement, plan = self.judgement(), self.walkthrough.plan
        if judgement.verdict is not Verdict.FORBIDDEN:
            return self._change(
                self._covering, lambda s: replace(s, expected=without_plan(s.expected, plan))
            )
        return self._change(
            self._covering,
            lambda s: replace(
                s,
                forbidden=without_plan(s.forbidden, plan),
                never_uses=_minus(s.never_uses, judgement.banned_actions),
                never_ends_with=_minus(s.never_ends_with, judgement.banned_endings),
            ),
        )

    @property
    def _verdicts(self) -> Verdicts:
        return Verdicts(self.project, self.domain, self.walkthrough.goal.name)

    @property
    def _covering(self) -> list[Scenario]:
        return self._verdicts.covering(self.project.thoughts)

    @property
    def _own(self) -> Scenario:
        """The scenario for just these Thoughts, or a new one."""
        thoughts = telling(self.domain, self.project.thoughts)
        new = Scenario(self.walkthrough.goal.name, thoughts, kind=self.project.kind)
        return next((scenario for scenario in self._covering if not scenario.vary), new)

    def _change(
        self, scenarios: Sequence[Scenario], change: Callable[[Scenario], Scenario]
    ) -> Project:
        project = self.project
        for old in scenarios:
            new = change(old)
            is_spent = old != new == Scenario(new.goal, new.thoughts, kind=new.kind)
            project = delete_scenario(project, new.key) if is_spent else put_scenario(project, new)
        return project


def _plus(rules: tuple[str, ...], rule: str) -> tuple[str, ...]:
    return rules if rule in rules else (*rules, rule)


def _minus(rules: tuple[str, ...], dropped: Sequence[str]) -> tuple[str, ...]:
    return tuple(rule for rule in rules if rule not in dropped)
