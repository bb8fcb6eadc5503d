"""What the tour asks for, how it knows that it is done, and what the project is like by then."""

from collections.abc import Callable, Set
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import Qt

from goap_editor.model.project import Action, Goal, Project
from goap_editor.ui.state.workbench import Workbench

_WALK = Action("Walk to restaurant", (), ("be-in-restaurant",))
_CROSS = Action("Cross to hotel", ("be-in-restaurant",), ("be-in-hotel",))
_TAXI = Action("Take a taxi", (), ("be-in-hotel",), cost="3")
_CHEAP_TAXI = replace(_TAXI, cost="1")
_GOAL = Goal("Reach the hotel")

START = Project(name="Hotel", goals=(_GOAL,))
_ON_FOOT = replace(
    START, actions=(_WALK, _CROSS), goals=(replace(_GOAL, requisites=_TAXI.effects),)
)


class Lesson(NamedTuple):
    title: str
    task: str
    is_done: Callable[[Workbench], bool]
    """By the shape of the project, so that other names will do."""
    outcome: Project
    finish: Callable[[Workbench], None] = lambda _: None
    """What is left to do for the designer, once the project is like that."""


def _second_steps(bench: Workbench) -> Set[object]:
    """The actions that another one helps, and that give something in turn."""
    giving = {place.owner for place in bench.document.domain.effects}
    return giving & {
        link.needer for link in bench.document.wiring.standing if link.needer != link.achiever
    }


def _chain_reaches_a_goal(bench: Workbench) -> bool:
    goals, seconds = {goal.key for goal in bench.document.project.goals}, _second_steps(bench)
    return any(
        link.achiever in seconds and link.needer in goals for link in bench.document.wiring.standing
    )


def _plan_lengths(bench: Workbench) -> list[int]:
    return [len(each.plan.steps) for each in bench.planner.plans]


def _plan(bench: Workbench) -> None:
    bench.planner.plan()


def _play_the_plan(bench: Workbench) -> None:
    planner, play = bench.planner, bench.plan_cursor.play_or_pause
    planner.plan()
    if planner.shown:
        play()
    else:
        planner.shown_changed.connect(play, Qt.ConnectionType.SingleShotConnection)


LESSONS = (
    Lesson(
        "An action is a domino",
        'Double-click the empty canvas and type "Walk to restaurant". Press Tab three times, to '
        'reach its effects. Type "be-in-restaurant" and press Enter.',
        lambda bench: bool(bench.document.domain.effects),
        replace(START, actions=(_WALK,)),
    ),
    Lesson(
        "One action gives what the next one needs",
        'Add "Cross to hotel" in the same way. Give it the requisite "be-in-restaurant", on the '
        'left, and the effect "be-in-hotel". The link appears by itself.',
        lambda bench: bool(_second_steps(bench)),
        replace(START, actions=(_WALK, _CROSS)),
    ),
    Lesson(
        "A goal says what must hold at the end",
        'Drag the effect "be-in-hotel" onto the goal "Reach the hotel".',
        _chain_reaches_a_goal,
        _ON_FOOT,
    ),
    Lesson(
        "Find the cheapest chain",
        "Leave the Thoughts off, and press Plan in the toolbar. The chain lights up, and its steps "
        "are listed on the right.",
        lambda bench: any(_plan_lengths(bench)),
        _ON_FOOT,
        _plan,
    ),
    Lesson(
        "Step through the plan",
        "Press Alt+Right, or Next Step under the canvas, until you reach the hotel. The Thoughts, "
        "on the left, light up what each step changes.",
        lambda bench: 0 < bench.plan_cursor.step == bench.plan_cursor.length,
        _ON_FOOT,
        _play_the_plan,
    ),
    Lesson(
        "There may be other ways",
        'Add "Take a taxi", with the cost 3 and the effect "be-in-hotel". Press Plan again: both '
        "ways are listed, the cheaper one first.",
        lambda bench: len(_plan_lengths(bench)) > 1,
        replace(_ON_FOOT, actions=(_WALK, _CROSS, _TAXI)),
        _plan,
    ),
    Lesson(
        "Costs decide",
        "Walking costs 2, so the taxi loses. Double-click the taxi's cost, type 1, and press Plan.",
        lambda bench: _plan_lengths(bench)[:2] == [1, 2],
        replace(_ON_FOOT, actions=(_WALK, _CROSS, _CHEAP_TAXI)),
        _plan,
    ),
    Lesson(
        "Thoughts say what is true at the start",
        'Give the taxi the requisite "has-money". It appears in the Thoughts, switched off, so you '
        "would have to walk. Switch it on, and press Plan.",
        lambda bench: any(bench.document.project.thoughts.values()) and any(_plan_lengths(bench)),
        replace(
            _ON_FOOT,
            actions=(_WALK, _CROSS, replace(_CHEAP_TAXI, requisites=("has-money",))),
            thoughts={"has-money": True},
        ),
        _plan,
    ),
)
