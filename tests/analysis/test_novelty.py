from dataclasses import replace

import pytest

from goap_editor.analysis.play.game import played
from goap_editor.analysis.scenarios.novelty import Expectations, Standing
from goap_editor.analysis.scenarios.verdicts import Verdict
from goap_editor.compiler.compile import compile_project
from goap_editor.model.project import Scenario
from tests.support.projects import action, named, project, sample

BOMB = ("Scout", "Approach", "Detonate bomb")
SHOT = ("Scout", "Load", "Aim", "Shoot")


def novelty(content, names, *expected, verdict=Verdict.UNFORESEEN, scenario_goal=None):
    domain = compile_project(content)
    goal = domain.goal()
    scenario = Scenario(scenario_goal or goal.name, expected=expected)
    expectations = Expectations(replace(content, scenarios=(scenario,)), domain, goal)
    return expectations.novelty(played(domain, goal, names), verdict, domain.start)


@pytest.fixture
def ambush():
    return sample("ambush")


def test_while_nothing_is_expected_for_the_goal_nothing_surprises(ambush):
    assert novelty(ambush, BOMB).standing is Standing.NO_VERDICT
    assert novelty(ambush, BOMB, SHOT, scenario_goal="Other").standing is Standing.NO_VERDICT


@pytest.mark.parametrize("verdict", [Verdict.EXPECTED, Verdict.FORBIDDEN])
def test_a_verdict_stands(ambush, verdict):
    found = novelty(ambush, BOMB, SHOT, verdict=verdict)
    assert (found.standing, str(found), found.dominoes) == (verdict, "", set())


def test_a_part_of_an_expected_plan_is_no_surprise(ambush):
    ready = replace(ambush, thoughts={**ambush.thoughts, "loaded": True})
    found = novelty(ready, ("Scout", "Aim", "Shoot"), SHOT)
    assert (found.standing, str(found), found.dominoes) == (Standing.NO_SURPRISE, "", set())


def test_a_surprise_names_its_new_actions_and_side_effects(ambush):
    found = novelty(ambush, BOMB, SHOT)
    assert found.standing is Standing.UNFORESEEN
    assert str(found) == "uses Approach, Detonate bomb; ends with not alive"
    assert found.dominoes == {named(ambush, name).key for name in BOMB[1:]}


def test_an_ending_is_new_only_if_no_expected_plan_is_left_with_it():
    content = project(
        action("Shout", "", "won; noticed; breath -= 1"),
        action("Ring", "", "won; noticed; breath -= 2"),
        action("Hide", "", "not noticed"),
        goal="won",
        thoughts={"breath": 5},
    )
    assert str(novelty(content, ["Ring"], ("Shout",))) == "uses Ring"
    assert str(novelty(content, ["Ring"], ("Shout", "Hide"))) == "uses Ring; ends with noticed"


def test_known_actions_can_surprise_by_their_number_or_their_company():
    content = project(action("Mine", "", "ore += 1"), action("Buy", "", "ore += 2"), goal="ore > 2")
    more = novelty(content, ["Mine"] * 3, ("Mine", "Buy"))
    assert str(more) == "adds Mine ×2 to an expected plan"
    mixed = novelty(content, ["Mine", "Buy"], ("Buy", "Buy"), ("Mine",) * 3)
    assert str(mixed) == "adds Mine to an expected plan"
    assert more.dominoes == mixed.dominoes == {named(content, "Mine").key}


def test_a_long_list_is_cut_and_an_expected_action_may_be_gone():
    names = [f"do{number}" for number in range(9)]
    content = project(*(action(name, "", name) for name in names), goal=";".join(names))
    assert str(novelty(content, names, ("Gone",))) == "uses do0, do1, do2, do3, do4, do5 and 3 more"
