"""Reads a project file. Mistakes are kept as typed; only a wrong shape is refused."""

from dataclasses import replace

from goap_editor.compiler.templates import MOST_ACTIONS
from goap_editor.errors import GoapError
from goap_editor.formats.project.layout_rows import with_layout
from goap_editor.formats.project.shape import PROJECT_FILE, ProjectFile
from goap_editor.model.project import Project


def read_project(content: object, where: str) -> Project:
    file: ProjectFile = PROJECT_FILE.read(content, where)
    project = replace(
        file.project, export=file.export, schema=file.schema, unknown_keys=file.unknown_keys
    )
    return with_layout(project, file.layout)


def check_size(actions: int) -> None:
    if actions > MOST_ACTIONS:
        raise GoapError(f"It has more actions than the limit of {MOST_ACTIONS:,}.")
