"""`goap-editor check`"""

from tests.released.inputs import A_MOMENT, AMBUSH, DOOR, HARD, MISTAKES, RUSTY_DOOR, WARNINGS
from tests.released.running import ask, run
from tests.released.shapes import Each, assert_fits

KINDS = {
    *("nothing-gives", "typo", "contradiction", "never-runs", "helps-no-goal", "always-beaten"),
    *("spent-unrequired", "no-thought", "free-loop", "impossible-goal", "always-true"),
    *("never-true", "read-as-choice", "rounded", "template", "stale-rule"),
}


def owners_in(entries):
    nouns = ("action", "goal", "fact", "scenario")
    return {(noun, each[noun]) for each in entries for noun in nouns if noun in each}


def test_a_sound_project_passes():
    answer = ask("check", AMBUSH)
    assert_fits(answer, {"passed": True, "mistakes": [], "findings": list, "dismissed": 1})
    scenario = {"name": "No bomb", "status": "passed", "message": str, "steps": None, "start": dict}
    assert_fits(answer["scenarios"], [scenario])


def test_a_warning_fails_only_a_strict_check_and_not_if_it_is_dismissed():
    assert_fits(ask("check", DOOR), {"passed": True, "findings": Each(dict)})
    assert_fits(ask("check", DOOR, "--strict", status=1), {"passed": False})
    assert_fits(ask("check", AMBUSH, "--strict"), {"passed": True})


def test_a_warning_has_its_kind_and_its_owner():
    findings = ask("check", WARNINGS, status=1)["findings"]
    assert_fits(findings, Each({"kind": str, "message": str}))
    assert {each["kind"] for each in findings} >= KINDS
    owners = {("action", "Whistle"), ("goal", "Soar"), ("fact", "seen"), ("scenario", "Old")}
    assert owners_in(findings) >= owners


def test_a_mistake_exits_1_and_has_its_owner():
    answer = ask("check", MISTAKES, status=1)
    assert_fits(answer, {"passed": False, "mistakes": Each({"message": str})})
    assert owners_in(answer["mistakes"]) == {("fact", "near"), ("action", "Shoot"), ("goal", "Win")}
    assert run("check", MISTAKES).status == 1


def test_a_failed_scenario_exits_1_with_the_steps_and_the_start():
    failed = {"name": "Gently", "status": "failed", "steps": ["Force"], "start": {"strong": True}}
    assert_fits(ask("check", RUSTY_DOOR, status=1), {"passed": False, "scenarios": [failed]})


def test_a_scenario_that_gives_up_exits_3():
    answer = ask("check", HARD, "--time-limit", A_MOMENT, status=3)
    assert_fits(answer, {"passed": False, "scenarios": [{"status": "gave-up", "message": str}]})
