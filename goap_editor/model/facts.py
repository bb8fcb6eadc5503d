"""Works out each fact's kind, values and range from the way that it is used."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from goap_editor.model.errors import GoapError, did_you_mean
from goap_editor.model.language import Value, kind_of, whole_number
from goap_editor.model.meaning import DEFAULT_RANGE, NONE, Fact, Kind
from goap_editor.model.project import Declaration
from goap_editor.model.tokens import name_problem


@dataclass(frozen=True, slots=True)
class Use:
    """One mention of a fact together with a value."""

    fact: str
    value: Value
    where: str


class FactTable:
    """The facts of a project. A declaration decides a fact's kind; failing that, its first use."""

    def __init__(self, declarations: Iterable[Declaration], uses: Iterable[Use]) -> None:
        self._declarations = {declaration.name: declaration for declaration in declarations}
        self._uses: defaultdict[str, list[Use]] = defaultdict(list)
        for use in uses:
            self._uses[use.fact].append(use)
        names = sorted({*self._declarations, *self._uses})
        self.facts = {name: self._infer(index, name) for index, name in enumerate(names)}

    def number_for(self, name: str, value: Value, *, must_fit: bool) -> int:
        """The value as the fact stores it. Raises GoapError if the fact cannot have it."""
        fact = self.facts[name]
        if kind_of(value) is not fact.kind:
            raise GoapError(
                f'"{name}" is a {kind_of(value)} here, but a {fact.kind} in {self._decider(name)}.'
            )
        return number_for(fact, value, must_fit=must_fit)

    def _decider(self, name: str) -> str:
        declaration = self._declarations.get(name, Declaration(name))
        if declaration.values is not None:
            return "its pinned values"
        return "its pinned range" if declaration.pins_range else self._uses[name][0].where

    def _infer(self, index: int, name: str) -> Fact:
        declaration = self._declarations.get(name, Declaration(name))
        uses = self._uses[name]
        if declaration.values is not None:
            return _choice(index, name, declaration.values)
        if declaration.pins_range:
            return Fact(index, name, Kind.COUNTER, *pinned_range(declaration))
        kind = kind_of(uses[0].value) if uses else Kind.FLAG
        if kind is Kind.CHOICE:
            named = {use.value for use in uses if isinstance(use.value, str)}
            return _choice(index, name, sorted(named))
        if kind is Kind.COUNTER:
            return Fact(index, name, kind, *DEFAULT_RANGE)
        return Fact(index, name, kind)


def number_for(fact: Fact, value: Value, *, must_fit: bool) -> int:
    if kind_of(value) is not fact.kind:
        raise GoapError(f'"{fact.name}" is a {fact.kind}, not a {kind_of(value)}.')
    if isinstance(value, str):
        if value not in fact.values:
            advice = did_you_mean(value, fact.values) or f" It has: {', '.join(fact.values)}."
            raise GoapError(f'"{value}" is not among the values of "{fact.name}".{advice}')
        return fact.values.index(value)
    if must_fit and fact.clamp(value) != value:
        raise GoapError(
            f'{value} is outside the range of "{fact.name}", {fact.low:,} to {fact.high:,}. '
            "Change the number, or pin a wider range."
        )
    return int(value)


def pinned_range(declaration: Declaration) -> tuple[int, int]:
    low, high = DEFAULT_RANGE
    if declaration.minimum is not None:
        low = whole_number(declaration.minimum)
    if declaration.maximum is not None:
        high = whole_number(declaration.maximum)
    if low > high:
        raise GoapError(f"Its range is empty: {low:,} is above {high:,}.")
    return low, high


def check_pins(declaration: Declaration) -> None:
    """Raises GoapError with the first thing that is wrong."""
    if declaration.values is None:
        pinned_range(declaration)
        return
    if declaration.pins_range:
        raise GoapError("It has both values and a range. A fact is a choice or a counter.")
    seen = set()
    for value in declaration.values:
        if value != NONE and (problem := name_problem(value)):
            raise GoapError(f"The value {problem}" if value else "One of its values is empty.")
        if value in seen:
            raise GoapError(f'The value "{value}" is listed twice.')
        seen.add(value)


def _choice(index: int, name: str, named: Iterable[str]) -> Fact:
    values = (NONE, *(value for value in named if value != NONE))
    return Fact(index, name, Kind.CHOICE, 0, len(values) - 1, values)
