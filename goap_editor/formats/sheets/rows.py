"""From rows to actions, and back."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

from goap_editor.formats.project_reader import check_size
from goap_editor.formats.sheets.columns import (
    Column,
    Row,
    Table,
    Unusable,
    column_called,
    header_row,
    is_header,
    places_in,
)
from goap_editor.formats.sheets.numbers import (
    has_decimal_comma,
    read_cost,
    refuse_unclear_numbers,
    with_decimal_points,
)
from goap_editor.model.errors import GoapError
from goap_editor.model.groups import without_empty_groups
from goap_editor.model.language import split_lines
from goap_editor.model.project import Action, Blank, Key, Project
from goap_editor.model.templates import blanks_in, parse_blank

Cells = Mapping[Column, str]
"""One row. A column that the sheet lacks is absent."""

_NOTHING = re.compile(r"[-\u2013\u2014]*|\(?none\)?|n/a", re.IGNORECASE)
_LONGEST_HEADING = 80
_HEADING = re.compile(r"[-=#*\u2013\u2014 ]*(?P<name>.+?)[-=#*\u2013\u2014: ]*")


class Merged(NamedTuple):
    project: Project
    added: list[Key]
    updated: list[Key]


def rows_of(project: Project) -> Iterator[list[str]]:
    rows = [
        [a.name, a.cost, *map("; ".join, (a.requisites, a.effects, map(str, a.blanks))), a.group]
        for a in project.actions
    ]
    kept = [
        column not in (Column.FOR, Column.GROUP) or any(row[at] for row in rows)
        for at, column in enumerate(Column)
    ]
    for row in (list(map(str, Column)), *rows):
        yield list(compress(row, kept))


def cells_in(tables: Iterable[Table]) -> list[Cells]:
    """Of every table that has a header."""
    headed = [(table, at) for table in tables if (at := header_row(table.rows)) is not None]
    if not headed:
        raise GoapError("No row has the headings Name, and Cost, Requisites or Effects.")
    found: dict[str, tuple[str, Cells]] = {}
    for table, top in headed:
        for place, cells in _read(table, top):
            first, _ = found.setdefault(name := cells[Column.NAME], (place, cells))
            if first != place:
                raise GoapError(f'{place}: "{name}" is in {first[0].lower()}{first[1:]} too.')
            check_size(len(found))
    return [cells for _, cells in found.values()]


def merged(project: Project, rows: Sequence[Cells]) -> Merged:
    """Updates by name. What a sheet has no column for, such as a position, stays."""
    known = {action.name: action for action in reversed(project.actions)}
    named = {cells[Column.NAME] for cells in rows}
    in_any_case = {name.casefold(): action for name, action in known.items() if name not in named}
    changed, added = {}, []
    for cells in rows:
        old = known.get(name := cells[Column.NAME]) or in_any_case.pop(name.casefold(), None)
        if old is None:
            added.append(_filled(Action(cells[Column.NAME]), cells))
        elif (new := _filled(old, cells)) != old:
            changed[old.key] = new
    actions = (*(changed.get(action.key, action) for action in project.actions), *added)
    project = without_empty_groups(replace(project, actions=actions))
    return Merged(project, [new.key for new in added], list(changed))


def _read(table: Table, top: int) -> Iterator[tuple[str, Cells]]:
    """A later header begins another table, whose columns may lie otherwise."""
    places: dict[Column, int] = {}
    section: dict[Column, str] = {}
    width, body, first = 0, table.rows[top + 1 :], table.rows[top]
    columns = {column_called(cell): at for at, cell in enumerate(first)}
    among_commas = any(map(has_decimal_comma, _column(body, columns.get(Column.COST))))
    in_capitals = not any(c.islower() for c in "".join(_column(body, columns[Column.NAME])))
    for index, row in enumerate(table.rows[top:], top):
        filled = max((at + 1 for at, cell in enumerate(row) if str(cell).strip()), default=0)
        try:
            if is_header(row) and not _has_a_cost(row, places):
                places, width, section = places_in(row), filled, {}
                continue
            if table.is_delimited and filled > width:
                raise GoapError("It has more cells than the header. Put lists in quotation marks.")
            cells = {column: _text(row, at, column) for column, at in places.items()}
            if heading := _heading_in(row, places[Column.NAME], in_capitals=in_capitals):
                section = {Column.GROUP: heading}
            elif any(cells.values()) and not _is_footer(cells):
                yield _place(table, index), _tidied(section | cells, among_commas)
        except GoapError as error:
            raise GoapError(f"{_place(table, index)}: {error}") from None


def _heading_in(row: Row, at: int, *, in_capitals: bool) -> str:
    """A lone COMBAT, `Combat:` or `-- Combat --` names a group. A lone `Wait` is an action."""
    texts = {index: str(cell).strip() for index, cell in enumerate(row) if str(cell).strip()}
    text = (texts.get(at) or texts.get(0, "")) if len(texts) == 1 else ""
    found = _HEADING.fullmatch(text) if len(text) < _LONGEST_HEADING else None
    stands_out = found and (found["name"] != text or (text.isupper() and not in_capitals))
    return found["name"] if found and stands_out else ""


def _column(rows: Iterable[Row], at: int | None) -> list[str]:
    return [str(row[at]) for row in rows if at is not None and at < len(row)]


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
    return not has_lines and cells[Column.NAME].lower().rstrip(":") in ("total", "sum", "```")


def _tidied(cells: dict[Column, str], among_commas: bool) -> Cells:
    if not cells[Column.NAME]:
        raise GoapError("It has no name. Put all of an action in one row.")
    cells[Column.NAME] = " ".join(cells[Column.NAME].splitlines())
    for column in (Column.REQUISITES, Column.EFFECTS):
        refuse_unclear_numbers(cells.get(column, ""))
    if Column.COST in cells:
        cells[Column.COST] = read_cost(cells[Column.COST], among_commas=among_commas)
    return cells


def _lines(text: str) -> tuple[str, ...]:
    lines = split_lines(text)
    return tuple(with_decimal_points(line) for line in lines if not _NOTHING.fullmatch(line))


def _blanks(text: str) -> Sequence[Blank]:
    return [parse_blank(part, {}) for part in re.split(r"[;\n]", text) if part.strip()]


def _filled(action: Action, cells: Cells) -> Action:
    def lines(column: Column, old: tuple[str, ...]) -> tuple[str, ...]:
        return _lines(cells[column]) if column in cells else old

    blanks = _blanks(cells[Column.FOR]) if Column.FOR in cells else action.blanks
    return replace(
        action,
        cost=cells.get(Column.COST, action.cost),
        requisites=lines(Column.REQUISITES, action.requisites),
        effects=lines(Column.EFFECTS, action.effects),
        group=" ".join(cells.get(Column.GROUP, action.group).split()),
        blanks=tuple(blanks or map(Blank, dict.fromkeys(blanks_in(action.name)))),
    )
