"""CSV and its kin, as spreadsheets save them and put them on the clipboard."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from goap_editor.formats.files import LARGEST_FILE, decoded, encoding_of
from goap_editor.formats.sheets.columns import Table, header_row
from goap_editor.model.errors import GoapError

_SEPARATORS = "\t;,|"
_LIKE_A_FORMULA = re.compile(r"'*[=+\-@]")
"""A spreadsheet would run it, unless an apostrophe comes first."""


def text_of(content: bytes) -> tuple[str, bool]:
    """And whether its encoding was guessed: Excel's plain CSV is in a code page, with no mark."""
    try:
        return decoded(content, encoding_of(content)), False
    except GoapError:
        if encoding_of(content) != "utf-8" or b"\0" in content:
            raise
    return decoded(content, "cp1252"), True


def read_table(text: str) -> Table:
    """The separator is the one that gives a header. With none it is a tab, as on the clipboard."""
    for separator in _SEPARATORS:
        with suppress(GoapError):
            if header_row(_rows(text, separator, strict=False)) is not None:
                break
    else:
        separator = "\t"
    return Table("", list(_rows(text, separator, strict=True)), is_delimited=True)


def write_table(rows: Iterable[Sequence[str]]) -> str:
    """With a byte-order mark, or Excel would not take it for UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(
        ["'" * bool(_LIKE_A_FORMULA.match(cell)) + cell for cell in row] for row in rows
    )
    return "\ufeff" + text.getvalue()


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    csv.field_size_limit(LARGEST_FILE)
    done = 0
    try:
        source = io.StringIO(text, newline="")
        for row in csv.reader(source, delimiter=separator, skipinitialspace=True, strict=strict):
            done += 1
            yield [cell.removeprefix("'") if _LIKE_A_FORMULA.match(cell) else cell for cell in row]
    except csv.Error:
        raise GoapError(f"Row {done + 1:,}: A quotation mark is not closed properly.") from None
