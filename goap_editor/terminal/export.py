"""`goap-editor export`"""

from argparse import Namespace

from goap_editor.analysis.runtime_work import loads
from goap_editor.api import load
from goap_editor.formats.exporting import write_export
from goap_editor.formats.game_writer import write_game
from goap_editor.formats.loading import naming
from goap_editor.model.checking import check
from goap_editor.model.errors import GoapError
from goap_editor.model.project import Runtime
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
    kept = write_export(output, project, text, Runtime(options.runtime or Runtime.NONE))
    print(f"Exported {output}{', with the runtime beside it' * bool(options.runtime)}")
    for line in (*(f"Kept your own {path}" for path in kept), *warnings(project, check(project))):
        print(line)
    for number, work in enumerate(filter(None, loads(project))):
        print(
            *["A game's runtime will search:"] * (not number),
            f"  {'Warning: ' * work.is_high}{work}",
            sep="\n",
        )
    return Exit.DONE
