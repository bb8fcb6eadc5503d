"""XLSX. openpyxl is slow to import, so this module is imported only when it is needed."""

import io
import re
import warnings
from collections.abc import Iterable, Sequence
from zipfile import ZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.cell.cell import MergedCell
from openpyxl.styles import Alignment, Font
from openpyxl.utils.exceptions import IllegalCharacterError
from openpyxl.worksheet.worksheet import Worksheet

from goap_editor.errors import GoapError
from goap_editor.formats.files import LARGEST_FILE
from goap_editor.formats.sheets.columns import Table, Unusable

_MOST_COLUMNS = 200
_MOST_CELLS = 2_000_000
_WIDTHS = {"A": 28, "B": 12, "C": 48, "D": 48, "E": 28}
_DIGITS = 15
"""As many as Excel shows. The rest is the noise of binary fractions."""


def read_tables(content: bytes) -> list[Table]:
    """One for each tab that is not hidden."""
    try:
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions.
            return _tables(content)
    except GoapError:
        raise
    except Exception:  # A damaged workbook can raise nearly anything.
        advice = "If it is an .xls or has a password, save it again as a plain .xlsx."
        raise GoapError(f"It is damaged, or is no XLSX workbook. {advice}") from None


def write_table(rows: Iterable[Sequence[str]]) -> bytes:
    book, content = Workbook(), io.BytesIO()
    tab = book.worksheets[0]
    tab.title, tab.freeze_panes = "Actions", "A2"
    for letter, width in _WIDTHS.items():
        tab.column_dimensions[letter].width = width
    wrapping, bold = Alignment(wrap_text=True, vertical="top"), Font(bold=True)
    for number, row in enumerate(rows, 1):
        for column, text in enumerate(row, 1):
            is_cost = column == 2 and re.fullmatch(r"[0-9]{1,9}(\.[0-9]+)?", text)
            try:
                cell = tab.cell(number, column, float(text) if is_cost else text)
            except IllegalCharacterError:
                raise GoapError(f"{text!r} has a character that XLSX cannot hold.") from None
            cell.data_type, cell.alignment = "n" if is_cost else "s", wrapping  # Never a formula.
            if number == 1:
                cell.font = bold
    book.save(content)
    return content.getvalue()


def _tables(content: bytes) -> list[Table]:
    with ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > LARGEST_FILE:
            raise GoapError(f"Unpacked, it is larger than {LARGEST_FILE // 1_000_000} MB.")
    shown, typed = (load_workbook(io.BytesIO(content), data_only=each) for each in (True, False))
    return [
        _table(tab, other)
        for tab, other in zip(shown.worksheets, typed.worksheets, strict=True)
        if tab.sheet_state == "visible"
    ]


def _table(shown: Worksheet, typed: Worksheet) -> Table:
    pairs = zip(_values_in(shown), _values_in(typed), strict=True)
    rows = [list(map(_cell, *pair)) for pair in pairs]
    for number, row in enumerate(rows, 1):
        filled = [at for at, cell in enumerate(row) if cell]
        if len(filled) == 1 and _looks_like_a_heading(shown, number, filled[0] + 1):
            row[filled[0]] = f"{row[filled[0]]}:"
    return Table(shown.title, rows)


def _looks_like_a_heading(tab: Worksheet, row: int, column: int) -> bool:
    """Merged across, or bold where the row below is not. It gets a colon, as a typed one has."""
    cell, beside, below = (
        tab.cell(*at) for at in ((row, column), (row, column + 1), (row + 1, column))
    )
    stands_out = isinstance(beside, MergedCell) or (cell.font.b and not below.font.b)
    return isinstance(cell.value, str) and stands_out


def _values_in(tab: Worksheet) -> list[list[object]]:
    """A cell that is merged downward counts for each of its rows."""
    width = min(tab.max_column, _MOST_COLUMNS)
    if tab.max_row * width > _MOST_CELLS:
        raise GoapError(f'The tab "{tab.title}" spans more than {_MOST_CELLS:,} cells.')
    rows: list[list[object]] = [list(row) for row in tab.iter_rows(max_col=width, values_only=True)]
    for area in tab.merged_cells.ranges:
        column = area.min_col - 1
        for row in rows[area.min_row : area.max_row] if column < width else ():
            row[column] = rows[area.min_row - 1][column]
    return rows


def _cell(shown: object, typed: object) -> str | Unusable:
    match shown:
        case None if typed is not None:
            return Unusable("has a formula with no result. Open the workbook and save it again")
        case None:
            return ""
        case bool():
            return str(shown).lower()
        case int() | float():
            return f"{shown:.{_DIGITS}g}"
        case str() if re.fullmatch(r"#[A-Z/0]+[!?]|#N/A", shown):
            return Unusable(f"shows the error {shown}")
        case str():
            return shown
    return Unusable("holds a date. The spreadsheet may have taken a number for one")
