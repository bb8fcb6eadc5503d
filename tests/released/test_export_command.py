"""`goap-editor export`. Its runtimes are built in the tests of the manual and of their calls."""

import csv
import json
import sys
from xml.etree import ElementTree

import pytest

from tests.released.inputs import CAMP, CAMP_EXPORT, DOOR
from tests.released.running import ask, output_of, run, succeed
from tests.released.shapes import assert_fits

DRAW_BOTH = """
import sys
from goap_editor.cli import main
for name in ("door.png", "door.svg"):
    assert main(["export", sys.argv[1], "-o", name]) == 0
"""


def test_an_export_keeps_the_keys_and_the_ids_of_the_release(tmp_path):
    succeed("export", CAMP, "--output", tmp_path / "camp.json")
    released = json.loads(CAMP_EXPORT.read_text("utf-8"))
    answer = json.loads((tmp_path / "camp.json").read_text("utf-8"))
    # Indexes hold within one export only, so parts are paired by name and compared by type.
    assert_fits(answer, {key: type(value) for key, value in released.items()})
    assert_fits(answer, {"format": "goap-game", "version": 1, "name": "Camp"})
    for key in ("facts", "actions", "goals", "kinds"):
        by_name = {each["name"]: each for each in answer[key]}
        for part in released[key]:
            types = {name: type(value) for name, value in part.items()}
            assert_fits(by_name[part["name"]], types | {"id": part["id"]})


@pytest.mark.parametrize(
    ("runtime", "files"), [("cpp", "goap/goap.hpp"), ("csharp", "Goap/**/*.cs")]
)
def test_a_runtime_comes_beside_the_export(tmp_path, runtime, files):
    succeed("export", CAMP, "-o", tmp_path / "Camp.json", "--runtime", runtime)
    assert list(tmp_path.glob(files))
    assert list(tmp_path.glob("CampIds.*"))


def test_a_csv_has_a_row_for_each_action(tmp_path):
    succeed("export", DOOR, "-o", tmp_path / "door.csv")
    rows = list(csv.DictReader((tmp_path / "door.csv").read_text("utf-8-sig").splitlines()))
    unlock = {"Name": "Unlock", "Cost": "1", "Requisites": "has-key", "Effects": "open"}
    assert_fits(rows, [unlock, {"Name": "Force"}, {"Name": "Drop key"}, {"Name": "Pick lock"}])


def test_a_workbook_can_be_imported_again(tmp_path):
    succeed("export", DOOR, "-o", tmp_path / "door.xlsx")
    succeed("import", tmp_path / "door.xlsx", "-o", tmp_path / "door.goap.json")
    assert "Drop key" in (tmp_path / "door.goap.json").read_text("utf-8")


def test_a_graph_has_nodes_and_edges(tmp_path):
    succeed("export", DOOR, "-o", tmp_path / "door.graphml")
    graph = ElementTree.parse(tmp_path / "door.graphml")
    assert graph.findall(".//{*}node")
    assert graph.findall(".//{*}edge")


def test_pictures_are_drawn_with_no_window(tmp_path):
    # In a process of its own, since it would leave a Qt application behind.
    output_of(sys.executable, "-c", DRAW_BOTH, DOOR, cwd=tmp_path)
    assert (tmp_path / "door.png").read_bytes().startswith(b"\x89PNG")
    assert ElementTree.parse(tmp_path / "door.svg").getroot().tag.endswith("svg")


def test_an_export_replaces_an_export_but_never_a_project(tmp_path):
    (export := tmp_path / "game.json").write_bytes(CAMP_EXPORT.read_bytes())
    (project := tmp_path / "camp.goap.json").write_bytes(CAMP.read_bytes())
    succeed("export", DOOR, "-o", export)
    assert ask("plan", export)["goal"] == "Get in"
    assert run("export", DOOR, "-o", project).status == 2
    assert project.read_bytes() == CAMP.read_bytes()
