"""Finds the header of a table, and what each of its columns holds."""

import re
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import NamedTuple

from goap_editor.errors import GoapError

LATEST_HEADER = 50
"""The rows above it are a title."""


class Column(StrEnum):
    NAME = "Name"
    COST = "Cost"
    REQUISITES = "Requisites"
    EFFECTS = "Effects"
    FOR = "For"
    """A template's blanks."""
    GROUP = "Group"


class Unusable(NamedTuple):
    """A cell whose text cannot be known. It matters only in a column that is read."""

    why: str


Cells = Mapping[Column, str]
"""One action. A column that the sheet lacks is absent."""

Row = Sequence[str | Unusable]


class Table(NamedTuple):
    title: str
    rows: Sequence[Row]
    is_delimited: bool = False
    """Then a cell beyond the header comes from a separator that should have been in quotes."""
    first_row: int = 1
    """The number by which people know it."""


_WORDS = {
    Column.NAME: ("name", "action", "actionname"),
    Column.COST: ("cost",),
    Column.REQUISITES: (
        "requisite",
        "precondition",
        "prerequisite",
        "requirement",
        "condition",
        "need",
        "require",
    ),
    Column.EFFECTS: ("effect", "postcondition", "result"),
    Column.FOR: ("for",),
    Column.GROUP: ("group",),
}
_BY_WORD = {word: column for column, words in _WORDS.items() for word in words}


def column_called(cell: str | Unusable) -> Column | None:
    word = re.sub(r"\(.*\)|[\W_]", "", cell).lower() if isinstance(cell, str) else ""
    return _BY_WORD.get(word.removesuffix("s"))


def is_header(row: Row) -> bool:
    found = set(filter(None, map(column_called, row)))
    return Column.NAME in found and len(found - {Column.GROUP}) > 1


def header_row(rows: Iterable[Row]) -> int | None:
    numbered = zip(range(LATEST_HEADER), rows, strict=False)
    return next((index for index, row in numbered if is_header(row)), None)


def places_in(header: Row) -> dict[Column, int]:
    places: dict[Column, int] = {}
    for index, cell in enumerate(header):
        if (column := column_called(cell)) and places.setdefault(column, index) != index:
            both = f'"{header[places[column]]}" and "{cell}"'
            raise GoapError(f"{both} would both be the column {column}. Rename one.")
    return places
