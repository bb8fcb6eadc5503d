"""A project's meaning: its facts, its Thoughts as Beliefs, its actions and goals, its mistakes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from goap_editor.model.errors import GoapError, counted, did_you_mean
from goap_editor.model.meaning import Beliefs, Effect, Fact, Requisite
from goap_editor.model.project import Key, Place, UnknownKey


class UnknownKeyAt(NamedTuple):
    """An unknown key in one entry of a section of the file, or at its top."""

    section: str | None
    position: int
    unknown: UnknownKey


@dataclass(frozen=True, slots=True)
class Mistake:
    """Something that stops planning and exporting until it is mended."""

    place: Place
    where: str
    cause: str
    unknown_key: UnknownKeyAt | None = None

    def __str__(self) -> str:
        return f"{self.where}: {self.cause}"


@dataclass(frozen=True, slots=True)
class Step:
    """An action as a plan uses it. The cost is in thousandths."""

    key: Key
    name: str
    cost: int
    requisites: tuple[Requisite, ...]
    effects: tuple[Effect, ...]


@dataclass(frozen=True, slots=True)
class Target:
    """A goal as a plan aims for it."""

    key: Key
    name: str
    requisites: tuple[Requisite, ...]


@dataclass(frozen=True, slots=True)
class Domain:
    """Holds all that could be understood, so that the canvas works around mistakes."""

    facts: Mapping[str, Fact]
    start: Beliefs
    actions: tuple[Step, ...]
    goals: tuple[Target, ...]
    requisites: Mapping[Place, Requisite]
    effects: Mapping[Place, Effect]
    mistakes: tuple[Mistake, ...]

    def refuse_mistakes(self) -> None:
        if not self.mistakes:
            return
        if len(self.mistakes) == 1:
            raise GoapError(str(self.mistakes[0]))
        others = counted(len(self.mistakes) - 1, "more mistake")
        raise GoapError(f"{self.mistakes[0]} ({others})")

    def goal(self, name: str | None = None) -> Target:
        """The named goal, or the first."""
        if not self.goals:
            raise GoapError('The project has no goal. Add one under "goals".')
        for goal in self.goals:
            if name in (None, goal.name):
                return goal
        names = [goal.name for goal in self.goals]
        advice = did_you_mean(name or "", names) or f" The goals are: {', '.join(names)}."
        raise GoapError(f'There is no goal "{name}".{advice}')
