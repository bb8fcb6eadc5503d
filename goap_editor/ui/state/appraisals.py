"""The verdict on each listed plan and what is new in it, worked out once for all who show it."""

from typing import NamedTuple

from goap_editor.analysis.scenarios.novelty import Expectations, Novelty
from goap_editor.analysis.scenarios.verdicts import Judgement, Verdicts
from goap_editor.analysis.walkthrough import Walkthrough
from goap_editor.ui.state.change import Change
from goap_editor.ui.state.document import Document
from goap_editor.ui.state.planner import Planner


class Appraisal(NamedTuple):
    judgement: Judgement
    novelty: Novelty


class Appraisals:
    def __init__(self, document: Document, planner: Planner) -> None:
        self._document = document
        self._planner = planner
        self._known: dict[Walkthrough, Appraisal] = {}
        document.invalidated.connect(self._forget_after)
        planner.changed.connect(self._forget_unlisted)

    def of(self, plan: Walkthrough) -> Appraisal:
        if plan not in self._known:
            self._known[plan] = self._appraise(plan)
        return self._known[plan]

    def _appraise(self, plan: Walkthrough) -> Appraisal:
        project, domain = self._document.project, self._document.domain
        verdicts = Verdicts(project, domain, plan.goal.name)
        judgement = verdicts.on(plan.plan, project.thoughts, domain.start)
        expectations = Expectations(project, domain, plan.goal)
        novelty = expectations.novelty(plan.plan, judgement.verdict, domain.start, plan.outcomes)
        return Appraisal(judgement, novelty)

    def _forget_after(self, change: Change) -> None:
        if not change.is_layout_only:
            self._known = {}

    def _forget_unlisted(self) -> None:
        listed = self._planner.plans
        self._known = {plan: self._known[plan] for plan in listed if plan in self._known}
