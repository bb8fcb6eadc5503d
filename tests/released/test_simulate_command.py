"""`goap-editor simulate`"""

import json

from tests.released.inputs import CAMP, HOSPITAL
from tests.released.running import ask, succeed
from tests.released.shapes import NUMBER, Each, assert_fits

TOTALS = ["busy", "waiting", "idle", "plans_made", "goals_reached", "replans", "failures"]
OUTCOMES = ["started", "failed", "hoped", "came_true"]


def test_a_summary_has_every_key():
    summary = ask("simulate", CAMP)
    assert_fits(summary, {"ticks": 1000, "agents": 2, "seconds": NUMBER})
    assert_fits(summary, dict.fromkeys(TOTALS, int))
    assert_fits(summary["actions"], {"Chop": dict.fromkeys(OUTCOMES, int)})
    assert summary["goals_reached"] > 0


def test_a_recording_has_a_header_and_a_line_for_each_tick(tmp_path):
    path = tmp_path / "run.jsonl"
    assert ask("simulate", CAMP, "--ticks", 20, "--record", path)["ticks"] == 20
    header, *lines = map(json.loads, path.read_text("utf-8").splitlines())
    assert_fits(header, {"format": "goap-recording", "version": int, "name": "Camp", "seed": 1})
    assert_fits(header, {"fingerprint": str})
    assert_fits(lines[0], {"snapshot": True, "world": {"beliefs": {"stock": 7}}})
    assert [line["tick"] for line in lines] == list(range(21))
    assert_fits([each for line in lines for each in line.get("events", [])], Each({"event": str}))


def test_the_same_seed_gives_the_same_bytes(tmp_path):
    first, second = tmp_path / "first.jsonl", tmp_path / "second.jsonl"
    for path in (first, second):
        succeed("simulate", HOSPITAL, "--ticks", 50, "--seed", 9, "--record", path)
    assert first.read_bytes() == second.read_bytes()
    assert json.loads(first.read_bytes().splitlines()[0])["seed"] == 9
