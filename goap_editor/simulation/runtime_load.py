"""How much a game's runtime must search, so that nobody ships what only the editor can solve."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from goap_editor.analysis.domain_variants import same_goal
from goap_editor.analysis.explore.starts import Starts
from goap_editor.analysis.explore.varied_facts import variable_among, variety_of
from goap_editor.analysis.scenarios.verdicts import thoughts_in, titles
from goap_editor.compiler.compile import compile_project
from goap_editor.compiler.domain import CompiledGoal, Domain
from goap_editor.errors import GoapError
from goap_editor.model.agent_kinds import focused_for
from goap_editor.model.project import Project, Scenario
from goap_editor.planning.search import Search
from goap_editor.runtime.planner import states_expanded
from goap_editor.wording import counted
from goap_editor.work import Work

HIGH = 2000
"""States. That is about a millisecond of a frame."""
_MOST_COUNTED = HIGH + 1
_STARTS_TRIED = 24


class Load(NamedTuple):
    subject: str
    states: int | None
    has_tie: bool = False

    @property
    def is_high(self) -> bool:
        return (self.states or 0) > HIGH

    def __str__(self) -> str:
        if self.states is None:
            return f"{self.subject}: It holds from the start. Give it a scenario, to measure it."
        amount = "too many states" if self.is_high else counted(self.states, "state")
        warning = " A game will take many frames over it, or give up." * self.is_high
        tie = " Plans tie, so a game may pick another than the editor." * self.has_tie
        return f"{self.subject}: {amount}.{warning}{tie}"


def loads(project: Project) -> Iterator[Load | None]:
    """For each scenario, and for each goal that has none. None after each piece of work."""
    names, tested = titles(project), {scenario.goal for scenario in project.scenarios}
    questions = [(f'Scenario "{names[each.key]}"', each) for each in project.scenarios]
    for goal in (goal.name for goal in project.goals if goal.name not in tested):
        questions.append((f'Goal "{goal}"', Scenario(goal, focused_for(project, goal).thoughts)))
    for subject, scenario in questions:
        try:
            yield Load(subject, *(yield from _work_for(project, scenario)))
        except GoapError:
            continue  # A scenario that cannot run is for `check` to tell of.


def _work_for(project: Project, scenario: Scenario) -> Work[tuple[int | None, bool]]:
    """If it varies: the most from a sample of its starts."""
    project = focused_for(project, scenario.goal, scenario.kind)
    project = replace(project, thoughts=thoughts_in(scenario, project, compile_project(project)))
    search = Search(domain := compile_project(project), goal := domain.goal(scenario.goal))
    unmet = _with_goal_undone(domain, goal) if goal.holds(domain.start) else domain
    if goal.holds(unmet.start):
        return None, False
    most = yield from states_expanded(unmet, goal, _MOST_COUNTED)
    variety = variety_of(project, domain, variable_among(domain, scenario.vary))
    starts = Starts(project, domain, variety, _STARTS_TRIED)
    yield from starts.list_them() if variety else ()
    for start in (each for each in starts.listed if not each.trouble):
        if most <= HIGH and not (world := starts.variants.at(start.beliefs)).mistakes:
            most = max(
                most, (yield from states_expanded(world, same_goal(world, goal), _MOST_COUNTED))
            )
    return most, (yield from search.finds_a_tie())


def _with_goal_undone(domain: Domain, goal: CompiledGoal) -> Domain:
    """A game asks only for a goal that does not hold, so each plain test is made to fail."""
    start = list(domain.start)
    for test in filter(None, (line.plain_test for line in goal.conditions.values())):
        nearby = (test.fact.clamp(test.number + step) for step in (0, -1, 1))
        failing = (value for value in nearby if not test.accepts(value))
        start[test.fact.index] = next(failing, start[test.fact.index])
    return replace(domain, start=tuple(start))
