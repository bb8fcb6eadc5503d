"""Reads a game export back into a project, so that it is planned like any other."""

from collections.abc import Sequence

from goap_editor.formats.game_writer import COMPARISON_WORDS, OPERATION_WORDS, VERSION
from goap_editor.formats.json_shape import Entry, check_version
from goap_editor.model.costs import spell_cost
from goap_editor.model.errors import GoapError
from goap_editor.model.meaning import NONE, Comparison, Effect, Fact, Kind, Operation, Requisite
from goap_editor.model.project import Action, Declaration, Goal, Project

_KINDS = {str(kind): kind for kind in Kind}
_COMPARISONS = {word: sign for sign, word in COMPARISON_WORDS.items()}
_OPERATIONS = {word: sign for sign, word in OPERATION_WORDS.items()}


def read_game(top: Entry) -> Project:
    check_version(top, VERSION)
    entries = _all(top, "facts")
    facts = [_fact(index, entry) for index, entry in enumerate(entries)]
    pairs = list(zip(facts, entries, strict=True))
    return Project(
        name=top.text("name"),
        declarations=tuple(_declaration(fact, entry) for fact, entry in pairs),
        thoughts={fact.name: fact.thought(_number(entry, "start", fact)) for fact, entry in pairs},
        actions=tuple(_action(entry, facts) for entry in _all(top, "actions")),
        goals=tuple(_goal(entry, facts) for entry in _all(top, "goals")),
    )


def _all(entry: Entry, key: str) -> list[Entry]:
    """An export always has every key, so a missing one means damage, not an empty list."""
    entry.required(key, list)
    return entry.entries(key)


def _fact(index: int, entry: Entry) -> Fact:
    name = entry.name("Fact")
    kind = entry.one_of("kind", _KINDS)
    if kind is Kind.COUNTER:
        return Fact(
            index, name, kind, entry.required("minimum", int), entry.required("maximum", int)
        )
    if kind is Kind.FLAG:
        return Fact(index, name, kind)
    values = entry.texts("values")
    if values[:1] != (NONE,):
        raise GoapError(f'{entry.place_of("values")}: The first value must be "{NONE}".')
    return Fact(index, name, kind, 0, len(values) - 1, values)


def _declaration(fact: Fact, entry: Entry) -> Declaration:
    pinned = entry.required("pinned", bool)
    has_range = pinned and fact.kind is Kind.COUNTER
    return Declaration(
        fact.name,
        values=fact.values[1:] if pinned and fact.kind is Kind.CHOICE else None,
        minimum=fact.low if has_range else None,
        maximum=fact.high if has_range else None,
        id=entry.text("id"),
        sensed=entry.required("sensed", bool),
    )


def _action(entry: Entry, facts: Sequence[Fact]) -> Action:
    name = entry.name("Action")
    cost = entry.required("costThousandths", int)
    return Action(
        name=name,
        cost=spell_cost(cost) if cost >= 0 else "-" + spell_cost(-cost),
        requisites=tuple(_requisite(line, facts) for line in _all(entry, "requisites")),
        effects=tuple(_effect(line, facts) for line in _all(entry, "effects")),
        id=entry.text("id"),
        data=_data(entry),
    )


def _goal(entry: Entry, facts: Sequence[Fact]) -> Goal:
    return Goal(
        name=entry.name("Goal"),
        requisites=tuple(_requisite(line, facts) for line in _all(entry, "requisites")),
        id=entry.text("id"),
        data=_data(entry),
    )


def _requisite(line: Entry, facts: Sequence[Fact]) -> str:
    fact = _fact_of(line, facts)
    comparison = line.one_of("comparison", _COMPARISONS)
    if fact.kind is Kind.FLAG and comparison is not Comparison.EQUAL:
        raise GoapError(f'{line.where}: A flag is tested with "equal".')
    return str(Requisite(fact, comparison, _number(line, "number", fact)))


def _effect(line: Entry, facts: Sequence[Fact]) -> str:
    fact = _fact_of(line, facts)
    operation = line.one_of("operation", _OPERATIONS)
    if fact.kind is not Kind.COUNTER and operation is not Operation.SET:
        raise GoapError(f'{line.where}: A {fact.kind} is changed with "set".')
    return str(Effect(fact, operation, _number(line, "number", fact)))


def _fact_of(line: Entry, facts: Sequence[Fact]) -> Fact:
    index = line.required("factIndex", int)
    if not 0 <= index < len(facts):
        raise GoapError(f"{line.place_of('factIndex')}: There is no fact {index}.")
    if line.required("factName", str) != facts[index].name:
        raise GoapError(f'{line.place_of("factName")}: Fact {index} is "{facts[index].name}".')
    return facts[index]


def _number(entry: Entry, key: str, fact: Fact) -> int:
    number = entry.required(key, int)
    if fact.kind is not Kind.COUNTER and fact.clamp(number) != number:
        raise GoapError(f'{entry.place_of(key)}: "{fact.name}" has no value {number}.')
    return number


def _data(entry: Entry) -> dict[str, str]:
    return {pair.required("key", str): pair.required("text", str) for pair in _all(entry, "data")}
