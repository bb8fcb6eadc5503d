"""The commands and their flags."""

import math
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from goap_editor.analysis.play.random_player import WANDER_DEFAULTS
from goap_editor.planning.search import DEFAULT_TIME_LIMIT
from goap_editor.wording import did_you_mean

PROGRAM = "goap-editor"


def parse_options(arguments: list[str]) -> Namespace:
    commands = {
        "plan": _plan_parser(),
        "why": _why_parser(),
        "explore": _explore_parser(),
        "check": _check_parser(),
        "play": _play_parser(),
        "simulate": _simulate_parser(),
        "export": _export_parser(),
        "import": _import_parser(),
    }
    if arguments and arguments[0] in commands:
        command = commands[arguments[0]]
        module = "import_sheet" if arguments[0] == "import" else arguments[0]
        options = command.parse_args(arguments[1:], Namespace(command=module))
        if options.command == "play":
            _settle_play_options(command, options)
        return options
    parser = ArgumentParser(
        prog=PROGRAM,
        usage=f"%(prog)s [FILE]\n       %(prog)s {{{','.join(commands)}}} FILE [options]",
        description="Opens the editor. Each command has a --help of its own.",
    )
    parser.add_argument("file", metavar="FILE", nargs="?", type=Path, help="a project to open")
    parser.add_argument("--version", action="store_true", help="print the version and exit")
    if len(arguments) > 1 and not arguments[0].startswith("-") and not Path(arguments[0]).exists():
        parser.error(f'There is no command "{arguments[0]}".{did_you_mean(arguments[0], commands)}')
    options = parser.parse_args(arguments)
    options.command = "version" if options.version else "window"
    return options


def _command_parser(name: str, description: str) -> ArgumentParser:
    # No abbreviations: a later option must not change what an earlier script means.
    parser = ArgumentParser(prog=f"{PROGRAM} {name}", description=description, allow_abbrev=False)
    parser.add_argument("file", metavar="FILE", type=Path, help="a project or a game export")
    return parser


def _goal_parser(name: str, description: str, limited: str = "a search") -> ArgumentParser:
    parser = _command_parser(name, description)
    parser.add_argument("--goal", metavar="NAME", help="the goal to reach (default: the first)")
    parser.add_argument(
        "--kind", metavar="NAME", help="the kind of agent (default: the first with the goal)"
    )
    parser.add_argument(
        "--set",
        metavar="FACT=VALUE",
        action="append",
        default=[],
        type=_thought,
        help="replace one Thought; may be repeated",
    )
    _add_time_limit(parser, limited)
    return parser


def _add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the answer as one JSON object")


def _add_time_limit(parser: ArgumentParser, limited: str) -> None:
    parser.add_argument(
        "--time-limit",
        metavar="S",
        default=DEFAULT_TIME_LIMIT,
        type=_seconds,
        help=f"give up {limited} after S seconds (default: %(default)g)",
    )


def _plan_parser() -> ArgumentParser:
    parser = _goal_parser("plan", "Finds the cheapest plan for a goal.")
    parser.add_argument(
        "--alternatives",
        metavar="N",
        default=1,
        type=_count,
        help="list up to N plans, the cheapest included (default: 1)",
    )
    _add_json(parser)
    return parser


def _why_parser() -> ArgumentParser:
    parser = _goal_parser("why", "Says why there is no plan, or what each step of the plan is for.")
    question = parser.add_mutually_exclusive_group()
    question.add_argument(
        "--action",
        metavar="NAME",
        action="append",
        default=[],
        help="say why this action is in the plan, or why not; may be repeated",
    )
    question.add_argument(
        "--since", metavar="OLD", type=Path, help="say what came and went since that file's plan"
    )
    _add_json(parser)
    return parser


def _explore_parser() -> ArgumentParser:
    parser = _goal_parser("explore", "Lists the cheapest plans over all starts.", "exploring")
    for name, metavar, meaning in (
        ("--vary", "FACT", "vary only this fact, not all that can matter"),
        ("--rule-out", "TEST", 'leave out starts such as "aimed and not loaded"'),
    ):
        advice = f"{meaning}; may be repeated"
        parser.add_argument(name, metavar=metavar, action="append", default=[], help=advice)
    parser.add_argument("--starts", metavar="N", type=_count, help="sample N if there are more")
    parser.add_argument(
        "--seed", metavar="N", type=int, default=1, help="for a sample (default: 1)"
    )
    _add_json(parser)
    return parser


def _check_parser() -> ArgumentParser:
    parser = _command_parser("check", "Lists mistakes and warnings, and runs the scenarios.")
    parser.add_argument("--strict", action="store_true", help="fail on a warning too")
    _add_time_limit(parser, "a scenario")
    _add_json(parser)
    return parser


def _play_parser() -> ArgumentParser:
    parser = _goal_parser("play", "Plays the domain as a text adventure, typed or piped.")
    parser.add_argument(
        "--keep",
        metavar="OUT",
        type=Path,
        help="write a copy of the project in which the played run is an expected plan",
    )
    group = parser.add_argument_group("a random player")
    group.add_argument("--wander", action="store_true", help="let it play, and report")
    for name, read, meaning in (
        ("trials", _count, "how often it starts"),
        ("length", _count, "the most steps in a trial"),
        ("seed", int, "the same seed gives the same report"),
    ):
        advice = f"{meaning} (default: {WANDER_DEFAULTS[name]})"
        group.add_argument(f"--{name}", metavar="N", type=read, help=advice)
    group.add_argument("--replay", metavar="RUN", help='play "best", or a dead end by its number')
    group.add_argument("--json", action="store_true", help="print the report as one JSON object")
    return parser


def _settle_play_options(parser: ArgumentParser, options: Namespace) -> None:
    for name, default in {**WANDER_DEFAULTS, "replay": None, "json": False}.items():
        if getattr(options, name) is None or getattr(options, name) is False:
            setattr(options, name, default)
        elif not options.wander:
            parser.error(f"--{name} goes with --wander")
    if options.keep and options.wander and not options.replay:
        parser.error("with --wander, --keep needs --replay best")


def _simulate_parser() -> ArgumentParser:
    parser = _command_parser("simulate", "Runs the agents, with no window.")
    parser.add_argument(
        "--ticks", metavar="N", type=_count, default=1000, help="how long (default: %(default)s)"
    )
    parser.add_argument(
        "--seed", metavar="S", type=int, default=1, help="the same seed gives the same run"
    )
    parser.add_argument("--record", metavar="OUT", type=Path, help="write a recording")
    _add_json(parser)
    return parser


def _import_parser() -> ArgumentParser:
    about = "Makes a project from a sheet of actions, or updates one by name."
    parser = ArgumentParser(prog=f"{PROGRAM} import", description=about, allow_abbrev=False)
    parser.add_argument("file", metavar="SHEET", type=Path, help="a .csv or an .xlsx")
    parser.add_argument(
        "-o", "--output", metavar="FILE", required=True, type=Path, help="the project to write"
    )
    return parser


def _export_parser() -> ArgumentParser:
    parser = _command_parser("export", "Writes the domain for a game, or as a sheet or a picture.")
    parser.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        required=True,
        type=Path,
        help="a .json for a game, or a .csv, .xlsx, .png, .svg or .graphml",
    )
    parser.add_argument(
        "--runtime",
        choices=("csharp", "cpp"),
        help="also write this runtime, and constants for the ids",
    )
    return parser


def _thought(text: str) -> tuple[str, str]:
    fact, equals, value = text.partition("=")
    if not equals:
        raise ArgumentTypeError(f'"{text}" needs a value, as in {text}=true')
    return fact.strip(), value


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f'"{text}" is not a whole number of 1 or more')
    return int(text)


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not seconds > 0:
        raise ArgumentTypeError(f'"{text}" is not a number of seconds above 0')
    return seconds
