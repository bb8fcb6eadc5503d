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
from goap_editor.formats.sheets.columns import Table, header_row

_SEPARATORS = "\t;,|"
_LIKE_A_FORMULA = re.compile(r"'*[=+\-@]")
"""A spreadsheet would run it, unless an apostrophe comes first."""

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # `text_of` says it better.


def text_of(content: bytes) -> tuple[str, bool]:
    """And whether its encoding was guessed: Excel's plain CSV is in a code page, with no mark."""
    from bs4.dammit import UnicodeDammit  # Slow to import, and only a sheet needs it.

    decoded = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"])
    text = as_plain_text(decoded.unicode_markup or "")
    if decoded.contains_replacement_characters:
        line = text.partition("\ufffd")[0].count("\n") + 1
        raise GoapError(f"Line {line}: the text is not valid UTF-8. Save the file as UTF-8.")
    return text, not (decoded.original_encoding or "utf").startswith("utf")


def read_table(text: str) -> Table:
    """The separator is the one that gives a header. With none it is a tab, as on the clipboard."""
    for separator in _SEPARATORS:
        with suppress(GoapError):
            if (top := header_row(_rows(text, separator, title_rows=len(text)))) is not None:
                break
    else:
        separator, top = "\t", 0
    try:
        rows = list(_rows(text, separator, top))
    except GoapError:  # In a file that was typed, spaces may follow a closing quotation mark.
        rows = list(_rows(re.sub(f'" +(?=[{separator}\r\n]|$)', '"', text), separator, top))
    return Table("", rows, is_delimited=True)


def write_table(rows: Iterable[Sequence[str]]) -> str:
    """With a byte-order mark, or Excel would not take it for UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(
        ["'" * bool(_LIKE_A_FORMULA.match(cell)) + cell for cell in row] for row in rows
    )
    return "\ufeff" + text.getvalue()


def _rows(text: str, separator: str, title_rows: int) -> Iterator[list[str]]:
    """A title may have stray quotation marks. Further down, one would swallow rows."""
    csv.field_size_limit(LARGEST_FILE)
    done = 0
    try:
        source = io.StringIO(text, newline="")
        reader = partial(csv.reader, source, delimiter=separator, skipinitialspace=True)
        for row in chain(islice(reader(strict=False), title_rows), reader(strict=True)):
            done += 1
            yield [cell.removeprefix("'") if _LIKE_A_FORMULA.match(cell) else cell for cell in row]
    except csv.Error:
        raise GoapError(f"Row {done + 1:,}: A quotation mark is not closed properly.") from None
