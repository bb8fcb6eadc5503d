"""Opens a project file or a game export, whichever the file turns out to be."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from goap_editor.errors import GoapError
from goap_editor.formats.export import shape as export_shape
from goap_editor.formats.export.reader import read_game
from goap_editor.formats.files import read_text
from goap_editor.formats.jsonio.shapes import Word, expect
from goap_editor.formats.jsonio.text import parse_json
from goap_editor.formats.project.reader import check_size, read_project
from goap_editor.formats.project.shape import FORMAT
from goap_editor.model.project import Project

_READER = Word({FORMAT: read_project, export_shape.FORMAT: read_game})
_TOP = "The file"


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
    top = expect(parse_json(text), _TOP, dict)
    if "format" not in top:
        raise GoapError(f'This is no GOAP project: it lacks "format": "{FORMAT}".')
    read = _READER.read(top["format"], f'{_TOP}, "format"')
    if isinstance(actions := top.get("actions"), list):
        check_size(len(actions))
    return Loaded(read(top, _TOP), is_export=read is read_game)
