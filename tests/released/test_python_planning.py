"""`load`, `plan`, `Answer` and `GoapError`."""

import pytest

import goap_editor
from goap_editor import Answer, GoapError, load, plan
from tests.released.inputs import (
    A_MOMENT,
    CAMP,
    CAMP_EXPORT,
    COSTS,
    DOOR,
    FROZEN,
    HARD,
    MISTAKES,
    RELEASE,
)


def test_every_public_name_is_still_public():
    names = {"Activity", "Agent", "Answer", "GoapError", "Recorder", "World", "load", "plan"}
    assert names <= set(goap_editor.__all__) & set(dir(goap_editor))
    assert issubclass(GoapError, Exception)


def test_an_answer_tells_the_cheapest_plan_for_the_first_goal():
    answer = plan(load(CAMP))
    assert isinstance(answer, Answer)
    assert (answer.goal, answer.status) == ("Gather", "found")
    assert (answer.cost, answer.least_cost) == (4.5, 4.5)
    assert answer.steps == ["Take axe", "Go to forest", "Chop"]


def test_arguments_go_by_position_or_by_keyword():
    thoughts = {"has-axe": True, "at": "forest", "wood": 0}
    by_position = plan(load(str(CAMP)), "Gather", thoughts)
    by_keyword = plan(
        project=load(path=CAMP), goal="Gather", thoughts=thoughts, time_limit=60, kind="Woodcutter"
    )
    assert by_position.steps == by_keyword.steps == ["Chop"]
    assert plan(load(CAMP), None, None, kind=None).goal == "Gather"


def test_the_kind_decides_which_actions_there_are():
    camp = load(CAMP)
    assert plan(camp, "Rest").steps == ["Nap"]
    assert plan(camp, "Rest", kind="Guest").steps == ["Sleep"]


def test_thoughts_leave_the_loaded_project_as_it_was():
    door = load(DOOR)
    assert plan(door, thoughts={"has-key": False}).steps == ["Force"]
    assert plan(door).steps == ["Unlock"]


def test_an_impossible_goal_has_no_cost():
    answer = plan(load(DOOR), thoughts={"has-key": False, "strong": False})
    assert (answer.status, answer.steps) == ("impossible", [])
    assert (answer.cost, answer.least_cost) == (None, None)


def test_a_search_gives_up_at_the_time_limit():
    answer = plan(load(HARD), time_limit=A_MOMENT)
    assert (answer.status, answer.least_cost >= 0) == ("gave-up", True)


def test_a_program_can_make_and_compare_answers():
    fields = {"goal": "Get in", "status": "found", "cost": 1, "steps": ["Unlock"], "least_cost": 1}
    assert Answer(**fields) == Answer(**fields) != Answer(**fields | {"cost": 2})


@pytest.mark.parametrize("name", ["missing.goap.json", "costs.json"])
def test_a_file_that_is_no_project_raises(name):
    with pytest.raises(GoapError):
        load(RELEASE / name)


@pytest.mark.parametrize(
    "asked",
    [{"goal": "?"}, {"kind": "?"}, {"thoughts": {"?": True}}, {"thoughts": {"at": "moon"}}],
    ids=str,
)
def test_an_unknown_name_raises(asked):
    camp = load(CAMP)
    with pytest.raises(GoapError):
        plan(camp, **asked)


def test_a_project_with_mistakes_loads_but_does_not_plan():
    project = load(MISTAKES)
    with pytest.raises(GoapError):
        plan(project)


@pytest.mark.parametrize(
    ("path", "source"),
    [
        *(pytest.param(FROZEN / name, name, id=name) for name in COSTS),
        pytest.param(FROZEN / "game-v1.json", "project-v1.goap.json", id="game-v1.json"),
        pytest.param(CAMP_EXPORT, "release-0.1.0/projects/camp.goap.json", id="camp.json"),
    ],
)
def test_a_stored_file_plans_at_the_costs_of_the_release(path, source):
    project = load(path)
    for each in COSTS[source]:
        assert plan(project, each["goal"], kind=each["kind"]).cost == each["cost"], each
