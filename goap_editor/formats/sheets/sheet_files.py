"""Reads and writes a sheet of actions, whichever sort of file it is."""

import re
from pathlib import Path

from goap_editor.errors import GoapError
from goap_editor.formats.files import read_bytes, write_bytes, write_text
from goap_editor.formats.loading import naming
from goap_editor.formats.sheets import delimited
from goap_editor.formats.sheets.columns import Column, Table, header_row
from goap_editor.formats.sheets.rows import rows_of
from goap_editor.formats.sheets.tables import Sheet, read_tables
from goap_editor.model.project import Project

SHEET_SUFFIXES = (".csv", ".xlsx", ".tsv")
_PLAIN_COST = re.compile(r"[0-9.,\s]*")
_WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_GUESSED = (
    "It is not UTF-8, so it was read as Western European. If letters are wrong, save it as UTF-8."
)


def read_sheet(path: Path) -> Sheet:
    with naming(path):
        content, is_guessed = read_bytes(path), False
        if content.startswith(_WORKBOOK_MARKS):
            from goap_editor.formats.sheets import workbook

            tables = workbook.read_tables(content)
        else:
            text, is_guessed = delimited.text_of(content)
            tables = [delimited.read_table(text)]
        rows, warning = read_tables(tables)
        return Sheet(rows, f"{_GUESSED * is_guessed} {warning}".strip())


def pasted_rows(text: str) -> Sheet:
    """With no header, the columns are in the usual order. Text with no tab holds no such rows."""
    table = delimited.read_table(text)
    if header_row(table.rows) is not None:
        return read_tables([table])
    width = max(map(len, table.rows), default=0)
    if not 1 < width <= len(Column):
        return Sheet([])
    if not all(_PLAIN_COST.fullmatch(str(cell)) for row in table.rows for cell in row[1:2]):
        raise GoapError("The second column is not a plain cost, so copy the headings too.")
    has_blanks = width == len(Column) or any(":" in str(c) for r in table.rows for c in r[4:])
    header = [column for column in Column if has_blanks or column is not Column.FOR]
    return read_tables([Table("", [header[:width], *table.rows], first_row=0)])


def write_sheet(path: Path, project: Project) -> None:
    if path.suffix.lower() == ".xlsx":
        from goap_editor.formats.sheets import workbook

        write_bytes(path, workbook.write_table(rows_of(project)))
    else:
        write_text(path, delimited.write_table(rows_of(project)))
