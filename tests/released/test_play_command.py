"""`goap-editor play`. What a game did is read from the copy that it keeps, not from its words."""

import json

import pytest

from tests.released.inputs import CAMP, DOOR
from tests.released.running import ask, run, succeed
from tests.released.shapes import Each, assert_fits

# Every trial either unlocks the door or drops the key, whatever the dice.
WANDER = ("play", DOOR, "--set", "strong=false", "--wander")


@pytest.fixture
def copy(tmp_path):
    return tmp_path / "copy.goap.json"


def expected_in(path):
    (scenario,) = json.loads(path.read_text("utf-8"))["scenarios"]
    return scenario["expected"]


@pytest.mark.parametrize(
    "typed",
    ["Unlock", "unl", "look\nhint\nhelp\nunlock", "drop_key\nundo\nunlock", "drop\nreset\nunlock"],
)
def test_piped_orders_are_played_and_kept(copy, typed):
    succeed("play", DOOR, "--keep", copy, typed=f"{typed}\n")
    assert expected_in(copy) == [["Unlock"]]
    assert ask("check", copy)["passed"]


def test_look_and_hint_name_what_can_be_played():
    for order in ("look", "hint"):
        before, after = (succeed("play", DOOR, typed=typed) for typed in ("", f"{order}\n"))
        assert after.count("Unlock") > before.count("Unlock")


def test_it_takes_a_goal_a_kind_and_a_time_limit(copy):
    options = ("--goal", "Rest", "--kind", "Guest", "--time-limit", 60, "--keep", copy)
    succeed("play", CAMP, *options, typed="nap\nsleep\n")
    assert expected_in(copy) == [["Sleep"]]


def test_a_lost_game_exits_0():
    succeed("play", DOOR, "--set", "strong=false", typed="drop key\nnonsense\n")


def test_a_run_that_quits_short_of_the_goal_is_not_kept(copy):
    assert run("play", DOOR, "--keep", copy, typed="quit\nunlock\n").status == 2
    assert not copy.exists()


def test_keep_replaces_no_file(copy):
    copy.write_text("Mine")
    assert run("play", DOOR, "--keep", copy, typed="unlock\n").status == 2
    assert copy.read_text() == "Mine"


def test_the_random_players_report_has_every_key():
    report = ask(*WANDER)
    assert_fits(report, {"seed": 1, "trials": 200, "length": 30, "reached": int, "undecided": int})
    assert_fits(report, {"impossible": False, "best": {"cost": 1, "steps": ["Unlock"]}})
    assert_fits(report["dead_ends"], Each({"trials": int, "cost": 1, "steps": ["Drop key"]}))
    assert succeed(*WANDER)


def test_the_same_settings_give_the_same_report():
    first, second = (ask(*WANDER, "--trials", 50, "--length", 4, "--seed", 9) for _ in range(2))
    assert_fits(first, {"trials": 50, "length": 4, "seed": 9, "reached": second["reached"]})


def test_with_an_impossible_goal_there_is_no_best_run():
    report = ask(*WANDER, "--set", "has-key=false")
    assert_fits(report, {"impossible": True, "reached": 0, "best": None})


def test_a_run_is_replayed(copy):
    assert "Drop key" in succeed(*WANDER, "--replay", 1)
    succeed(*WANDER, "--replay", "best", "--keep", copy)
    assert expected_in(copy) == [["Unlock"]]
    assert run(*WANDER, "--replay", 99).status == 2
