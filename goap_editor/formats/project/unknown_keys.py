"""Mends an unknown key, by way of the file's own shape."""

from typing import Any

from goap_editor.compiler.domain import UnknownKeyAt
from goap_editor.formats.jsonio.text import parse_json, write_json
from goap_editor.formats.loading import project_from_text
from goap_editor.formats.project.writer import write_project
from goap_editor.model.project import Project


def mend_unknown_key(project: Project, at: UnknownKeyAt, *, respell: bool) -> Project:
    """Removes the key or, with `respell`, moves its content under the nearest known key.

    Raises GoapError if the content does not suit that key.
    """
    top: Any = parse_json(write_project(project))
    entry = top if at.section is None else top[at.section][at.position]
    content = entry.pop(at.unknown.key)
    if respell and (key := at.unknown.nearest):
        present = entry.get(key)
        if isinstance(present, list) and isinstance(content, list):
            content = present + content
        elif isinstance(present, dict) and isinstance(content, dict):
            content = content | present
        entry[key] = content
    return project_from_text(write_json(top))
