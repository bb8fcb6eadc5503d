"""`goap-editor export`"""

from argparse import Namespace

from goap_editor.api import load
from goap_editor.formats.exporting import write_export
from goap_editor.formats.game_writer import write_game
from goap_editor.formats.loading import naming
from goap_editor.model.checking import check
from goap_editor.model.errors import GoapError
from goap_editor.terminal import Exit
from goap_editor.terminal.warning_lines import warnings


def run(options: Namespace) -> int:
    source, output = options.file, options.output
    if output.suffix.lower() != ".json":
        raise GoapError(f'{output}: The export for games goes in a file that ends in ".json".')
    project = load(source)
    if output.exists() and output.samefile(source):
        raise GoapError(f"{output}: This is the input. Give the export a file of its own.")
    with naming(source):
        text = write_game(project)
    write_export(output, text)
    print(f"Exported {output}", *warnings(project, check(project)), sep="\n")
    return Exit.DONE
