"""`goap-editor import`, with sheets that the release wrote."""

import json

import pytest

from tests.released.inputs import CAMP_EXPORT, RUSTY_DOOR, WRITTEN
from tests.released.running import ask, run, succeed
from tests.released.shapes import assert_fits


@pytest.mark.parametrize("sheet", ["door.csv", "door.xlsx"])
def test_a_sheet_makes_a_project(tmp_path, sheet):
    succeed("import", WRITTEN / sheet, "-o", tmp_path / "new.goap.json")
    project = json.loads((tmp_path / "new.goap.json").read_text("utf-8"))
    force = {"name": "Force", "cost": 4, "requisites": ["strong"], "effects": ["open"]}
    actions = [{"name": "Unlock"}, force, {"name": "Drop key"}, {"name": "Pick lock"}]
    assert_fits(project, {"format": "goap-project", "actions": actions})


def test_a_project_that_is_there_is_updated_by_name(tmp_path):
    (path := tmp_path / "door.goap.json").write_bytes(RUSTY_DOOR.read_bytes())
    succeed("import", WRITTEN / "door.csv", "--output", path)
    assert_fits(ask("plan", path), {"goal": "Get in", "cost": 1, "steps": ["Unlock"]})


def test_it_never_replaces_a_game_export(tmp_path):
    (path := tmp_path / "game.json").write_bytes(CAMP_EXPORT.read_bytes())
    assert run("import", WRITTEN / "door.csv", "-o", path).status == 2
    assert path.read_bytes() == CAMP_EXPORT.read_bytes()
