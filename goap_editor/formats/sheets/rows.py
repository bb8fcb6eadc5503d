"""From rows to actions, and back."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from goap_editor.formats.sheets.columns import (
    Column,
    Row,
    Table,
    Unusable,
    header_row,
    is_header,
    places_in,
)
from goap_editor.model.errors import GoapError
from goap_editor.model.language import split_lines
from goap_editor.model.project import Action, Blank, Key, Project
from goap_editor.model.templates import MOST_ACTIONS, blanks_in, parse_blank

Cells = Mapping[Column, str]
"""One row. A column that the sheet lacks is absent."""

_GROUPED = re.compile(r"[1-9][0-9]{0,2}([ ,.'\xa0\u202f])[0-9]{3}(\1[0-9]{3})*([.,][0-9]+)?")


class Merged(NamedTuple):
    project: Project
    added: list[Key]
    updated: list[Key]


def rows_of(project: Project) -> Iterator[list[str]]:
    has_templates = any(action.blanks for action in project.actions)
    width = len(Column) - (not has_templates)
    yield list(map(str, Column))[:width]
    for action in project.actions:
        lists = action.requisites, action.effects, map(str, action.blanks)
        yield [action.name, action.cost, *map("; ".join, lists)][:width]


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
            if len(found) > MOST_ACTIONS:
                raise GoapError(f"It has more actions than the limit of {MOST_ACTIONS:,}.")
    return [cells for _, cells in found.values()]


def merged(project: Project, rows: Iterable[Cells]) -> Merged:
    """Updates by name. What a sheet has no column for, such as a position, stays."""
    known = {action.name: action for action in reversed(project.actions)}
    changed, added = {}, []
    for cells in rows:
        old = known.get(cells[Column.NAME])
        if old is None:
            added.append(_filled(Action(cells[Column.NAME]), cells))
        elif (new := _filled(old, cells)) != old:
            changed[old.key] = new
    actions = (*(changed.get(action.key, action) for action in project.actions), *added)
    return Merged(replace(project, actions=actions), [new.key for new in added], list(changed))


def _read(table: Table, top: int) -> Iterator[tuple[str, Cells]]:
    """A later header begins another table, whose columns may lie otherwise."""
    places: dict[Column, int] = {}
    width = 0
    for index, row in enumerate(table.rows[top:], top):
        filled = max((at + 1 for at, cell in enumerate(row) if str(cell).strip()), default=0)
        try:
            if is_header(row) and not _has_a_cost(row, places):
                places, width = places_in(row), filled
                continue
            if table.is_delimited and filled > width:
                raise GoapError("It has more cells than the header. Put lists in quotation marks.")
            cells = {column: _text(row, at, column) for column, at in places.items()}
            if any(cells.values()) and not _is_footer(cells):
                yield _place(table, index), _tidied(cells)
        except GoapError as error:
            raise GoapError(f"{_place(table, index)}: {error}") from None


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


def _tidied(cells: dict[Column, str]) -> Cells:
    if not cells[Column.NAME]:
        raise GoapError("It has no name. Put all of an action in one row.")
    cells[Column.NAME] = " ".join(cells[Column.NAME].splitlines())
    for column in (Column.COST, Column.REQUISITES, Column.EFFECTS):
        if column is not Column.COST or not _GROUPED.fullmatch(cells.get(column, "")):
            _refuse_unclear_numbers(cells.get(column, ""))
    if Column.COST in cells:
        cells[Column.COST] = _cost(" ".join(cells[Column.COST].split()))
    return cells


def _refuse_unclear_numbers(text: str) -> None:
    for found in re.finditer(r"(?<![\w.])[1-9][0-9]{0,2},[0-9]{3}(?![0-9])", text):
        if not _is_in_brackets(found):
            raise GoapError(_could_be("The number", found[0]))


def _could_be(subject: str, number: str) -> str:
    choice = f"{number.replace(',', '')} or {number.replace(',', '.')}"
    return f'{subject} "{number}" could be {choice}. Write one of those.'


def _cost(text: str) -> str:
    if grouped := _GROUPED.fullmatch(text):
        mark, more, fraction = grouped.groups()
        if mark == "," and not more and not fraction:
            raise GoapError(_could_be("The cost", text))
        if mark != "." or more or fraction:
            text = text.replace(mark, "")
    return _with_decimal_points(text) or "1"


def _with_decimal_points(text: str) -> str:
    return re.sub(r"(?<=[0-9]),(?=[0-9])", lambda at: "," if _is_in_brackets(at) else ".", text)


def _is_in_brackets(found: re.Match[str]) -> bool:
    """There, as in `min(1,5)`, a comma parts two numbers."""
    before = found.string[: found.start()]
    return before.count("(") > before.count(")")


def _lines(text: str) -> tuple[str, ...]:
    """A dash is how people write "none"."""
    lines = split_lines(text)
    return tuple(_with_decimal_points(line) for line in lines if line.strip("-\u2013\u2014"))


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
        blanks=tuple(blanks or map(Blank, dict.fromkeys(blanks_in(action.name)))),
    )
