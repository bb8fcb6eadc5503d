"""Opens a project file or a game export, whichever the file turns out to be."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from goap_editor.errors import GoapError
from goap_editor.formats import game_writer, project_reader
from goap_editor.formats.files import read_text
from goap_editor.formats.game_reader import read_game
from goap_editor.formats.json_shape import Entry
from goap_editor.formats.json_text import parse_json
from goap_editor.model.project import Project

_READERS = {project_reader.FORMAT: project_reader.read_project, game_writer.FORMAT: read_game}


class Loaded(NamedTuple):
    project: Project
    is_export: bool


def load_file(path: Path) -> Loaded:
    with naming(path):
        return _load(read_text(path))


def project_from_text(text: str) -> Project:
    return _load(text).project


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Puts the file's name in front of any complaint."""
    try:
        yield
    except GoapError as error:
        raise GoapError(f"{path}: {error}") from None


def _load(text: str) -> Loaded:
    top = Entry(parse_json(text), "The file")
    if top.optional("format", str) is None:
        raise GoapError(f'This is no GOAP project: it lacks "format": "{project_reader.FORMAT}".')
    read = top.one_of("format", _READERS)
    project_reader.check_size(len(top.optional("actions", list) or ()))
    return Loaded(read(top), is_export=read is read_game)
