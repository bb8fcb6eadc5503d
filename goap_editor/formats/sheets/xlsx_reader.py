"""Reads XLSX, and keeps only the cells that hold something.

openpyxl finds the tabs and the styles. The cells are read here, since it makes one for each place
up to the last stray format, and takes a formula that comes to nothing for one with no result.
"""

import io
import warnings
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import Stylesheet
from openpyxl.utils import column_index_from_string
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.xml.constants import ARC_STYLE, SHARED_STRINGS, SHEET_MAIN_NS
from openpyxl.xml.functions import fromstring

from goap_editor.errors import GoapError
from goap_editor.formats.files import LARGEST_FILE
from goap_editor.formats.sheets.columns import Row, Table, Unusable
from goap_editor.formats.sheets.xlsx_text import unescaped

_LARGEST_TAB = 5 * LARGEST_FILE
"""Unpacked. Most of such a tab is the formats of empty cells, which are passed over."""
_MOST_CELLS = 2_000_000
_CHUNK = 1 << 16
_DIGITS = 15
"""As many as Excel shows. The rest is the noise of binary fractions."""
_ROW, _MERGE, _STRING, _INLINE, _RUN, _TEXT, _VALUE, _FORMULA = (
    f"{{{SHEET_MAIN_NS}}}{tag}" for tag in ("row", "mergeCell", "si", "is", "r", "t", "v", "f")
)
_STRIKE = f"{{{SHEET_MAIN_NS}}}strike"
_TRUE = ("1", "true")
_NO_RESULT = Unusable("has a formula with no result. Open the workbook and save it again")
_DATE = Unusable("holds a date. The spreadsheet may have taken a number for one")


class _Style(NamedTuple):
    is_bold: bool = False
    is_struck: bool = False
    is_date: bool = False


def read_tables(content: bytes) -> list[Table]:
    """One for each tab."""
    try:
        with warnings.catch_warnings(action="ignore"):  # About styles and extensions.
            return list(_Workbook(content).tables())
    except (GoapError, MemoryError):
        raise
    except Exception:  # A damaged workbook can raise nearly anything.
        advice = "If it is an .xls or .ods, or has a password, save it again as a plain .xlsx."
        raise GoapError(f"It is damaged, or is no XLSX workbook. {advice}") from None


class _Workbook:
    def __init__(self, content: bytes) -> None:
        self._package = package = ExcelReader(io.BytesIO(content), keep_links=False)
        for part in package.archive.infolist():
            most = _LARGEST_TAB if part.filename.startswith("xl/worksheets/") else LARGEST_FILE
            if part.file_size > most:
                raise GoapError(f"Unpacked, a part of it is larger than {most // 1_000_000} MB.")
        package.read_manifest()
        package.read_workbook()
        shared = next(
            (p for p in package.package.Override if p.ContentType == SHARED_STRINGS), None
        )
        items = self._elements(shared.PartName[1:], "*") if shared else ()
        self._partly_struck: set[str] = set()
        self._strings = [self._text_in(item) for item in items if item.tag == _STRING]
        self._styles = dict(self._read_styles()) if ARC_STYLE in package.valid_files else {}
        self._cells = 0

    def tables(self) -> Iterator[Table]:
        for tab, part in self._package.parser.find_sheets():
            if tab.state != "visible":
                yield Table(unescaped(tab.name), {}, is_hidden=True)
            elif part.Type.endswith("/worksheet"):
                yield self._table(unescaped(tab.name), part.target)

    def _read_styles(self) -> Iterator[tuple[str, _Style]]:
        tree: Any = fromstring(self._package.archive.read(ARC_STYLE))
        sheet: Any = Stylesheet.from_tree(tree)  # Its stubs lack `date_formats`.
        for index, style in enumerate(sheet.cell_styles if sheet.fonts else ()):
            font = sheet.fonts[style.fontId]
            yield str(index), _Style(bool(font.b), bool(font.strike), index in sheet.date_formats)

    def _table(self, title: str, part: str) -> Table:
        rows: dict[int, Row] = {}
        bold: dict[int, list[int]] = {}
        struck: set[tuple[int, int]] = set()
        merges, hidden, number = [], set(), 0
        for element in self._elements(part, "*/*"):
            if element.tag == _MERGE:
                merges.append(CellRange(element.attrib["ref"]))
            elif element.tag == _ROW:
                number = int(element.get("r", number + 1))
                for at, cell, style in self._cells_in(element):
                    rows.setdefault(number, {})[at] = cell
                    if style.is_bold:
                        bold.setdefault(number, []).append(at)
                    if style.is_struck or cell in self._partly_struck:
                        struck.add((number, at))
                if number in rows and element.get("hidden") in _TRUE:
                    hidden.add(number)
        rows = _with_merges(rows, merges)
        _mark_headings(rows, merges, bold)
        return Table(title, rows, struck=struck, hidden_rows=hidden)

    def _cells_in(self, row: Element) -> Iterator[tuple[int, str | Unusable, _Style]]:
        letters, further = "A", -1
        for element in row:
            # A cell with no address follows the one before.
            address = element.get("r")
            letters, further = (address, 0) if address else (letters, further + 1)
            if len(element):
                style = self._styles.get(element.get("s", "0"), _Style())
                if str(cell := self._shown(element, style)).strip():
                    self._cells += 1
                    column = column_index_from_string(letters.rstrip("0123456789"))
                    yield column - 1 + further, cell, style
        if self._cells > _MOST_CELLS:
            raise GoapError(f"It has more filled cells than the limit of {_MOST_CELLS:,}.")

    def _shown(self, cell: Element, style: _Style) -> str | Unusable:
        kind, value = cell.get("t", "n"), cell.findtext(_VALUE)
        if (inline := cell.find(_INLINE)) is not None:
            return self._text_in(inline)
        if kind in ("str", "inlineStr") and value is not None:  # A formula's, which may be empty.
            return unescaped(value)
        if not value:
            return "" if cell.find(_FORMULA) is None else _NO_RESULT
        if kind == "s":
            return self._strings[int(value)]
        if kind == "b":
            return "true" if value in _TRUE else "false"
        if kind == "e":
            return Unusable(f"shows the error {value}")
        return _DATE if kind == "d" or style.is_date else f"{float(value):.{_DIGITS}g}"

    def _text_in(self, string: Element) -> str:
        """With its runs of other fonts, and without the reading aids that Japanese Excel adds."""
        runs = string.findall(_RUN)
        text = unescaped("".join(each.findtext(_TEXT, "") for each in (string, *runs)))
        if runs and any(each.get("val", "1") in _TRUE for each in string.iter(_STRIKE)):
            self._partly_struck.add(text)
        return text

    def _elements(self, part: str, parents: str) -> Iterator[Element]:
        """The children of those that the path finds. Each is let go, so the XML is never whole."""
        builder = TreeBuilder()
        top, parser = builder.start("top", {}), XMLParser(target=builder)
        with self._package.archive.open(part) as source:
            while chunk := source.read(_CHUNK):
                parser.feed(chunk)
                for parent in top.findall(parents):
                    yield from parent[:-1]  # The last may be unfinished.
                    del parent[:-1]
        parser.close()
        for parent in top.findall(parents):
            yield from parent


def _with_merges(rows: dict[int, Row], merges: list[CellRange]) -> dict[int, Row]:
    """A cell that is merged downward counts for each of its rows that holds something else."""
    numbers = sorted(rows)
    for area in merges:
        left = area.min_col - 1
        cell = rows.get(area.min_row, {}).get(left)
        first, last = bisect_left(numbers, area.min_row), bisect_right(numbers, area.max_row)
        for number in numbers[first:last]:
            # LibreOffice keeps what a merge has covered.
            row = {at: each for at, each in rows[number].items() if not left <= at < area.max_col}
            rows[number] = row | {left: cell} if cell and (row or number == area.min_row) else row
    return {number: rows[number] for number in numbers if rows[number]}


def _mark_headings(
    rows: dict[int, Row], merges: list[CellRange], bold: dict[int, list[int]]
) -> None:
    """Alone, and merged across or bold where the next row is not. A typed one has the colon."""
    wide = {(area.min_row, area.min_col - 1) for area in merges if area.max_col > area.min_col}
    for number, below in zip(rows, [*rows, 0][1:], strict=True):
        (at, cell), *others = rows[number].items()
        is_bold = at in bold.get(number, ()) and at not in bold.get(below, ())
        is_a_name = not others and isinstance(cell, str) and any(map(str.isalpha, cell))
        if is_a_name and (is_bold or (number, at) in wide):
            rows[number][at] = f"{cell}:"
