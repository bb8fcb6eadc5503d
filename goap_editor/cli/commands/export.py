"""`goap-editor export`"""

from argparse import Namespace
from pathlib import Path

from goap_editor.api import load
from goap_editor.cli.arguments import (
    command_parser,
)
from goap_editor.cli.exit_status import Exit
from goap_editor.cli.warning_lines import warnings
from goap_editor.compiler.compile import compile_project
from goap_editor.errors import GoapError
from goap_editor.formats.export.folder import write_export
from goap_editor.formats.export.writer import write_game
from goap_editor.formats.files import write_text
from goap_editor.formats.loading import naming
from goap_editor.formats.sheets.sheet_files import write_sheet
from goap_editor.model.project import Project, Runtime
from goap_editor.simulation.runtime_load import loads

_SUFFIXES = (".json", ".csv", ".xlsx", ".png", ".svg", ".graphml")


def parse(arguments: list[str]) -> Namespace:
    parser = command_parser("export", "Writes the domain for a game, or as a sheet or a picture.")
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
    return parser.parse_args(arguments)


def run(options: Namespace) -> int:
    source, output, suffix = options.file, options.output, options.output.suffix.lower()
    if suffix not in _SUFFIXES:
        raise GoapError(f"{output}: The name must end in one of {', '.join(_SUFFIXES)}.")
    if options.runtime and suffix != ".json":
        raise GoapError(f'{output}: A runtime goes with an export that ends in ".json".')
    project = load(source)
    if output.exists() and output.samefile(source):
        raise GoapError(f"{output}: This is the input. Give the export a file of its own.")
    if suffix == ".json":
        return _for_a_game(project, options)
    if suffix == ".graphml":
        from goap_editor.formats.graphml import write_graphml  # networkx is slow to import.

        write_text(output, write_graphml(project))
    elif suffix in (".png", ".svg"):
        from goap_editor.ui.canvas.picture_export import write_picture_of  # Only pictures need Qt.

        if warning := write_picture_of(output, project):
            print(f"Warning: {warning}")
    else:
        write_sheet(output, project)
    print(f"Exported {output}")
    return Exit.DONE


def _for_a_game(project: Project, options: Namespace) -> int:
    source, output = options.file, options.output
    with naming(source):
        text = write_game(project)
    kept = write_export(output, project, text, Runtime(options.runtime or Runtime.NONE))
    print(f"Exported {output}{', with the runtime beside it' * bool(options.runtime)}")
    for line in (
        *(f"Kept your own {path}" for path in kept),
        *warnings(project, compile_project(project)),
    ):
        print(line)
    for number, work in enumerate(filter(None, loads(project))):
        if not number:
            print("A game's runtime will search:")
        print(f"  {'Warning: ' * work.is_high}{work}")
    return Exit.DONE
