"""Runs the command line, in this process or in one of its own."""

import io
import json
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest.mock import patch

from goap_editor.cli import main

PROGRAM = (sys.executable, "-m", "goap_editor")
PATIENCE = 300  # In seconds. It only keeps a program that hangs from holding up the others.


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


def run(*arguments, typed=""):
    out, err, stdin = (
        io.TextIOWrapper(io.BytesIO(text.encode()), "utf-8") for text in ("", "", typed)
    )
    with redirect_stdout(out), redirect_stderr(err), patch("sys.stdin", stdin):
        try:
            status = main([str(each) for each in arguments])
        except SystemExit as stop:
            status = stop.code
    out.seek(0)
    err.seek(0)
    return Outcome(status, out.read(), err.read())


def succeed(*arguments, typed=""):
    """Returns what it printed."""
    outcome = run(*arguments, typed=typed)
    assert outcome.status == 0, outcome
    return outcome.out


def ask(*arguments, status=0):
    """Returns the answer to `--json`, which must be all that it prints."""
    outcome = run(*arguments, "--json")
    assert outcome.status == status, outcome
    return json.loads(outcome.out)


def output_of(*command, **options):
    done = subprocess.run(
        command, capture_output=True, encoding="utf-8", timeout=PATIENCE, **options
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
