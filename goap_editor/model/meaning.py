"""What facts, requisites and effects mean. Every other module asks here.

Every value is a whole number: a flag is 0 or 1, and a choice is an index into its values.
"""

import operator
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

Beliefs: TypeAlias = tuple[int, ...]
"""The value of every fact at one moment, by `Fact.index`."""

NONE = "none"
DEFAULT_RANGE = (0, 1_000_000)
INT32_RANGE = (-(2**31), 2**31 - 1)


class Kind(StrEnum):
    FLAG = "flag"
    CHOICE = "choice"
    COUNTER = "counter"


class Comparison(StrEnum):
    EQUAL = "=="
    NOT_EQUAL = "!="
    LESS = "<"
    AT_MOST = "<="
    GREATER = ">"
    AT_LEAST = ">="

    @property
    def opposite(self) -> "Comparison":
        return Comparison(_OPPOSITES[self])


class Operation(StrEnum):
    SET = "="
    ADD = "+="


_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_TESTS: dict[Comparison, Callable[[int, int], bool]] = {
    Comparison.EQUAL: operator.eq,
    Comparison.NOT_EQUAL: operator.ne,
    Comparison.LESS: operator.lt,
    Comparison.AT_MOST: operator.le,
    Comparison.GREATER: operator.gt,
    Comparison.AT_LEAST: operator.ge,
}


@dataclass(frozen=True, slots=True)
class Fact:
    """A named thing that an agent can believe."""

    index: int
    name: str
    kind: Kind
    low: int = 0
    high: int = 1
    values: tuple[str, ...] = ()
    """A choice's values; the first is always `none`."""

    @property
    def blank(self) -> int:
        return self.clamp(0)

    def clamp(self, number: int) -> int:
        return self.low if number < self.low else self.high if number > self.high else number

    def thought(self, number: int) -> bool | int | str:
        """The value as a project file holds it."""
        if self.kind is Kind.FLAG:
            return bool(number)
        return self.values[number] if self.kind is Kind.CHOICE else number

    def spell(self, number: int) -> str:
        """The value as a designer types it."""
        if self.kind is Kind.FLAG:
            return "true" if number else "false"
        return str(self.thought(number))


@dataclass(frozen=True, slots=True)
class Requisite:
    """A test of one fact. A flag is always tested with `==`."""

    fact: Fact
    comparison: Comparison
    number: int

    def accepts(self, number: int) -> bool:
        return _TESTS[self.comparison](number, self.number)

    def holds(self, beliefs: Sequence[int]) -> bool:
        return _TESTS[self.comparison](beliefs[self.fact.index], self.number)

    @property
    def opposite(self) -> "Requisite":
        if self.fact.kind is Kind.FLAG:
            return Requisite(self.fact, Comparison.EQUAL, 1 - self.number)
        return Requisite(self.fact, self.comparison.opposite, self.number)

    def agrees_with(self, other: "Requisite") -> bool:
        """Whether some value of the fact passes both tests."""
        return any(
            self.accepts(number) and other.accepts(number)
            for number in _telling_values(self.fact, self.number, other.number)
        )

    def __str__(self) -> str:
        if self.fact.kind is Kind.FLAG:
            return _spell_flag(self.fact, self.number)
        return f"{self.fact.name} {self.comparison} {self.fact.spell(self.number)}"


@dataclass(frozen=True, slots=True)
class Effect:
    """A change to one fact. It stops at the end of the fact's range."""

    fact: Fact
    operation: Operation
    number: int

    def result(self, before: int) -> int:
        added = self.operation is Operation.ADD
        return self.fact.clamp(before + self.number if added else self.number)

    def helps(self, requisite: Requisite) -> bool:
        """Whether, from some value of the fact, this turns the requisite from false to true."""
        if self.fact.index != requisite.fact.index:
            return False
        if self.operation is Operation.SET and not requisite.accepts(self.result(0)):
            return False
        return any(
            not requisite.accepts(before) and requisite.accepts(self.result(before))
            for before in _telling_values(
                self.fact, requisite.number, requisite.number - self.number
            )
        )

    def matching_requisite(self) -> Requisite:
        """The plainest requisite that this effect gives."""
        if self.operation is Operation.SET:
            return Requisite(self.fact, Comparison.EQUAL, self.number)
        comparison = Comparison.AT_LEAST if self.number >= 0 else Comparison.AT_MOST
        return Requisite(self.fact, comparison, self.result(self.fact.blank))

    def __str__(self) -> str:
        if self.fact.kind is Kind.FLAG:
            return _spell_flag(self.fact, self.number)
        if self.operation is Operation.ADD and self.number < 0:
            return f"{self.fact.name} -= {-self.number}"
        return f"{self.fact.name} {self.operation} {self.fact.spell(self.number)}"


def all_hold(requisites: Iterable[Requisite], beliefs: Beliefs) -> bool:
    for requisite in requisites:  # noqa: SIM110 - the search's hottest loop; all() is slower
        if not requisite.holds(beliefs):
            return False
    return True


def beliefs_after(effects: Iterable[Effect], before: Beliefs) -> Beliefs:
    """All effects happen at once."""
    after = list(before)
    for effect in effects:
        after[effect.fact.index] = effect.result(before[effect.fact.index])
    return tuple(after)


def _telling_values(fact: Fact, *edges: int) -> set[int]:
    """A value from each stretch of the range, for tests that change their answer only at edges."""
    return {fact.clamp(edge + offset) for edge in edges for offset in (-1, 0, 1)}


def _spell_flag(fact: Fact, number: int) -> str:
    return fact.name if number else f"not {fact.name}"
