import ast

import pytest

import run
from tests.support.projects import ROOT

PACKAGE = ROOT / "goap_editor"
LAYERS = ["model", "planning", "analysis", "agents", "formats", "ui", "terminal"]


def imports_in(layer):
    for path in (PACKAGE / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield node.module
            elif isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_point_one_way_and_only_the_window_knows_qt(layer):
    above = tuple(f"goap_editor.{name}" for name in LAYERS[LAYERS.index(layer) + 1 :])
    barred = above if layer == "ui" else (*above, "PySide6", "qtawesome")
    assert [name for name in imports_in(layer) if name.startswith(barred)] == []


def test_every_folder_of_code_is_a_package_that_setuptools_will_find():
    folders = {path.parent for path in PACKAGE.rglob("*.py")}
    assert [folder for folder in folders if not (folder / "__init__.py").exists()] == []


@pytest.fixture
def debian(monkeypatch):
    commands = []
    monkeypatch.setattr(run.shutil, "which", lambda name: name)
    monkeypatch.setattr(run, "succeeds", lambda command: commands.append(command) or True)
    return commands


def test_missing_libraries_are_installed_when_that_is_allowed(debian, monkeypatch):
    monkeypatch.setattr(run, "root_prefix", list)
    run.install_system_packages(["libegl1"])
    assert debian[-1][-3:] == ["install", "-y", "libegl1"]


def test_otherwise_the_exact_line_is_printed(debian, monkeypatch):
    monkeypatch.setattr(run, "root_prefix", lambda: None)
    with pytest.raises(SystemExit, match="sudo apt-get install -y libegl1 libgl1"):
        run.install_system_packages(["libegl1", "libgl1"])
    assert debian == []
