"""CSV and its kin, as spreadsheets save them and put them on the clipboard."""

import csv
import io
import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice

from goap_editor.errors import GoapError
from goap_editor.formats.files import LARGEST_FILE, as_plain_text
from goap_editor.formats.sheets.columns import Row, Table, header_row

_SEPARATORS = "\t;,|"
_SHORTEST_TABLE = 4
"""In bytes. A shorter file has no header, and the library would take its mark for letters."""
_LIKE_A_FORMULA = re.compile(r"'*[=+\-@]")
"""A spreadsheet would run it, unless an apostrophe comes first."""

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # `text_of` says it better.


def text_of(content: bytes) -> tuple[str, bool]:
    """And whether its encoding was guessed: Excel's plain CSV is in a code page, with no mark."""
    from bs4.dammit import UnicodeDammit  # Slow to import, and only a sheet needs it.

    if len(content) < _SHORTEST_TABLE:
        return "", False
    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    text, encoding = decoded.unicode_markup or "", decoded.original_encoding or "utf-8"
    if "\0" in text and decoded.detector.sniffed_encoding:
        raise GoapError("It is cut short or damaged. Save it again from the spreadsheet.")
    text = as_plain_text(text)
    if decoded.contains_replacement_characters and "\ufffd" in text:
        line = text.partition("\ufffd")[0].count("\n") + 1
        name = encoding.upper()
        raise GoapError(f"Line {line}: the text is not valid {name}. Save the file as UTF-8.")
    return text, not encoding.startswith("utf")


def read_table(text: str) -> Table:
    """The separator is the one that gives a header. With none it is a tab, as on the clipboard."""
    for separator in _SEPARATORS:
        with suppress(GoapError):
            if top := header_row(_filled(_rows(text, separator, title_rows=len(text)))):
                break
    else:
        separator, top = "\t", 1
    try:
        return _table(_rows(text, separator, top - 1))
    except GoapError:  # In a file that was typed, spaces may follow a closing quotation mark.
        return _table(_rows(re.sub(f'" +(?=[{separator}\r\n]|$)', '"', text), separator, top - 1))


def write_table(rows: Iterable[Sequence[str]]) -> str:
    """With a byte-order mark, or Excel would not take it for UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(
        ["'" * bool(_LIKE_A_FORMULA.match(cell)) + cell for cell in row] for row in rows
    )
    return "\ufeff" + text.getvalue()


def _table(rows: Iterable[list[str]]) -> Table:
    widths: set[int] = set()

    def measured(row: list[str]) -> list[str]:
        widths.add(len(row))
        return row

    filled = dict(_filled(map(measured, rows)))
    return Table("", filled, delimited_width=max(widths, default=0))


def _filled(rows: Iterable[list[str]]) -> Iterator[tuple[int, Row]]:
    for number, row in enumerate(rows, 1):
        if any(row) and (filled := Row((at, c) for at, c in enumerate(row) if c.strip())):
            yield number, filled


def _rows(text: str, separator: str, title_rows: int) -> Iterator[list[str]]:
    """A title may have stray quotation marks. Further down, one would swallow rows."""
    csv.field_size_limit(LARGEST_FILE)
    done = 0
    try:
        source = io.StringIO(text, newline="")
        reader = partial(csv.reader, source, delimiter=separator, skipinitialspace=True)
        for row in chain(islice(reader(strict=False), title_rows), reader(strict=True)):
            done += 1
            yield [c[1:] if c[:1] == "'" and _LIKE_A_FORMULA.match(c) else c for c in row]
    except csv.Error:
        raise GoapError(f"Row {done + 1:,}: A quotation mark is not closed properly.") from None
