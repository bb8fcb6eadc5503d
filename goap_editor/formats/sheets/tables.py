"""Tells the rows of a table apart: headers, headings of groups, actions, and the rest."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from goap_editor.errors import GoapError
from goap_editor.formats.project.reader import check_size
from goap_editor.formats.sheets.columns import (
    Cells,
    Column,
    Row,
    Table,
    Unusable,
    column_called,
    header_row,
    is_header,
    places_in,
)
from goap_editor.formats.sheets.numbers import has_decimal_comma, read_cost, refuse_unclear_numbers
from goap_editor.wording import quoted

_DECORATION = "-=*_\u2013\u2014 "
_AROUND_A_HEADING = _DECORATION + "#:\uff1a"
_NEEDED = (Column.COST, Column.REQUISITES, Column.EFFECTS)


class Sheet(NamedTuple):
    rows: list[Cells]
    warning: str = ""
    """Whatever was guessed, or left unread."""


def read_tables(tables: Iterable[Table]) -> Sheet:
    """Every one that has a header."""
    readers = [_Reader(t, top) for t in tables if (top := header_row(t.rows)) is not None]
    if not readers:
        raise GoapError("No row has the headings Name, and Cost, Requisites or Effects.")
    found: dict[str, tuple[str, Cells]] = {}
    for reader in readers:
        for place, cells in reader.actions():
            first, _ = found.setdefault(name := cells[Column.NAME], (place, cells))
            if first != place:
                raise GoapError(f'{place}: "{name}" is in {first[0].lower()}{first[1:]} too.')
            check_size(len(found))
    warnings = [warning for reader in readers for warning in reader.warnings]
    if headings := [heading for reader in readers for heading in reader.headings]:
        warnings.append(f"Read as groups, not actions: {quoted(headings)}. An action has a cost.")
    if bare := [name for reader in readers for name in reader.bare_names]:
        warnings.append(
            f"Read as actions with only a name: {quoted(bare)}. A heading ends in a colon."
        )
    return Sheet([cells for _, cells in found.values()], " ".join(dict.fromkeys(warnings)))


class _Reader:
    """A later header begins another table, whose columns may lie otherwise."""

    def __init__(self, table: Table, top: int) -> None:
        self.warnings: list[str] = []
        self.headings: list[str] = []
        self.bare_names: list[str] = []
        self._table, self._top = table, top
        self._places: dict[Column, int] = {}
        self._width = 0
        self._heading = ""
        self._may_head: list[int] = []
        """The columns in which a heading may stand."""
        pairs = pairwise(table.rows[top:])
        self._is_in_sections = any(len(_filled(above)) == 1 and is_header(r) for above, r in pairs)
        """Headings stand above repeated headers, so the one above the first is no title."""
        costs, names = (self._column(each) for each in (Column.COST, Column.NAME))
        self._among_commas = any(map(has_decimal_comma, costs))
        self._in_capitals = "".join(names).isupper()

    def actions(self) -> Iterator[tuple[str, Cells]]:
        for index, row in enumerate(self._table.rows[self._top :], self._top):
            try:
                if is_header(row) and not _has_a_cost(row, self._places):
                    self._take_header(row, self._table.rows[index - 1] if index else ())
                elif cells := self._action_in(row):
                    yield _place(self._table, index), cells
            except GoapError as error:
                raise GoapError(f"{_place(self._table, index)}: {error}") from None

    def _column(self, column: Column) -> list[str]:
        """Under the first header, in the rows that have more than one cell."""
        header, *body = self._table.rows[self._top :]
        spots = [at for at, cell in enumerate(header) if column_called(cell) is column]
        return [
            filled.get(at, "") for filled in map(_filled, body) if len(filled) > 1 for at in spots
        ]

    def _take_header(self, row: Row, above: Row) -> None:
        filled = _filled(row)
        self._places, self._width = places_in(row), max(filled) + 1
        self._may_head = [self._places[Column.NAME], *range(min(filled))]
        if self._is_in_sections and len(lone := _filled(above)) == 1:
            self._heading = lone.popitem()[1].strip(_AROUND_A_HEADING)
        else:
            self._heading = ""
        missing = [column for column in _NEEDED if column not in self._places]
        unread = [text for text in filled.values() if not column_called(text)]
        if missing and unread:  # One of them may be meant as a column that is missing.
            self.warnings.append(
                f"No column is headed {' or '.join(missing)}. Not read: {quoted(unread)}."
            )

    def _action_in(self, row: Row) -> Cells | None:
        filled = _filled(row)
        if self._table.is_delimited and max(filled, default=0) >= self._width:
            raise GoapError("It has more cells than the header. Put lists in quotation marks.")
        cells = {column: _text(row, at, column) for column, at in self._places.items()}
        if _is_footer(cells) or (len(filled) == 1 and self._takes_heading(*filled.popitem())):
            return None
        if not any(text.strip(_DECORATION) for text in cells.values()):
            return None
        if len(self._places) > 2 and not any(cells[c] for c in cells if c is not Column.NAME):
            self.bare_names.append(cells[Column.NAME])
        if self._heading and not cells.get(Column.GROUP):
            cells[Column.GROUP] = self._heading
        return _tidied(cells, self._among_commas)

    def _takes_heading(self, at: int, text: str) -> bool:
        """A lone COMBAT, `Combat:` or `-- Combat --` names a group. A lone `Wait` is an action."""
        name = text.strip(_AROUND_A_HEADING)
        stands_out = name != text or (text.isupper() and not self._in_capitals)
        if is_heading := bool(name) and stands_out and at in self._may_head:
            self._heading = name
            self.headings.append(name)
        return is_heading


def _filled(row: Row) -> dict[int, str]:
    return {at: text for at, cell in enumerate(row) if (text := str(cell).strip())}


def _has_a_cost(row: Row, places: Mapping[Column, int]) -> bool:
    at = places.get(Column.COST, len(row))
    return at < len(row) and str(row[at]).strip()[:1].isdigit()


def _place(table: Table, index: int) -> str:
    return f"Row {index + table.first_row:,}" + f' of "{table.title}"' * bool(table.title)


def _text(row: Row, at: int, column: Column) -> str:
    cell = row[at] if at < len(row) else ""
    if isinstance(cell, Unusable):
        raise GoapError(f"The cell under {column} {cell.why}.")
    return cell.replace("\xa0", " ").strip()


def _is_footer(cells: Cells) -> bool:
    """A sum of the costs, or the fence around text that was copied from Markdown."""
    has_lines = cells.get(Column.REQUISITES) or cells.get(Column.EFFECTS)
    return not has_lines and cells[Column.NAME].lower().rstrip(":") in (
        "total",
        "subtotal",
        "sum",
        "```",
    )


def _tidied(cells: dict[Column, str], among_commas: bool) -> Cells:
    if not cells[Column.NAME]:
        raise GoapError("It has no name. Put all of an action in one row.")
    cells[Column.NAME] = " ".join(cells[Column.NAME].splitlines())
    for column in (Column.REQUISITES, Column.EFFECTS):
        refuse_unclear_numbers(cells.get(column, ""), among_commas=among_commas)
    if Column.COST in cells:
        cells[Column.COST] = read_cost(cells[Column.COST], among_commas=among_commas)
    return cells
