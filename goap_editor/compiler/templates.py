"""Grounding: fills in the blanks of a template, in its name and in its lines."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TypeAlias

from goap_editor.errors import GoapError, LineError
from goap_editor.language.expressions import Expression, Name, parts_of, with_names
from goap_editor.language.statements import Assignment, Syntax, try_parse_line
from goap_editor.language.tokens import BLANK, name_problem, normal
from goap_editor.model.project import Action, Blank, Part
from goap_editor.model.semantics import Fact, FactType
from goap_editor.wording import did_you_mean

Arguments: TypeAlias = Mapping[str, str]
"""One value for each blank."""

MOST_ACTIONS = 50_000


@lru_cache(maxsize=4096)
def blanks_in(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(BLANK.findall(normal(text))))


def fill(text: str, arguments: Arguments) -> str:
    """Braces that name no blank are left as they are."""
    if not arguments:
        return text
    return BLANK.sub(lambda blank: arguments.get(normal(blank[1]), blank[0]), text)


def filled_in(action: Action, arguments: Arguments) -> Action:
    """One filling of a template, as if it had been typed by itself."""
    return replace(
        action,
        name=fill(action.name, arguments),
        cost=fill(action.cost, arguments),
        requisites=tuple(fill(line, arguments) for line in action.requisites),
        effects=tuple(fill(line, arguments) for line in action.effects),
        blanks=(),
    )


def fill_syntax(syntax: Syntax, arguments: Arguments) -> Syntax:
    """Each part keeps its span, so that a mistake is underlined in the template's own text."""

    def filled(name: Name) -> Expression:
        return _fill_name(name, arguments)

    if not isinstance(syntax, Assignment):
        return with_names(syntax, filled)
    fact = filled(syntax.fact)
    if not isinstance(fact, Name):
        raise LineError(f'"{fill(syntax.fact.text, arguments)}" cannot name a fact.', fact.span)
    return Assignment(fact, syntax.sign, with_names(syntax.amount, filled))


def values_of(blank: Blank, facts: Mapping[str, Fact]) -> Sequence[str]:
    """Raises GoapError if the blank stands for nothing."""
    if problem := name_problem(blank.name):
        raise GoapError(problem)
    if not blank.choice:
        return _listed(blank)
    fact = facts.get(blank.choice)
    if fact is None or fact.type is not FactType.CHOICE:
        choices = (name for name, each in facts.items() if each.type is FactType.CHOICE)
        advice = did_you_mean(blank.choice, choices) or " List the values, or pin them on a choice."
        raise GoapError(f'There is no choice "{blank.choice}".{advice}')
    if not fact.values[1:]:
        raise GoapError(f'"{fact.name}" has no values yet. Pin them, or list them here.')
    return fact.values[1:]


def parse_blank(text: str, facts: Mapping[str, Fact]) -> Blank:
    """Reads `place: farm, mill`, or `place: any at` for the values of the choice `at`."""
    text = normal(text)
    parts = [text.partition(sign) for sign in (":", "=", " in ")]
    name, _, rest = min(parts, key=lambda each: len(each[0]))
    name, values = name.strip("{} \t"), [value.strip() for value in rest.split(",")]
    match values[0].split() if len(values) == 1 else None:
        case ["any", choice]:
            return Blank(name, choice=choice)
        case [choice] if choice in facts and facts[choice].type is FactType.CHOICE:
            return Blank(name, choice=choice)
    return Blank(name, tuple(filter(None, values)))


def _listed(blank: Blank) -> Sequence[str]:
    if not blank.values:
        raise GoapError(
            f'List what {{{blank.name}}} stands for, as in "{blank.name}: farm, mill". '
            f'"{blank.name}: any at" takes the values of the choice "at".'
        )
    seen = set()
    for value in blank.values:
        if not value.strip() or value.splitlines() != [value]:
            raise GoapError("Each value must be one line of text.")
        if value in seen:
            raise GoapError(f'The value "{value}" is listed twice.')
        seen.add(value)
    return blank.values


def _fill_name(name: Name, arguments: Arguments) -> Expression:
    blanks = blanks_in(name.text)
    if not blanks:
        return name
    for blank in blanks:
        if blank not in arguments:
            advice = did_you_mean(f"{{{blank}}}", (f"{{{known}}}" for known in arguments))
            advice = advice or f' On an action, add a blank such as "{blank}: farm, mill".'
            raise LineError(f"Nothing says what {{{blank}}} stands for.{advice}", name.span)
    text = fill(name.text, arguments)
    node = try_parse_line(text, Part.REQUISITES)
    if isinstance(node, Assignment) or node is None or parts_of(node) or "{" in text:
        raise LineError(f'This comes to "{text}", which is neither a name nor a number.', name.span)
    return replace(node, span=name.span)
