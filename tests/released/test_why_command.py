"""`goap-editor why`"""

from tests.released.inputs import A_MOMENT, CAMP, DOOR, HARD, RUSTY_DOOR
from tests.released.running import ask
from tests.released.shapes import NUMBER, Each, assert_fits


def test_it_explains_the_plan():
    answer = ask("why", DOOR)
    assert_fits(answer, {"goal": "Get in", "status": "found", "cost": 1, "steps": ["Unlock"]})
    assert_fits(answer, {"least_cost": 1, "reasons": Each(str)})


def test_it_takes_a_goal_and_a_kind():
    assert ask("why", CAMP, "--goal", "Rest", "--kind", "Guest")["steps"] == ["Sleep"]


def test_with_no_plan_it_exits_1_and_offers_other_thoughts():
    answer = ask("why", DOOR, "--set", "has-key=false", "--set", "strong=false", status=1)
    assert_fits(answer, {"status": "impossible", "cost": None, "steps": [], "least_cost": None})
    assert_fits(answer, {"reasons": Each(str), "fewest": True})
    assert_fits(sorted(answer["thought_changes"], key=str), [{"has-key": True}, {"strong": True}])


def test_each_action_that_is_asked_about_has_a_fate():
    no_rival = {"loses_by": None, "wins_at": None}
    fates = [
        {"name": "Drop key", "fate": "helps-no-goal", **no_rival},
        {"name": "Force", "fate": "loses", "loses_by": 3, "wins_at": NUMBER},
        {"name": "Pick lock", "fate": "disabled", **no_rival},
        {"name": "Unlock", "fate": "in-the-plan", **no_rival},
    ]
    answer = ask("why", DOOR, *(word for each in fates for word in ("--action", each["name"])))
    assert_fits(sorted(answer["actions"], key=lambda each: each["name"]), fates)


def test_since_tells_what_came_and_went():
    assert_fits(ask("why", DOOR, "--since", RUSTY_DOOR), {"came": ["Unlock"], "went": ["Force"]})


def test_giving_up_exits_3():
    answer = ask("why", HARD, "--time-limit", A_MOMENT, status=3)
    assert_fits(answer, {"status": "gave-up", "least_cost": NUMBER, "reasons": list})
