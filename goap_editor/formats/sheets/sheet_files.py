"""Reads and writes a sheet of actions, whichever sort of file it is."""

from pathlib import Path
from typing import NamedTuple

from goap_editor.formats.files import read_bytes, write_bytes, write_text
from goap_editor.formats.loading import naming
from goap_editor.formats.sheets import delimited
from goap_editor.formats.sheets.columns import Column, Table, header_row
from goap_editor.formats.sheets.rows import Cells, cells_in, rows_of
from goap_editor.model.project import Project

SHEET_SUFFIXES = (".csv", ".xlsx", ".tsv")
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_GUESSED = (
    "It is not UTF-8, so it was read as Western European. If letters are wrong, save it as UTF-8."
)


class Sheet(NamedTuple):
    rows: list[Cells]
    warning: str = ""


def read_sheet(path: Path) -> Sheet:
    with naming(path):
        content = read_bytes(path)
        if content.startswith(_WORKBOOK_MARKS):
            from goap_editor.formats.sheets import workbook

            return Sheet(cells_in(workbook.read_tables(content)))
        text, is_guessed = delimited.text_of(content)
        return Sheet(cells_in([delimited.read_table(text)]), _GUESSED * is_guessed)


def pasted_rows(text: str) -> list[Cells]:
    """With no header, the columns are in the usual order. Text with no tab holds no such rows."""
    table = delimited.read_table(text)
    if header_row(table.rows) is not None:
        return cells_in([table])
    width = max(map(len, table.rows), default=0)
    if not 1 < width <= len(Column):
        return []
    return cells_in([Table("", [list(Column)[:width], *table.rows], first_row=0)])


def write_sheet(path: Path, project: Project) -> None:
    if path.suffix.lower() == ".xlsx":
        from goap_editor.formats.sheets import workbook

        write_bytes(path, workbook.write_table(rows_of(project)))
    else:
        write_text(path, delimited.write_table(rows_of(project)))
