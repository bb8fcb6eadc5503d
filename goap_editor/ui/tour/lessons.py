"""What the tour asks for, how it knows that it is done, and how it does it if asked to."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from goap_editor.model.edits import add_domino, add_requisite, put_domino
from goap_editor.model.project import Action, Goal, Point, Project, new_key
from goap_editor.ui.arranging import arranged
from goap_editor.ui.workbench import Workbench

_WALK = Action("Walk to restaurant", (), ("be-in-restaurant",))
_CROSS = Action("Cross to hotel", ("be-in-restaurant",), ("be-in-hotel",))
_TAXI = Action("Take a taxi", (), ("be-in-hotel",), cost="3")


class Lesson(NamedTuple):
    """It is judged by the shape of the project, so that other names will do."""

    title: str
    task: str
    is_done: Callable[[Workbench], bool]
    do: Callable[[Workbench], None]


def tour_project() -> Project:
    return add_domino(Project(name="Hotel"), Goal("Reach the hotel"), Point(0, 0))


def _give(action: Action, bench: Workbench) -> None:
    """One of that name that is half done is finished."""

    def change(project: Project) -> Project:
        if begun := next((each for each in project.actions if each.name == action.name), None):
            return put_domino(project, replace(action, key=begun.key))
        return arranged(add_domino(project, replace(action, key=new_key()), Point(0, 0)))

    bench.document.edit("Add Action", change)


def _has_effect(bench: Workbench) -> bool:
    return bool(bench.document.domain.effects)


def _has_chain(bench: Workbench) -> bool:
    giving = {place.owner for place in bench.document.domain.effects}
    return any(link.giver != link.needer in giving for link in bench.document.links)


def _give_chain(bench: Workbench) -> None:
    _give(_CROSS, bench)
    if not _has_chain(bench):
        _give(_WALK, bench)


def _has_wish(bench: Workbench) -> bool:
    goals = {goal.key for goal in bench.document.project.goals}
    return any(link.needer in goals for link in bench.document.links)


def _give_wish(bench: Workbench) -> None:
    def change(project: Project) -> Project:
        if not project.goals:
            project = arranged(add_domino(project, Goal("Reach the hotel"), Point(0, 0)))
        return add_requisite(project, project.goals[0].key, _CROSS.effects[0])

    bench.document.edit("Add Requisite", change)
    if not _has_wish(bench):
        _give_chain(bench)


def _plan(bench: Workbench) -> None:
    bench.planner.plan()


def _give_taxi(cost: str, bench: Workbench) -> None:
    _give(replace(_TAXI, cost=cost), bench)
    _plan(bench)


def _has_plans(least: int, bench: Workbench) -> bool:
    return len(bench.planner.plans) >= least


def _takes_one_step(bench: Workbench) -> bool:
    return _has_plans(2, bench) and len(bench.planner.plans[0].plan.steps) == 1


LESSONS = (
    Lesson(
        "An action is a domino",
        'Double-click the empty canvas and type "Walk to restaurant". Press Tab three times, to '
        'reach its effects. Type "be-in-restaurant" and press Enter.',
        _has_effect,
        partial(_give, _WALK),
    ),
    Lesson(
        "One action gives what the next one needs",
        'Add "Cross to hotel" in the same way. Give it the requisite "be-in-restaurant", on the '
        'left, and the effect "be-in-hotel". The link appears by itself.',
        _has_chain,
        _give_chain,
    ),
    Lesson(
        "A goal says what must hold at the end",
        'Drag the effect "be-in-hotel" onto the goal "Reach the hotel".',
        _has_wish,
        _give_wish,
    ),
    Lesson(
        "Find the cheapest chain",
        "Press Plan, in the toolbar. The chain lights up, and its steps appear below.",
        partial(_has_plans, 1),
        _plan,
    ),
    Lesson(
        "There may be other ways",
        'Add "Take a taxi", with the cost 3 and the effect "be-in-hotel". Press Plan again: the '
        "Plans panel lists both ways, cheapest first.",
        partial(_has_plans, 2),
        partial(_give_taxi, "3"),
    ),
    Lesson(
        "Costs decide",
        "Walking costs 2, so the taxi loses. Double-click the taxi's cost, type 1, and press Plan.",
        _takes_one_step,
        partial(_give_taxi, "1"),
    ),
)
