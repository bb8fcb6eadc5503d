"""The public names of today's runtimes. The tests themselves are in programs/, one a function."""

import re

import pytest

from tests.released.building import ENGINES, PROGRAMS, build, with_released_runtime
from tests.released.inputs import CAMP, CAMP_EXPORT, HOSPITAL, MANUAL
from tests.released.running import output_of, succeed


def sentences_in(source, pattern):
    sentences = re.findall(pattern, (PROGRAMS / source).read_text("utf-8"))
    assert sentences
    return sentences


def camp_game(language, folder, source, *options):
    """Returns a function that runs one test, on today's export and on the release's."""
    succeed("export", CAMP, "-o", folder / "Camp.json", "--runtime", language)
    command = build(language, folder, [PROGRAMS / source], *options)

    def run(sentence):
        for export in (folder / "Camp.json", CAMP_EXPORT):
            output_of(*command, export, sentence, cwd=folder)

    return run


@pytest.fixture(scope="session")
def cpp_game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("new")
    succeed("export", HOSPITAL, "-o", folder / "Hospital.json", "--runtime", "cpp")
    return camp_game("cpp", folder, "calls.cpp", f"-I{MANUAL}", f"-I{ENGINES}")


@pytest.fixture(scope="session")
def csharp_game(tmp_path_factory):
    # An engine compiles every file, so an export must leave none of an older runtime in the way.
    folder = with_released_runtime(tmp_path_factory.mktemp("upgraded"), "csharp")
    return camp_game("csharp", folder, "Calls.cs")


@pytest.mark.xdist_group("calls-cpp")
@pytest.mark.parametrize("sentence", sentences_in("calls.cpp", r"\nTEST\((\w+)\)"))
def test_a_cpp_game_still_works(cpp_game, sentence):
    cpp_game(sentence)


@pytest.mark.xdist_group("calls-csharp")
@pytest.mark.parametrize("sentence", sentences_in("Calls.cs", r"public static void (\w+)\(\)"))
def test_a_csharp_game_still_works(csharp_game, sentence):
    csharp_game(sentence)
