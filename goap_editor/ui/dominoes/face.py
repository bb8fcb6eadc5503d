"""What a domino shows (its face) and how it is set off just now (its look), as plain values."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import NamedTuple

from goap_editor.analysis.roles import Role
from goap_editor.model.language import try_parse_line
from goap_editor.model.project import (
    Action,
    Domino,
    Part,
    Place,
    is_disabled,
    placed_lines,
)
from goap_editor.ui.dominoes.marks import Mark

_MOST_NUMBERS = 16


class Spot(NamedTuple):
    """A place on a domino, whichever domino that is."""

    part: Part
    line: int = 0

    @classmethod
    def of(cls, place: Place) -> "Spot":
        return cls(place.part, place.line)


class Inscription(NamedTuple):
    spot: Spot
    text: str
    mark: Mark | None = None
    is_mistaken: bool = False
    is_being_typed: bool = False


@dataclass(frozen=True, slots=True)
class Face:
    name: Inscription
    cost: Inscription | None
    """A goal has none."""
    lines: tuple[Inscription, ...]
    is_disabled: bool

    @property
    def is_goal(self) -> bool:
        return self.cost is None


@dataclass(frozen=True, slots=True)
class Look:
    selected: bool = False
    dimmed: bool = False
    in_plan: bool = False
    current: bool = False
    numbers: str = ""
    roles: Mapping[Spot, Role] = field(default_factory=dict)
    missing: frozenset[Spot] = frozenset()
    receiving: bool = False
    """An effect is being dragged over the left half."""
    offers_lines: bool = False


def face_of(
    domino: Domino,
    marks: Mapping[str, int] = MappingProxyType({}),
    mistakes: Collection[Place] = (),
    draft: tuple[Spot, str] | None = None,
) -> Face:
    """`draft` is text that is being typed. It shows in place of what the project holds."""
    texts = {Spot(Part.NAME): domino.name}
    if isinstance(domino, Action):
        texts[Spot(Part.COST)] = domino.cost
    texts |= {Spot.of(place): text for place, text in placed_lines(domino)}
    if draft:
        texts[draft[0]] = draft[1]

    def inscribe(spot: Spot) -> Inscription:
        typing = draft is not None and draft[0] == spot
        parts = (spot.part, Part.ID, Part.UNKNOWN_KEY) if spot.part is Part.NAME else (spot.part,)
        mistaken = not typing and any(Place(domino.key, p, spot.line) in mistakes for p in parts)
        return Inscription(spot, texts[spot], _mark(spot, texts[spot], marks), mistaken, typing)

    return Face(
        name=inscribe(Spot(Part.NAME)),
        cost=inscribe(Spot(Part.COST)) if isinstance(domino, Action) else None,
        lines=tuple(inscribe(spot) for spot in texts if spot.part not in (Part.NAME, Part.COST)),
        is_disabled=is_disabled(domino),
    )


def spell_numbers(numbers: Sequence[int]) -> str:
    """`1, 2, 5–9`, or with an even stride `1, 3 … 99`."""
    parts = []
    at = 0
    while at < len(numbers):
        end = at + 1
        stride = numbers[end] - numbers[at] if end < len(numbers) else 0
        while end < len(numbers) and numbers[end] - numbers[end - 1] == stride:
            end += 1
        first, last = numbers[at], numbers[end - 1]
        if end - at <= (3 if stride == 1 else 5):
            parts.append(str(first))
            at += 1
        else:
            parts.append(
                f"{first}–{last}" if stride == 1 else f"{first}, {first + stride} … {last}"
            )
            at = end
    if len(parts) > _MOST_NUMBERS:
        return f"{', '.join(parts[:_MOST_NUMBERS])} … ({len(numbers):,} times)"
    return ", ".join(parts)


def _mark(spot: Spot, text: str, marks: Mapping[str, int]) -> Mark | None:
    if spot.part in (Part.NAME, Part.COST):
        return None
    statement = try_parse_line(text, spot.part)
    if statement is None or statement.fact not in marks:
        return None
    return Mark(marks[statement.fact], statement.is_positive)
