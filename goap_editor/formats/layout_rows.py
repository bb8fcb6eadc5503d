"""The rows of a project file that hold its layout: positions, marks and notes.

A fact's mark stands in the row of a domino that names it. In one sorted list, two people who
each bring in a new fact would often write to the same place, which git cannot merge.
"""

import re
from collections import defaultdict, deque
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from goap_editor.formats.json_shape import Entry, expect
from goap_editor.formats.json_text import Spaced, SpreadObject
from goap_editor.model.errors import GoapError
from goap_editor.model.project import Domino, Key, Note, Part, Point, Project, lines_of, noun_for

FARTHEST = 10_000_000
_WORD = re.compile(r"[\w.-]+")


class Layout(NamedTuple):
    notes: tuple[Note, ...]
    positions: dict[Key, Point]
    marks: dict[str, int]


def read_layout(top: Entry, dominoes: Sequence[Domino]) -> Layout:
    """Namesakes take their rows in order. A row for a domino that is gone is dropped."""
    waiting: defaultdict[tuple[str, str], deque[Key]] = defaultdict(deque)
    for domino in dominoes:
        waiting[noun_for(domino), domino.name].append(domino.key)
    notes = dict(_note(*item) for item in top.items("notes"))
    positions, marks = {note.key: at for note, at in notes.items()}, top.mapping("marks", int)
    for row, where in top.items("positions"):
        match row:
            case [str(noun), str(name), int() | Decimal() as x, int() | Decimal() as y, *more] if (
                len(more) < 2
            ):
                if waiting[noun, name]:
                    positions[waiting[noun, name].popleft()] = _point(x, y)
                for fact, number in (expect(more[0], where, dict) if more else {}).items():
                    marks.setdefault(fact, expect(number, f'{where}, "{fact}"', int))
            case _:
                raise GoapError(f'{where}: Expected a row such as ["action", "Shoot", 240, 80].')
    return Layout(tuple(notes), positions, {fact: n for fact, n in marks.items() if n >= 0})


def layout_as_json(project: Project) -> dict[str, object]:
    placed = [domino for domino in project.dominoes if domino.key in project.positions]
    loose = dict(project.marks)
    worn: defaultdict[Key, dict[str, int]] = defaultdict(dict)
    for half in (Part.EFFECTS, Part.REQUISITES):  # Givers first: they change less than needers.
        for domino in placed:
            for word in _WORD.findall(" ".join(lines_of(domino, half))):
                if word in loose:
                    worn[domino.key][word] = loose.pop(word)
    return {
        "notes": Spaced([note.text, *project.positions[note.key]] for note in project.notes),
        "collapsed": Spaced(sorted(project.collapsed)),
        "positions": Spaced(
            [noun_for(d), d.name, *project.positions[d.key], *filter(None, [worn.get(d.key)])]
            for d in placed
        ),
        "marks": SpreadObject(sorted(loose.items())),
    }


def _note(row: object, where: str) -> tuple[Note, Point]:
    match row:
        case [str(text), int() | Decimal() as x, int() | Decimal() as y]:
            return Note(text), _point(x, y)
    raise GoapError(f'{where}: Expected a row such as ["Ask about stealth", 240, 80].')


def _point(*coordinates: int | Decimal) -> Point:
    return Point(*(round(max(-FARTHEST, min(each, FARTHEST))) for each in coordinates))
