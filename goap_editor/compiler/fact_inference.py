"""Type inference: works out each fact's type, values and range from the way that it is used."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from goap_editor.compiler.binding import Binder, mentions
from goap_editor.compiler.lines import Line
from goap_editor.errors import GoapError, LineError
from goap_editor.language.expressions import Expression, Name, Reading, Value
from goap_editor.language.statements import Literal, type_of, whole_number
from goap_editor.language.tokens import name_problem
from goap_editor.model.project import Declaration, Part
from goap_editor.model.semantics import DEFAULT_RANGE, NONE, Fact, FactType
from goap_editor.wording import did_you_mean


class FactBinder(Binder):
    """Binds names to known facts. Raises LineError for one that does not fit."""

    def __init__(self, facts: Mapping[str, Fact]) -> None:
        self.facts = facts

    def type_of(self, fact: str) -> FactType | None:
        return self.facts[fact].type if fact in self.facts else None

    def fact(self, name: Name, fact_type: FactType) -> Expression:
        if self.type_of(name.text) is not fact_type:
            raise LineError(self.misuse(name.text, fact_type), name.span)
        return Reading(self.facts[name.text], span=name.span)

    def value(self, fact: Name, value: Name) -> Expression:
        try:
            number = number_for(self.facts[fact.text], value.text, must_fit=True)
        except GoapError as error:
            raise LineError(str(error), value.span) from None
        return Value(number, value.text, span=value.span)

    def misuse(self, name: str, fact_type: FactType) -> str:
        return f'There is no {fact_type} "{name}".'


class FactTable(FactBinder):
    """The facts of a project. A declaration decides a fact's type; failing that, its first use."""

    def __init__(
        self,
        declarations: Iterable[Declaration],
        lines: Sequence[Line],
        thoughts: Mapping[str, Literal],
        earlier: Mapping[str, Fact],
    ) -> None:
        """A fact that equals an `earlier` one is that same object."""
        self._declarations = {declaration.name: declaration for declaration in declarations}
        self._first_uses: dict[str, tuple[FactType, Line | None]] = {}
        self._values: defaultdict[str, set[str]] = defaultdict(set)
        self._settle_lone_names(lines, thoughts)
        for line in lines:
            for name, fact_type, choice in line.mentions:
                if choice:
                    self._values[choice.text].add(name.text)
                elif name.text not in self._first_uses:
                    self._first_uses[name.text] = fact_type, line
        for fact, thought in thoughts.items():
            self._first_uses.setdefault(fact, (type_of(thought), None))
            if isinstance(thought, str):
                self._values[fact].add(thought)
        declared = (name for name, each in self._declarations.items() if not each.only_describes)
        names = sorted({*declared, *self._first_uses})
        facts = [self._infer(index, name) for index, name in enumerate(names)]
        super().__init__(
            {f.name: earlier[f.name] if earlier.get(f.name) == f else f for f in facts}
        )

    def misuse(self, name: str, fact_type: FactType) -> str:
        declaration = self._declarations.get(name, Declaration(name))
        if declaration.is_pinned:
            decider = "its pinned range" if declaration.pins_range else "its pinned values"
        else:
            _, line = self._first_uses.get(name, (None, None))
            decider = line.where() if line else "its Thought"
        return f'"{name}" is a {fact_type} here, but a {self.type_of(name)} in {decider}.'

    def _settle_lone_names(self, lines: Sequence[Line], thoughts: Mapping[str, Literal]) -> None:
        """In `ammo = clip`, `clip` turns from a value into a fact once `ammo` is a counter.

        That may settle `clip == spare` in turn. A formula such as `a if near else b` also works
        the other way round: it is of the type that `a` is.
        """
        waiting = defaultdict(list)
        for line in lines:
            for name, _, choice in line.mentions:
                if choice:
                    waiting[choice.text].append((line, choice.text))
                    if line.part is Part.FORMULA and choice is line.mentions[0].name:
                        waiting[name.text].append((line, choice.text))
        if not waiting:
            return
        pending = [(m.name.text, m.type) for line in lines for m in line.mentions]
        pending += [(name, type_of(thought)) for name, thought in thoughts.items()]
        pending += [
            (n, FactType.COUNTER) for n, each in self._declarations.items() if each.pins_range
        ]
        types = {
            n: FactType.CHOICE for n, each in self._declarations.items() if each.values is not None
        }
        types |= {
            name: FactType.CHOICE for name, thought in thoughts.items() if isinstance(thought, str)
        }
        while waiting and pending:
            fact, fact_type = pending.pop()
            if fact_type is not FactType.CHOICE and types.setdefault(fact, fact_type) is fact_type:
                for line, left in waiting.pop(fact, ()):
                    assert not isinstance(line.syntax, GoapError)
                    types.setdefault(left, fact_type)
                    line.mentions = mentions(line.syntax, line.part, types)
                    line.is_reread = True
                    pending += [(mention.name.text, mention.type) for mention in line.mentions]

    def _infer(self, index: int, name: str) -> Fact:
        if (declaration := self._declarations.get(name)) and declaration.is_pinned:
            if declaration.values is not None:
                return _choice(index, name, declaration.values)
            return Fact(index, name, FactType.COUNTER, *pinned_range(declaration))
        fact_type, _ = self._first_uses.get(name, (FactType.FLAG, None))
        if fact_type is FactType.CHOICE:
            return _choice(index, name, sorted(self._values[name]))
        if fact_type is FactType.COUNTER:
            return Fact(index, name, fact_type, *DEFAULT_RANGE)
        return Fact(index, name, fact_type)


def number_for(fact: Fact, value: Literal, *, must_fit: bool) -> int:
    if type_of(value) is not fact.type:
        raise GoapError(f'"{fact.name}" is a {fact.type}, not a {type_of(value)}.')
    if isinstance(value, str):
        if value not in fact.numbers:
            advice = did_you_mean(value, fact.values) or f" It has: {', '.join(fact.values)}."
            raise GoapError(f'"{value}" is not among the values of "{fact.name}".{advice}')
        return fact.numbers[value]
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
    return Fact(index, name, FactType.CHOICE, 0, len(values) - 1, values)
