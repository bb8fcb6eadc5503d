"""A project just as the designer typed it, mistakes included. Meaning is derived from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import StrEnum
from itertools import count
from typing import NamedTuple, NewType, TypeAlias

Key = NewType("Key", int)
"""Tells one domino from another while the program runs. It survives renaming and is not saved."""

Number: TypeAlias = int | Decimal
Thought: TypeAlias = bool | Number | str

_keys = count(1)


def new_key() -> Key:
    return Key(next(_keys))


class Point(NamedTuple):
    x: int
    y: int


class Part(StrEnum):
    """A part of a domino, a fact or the project that can be edited or be mistaken."""

    NAME = "name"
    COST = "cost"
    BLANKS = "blanks"
    REQUISITES = "requisites"
    EFFECTS = "effects"
    ID = "id"
    THOUGHT = "thought"
    FORMULA = "formula"
    DECLARATION = "declaration"
    SCENARIO = "scenario"
    NEVER_STARTS = "never starts"
    UNKNOWN_KEY = "unknown key"


class Place(NamedTuple):
    """One spot in a project. The owner is a key, a fact's name, or None for the whole."""

    owner: Key | str | None
    part: Part
    line: int = 0


@dataclass(frozen=True, slots=True)
class UnknownKey:
    """Something in the file that the editor does not understand, kept so that nothing is lost."""

    key: str
    content: object
    nearest: str | None


class Blank(NamedTuple):
    """What `{name}` stands for in a template: each of some values, or of a choice's values."""

    name: str
    values: tuple[str, ...] = ()
    choice: str = ""

    def __str__(self) -> str:
        return f"{self.name}: {f'any {self.choice}' if self.choice else ', '.join(self.values)}"


@dataclass(frozen=True, slots=True)
class Action:
    """A domino: what must hold before it, what changes after it, and its price."""

    name: str
    requisites: tuple[str, ...] = ()
    effects: tuple[str, ...] = ()
    cost: str = "1"
    blanks: tuple[Blank, ...] = ()
    """With any, it is a template."""
    disabled: bool = False
    id: str = ""
    data: Mapping[str, str] = field(default_factory=dict)
    unknown_keys: tuple[UnknownKey, ...] = ()
    key: Key = field(default_factory=new_key)


@dataclass(frozen=True, slots=True)
class Goal:
    """Half a domino: named requisites to reach."""

    name: str
    requisites: tuple[str, ...] = ()
    id: str = ""
    data: Mapping[str, str] = field(default_factory=dict)
    vary: tuple[str, ...] | None = None
    """The facts that Explore varies. By default, all that can matter."""
    unknown_keys: tuple[UnknownKey, ...] = ()
    key: Key = field(default_factory=new_key)


Domino: TypeAlias = Action | Goal


@dataclass(frozen=True, slots=True)
class Declaration:
    """What a designer may pin about a fact. No fact needs one."""

    name: str
    values: tuple[str, ...] | None = None
    minimum: Number | None = None
    maximum: Number | None = None
    formula: str = ""
    id: str = ""
    sensed: bool = False
    unknown_keys: tuple[UnknownKey, ...] = ()

    @property
    def pins_range(self) -> bool:
        return self.minimum is not None or self.maximum is not None

    @property
    def is_pinned(self) -> bool:
        return self.values is not None or self.pins_range

    @property
    def only_describes(self) -> bool:
        """It says how the game sees the fact, and so does not keep an unused fact alive."""
        return bool(self.id) and not (self.is_pinned or self.formula or self.unknown_keys)

    def unpinned(self) -> "Declaration":
        return replace(self, values=None, minimum=None, maximum=None)


class HasPlan(StrEnum):
    """Whether a scenario is meant to have a plan."""

    ALWAYS = "always"
    NEVER = "never"
    MAYBE = "maybe"


@dataclass(frozen=True, slots=True)
class Scenario:
    """The designer's verdicts on the plans for one goal from one set of Thoughts, or from many."""

    goal: str
    thoughts: Mapping[str, Thought] = field(default_factory=dict)
    expected: tuple[tuple[str, ...], ...] = ()
    forbidden: tuple[tuple[str, ...], ...] = ()
    never_uses: tuple[str, ...] = ()
    never_ends_with: tuple[str, ...] = ()
    name: str = ""
    has_plan: HasPlan = HasPlan.ALWAYS
    vary: tuple[str, ...] = ()
    unknown_keys: tuple[UnknownKey, ...] = ()
    key: Key = field(default_factory=new_key, compare=False)


@dataclass(frozen=True, slots=True)
class Topic:
    """What a warning is about, in names, so that it can be dismissed for good."""

    warning: str
    action: str = ""
    goal: str = ""
    facts: tuple[str, ...] = ()
    unknown_keys: tuple[UnknownKey, ...] = field(default=(), compare=False)


@dataclass(frozen=True, slots=True)
class Project:
    """Everything in one project file. Its mappings are never changed in place."""

    name: str = ""
    declarations: tuple[Declaration, ...] = ()
    thoughts: Mapping[str, Thought] = field(default_factory=dict)
    actions: tuple[Action, ...] = ()
    goals: tuple[Goal, ...] = ()
    scenarios: tuple[Scenario, ...] = ()
    never_starts: tuple[str, ...] = ()
    """Tests of the starts that the game never has."""
    dismissed: tuple[Topic, ...] = ()
    positions: Mapping[Key, Point] = field(default_factory=dict)
    marks: Mapping[str, int] = field(default_factory=dict)
    schema: str = ""
    unknown_keys: tuple[UnknownKey, ...] = ()

    @property
    def dominoes(self) -> tuple[Domino, ...]:
        return (*self.actions, *self.goals)

    @property
    def active_dominoes(self) -> tuple[Domino, ...]:
        return tuple(domino for domino in self.dominoes if not is_disabled(domino))

    def find(self, key: object) -> Domino | None:
        return next((domino for domino in self.dominoes if domino.key == key), None)

    def domino(self, key: Key) -> Domino:
        found = self.find(key)
        if found is None:
            raise KeyError(key)
        return found

    def scenario(self, key: object) -> Scenario | None:
        return next((each for each in self.scenarios if each.key == key), None)

    def declaration(self, fact: str) -> Declaration:
        """The fact's declaration, or an empty one."""
        return next((each for each in self.declarations if each.name == fact), Declaration(fact))


def is_disabled(domino: Domino) -> bool:
    return isinstance(domino, Action) and domino.disabled


def noun_for(domino: Domino) -> str:
    return "action" if isinstance(domino, Action) else "goal"


def halves(domino: Domino) -> tuple[Part, ...]:
    return (Part.REQUISITES, Part.EFFECTS) if isinstance(domino, Action) else (Part.REQUISITES,)


def lines_of(domino: Domino, half: Part) -> tuple[str, ...]:
    if half is Part.REQUISITES:
        return domino.requisites
    if not isinstance(domino, Action):
        return ()
    return tuple(map(str, domino.blanks)) if half is Part.BLANKS else domino.effects


def placed_lines(domino: Domino) -> list[tuple[Place, str]]:
    key, half = domino.key, Part.REQUISITES
    lines = [(Place(key, half, number), text) for number, text in enumerate(domino.requisites)]
    if isinstance(domino, Action):
        half = Part.EFFECTS
        lines += [(Place(key, half, number), text) for number, text in enumerate(domino.effects)]
    return lines


def placed_expressions(domino: Domino) -> list[tuple[Place, str]]:
    """The lines, and the cost."""
    cost = [(Place(domino.key, Part.COST), domino.cost)] if isinstance(domino, Action) else []
    return [*placed_lines(domino), *cost]


def blanks_of(domino: Domino) -> tuple[Blank, ...]:
    return domino.blanks if isinstance(domino, Action) else ()


def text_at(domino: Domino, place: Place) -> str:
    """What is typed at a place. The line after the last one is empty."""
    if place.part is Part.NAME:
        return domino.name
    if place.part is Part.ID:
        return domino.id
    if place.part is Part.COST:
        return domino.cost if isinstance(domino, Action) else ""
    lines = lines_of(domino, place.part)
    return lines[place.line] if place.line < len(lines) else ""
