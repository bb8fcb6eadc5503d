"""XLSX. openpyxl is slow to import, so this module is imported only when it is needed."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from zipfile import ZipFile

from openpyxl import Workbook, load_workbook
from openpyxl.styles import Alignment, Font
from openpyxl.utils.exceptions import IllegalCharacterError

from goap_editor.formats.files import LARGEST_FILE
from goap_editor.formats.sheets.columns import Table, Unusable
from goap_editor.model.errors import GoapError

_MOST_COLUMNS = 200
_MOST_ROWS = 200_000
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
    shown, typed = (
        load_workbook(io.BytesIO(content), read_only=True, data_only=each) for each in (True, False)
    )
    tables = []
    for tabs in zip(shown.worksheets, typed.worksheets, strict=True):
        if tabs[0].sheet_state == "visible":
            rows = zip(*(_values_in(tab) for tab in tabs), strict=True)
            tables.append(Table(tabs[0].title, [list(map(_cell, *pair)) for pair in rows]))
    return tables


def _values_in(tab: Any) -> Iterator[Sequence[object]]:
    tab.reset_dimensions()  # Some programs state them wrongly.
    for number, row in enumerate(tab.iter_rows(values_only=True)):
        if number >= _MOST_ROWS and any(row):
            raise GoapError(f'The tab "{tab.title}" has more than {_MOST_ROWS:,} rows.')
        if number < _MOST_ROWS:
            yield row[:_MOST_COLUMNS]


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
