"""`goap-editor plan`"""

from tests.released.inputs import A_MOMENT, CAMP, CAMP_EXPORT, DOOR, HARD
from tests.released.running import ask, run, succeed
from tests.released.shapes import NUMBER, assert_fits

UNLOCK, FORCE = {"cost": 1, "steps": ["Unlock"]}, {"cost": 4, "steps": ["Force"]}


def test_it_prints_the_steps():
    assert "Unlock" in succeed("plan", DOOR)


def test_a_plan_has_every_key():
    answer = ask("plan", DOOR)
    assert_fits(answer, {"goal": "Get in", "status": "found", **UNLOCK, "least_cost": 1})
    assert_fits(answer, {"alternatives": [UNLOCK], "alternatives_status": "cut"})
    assert_fits(answer, {"seconds": NUMBER, "limit": None})


def test_alternatives_come_cheapest_first():
    listed = {"alternatives": [UNLOCK, FORCE], "alternatives_status": "complete"}
    assert_fits(ask("plan", DOOR, "--alternatives", 5), listed)


def test_the_goal_and_the_kind_are_chosen_by_name():
    assert_fits(ask("plan", CAMP), {"goal": "Gather", "cost": 4.5})
    assert_fits(ask("plan", CAMP, "--goal", "Rest"), {"goal": "Rest", "steps": ["Nap"]})
    assert_fits(ask("plan", CAMP, "--goal", "Rest", "--kind", "Guest"), {"steps": ["Sleep"]})


def test_set_replaces_a_flag_a_choice_or_a_counter():
    assert ask("plan", CAMP, "--set", "has-axe=true", "--set", "at=forest")["steps"] == ["Chop"]
    assert_fits(ask("plan", CAMP, "--set", "wood=1"), {"status": "found", "cost": 0, "steps": []})


def test_it_takes_a_game_export():
    assert ask("plan", CAMP_EXPORT)["cost"] == 4.5


def test_an_impossible_goal_exits_1():
    command = ("plan", DOOR, "--set", "has-key=false", "--set", "strong=false")
    answer = ask(*command, status=1)
    assert_fits(answer, {"status": "impossible", "cost": None, "steps": [], "least_cost": None})
    assert_fits(answer, {"alternatives": [], "alternatives_status": "complete", "limit": None})
    assert run(*command).status == 1


def test_giving_up_exits_3():
    command = ("plan", HARD, "--time-limit", A_MOMENT)
    answer = ask(*command, status=3)
    assert_fits(answer, {"status": "gave-up", "cost": NUMBER | None, "steps": list})
    assert_fits(answer, {"least_cost": NUMBER, "alternatives_status": "gave-up", "limit": "time"})
    assert run(*command).status == 3
