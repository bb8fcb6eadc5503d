"""`goap-editor import`"""

from argparse import Namespace

from goap_editor.cli.exit_status import Exit
from goap_editor.compiler.compile import compile_project
from goap_editor.errors import GoapError
from goap_editor.formats.files import write_text
from goap_editor.formats.loading import load_file
from goap_editor.formats.project.writer import write_project
from goap_editor.formats.sheets.rows import merged
from goap_editor.formats.sheets.sheet_files import read_sheet
from goap_editor.model.project import Goal, Project
from goap_editor.wording import counted


def run(options: Namespace) -> int:
    """A project that is there already is updated by name, as in the window."""
    (rows, warning), output = read_sheet(options.file), options.output
    before, is_export = (
        load_file(output) if output.exists() else (Project(goals=(Goal("Goal"),)), False)
    )
    if is_export:
        raise GoapError(f"{output}: This is a game export. Give the project a file of its own.")
    project, added, updated = merged(before, rows)
    write_text(output, write_project(project))
    print(f"Added {counted(len(added), 'action')} to {output}, and updated {len(updated):,}")
    for line in filter(None, (warning, *compile_project(project).mistakes)):
        print(f"Warning: {line}")
    return Exit.DONE
