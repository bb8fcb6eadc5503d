"""The rows of a project file that hold its layout: positions, marks and notes.

A new fact's mark goes into the row of the domino that brought it in, and stays there. In one sorted
list, two people who each bring in a fact would often write to one place, which git cannot merge.
For the same reason, that a group is collapsed stands in the rows of its dominoes.
"""

import re
from collections import defaultdict, deque
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from goap_editor.errors import GoapError
from goap_editor.formats.json_shape import Entry, expect
from goap_editor.formats.json_text import Spaced, SpreadObject
from goap_editor.model.project import Domino, Key, Note, Part, Point, Project, lines_of, noun_for

FARTHEST = 10_000_000
_COLLAPSED = "collapsed"
_WORD = re.compile(r"[\w.-]+")


class Layout(NamedTuple):
    notes: tuple[Note, ...]
    positions: dict[Key, Point]
    collapsed: frozenset[str]
    marks: dict[str, int]
    mark_rows: dict[str, Key | None]


def read_layout(top: Entry, dominoes: Sequence[Domino]) -> Layout:
    """Namesakes take their rows in order. A row for a domino that is gone is dropped."""
    waiting: defaultdict[tuple[str, str], deque[Key]] = defaultdict(deque)
    for domino in dominoes:
        waiting[noun_for(domino), domino.name].append(domino.key)
    notes = dict(_note(*item) for item in top.items("notes"))
    positions, marks = {note.key: at for note, at in notes.items()}, top.mapping("marks", int)
    mark_rows: dict[str, Key | None] = dict.fromkeys(marks)
    folded: set[Key] = set()
    for row, where in top.items("positions"):
        name, at, worn, is_collapsed = _position(row, where)
        key = waiting[name].popleft() if waiting[name] else None
        if key is not None:
            positions[key] = at
            folded |= {key} if is_collapsed else set()
        for fact, number in worn.items():
            marks.setdefault(fact, expect(number, f'{where}, "{fact}"', int))
            mark_rows.setdefault(fact, key)
    collapsed = frozenset(each.group for each in dominoes if each.key in folded) - {""}
    usable = {fact: number for fact, number in marks.items() if number >= 0}
    return Layout(tuple(notes), positions, collapsed, usable, mark_rows)


def layout_as_json(project: Project) -> dict[str, object]:
    placed = [domino for domino in project.dominoes if domino.key in project.positions]
    keepers = _keepers(project, placed)
    worn: defaultdict[Key | None, dict[str, int]] = defaultdict(dict)
    for fact, number in sorted(project.marks.items()):
        key = keepers.get(fact)
        worn[key if key in project.positions else None][fact] = number

    def row(domino: Domino) -> list[object]:
        more = worn.get(domino.key), domino.group in project.collapsed and _COLLAPSED
        return [noun_for(domino), domino.name, *project.positions[domino.key], *filter(None, more)]

    return {
        "notes": Spaced([note.text, *project.positions[note.key]] for note in project.notes),
        "positions": Spaced(map(row, placed)),
        "marks": SpreadObject(worn[None]),
    }


def _position(row: object, where: str) -> tuple[tuple[str, str], Point, dict[str, object], bool]:
    match row:
        case [str(noun), str(name), int() | Decimal() as x, int() | Decimal() as y, *more]:
            worn = expect(more.pop(0), where, dict) if more and isinstance(more[0], dict) else {}
            if more in ([], [_COLLAPSED]):
                return (noun, name), _point(x, y), worn, bool(more)
    raise GoapError(f'{where}: Expected a row such as ["action", "Shoot", 240, 80].')


def _keepers(project: Project, dominoes: Sequence[Domino]) -> dict[str, Key | None]:
    keepers = dict(project.mark_rows)
    for half in (Part.EFFECTS, Part.REQUISITES):
        for domino in dominoes:
            for word in _WORD.findall(" ".join(lines_of(domino, half))):
                keepers.setdefault(word, domino.key)
    return keepers


def _note(row: object, where: str) -> tuple[Note, Point]:
    match row:
        case [str(text), int() | Decimal() as x, int() | Decimal() as y]:
            return Note(text), _point(x, y)
    raise GoapError(f'{where}: Expected a row such as ["Ask about stealth", 240, 80].')


def _point(*coordinates: int | Decimal) -> Point:
    return Point(*(round(max(-FARTHEST, min(each, FARTHEST))) for each in coordinates))
