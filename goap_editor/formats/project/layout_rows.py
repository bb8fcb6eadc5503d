"""The rows of a project file that hold its layout: positions, marks and notes.

A new fact's mark goes into the row of the domino that brought it in, and stays there. In one sorted
list, two people who each bring in a fact would often write to one place, which git cannot merge.
For the same reason, that a group is collapsed stands in the rows of its dominoes.
"""

import re
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, NamedTuple

from goap_editor.errors import GoapError
from goap_editor.formats.jsonio.shapes import MapOf, Plain, Schema, Shape
from goap_editor.formats.jsonio.text import SpreadObject
from goap_editor.model.project import Domino, Key, Note, Part, Point, Project, lines_of, noun_for

FARTHEST = 10_000_000
_COLLAPSED = "collapsed"
_WORD = re.compile(r"[\w.-]+")
_TEXT_AND_POINT = [{"type": "string"}, {"type": "number"}, {"type": "number"}]


class _Position(NamedTuple):
    noun: str
    name: str
    at: Point
    marks: Mapping[str, int]
    is_collapsed: bool


@dataclass(frozen=True, slots=True)
class LayoutRows:
    notes: tuple[tuple[str, Point], ...] = ()
    positions: tuple[_Position, ...] = ()
    marks: Mapping[str, int] = field(default_factory=dict)
    """Those that are in no domino's row."""
    wires: Mapping[str, bool] = field(default_factory=dict)


class _NoteRow(Shape):
    def read(self, content: object, where: str) -> tuple[str, Point]:
        match content:
            case [str(text), int() | Decimal() as x, int() | Decimal() as y]:
                return text, _point(x, y)
        raise GoapError(f'{where}: Expected a row such as ["Ask about stealth", 240, 80].')

    def write(self, value: Any) -> object:
        text, at = value
        return [text, *at]

    def schema(self, definitions: Schema) -> Schema:
        return {"type": "array", "prefixItems": _TEXT_AND_POINT, "minItems": 3, "maxItems": 3}


class _PositionRow(Shape):
    def read(self, content: object, where: str) -> _Position:
        match content:
            case [str(noun), str(name), int() | Decimal() as x, int() | Decimal() as y, *more]:
                marks = MARKS.read(more.pop(0), where) if more and isinstance(more[0], dict) else {}
                if more in ([], [_COLLAPSED]):
                    return _Position(noun, name, _point(x, y), marks, bool(more))
        raise GoapError(f'{where}: Expected a row such as ["action", "Shoot", 240, 80].')

    def write(self, value: Any) -> object:
        noun, name, at, marks, is_collapsed = value
        return [noun, name, *at, *filter(None, (marks, is_collapsed and _COLLAPSED))]

    def schema(self, definitions: Schema) -> Schema:
        return {
            "type": "array",
            "prefixItems": [{"enum": ["action", "goal"]}, *_TEXT_AND_POINT],
            "items": {"anyOf": [MARKS.schema(definitions), {"const": _COLLAPSED}]},
            "minItems": 4,
            "maxItems": 6,
        }


NOTE_ROW, POSITION_ROW = _NoteRow(), _PositionRow()
MARKS = MapOf(Plain(int, minimum=0), SpreadObject)


def with_layout(project: Project, rows: LayoutRows) -> Project:
    """Namesakes take their rows in order. A row for a domino that is gone is dropped."""
    waiting: defaultdict[tuple[str, str], deque[Key]] = defaultdict(deque)
    for domino in project.dominoes:
        waiting[noun_for(domino), domino.name].append(domino.key)
    notes = {Note(text): at for text, at in rows.notes}
    positions, marks = {note.key: at for note, at in notes.items()}, dict(rows.marks)
    mark_rows: dict[str, Key | None] = dict.fromkeys(marks)
    folded: set[Key] = set()
    for noun, name, at, worn, is_collapsed in rows.positions:
        key = waiting[noun, name].popleft() if waiting[noun, name] else None
        if key is not None:
            positions[key] = at
            folded |= {key} if is_collapsed else set()
        for fact, number in worn.items():
            marks.setdefault(fact, number)
            mark_rows.setdefault(fact, key)
    return replace(
        project,
        notes=tuple(notes),
        positions=positions,
        collapsed=frozenset(each.group for each in project.dominoes if each.key in folded) - {""},
        marks={fact: number for fact, number in marks.items() if number >= 0},
        mark_rows=mark_rows,
        wires=rows.wires,
    )


def rows_of_layout(project: Project) -> LayoutRows:
    placed = [domino for domino in project.dominoes if domino.key in project.positions]
    keepers = _keepers(project, placed)
    worn: defaultdict[Key | None, dict[str, int]] = defaultdict(dict)
    for fact, number in sorted(project.marks.items()):
        key = keepers.get(fact)
        worn[key if key in project.positions else None][fact] = number

    def row(domino: Domino) -> _Position:
        at, is_collapsed = project.positions[domino.key], domino.group in project.collapsed
        return _Position(noun_for(domino), domino.name, at, worn[domino.key], is_collapsed)

    notes = tuple((note.text, project.positions[note.key]) for note in project.notes)
    return LayoutRows(
        notes, tuple(map(row, placed)), worn[None], dict(sorted(project.wires.items()))
    )


def _keepers(project: Project, dominoes: Sequence[Domino]) -> dict[str, Key | None]:
    keepers = dict(project.mark_rows)
    for half in (Part.EFFECTS, Part.REQUISITES):
        for domino in dominoes:
            for word in _WORD.findall(" ".join(lines_of(domino, half))):
                keepers.setdefault(word, domino.key)
    return keepers


def _point(*coordinates: int | Decimal) -> Point:
    return Point(*(round(max(-FARTHEST, min(each, FARTHEST))) for each in coordinates))
