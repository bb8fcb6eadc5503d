"""Puts an export on disk, with a runtime if one is wanted, and never in the place of other work."""

import re
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

from goap_editor.errors import GoapError
from goap_editor.formats.export.constants import cpp_constants, csharp_constants, identifier
from goap_editor.formats.export.shape import FORMAT
from goap_editor.formats.export.writer import write_game
from goap_editor.formats.files import read_text, reason_of, write_text
from goap_editor.formats.project import shape as project_shape
from goap_editor.model.project import Project, Runtime

_BANNER = "// Written by GOAP Editor. Exporting again replaces it, unless you remove this line.\n"
_FOLDERS = {Runtime.CSHARP: "Goap", Runtime.CPP: "goap"}
_RETIRED = {
    Runtime.CSHARP: [
        "Calculator",
        "Commons",
        "Frontier",
        "Inspector",
        "Parts",
        "Routine",
        "World.Beliefs",
        "World.Generator",
    ],
    Runtime.CPP: ["access", "beliefs", "commons", "generator", "routine"],
}
"""Files of earlier runtimes. They go by name, since a game's copy of a file may have the banner."""
_SUFFIXES = {Runtime.CSHARP: ".cs", Runtime.CPP: ".hpp"}


def write_export(path: Path, project: Project, text: str, runtime: Runtime) -> list[Path]:
    """Returns the sources that it left alone, since someone has made them their own.

    A file that is up to date is not touched, so that an engine does not compile it again.
    """
    if _holds(path, project_shape.FORMAT):
        raise GoapError(f"{path}: This is a project. Give the export a file of its own.")
    if _text_in(path) != text:
        write_text(path, text)
    kept = []
    for target, source in _sources(path, project, runtime):
        present = _text_in(target)
        if target.exists() and not present.startswith(_BANNER):
            kept.append(target)
        elif present != _BANNER + source:
            _make_folder(target.parent)
            write_text(target, _BANNER + source)
    for name in _RETIRED.get(runtime, ()):
        old = path.parent / _FOLDERS[runtime] / (name + _SUFFIXES[runtime])
        if _text_in(old).startswith(_BANNER):
            _remove(old)
        elif old.exists():
            kept.append(old)
    return kept


def export_on_save(project: Project, saved_at: Path) -> Path:
    """Anyone may have written the path into the project, so it replaces only an export."""
    path = saved_at.parent / project.export.path
    if path.suffix.lower() != ".json" or (path.exists() and not _holds(path, FORMAT)):
        raise GoapError(f"{path}: This is no export, so it is not replaced.")
    write_export(path, project, write_game(project), project.export.runtime)
    return path


def _sources(path: Path, project: Project, runtime: Runtime) -> Iterator[tuple[Path, str]]:
    if runtime is Runtime.NONE:
        return
    name = identifier(path.name.partition(".")[0]) + "Ids"
    constants = csharp_constants if runtime is Runtime.CSHARP else cpp_constants
    yield path.with_name(name + _SUFFIXES[runtime]), constants(project, name)
    for source in files("goap_editor.resources").joinpath("runtimes").joinpath(runtime).iterdir():
        yield path.parent / _FOLDERS[runtime] / source.name, source.read_text("utf-8")


def _make_folder(folder: Path) -> None:
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise GoapError(f"{folder}: It cannot be made: {reason_of(error)}.") from None


def _remove(path: Path) -> None:
    try:
        path.unlink()
    except OSError as error:
        raise GoapError(f"{path}: It cannot be removed: {reason_of(error)}.") from None


def _holds(path: Path, file_format: str) -> bool:
    # Not a parse: a project that is too damaged to open deserves protection most of all.
    return bool(re.search(rf'"format"\s*:\s*"{file_format}"', _text_in(path)))


def _text_in(path: Path) -> str:
    try:
        return read_text(path) if path.is_file() else ""
    except (GoapError, OSError):
        return ""
