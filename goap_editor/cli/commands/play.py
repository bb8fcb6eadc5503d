"""`goap-editor play`"""

import io
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from goap_editor.analysis.play.adventure import Adventure, Telling
from goap_editor.analysis.play.game import Game
from goap_editor.analysis.play.random_player import WANDER_DEFAULTS
from goap_editor.analysis.scenarios.verdict_edits import VerdictEditor
from goap_editor.analysis.walkthrough import walk_through
from goap_editor.cli.arguments import add_time_limit, count, goal_parser
from goap_editor.cli.commands.play_wander import chosen_run, report, wander
from goap_editor.cli.deadline import Deadline
from goap_editor.cli.exit_status import Exit
from goap_editor.cli.project_options import as_asked, read
from goap_editor.errors import GoapError
from goap_editor.formats.files import decode_stream, write_text
from goap_editor.formats.project.writer import write_project
from goap_editor.model.project import Project
from goap_editor.planning.search import DEFAULT_TIME_LIMIT

_PROMPT = "> "


def parse(arguments: list[str]) -> Namespace:
    parser = goal_parser("play", "Plays the domain as a text adventure, typed or piped.")
    parser.add_argument(
        "--keep",
        metavar="OUT",
        type=Path,
        help="write a copy of the project in which the played run is an expected plan",
    )
    add_time_limit(parser, f"{DEFAULT_TIME_LIMIT:g} for each hint")
    group = parser.add_argument_group("a random player")
    group.add_argument("--wander", action="store_true", help="let it play, and report")
    for name, parse_value, meaning in (
        ("trials", count, "how often it starts"),
        ("length", count, "the most steps in a trial"),
        ("seed", int, "the same seed gives the same report"),
    ):
        advice = f"{meaning} (default: {WANDER_DEFAULTS[name]})"
        group.add_argument(f"--{name}", metavar="N", type=parse_value, help=advice)
    group.add_argument("--replay", metavar="RUN", help='play "best", or a dead end by its number')
    group.add_argument("--json", action="store_true", help="print the report as one JSON object")
    options = parser.parse_args(arguments)
    _settle_play_options(parser, options)
    return options


def run(options: Namespace) -> int:
    deadline = Deadline(options.time_limit)
    saved = read(options.file)
    if options.keep and options.keep.exists():
        raise GoapError(f"{options.keep}: It exists already. Give the copy a new name.")
    project, domain, goal = as_asked(saved, options.file, options.goal, options)
    game = Game(domain, goal)
    adventure = Adventure(game, options.time_limit or DEFAULT_TIME_LIMIT)
    if options.wander:
        player = wander(game, options, deadline)
        if not options.replay:
            print(report(player, as_json=options.json))
            return Exit.DONE if player.done == player.trials else Exit.GAVE_UP
        _tell(adventure.replay(chosen_run(player, options.replay).names))
    else:
        _converse(adventure)
    if options.keep:
        _keep(game, project, saved, options.keep)
    return Exit.DONE


def _converse(adventure: Adventure) -> None:
    print('Type an action, or "look", "hint", "undo", "reset", "help" or "quit".')
    _tell(adventure.opening())
    for typed in _orders():
        if typed.strip():
            _tell(adventure.obey(typed))
        if adventure.is_over:
            return


def _orders() -> Iterator[str]:
    """Piped orders are echoed, so that the output reads like a game at the keyboard."""
    if sys.stdin is None:
        return
    if sys.stdin.isatty():
        try:
            while True:
                yield input(_PROMPT)
        except EOFError:
            print()
            return
    source = getattr(sys.stdin, "buffer", None)
    for line in decode_stream(source) if isinstance(source, io.BufferedReader) else sys.stdin:
        if line.strip():
            print(_PROMPT + line.strip())
            yield line


def _tell(telling: Telling) -> None:
    for remark in filter(None, telling):
        print(remark.text, flush=True)


def _keep(game: Game, project: Project, saved: Project, path: Path) -> None:
    if not game.is_won:
        raise GoapError(f"{path}: Nothing was kept, since the run does not end at the goal.")
    judged = VerdictEditor(
        project, game.domain, walk_through(game.domain, game.goal, game.run)
    ).expect()
    write_text(path, write_project(replace(saved, scenarios=judged.scenarios)))
    print(f"Kept the run as an expected plan in {path}")


def _settle_play_options(parser: ArgumentParser, options: Namespace) -> None:
    for name, default in {**WANDER_DEFAULTS, "replay": None, "json": False}.items():
        if getattr(options, name) is None or getattr(options, name) is False:
            setattr(options, name, default)
        elif not options.wander:
            parser.error(f"--{name} goes with --wander")
    if options.keep and options.wander and not options.replay:
        parser.error("with --wander, --keep needs --replay best")
