"""The command line. `main` is the one place that turns bad input into a message."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from goap_editor.cli.exit_status import Exit
from goap_editor.cli.options import PROGRAM, parse_options
from goap_editor.errors import GoapError


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe or a file gets every name whole; a console shows those that it can.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    options = parse_options(list(sys.argv[1:] if arguments is None else arguments))
    try:
        status = int(import_module(f"goap_editor.cli.commands.{options.command}").run(options))
        sys.stdout.flush()
        return status
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Exit.PIPE_CLOSED
    except GoapError as error:
        print(f"{PROGRAM}: {error}", file=sys.stderr)
        return Exit.BAD_INPUT
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
