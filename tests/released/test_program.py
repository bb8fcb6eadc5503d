"""What all commands share: how the program starts and stops, and how it takes bad input."""

import os
import re
import signal
import subprocess
import sys
from importlib.metadata import entry_points

import pytest

from goap_editor.cli import main
from tests.released.inputs import CAMP, DOOR, MISTAKES
from tests.released.running import PATIENCE, PROGRAM, run, succeed

COMMANDS = ["plan", "why", "explore", "check", "play", "simulate", "export", "import"]
WITH_A_GOAL = ["plan", "why", "explore", "play"]

needs_posix = pytest.mark.skipif(os.name != "posix", reason="It takes signals and pipes of POSIX.")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def output_for(command):
    return ["-o", "out.json"] if command in ("export", "import") else []


def test_the_installed_command_prints_the_version(monkeypatch, capsys):
    (script, *_) = entry_points(group="console_scripts", name="goap-editor")
    monkeypatch.setattr(sys, "argv", ["goap-editor", "--version"])
    assert script.load()() == main() == 0
    assert re.search(r"\d+\.\d+\.\d+", capsys.readouterr().out)


@pytest.mark.parametrize("command", [[], *([each] for each in COMMANDS)], ids=str)
def test_there_is_help(command):
    assert succeed(*command, "--help")
    assert succeed(*command, "-h")


@pytest.mark.parametrize("command", COMMANDS)
def test_a_missing_file_exits_2_and_is_named_on_standard_error(command):
    name = "missing.csv" if command == "import" else "missing.goap.json"
    status, out, err = run(command, name, *output_for(command))
    assert (status, out, name in err) == (2, "", True)


@pytest.mark.parametrize("command", [*WITH_A_GOAL, "simulate", "export"])
def test_a_project_with_mistakes_exits_2(command):
    status, out, err = run(command, MISTAKES, *output_for(command))
    assert (status, out, MISTAKES.name in err) == (2, "", True)


@pytest.mark.parametrize("command", WITH_A_GOAL)
@pytest.mark.parametrize("option", ["--goal=?", "--kind=?", "--set=?=1", "--time-limit=?"])
def test_a_bad_value_exits_2(command, option):
    status, out, err = run(command, CAMP, option)
    assert (status, out, bool(err)) == (2, "", True)


@pytest.mark.parametrize(
    "arguments", [["no-such-command", DOOR], ["plan"], ["plan", DOOR, "--no-such-option"]]
)
def test_bad_usage_exits_2(arguments):
    assert run(*arguments).status == 2


@pytest.mark.parametrize("command", COMMANDS[:-1])
def test_a_command_prints_and_leaves_its_input_alone(command, tmp_path):
    (path := tmp_path / DOOR.name).write_bytes(DOOR.read_bytes())
    assert succeed(command, path, *output_for(command))
    assert path.read_bytes() == DOOR.read_bytes()


@needs_posix
def test_a_closed_pipe_exits_141():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        done = subprocess.run([*PROGRAM, "plan", DOOR], stdout=pipe, timeout=PATIENCE)
    assert done.returncode == 141


@needs_posix
def test_an_interruption_exits_130():
    with subprocess.Popen(
        [*PROGRAM, "play", DOOR],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONUNBUFFERED": "1"},
        # A test run in the background would hand down that the signal is ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as game:
        game.stdout.readline()
        game.send_signal(signal.SIGINT)
        assert game.wait(PATIENCE) == 130


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere it would use the user's settings.")
@pytest.mark.parametrize("file", [[], [DOOR]], ids=["alone", "with a file"])
def test_with_no_command_the_editor_opens_and_stays_open(file, tmp_path):
    apart = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")}
    apart |= {"HOME": str(tmp_path), "QT_QPA_PLATFORM": "offscreen"}
    with subprocess.Popen([*PROGRAM, *file], env=apart) as editor:
        try:
            with pytest.raises(subprocess.TimeoutExpired):
                editor.wait(2)
        finally:
            editor.kill()
