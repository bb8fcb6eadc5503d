"""`goap-editor explore`"""

from tests.released.inputs import A_MOMENT, AMBUSH, CAMP, DOOR, FERRY, HARD
from tests.released.running import ask
from tests.released.shapes import NUMBER, Each, assert_fits

STARTS = {"starts": int, "example": dict, "rule": str}
PLAN = {**STARTS, "steps": Each(str), "cost": NUMBER, "verdict": str, "ties": list}


def plans_of(answer):
    return sorted(answer["plans"], key=lambda each: each["cost"])


def test_an_exploration_has_every_key():
    answer = ask("explore", DOOR)
    assert_fits(answer, {"goal": "Get in", "starts": 8, "exhaustive": True, "seed": None})
    assert_fits(answer, {"no_plan": 1, "gave_up": 0, "ruled_out": 0, "seconds": NUMBER})
    assert_fits(answer, {"mistakes": [], "never_win": ["Drop key"]})
    assert_fits(answer["varied"], dict.fromkeys(["has-key", "open", "strong"], Each(bool)))
    assert_fits(answer["without_plan"], {**STARTS, "starts": 1, "example": {"strong": False}})
    assert_fits(
        plans_of(answer),
        [
            {**PLAN, "starts": 4, "steps": [], "cost": 0, "verdict": None},
            {**PLAN, "starts": 2, "steps": ["Unlock"], "cost": 1, "ties": []},
            {**PLAN, "starts": 1, "steps": ["Force"], "cost": 4, "example": {"has-key": False}},
        ],
    )


def test_a_plan_has_the_verdict_of_the_scenarios():
    verdicts = [each["verdict"] for each in plans_of(ask("explore", AMBUSH, "--vary", "has-bomb"))]
    assert verdicts == ["unforeseen", "expected"]


def test_ties_and_mistakes_are_listed():
    answer = ask("explore", FERRY, "--vary", "wind")
    assert_fits(answer, {"plans": Each({**PLAN, "ties": [PLAN]}), "without_plan": None})
    assert_fits(answer["mistakes"], [{**STARTS, "message": str, "example": {"wind": 0}}])
    assert_fits(answer["varied"], {"wind": Each(int)})


def test_vary_and_set_say_what_varies():
    varying = ask("explore", DOOR, "--vary", "has-key", "--vary", "strong")
    setting = ask("explore", DOOR, "--set", "open=false")
    assert set(varying["varied"]) == set(setting["varied"]) == {"has-key", "strong"}


def test_starts_are_ruled_out():
    answer = ask("explore", DOOR, "--rule-out", "open", "--rule-out", "has-key and strong")
    assert_fits(answer, {"starts": 3, "ruled_out": 5})


def test_a_sample_has_a_size_and_a_seed():
    assert_fits(ask("explore", DOOR, "--starts", 3), {"starts": 3, "exhaustive": False, "seed": 1})
    assert ask("explore", DOOR, "--starts", 3, "--seed", 9)["seed"] == 9


def test_it_takes_a_goal_and_a_kind():
    answer = ask("explore", CAMP, "--goal", "Rest", "--kind", "Guest", "--vary", "daylight")
    assert_fits(answer, {"goal": "Rest", "plans": [{"steps": ["Sleep"]}]})


def test_stopping_early_exits_3():
    answer = ask("explore", HARD, "--vary", "packed-1", "--time-limit", A_MOMENT, status=3)
    assert_fits(answer, {"starts": int, "exhaustive": bool, "gave_up": int})
