from dataclasses import replace

import pytest

from goap_editor.analysis.explore.report import Report
from goap_editor.analysis.scenarios.runner import run_scenario
from goap_editor.compiler.compile import compile_project
from goap_editor.edits.dominoes import type_at
from goap_editor.edits.facts import set_thoughts
from goap_editor.edits.rename import rename_fact
from goap_editor.formats.loading import project_from_text
from goap_editor.formats.project.writer import write_project
from goap_editor.model.project import HasPlan, Part, Place, Scenario
from goap_editor.work import finish
from tests.analysis.test_explore import explored
from tests.support.projects import action, endless, from_json, named, project, sample, searched

BOMB, GUN = ("Scout", "Approach", "Detonate bomb"), ("Scout", "Load", "Aim", "Shoot")


def tried(made, seconds=60, **keys):
    scenario = Scenario(**{"goal": made.goals[0].name, "thoughts": made.thoughts, **keys})
    return finish(run_scenario(made, compile_project(made), scenario, seconds))


def grades(made):
    return [
        finish(run_scenario(made, compile_project(made), each, 60)).grade for each in made.scenarios
    ]


@pytest.mark.parametrize(
    ("keys", "grade", "said"),
    [
        ({}, "passed", "Scout › Approach › Detonate bomb"),
        ({"expected": (GUN, BOMB[::-1])}, "passed", "Scout"),
        ({"forbidden": (GUN,)}, "passed", "Scout"),
        ({"expected": (GUN,)}, "failed", "The plan is not among the expected"),
        ({"forbidden": (BOMB,)}, "failed", "The plan is forbidden"),
        ({"never_uses": ("Approach",)}, "failed", 'The plan uses "Approach"'),
        ({"never_ends_with": ("not alive",)}, "failed", 'The plan ends with "not alive"'),
        ({"has_plan": HasPlan.NEVER}, "failed", "There should be no plan"),
        ({"thoughts": {"enemy-alive": True}}, "failed", "There is no plan"),
        ({"thoughts": {"enemy-alive": True}, "has_plan": HasPlan.NEVER}, "passed", "no plan"),
        ({"never_uses": ("approach",)}, "failed", 'Did you mean "Approach"?'),
        ({"never_ends_with": ("not alve",)}, "failed", 'Did you mean "alive"?'),
        ({"vary": ("has-gunn",)}, "failed", 'Did you mean "has-gun"?'),
        ({"goal": "Win the fihgt"}, "failed", 'Did you mean "Win the fight"?'),
        ({"thoughts": {"has-gun": 3}}, "failed", 'Thought "has-gun"'),
    ],
)
def test_a_scenario_judges_its_own_plan(keys, grade, said):
    result = tried(sample("ambush"), **keys)
    assert (result.grade, said in result.message) == (grade, True)


@pytest.mark.parametrize("vary", [(), ("calm",)])
def test_a_tie_counts_however_many_there_are_and_a_longer_plan_does_not(vary):
    doors = [action(f"Door {number}", "", "in") for number in range(12)]
    longer = action("Knock", "", "heard", cost=0.5), action("Enter", "heard", "in", cost=0.5)
    made = project(*doors, *longer, goal="in", thoughts={"calm": True})
    for door in doors:
        assert tried(made, vary=vary, never_uses=(door["name"],)).plan.names == (door["name"],)
    assert tried(made, vary=vary, never_uses=("Knock",)).grade == "passed"
    assert tried(made, vary=vary, expected=(("Door 0",),)).grade == "failed"


def test_a_varying_scenario_shows_the_nearest_start_that_breaks_it():
    ambush = set_thoughts(sample("ambush"), {"has-bomb": False})
    keys = {"never_ends_with": ("not alive",), "has_plan": HasPlan.MAYBE}
    assert tried(ambush, vary=("loaded", "has-gun"), **keys).message == "It holds from 4 starts."
    result = tried(ambush, vary=("loaded", "has-bomb", "has-gun"), **keys)
    assert result.start == {"loaded": False, "has-bomb": True, "has-gun": True}
    assert searched(set_thoughts(ambush, result.start)).plans[0].names == result.plan.names == BOMB
    never = replace(ambush, never_starts=("has-bomb",))
    assert tried(never, vary=("loaded", "has-bomb"), **keys).grade == "passed"


def test_an_exploration_kept_as_a_scenario_passes_through_renaming_and_fails_on_a_new_plan():
    ambush = sample("ambush")
    kept = Report(explored(ambush), ambush).as_scenario()
    ambush = replace(ambush, scenarios=(*ambush.scenarios, kept))
    for name in ("Shoot", "Win the fight"):
        ambush = type_at(ambush, Place(named(ambush, name).key, Part.NAME), f"{name}!")
    ambush = project_from_text(write_project(rename_fact(ambush, "has-bomb", "tnt")))
    assert grades(ambush) == ["passed", "passed"]
    assert "tnt" in ambush.scenarios[1].vary
    cheat = type_at(ambush, Place(named(ambush, "Approach").key, Part.EFFECTS, 1), "aimed")
    assert grades(cheat) == ["failed", "failed"]


def test_a_search_that_gives_up_neither_passes_nor_fails():
    assert tried(from_json(endless()), seconds=0.05, has_plan=HasPlan.NEVER).grade == "gave-up"


def test_a_blank_thought_still_settles_a_kind():
    made = project(
        action("Load", "", "ammo = clip"), goal="ammo == clip", thoughts={"ammo": 0, "clip": 3}
    )
    assert tried(made, thoughts={"clip": 3}, expected=(("Load",),)).grade == "passed"


def test_a_templates_name_bans_all_its_fillings():
    assert 'uses "Run to {cover}"' in tried(sample("guard"), never_uses=("Run to {cover}",)).message


def test_an_exploration_with_very_many_ties_is_kept_as_a_scenario_that_passes():
    made = project(*(action(f"{f}{n}", "", f) for f in "ab" for n in range(4)), goal="a; b")
    assert grades(replace(made, scenarios=(Report(explored(made), made).as_scenario(),))) == [
        "passed"
    ]
