"""What is said of an exploration, alike in the window and on the command line."""

from collections.abc import Sequence

from goap_editor.analysis.explore.exploration import Exploration, Group
from goap_editor.analysis.scenarios.novelty import Expectations, Novelty
from goap_editor.analysis.scenarios.verdicts import Verdict, Verdicts, telling
from goap_editor.analysis.walkthrough import spell_steps
from goap_editor.model.project import HasPlan, Project, Scenario
from goap_editor.model.semantics import Fact
from goap_editor.planning.search import Plan, Status
from goap_editor.wording import counted

_MOST_PARTS = 24
_MOST_VALUES = 12
_ENDINGS = {Status.IMPOSSIBLE: "No plan", Status.GAVE_UP: "The search gave up"}


class Report:
    """The project may have gained scenarios since it was explored."""

    def __init__(self, exploration: Exploration, project: Project) -> None:
        self._exploration = exploration
        self._project = project
        self._verdicts = Verdicts(project, exploration.domain, exploration.goal.name)
        self._expectations = Expectations(project, exploration.domain, exploration.goal)

    def coverage(self) -> str:
        visited, starts = self._exploration.visited, self._exploration.starts
        listed = counted(len(starts.listed), "start")
        if starts.is_sample:
            many = starts.combinations
            size = f"{many:,}" if many < 10**15 else f"over 10^{int(many.bit_length() * 0.301) - 1}"
            whole = f"a sample of {listed} out of {size}, with seed {starts.seed}"
        else:
            whole = f"all {listed}" if len(starts.listed) > 1 else listed
        if not self._exploration.has_visited_all:
            return f"Stopped after {visited:,} of {whole}. Shares and rules are for those alone."
        ruled_out = f" {starts.ruled_out:,} more are ruled out." if starts.ruled_out else ""
        caveat = " Shares and rules are for the sample alone." if starts.is_sample else ""
        return f"Tried {whole}.{ruled_out}{caveat}"

    def fraction(self, group: Group) -> float:
        return len(group.members) / self._exploration.visited

    def share(self, group: Group) -> str:
        share = self.fraction(group)
        return f"{share:.1%}" if share >= 0.001 else "<0.1%"

    def verdict(self, group: Group) -> Verdict | None:
        """That of the plan from the group's example. To do nothing surprises nobody."""
        if not isinstance(group.outcome, Plan):
            return None
        starts = self._exploration.starts
        thoughts = {**self._project.thoughts, **starts.thoughts(group.example)}
        verdict = self._verdicts.on(
            group.outcome, thoughts, starts.listed[group.example].beliefs
        ).verdict
        return verdict if group.outcome.steps or verdict is Verdict.FORBIDDEN else None

    def novelty(self, group: Group) -> Novelty | None:
        """The verdict, with what is new in a plan that has none."""
        verdict = self.verdict(group)
        if verdict is None or not isinstance(group.outcome, Plan):
            return None
        start = self._exploration.starts.listed[group.example].beliefs
        return self._expectations.novelty(group.outcome, verdict, start)

    def as_scenario(self) -> Scenario:
        """If it knows all the plans, it expects them, but for the forbidden ones."""
        exploration = self._exploration
        plans: dict[Verdict | None, dict[object, tuple[str, ...]]] = {each: {} for each in Verdict}
        for group in exploration.with_ties():
            if isinstance(group.outcome, Plan):
                is_bad = self.verdict(group) is Verdict.FORBIDDEN
                verdict = Verdict.FORBIDDEN if is_bad else Verdict.EXPECTED
                plans[verdict].setdefault(group.outcome.uses, group.outcome.names)
        return Scenario(
            name=f"{exploration.goal.name}, from every start",
            goal=exploration.goal.name,
            kind=self._project.kind,
            thoughts=telling(exploration.domain, exploration.starts.own_thoughts),
            vary=tuple(fact.name for fact in exploration.starts.variety),
            has_plan=HasPlan.MAYBE if exploration.count(Status.IMPOSSIBLE) else HasPlan.ALWAYS,
            expected=tuple(plans[Verdict.EXPECTED].values()) if exploration.lists_every_tie else (),
            forbidden=tuple(plans[Verdict.FORBIDDEN].values()),
        )

    def losers_heading(self) -> str:
        exploration = self._exploration
        is_sure = exploration.is_exhaustive and exploration.lists_every_tie
        is_sure &= not exploration.count(Status.GAVE_UP) and all(
            len(values) > fact.high - fact.low
            for fact, values in exploration.starts.variety.items()
        )
        return "Actions that never win" if is_sure else "Actions that did not win from these starts"


def spell_outcome(group: Group) -> str:
    if isinstance(group.outcome, Plan):
        return spell_steps(group.outcome.names, _MOST_PARTS) or "Nothing to do: the goal holds"
    if isinstance(group.outcome, Status):
        return _ENDINGS[group.outcome]
    return f"Mistake. {group.outcome}"


def spell_rule(group: Group) -> str:
    return "always" if group.rule == "true" else f"when {group.rule}" if group.rule else ""


def spell_values(fact: Fact, values: Sequence[int]) -> str:
    more = f" and {len(values) - _MOST_VALUES:,} more" if len(values) > _MOST_VALUES else ""
    return ", ".join(map(fact.spell, values[:_MOST_VALUES])) + more
