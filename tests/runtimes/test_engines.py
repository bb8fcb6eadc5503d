"""What the export writes, built with the code of the manual's page for each engine."""

import re
import subprocess

import pytest

from benchmarks.compilers import build_cpp, build_csharp
from goap_editor.formats.export.constants import cpp_constants, csharp_constants
from goap_editor.formats.export.folder import write_export
from goap_editor.formats.export.writer import write_game
from goap_editor.model.project import Runtime
from tests.released.building import with_released_runtime
from tests.runtimes.conftest import needing_a_compiler
from tests.support.projects import ROOT, action, project, sample

ENGINES = ROOT / "tests" / "runtimes" / "engines"
ODD_IDS = [
    *("has-gun", "has gun", "HasGun", "check", "PI", "min", "TEXT", "class", "Equals", "Actions"),
    *("2nd", '"; } //', "back\\", "??/", "*/", "砍树", "😀", "<b>x</b>", "=SUM(A1)", "line\u2028"),
]
ODD = project(*(action(f"Act {n}", "", "x", id=each) for n, each in enumerate(ODD_IDS)), goal="x")


def exported(folder, runtime):
    hospital = sample("hospital")
    write_export(folder / "Hospital.json", hospital, write_game(hospital), runtime)
    return folder / "Hospital.json"


def code_on(page):
    (code,) = re.findall(r"```\w+\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)
    return code


def output_of(command, *arguments):
    return subprocess.check_output([*command, *arguments], encoding="utf-8").split()


@pytest.mark.parametrize("engine", ["Unity", "Godot"])
def test_a_nurse_walks_in_csharp(tmp_path, engine):
    export = exported(tmp_path, Runtime.CSHARP)
    (tmp_path / "Ward.cs").write_text(code_on(f"{engine.lower()}.md"), "utf-8")
    sources = [*tmp_path.rglob("*.cs"), ENGINES / f"{engine}.cs"]
    symbol = "UNITY_5_3_OR_NEWER" if engine == "Unity" else "GODOT"
    with needing_a_compiler():
        game = build_csharp(sources, tmp_path / "game", f"-define:{symbol}")
    assert {"waiting-room", "ward"} <= set(output_of(game, export))


@pytest.mark.parametrize("options", [["-std=c++17", "-fsyntax-only"], ["-std=c++20"]], ids=str)
def test_a_nurse_walks_among_the_macros_of_unreal(tmp_path, options):
    export = exported(tmp_path, Runtime.CPP)
    (tmp_path / "Ward.h").write_text(code_on("unreal.md"), "utf-8")
    (tmp_path / "OddIds.hpp").write_text(cpp_constants(ODD, "OddIds"), "utf-8")
    folders = f"-I{tmp_path}", f"-I{ENGINES}"
    with needing_a_compiler():
        game = build_cpp(ENGINES / "unreal.cpp", tmp_path / "game", *options, *folders)
    assert "-fsyntax-only" in options or {"waiting-room", "ward"} <= set(output_of(game, export))


def test_every_id_comes_through_its_cpp_constant(tmp_path):
    exported(tmp_path, Runtime.CPP)
    source = cpp_constants(ODD, "Odd").replace("#pragma once", "#include <cstdio>")
    shows = (
        f'for (unsigned char c : Odd::Actions::{name}.id) std::printf("%02x", c);\nstd::puts("");'
        for name in re.findall(r"ActionId (\w+)\{", source)
    )
    (tmp_path / "ids.cpp").write_text(f"{source}int main() {{ {' '.join(shows)} }}", "utf-8")
    with needing_a_compiler():
        program = build_cpp(tmp_path / "ids.cpp", tmp_path / "ids", "-std=c++17")
    assert {bytes.fromhex(each).decode() for each in output_of(program)} == {
        each.id for each in ODD.actions
    }


def test_every_id_comes_through_its_csharp_constant(tmp_path):
    exported(tmp_path, Runtime.CSHARP)
    source = csharp_constants(ODD, "Odd")
    shows = " ".join(f"Show(Odd.Actions.{n}.Id);" for n in re.findall(r"ActionId (\w+) =", source))
    as_hex = "System.BitConverter.ToString(System.Text.Encoding.UTF8.GetBytes(id))"
    show = f"static void Show(string id) => System.Console.WriteLine({as_hex});"
    (tmp_path / "Odd.cs").write_text(
        f"{source} class P {{ static void Main() {{{shows}}} {show} }}"
    )
    with needing_a_compiler():
        program = build_csharp(tmp_path.rglob("*.cs"), tmp_path / "ids")
    assert {bytes.fromhex(each.replace("-", "")).decode() for each in output_of(program)} == {
        each.id for each in ODD.actions
    }


def test_a_source_that_someone_made_their_own_is_kept(tmp_path):
    exported(tmp_path, Runtime.CSHARP)
    (own := tmp_path / "Goap" / "GoapBehaviour.cs").write_text("// Mine")
    exported(tmp_path, Runtime.CSHARP)
    assert own.read_text() == "// Mine"


@pytest.mark.parametrize(("runtime", "name"), [(Runtime.CSHARP, "Goap"), (Runtime.CPP, "goap")])
def test_an_export_over_the_released_runtime_leaves_none_of_its_old_files(tmp_path, runtime, name):
    folder = with_released_runtime(tmp_path, runtime)
    exported(folder, runtime)
    present = ROOT / "resources" / "runtimes" / runtime
    assert {p.name for p in (folder / name).iterdir()} == {p.name for p in present.iterdir()}


def test_an_old_file_that_someone_made_their_own_is_kept_and_so_is_their_copy_of_one(tmp_path):
    folder = with_released_runtime(tmp_path, "csharp")
    (own := folder / "Goap" / "Commons.cs").write_text("// Mine")
    (copy := folder / "Goap" / "Brain.cs").write_text((folder / "Goap" / "Parts.cs").read_text())
    kept = write_export(folder / "Odd.json", ODD, write_game(ODD), Runtime.CSHARP)
    assert (kept, own.read_text(), copy.exists()) == ([own], "// Mine", True)
