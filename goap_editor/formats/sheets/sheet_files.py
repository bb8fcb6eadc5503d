"""Reads and writes a sheet of actions, whichever sort of file it is."""

import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from goap_editor.formats.files import read_bytes, write_bytes, write_text
from goap_editor.formats.loading import naming
from goap_editor.formats.sheets import delimited
from goap_editor.formats.sheets.columns import Column, Table, column_called, header_row
from goap_editor.formats.sheets.rows import Cells, cells_in, rows_of
from goap_editor.model.errors import GoapError, quoted
from goap_editor.model.project import Project

SHEET_SUFFIXES = (".csv", ".xlsx", ".tsv")
_PLAIN_COST = re.compile(r"[0-9.,\s]*")
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_GUESSED = (
    "It is not UTF-8, so it was read as Western European. If letters are wrong, save it as UTF-8."
)


class Sheet(NamedTuple):
    rows: list[Cells]
    warning: str = ""


def read_sheet(path: Path) -> Sheet:
    with naming(path):
        content, is_guessed = read_bytes(path), False
        if content.startswith(_WORKBOOK_MARKS):
            from goap_editor.formats.sheets import workbook

            tables = workbook.read_tables(content)
        else:
            text, is_guessed = delimited.text_of(content)
            tables = [delimited.read_table(text)]
        warnings = [*[_GUESSED] * is_guessed, *_unread_columns(tables)]
        return Sheet(cells_in(tables), " ".join(warnings))


def _unread_columns(tables: Iterable[Table]) -> Iterator[str]:
    """One of them may be meant as a column that is missing."""
    for table in tables:
        header = () if (top := header_row(table.rows)) is None else table.rows[top]
        found = set(map(column_called, header))
        missing = [each for each in (Column.REQUISITES, Column.EFFECTS) if each not in found]
        unread = [str(cell) for cell in header if str(cell).strip() and not column_called(cell)]
        if missing and unread:
            yield f"No column is headed {' or '.join(missing)}. Not read: {quoted(unread)}."


def pasted_rows(text: str) -> list[Cells]:
    """With no header, the columns are in the usual order. Text with no tab holds no such rows."""
    table = delimited.read_table(text)
    if header_row(table.rows) is not None:
        return cells_in([table])
    width = max(map(len, table.rows), default=0)
    if not 1 < width < len(Column):
        return []
    if not all(_PLAIN_COST.fullmatch(str(cell)) for row in table.rows for cell in row[1:2]):
        raise GoapError("The second column is not a plain cost, so copy the headings too.")
    return cells_in([Table("", [list(Column)[:width], *table.rows], first_row=0)])


def write_sheet(path: Path, project: Project) -> None:
    if path.suffix.lower() == ".xlsx":
        from goap_editor.formats.sheets import workbook

        write_bytes(path, workbook.write_table(rows_of(project)))
    else:
        write_text(path, delimited.write_table(rows_of(project)))
