"""Puts an export on disk, never in the place of a project."""

import re
from pathlib import Path

from goap_editor.formats import project_reader
from goap_editor.formats.files import read_text, write_text
from goap_editor.model.errors import GoapError

# Not a parse: a project that is too damaged to open deserves protection most of all.
_PROJECT_FORMAT = re.compile(rf'"format"\s*:\s*"{project_reader.FORMAT}"')


def write_export(path: Path, text: str) -> None:
    if _holds_project(path):
        raise GoapError(f"{path}: This is a project. Give the export a file of its own.")
    write_text(path, text)


def _holds_project(path: Path) -> bool:
    try:
        return path.is_file() and bool(_PROJECT_FORMAT.search(read_text(path)))
    except (GoapError, OSError):
        return False
