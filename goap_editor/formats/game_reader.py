"""Reads a game export back into a project, so that it is planned like any other."""

from decimal import Decimal

from goap_editor.errors import GoapError
from goap_editor.formats.game_writer import NO_EXPRESSION, OPERATION_WORDS, VERSION
from goap_editor.formats.json_shape import Entry, check_version, expect
from goap_editor.formats.postfix import COMPARISON_WORDS, fact_at, read_terms
from goap_editor.language.expressions import Expression, Prefix, spell
from goap_editor.language.fixed_point import spell_cost
from goap_editor.model.project import (
    Action,
    AgentKind,
    Arrival,
    Blank,
    Declaration,
    Event,
    Goal,
    Number,
    Project,
    Pursuit,
    Timing,
)
from goap_editor.model.semantics import (
    NONE,
    Comparison,
    Effect,
    Fact,
    FactType,
    Operation,
    Requisite,
)
from goap_editor.runtime.rng import SIDES

_KINDS = {str(kind): kind for kind in FactType}
_COMPARISONS = {word: sign for sign, word in COMPARISON_WORDS.items()}
_OPERATIONS = {word: sign for sign, word in OPERATION_WORDS.items()}


def read_game(top: Entry) -> Project:
    check_version(top, VERSION)
    return _Reader(top).project()


class _Reader:
    def __init__(self, top: Entry) -> None:
        self._top = top
        self._fact_entries = _all(top, "facts")
        self._facts = [_fact(index, entry) for index, entry in enumerate(self._fact_entries)]
        self._kinds = [entry.name("Kind") for entry in _all(top, "kinds")]
        self._expressions = [
            read_terms(_all(entry, "terms"), self._facts, entry.where)
            for entry in _all(top, "expressions")
        ]

    def project(self) -> Project:
        pairs = list(zip(self._facts, self._fact_entries, strict=True))
        return Project(
            name=self._top.text("name"),
            declarations=tuple(self._declaration(fact, entry) for fact, entry in pairs),
            thoughts={
                fact.name: fact.thought(_number(entry, "start", fact))
                for fact, entry in pairs
                if entry.required("overridden", bool) or not self._optional(entry, "formulaIndex")
            },
            actions=tuple(map(self._action, _all(self._top, "actions"))),
            goals=tuple(map(self._goal, _all(self._top, "goals"))),
            agents=tuple(map(self._kind, _all(self._top, "kinds"))),
            cast=tuple(map(self._arrival, _all(self._top, "cast"))),
            events=tuple(map(self._event, _all(self._top, "events"))),
            requests_per_tick=self._top.required("requestsPerTick", int),
            work_per_request=self._top.required("workPerRequest", int),
        )

    def _expression(self, index: int, where: str) -> Expression:
        if not 0 <= index < len(self._expressions):
            raise GoapError(f"{where}: There is no expression {index}.")
        return self._expressions[index]

    def _optional(self, entry: Entry, key: str) -> Expression | None:
        index = entry.required(key, int)
        return None if index == NO_EXPRESSION else self._expression(index, entry.place_of(key))

    def _declaration(self, fact: Fact, entry: Entry) -> Declaration:
        pinned = entry.required("pinned", bool)
        has_range = pinned and fact.type is FactType.COUNTER
        formula = self._optional(entry, "formulaIndex")
        scope = entry.one_of("scope", {word: word for word in ("own", "shared", "queue")})
        return Declaration(
            fact.name,
            values=fact.values[1:] if pinned and fact.type is FactType.CHOICE else None,
            minimum=fact.low if has_range else None,
            maximum=fact.high if has_range else None,
            formula=spell(formula) if formula else "",
            id=entry.text("id"),
            sensed=entry.required("sensed", bool),
            chance=_percent(entry, "odds"),
            shared=scope == "shared",
            queue=entry.texts("things") if scope == "queue" else None,
        )

    def _action(self, entry: Entry) -> Action:
        """A filling comes back as a template with one value for each blank."""
        name = entry.name("Action")
        cost = self._optional(entry, "costIndex")
        return Action(
            name=name,
            cost=spell(cost) if cost else spell_cost(entry.required("costThousandths", int)),
            blanks=tuple(Blank(key, (text,)) for key, text in _pairs(entry, "arguments").items()),
            requisites=self._requisites(entry),
            effects=tuple(map(self._effect, _all(entry, "effects"))),
            passes=tuple(map(self._effect, _all(entry, "passes"))),
            kinds=self._kinds_of(entry),
            timing=Timing(
                duration=entry.required("duration", int) or None,
                fail_chance=_percent(entry, "failOdds"),
                cooldown=entry.required("cooldown", int),
                retry_after=entry.required("retryAfter", int),
                interruptible=entry.required("interruptible", bool),
            ),
            id=entry.text("id"),
            data=_pairs(entry, "data"),
        )

    def _goal(self, entry: Entry) -> Goal:
        return Goal(
            name=entry.name("Goal"),
            requisites=self._requisites(entry),
            kinds=self._kinds_of(entry),
            priority=self._spelled(entry, "priorityIndex") or "1",
            when=self._spelled(entry, "whenIndex"),
            pursuit=entry.one_of("pursued", {str(each): each for each in Pursuit}),
            resets=tuple(map(self._effect, _all(entry, "resets"))),
            id=entry.text("id"),
            data=_pairs(entry, "data"),
        )

    def _kind(self, entry: Entry) -> AgentKind:
        lines = [(fact_at(line, "factName", self._facts), line) for line in _all(entry, "thoughts")]
        thoughts = {fact.name: fact.thought(_number(line, "number", fact)) for fact, line in lines}
        return AgentKind(entry.name("Kind"), thoughts, entry.text("id"))

    def _arrival(self, entry: Entry) -> Arrival:
        kind = self._kind_at(entry.required("kindIndex", int), entry.where)
        count, first, every = (entry.required(key, int) for key in ("count", "first", "every"))
        return Arrival(kind, count, first, every)

    def _event(self, entry: Entry) -> Event:
        return Event(
            name=entry.name("Event"),
            effects=tuple(map(self._effect, _all(entry, "effects"))),
            first=entry.required("first", int),
            every=entry.required("every", int),
            chance=_percent(entry, "odds"),
            when=self._spelled(entry, "whenIndex"),
            kinds=self._kinds_of(entry),
        )

    def _spelled(self, entry: Entry, key: str) -> str:
        formula = self._optional(entry, key)
        return spell(formula) if formula else ""

    def _kinds_of(self, entry: Entry) -> tuple[str, ...]:
        entry.required("kindIndexes", list)
        indexes = entry.items("kindIndexes")
        return tuple(self._kind_at(expect(index, where, int), where) for index, where in indexes)

    def _kind_at(self, index: int, where: str) -> str:
        if not 0 <= index < len(self._kinds):
            raise GoapError(f"{where}: There is no kind {index}.")
        return self._kinds[index]

    def _requisites(self, entry: Entry) -> tuple[str, ...]:
        entry.required("conditionIndexes", list)
        conditions = (
            spell(self._expression(expect(index, where, int), where))
            for index, where in entry.items("conditionIndexes")
        )
        return (*map(self._plain_requisite, _all(entry, "requisites")), *conditions)

    def _plain_requisite(self, line: Entry) -> str:
        fact = fact_at(line, "factName", self._facts)
        comparison = line.one_of("comparison", _COMPARISONS)
        if fact.type is FactType.FLAG and comparison is not Comparison.EQUAL:
            raise GoapError(f'{line.where}: A flag is tested with "equal".')
        return str(Requisite(fact, comparison, _number(line, "number", fact)))

    def _effect(self, line: Entry) -> str:
        fact = fact_at(line, "factName", self._facts)
        operation = line.one_of("operation", _OPERATIONS)
        if fact.type is not FactType.COUNTER and operation is not Operation.SET:
            raise GoapError(f'{line.where}: A {fact.type} is changed with "set".')
        amount = self._optional(line, "amountIndex")
        if isinstance(amount, Prefix) and amount.sign == "-" and operation is Operation.ADD:
            return f"{fact.name} -= {spell(amount.operand)}"
        if amount:
            return f"{fact.name} {operation} {spell(amount)}"
        return str(Effect(fact, operation, _number(line, "number", fact)))


def _all(entry: Entry, key: str) -> list[Entry]:
    """An export always has every key, so a missing one means damage, not an empty list."""
    entry.required(key, list)
    return entry.entries(key)


def _fact(index: int, entry: Entry) -> Fact:
    name = entry.name("Fact")
    kind = entry.one_of("kind", _KINDS)
    if kind is FactType.COUNTER:
        return Fact(
            index, name, kind, entry.required("minimum", int), entry.required("maximum", int)
        )
    if kind is FactType.FLAG:
        return Fact(index, name, kind)
    values = entry.texts("values")
    if values[:1] != (NONE,):
        raise GoapError(f'{entry.place_of("values")}: The first value must be "{NONE}".')
    return Fact(index, name, kind, 0, len(values) - 1, values)


def _number(entry: Entry, key: str, fact: Fact) -> int:
    number = entry.required(key, int)
    if fact.type is not FactType.COUNTER and fact.clamp(number) != number:
        raise GoapError(f'{entry.place_of(key)}: "{fact.name}" has no value {number}.')
    return number


def _percent(entry: Entry, key: str) -> Number:
    whole, fraction = divmod(odds := entry.required(key, int), SIDES // 100)
    return Decimal(odds) * 100 / SIDES if fraction else whole


def _pairs(entry: Entry, key: str) -> dict[str, str]:
    return {pair.required("key", str): pair.required("text", str) for pair in _all(entry, key)}
