"""Edits to facts and Thoughts. Each is a pure function from one project to the next."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from goap_editor.model.checking import check
from goap_editor.model.errors import GoapError, did_you_mean
from goap_editor.model.facts import check_pins, number_for
from goap_editor.model.language import kind_of, parse_line, parse_value
from goap_editor.model.meaning import DEFAULT_RANGE, Kind, Operation
from goap_editor.model.project import Declaration, Part, Project, Thought
from goap_editor.model.tokens import normal


def set_thought(project: Project, fact: str, thought: Thought) -> Project:
    return replace(project, thoughts={**project.thoughts, fact: thought})


def override_thoughts(project: Project, thoughts: Mapping[str, Thought | float]) -> Project:
    """Sets Thoughts of existing facts only. Raises GoapError for any that does not fit."""
    facts = check(project).facts if thoughts else {}
    for given, thought in thoughts.items():
        name = normal(given)
        if name not in facts:
            raise GoapError(f'There is no fact "{name}".{did_you_mean(name, facts)}')
        takes_any_name = project.declaration(name).values is None
        try:
            value = parse_value(_exact(thought))
            if not (facts[name].kind is Kind.CHOICE and takes_any_name and isinstance(value, str)):
                number_for(facts[name], value, must_fit=True)
        except GoapError as error:
            raise GoapError(f'Thought "{name}": {error}') from None
        project = set_thought(project, name, value)
    return project


def declare(project: Project, declaration: Declaration) -> Project:
    """Replaces the fact's declaration, or drops it when it no longer says anything."""
    names = [each.name for each in project.declarations]
    at = names.index(declaration.name) if declaration.name in names else len(names)
    new = () if declaration == Declaration(declaration.name) else (declaration,)
    later = (each for each in project.declarations[at:] if each.name != declaration.name)
    return replace(project, declarations=(*project.declarations[:at], *new, *later))


def add_thought(project: Project, typed: str) -> Project:
    """Takes a line such as `has-gun`, `not alive`, `at = farm` or `ammo = 6`."""
    statement = parse_line(typed, Part.EFFECTS)
    if statement.sign is not Operation.SET:
        raise GoapError(f'A Thought gives a value, as in "{statement.fact} = 3".')
    if statement.fact in check(project).facts:
        return override_thoughts(project, {statement.fact: statement.value})
    value = statement.value
    if kind_of(value) is Kind.COUNTER and isinstance(value, int):
        low, high = DEFAULT_RANGE
        if not low <= value <= high:  # The new counter needs a range that holds its Thought.
            wider = Declaration(statement.fact, minimum=min(low, value), maximum=max(high, value))
            project = declare(project, wider)
    return set_thought(project, statement.fact, value)


def pin(project: Project, declaration: Declaration) -> Project:
    """Like `declare`, but raises GoapError if the pins make no sense."""
    check_pins(declaration)
    return declare(project, declaration)


def forget_fact(project: Project, fact: str) -> Project:
    """Drops its Thought and its declaration. The fact lives on if a domino mentions it."""
    return declare(clear_thought(project, fact), Declaration(fact))


def clear_thought(project: Project, fact: str) -> Project:
    thoughts = {name: thought for name, thought in project.thoughts.items() if name != fact}
    return replace(project, thoughts=thoughts)


def with_ids(project: Project) -> Project:
    """Writes down the ids that a game has now been given, so that renaming cannot change them."""
    declared = {each.name: each for each in project.declarations}
    facts = (declared.get(name, Declaration(name)) for name in {**declared, **check(project).facts})
    return replace(
        project,
        declarations=tuple(replace(fact, id=fact.id or fact.name) for fact in facts),
        actions=tuple(a if a.disabled else replace(a, id=a.id or a.name) for a in project.actions),
        goals=tuple(replace(goal, id=goal.id or goal.name) for goal in project.goals),
    )


def _exact(thought: object) -> Thought:
    """A calling program may pass anything; a float such as 3.0 has one reading."""
    if isinstance(thought, float) and Decimal(thought).is_finite():
        return Decimal(repr(thought))
    if not isinstance(thought, bool | int | Decimal | str):
        raise GoapError(f"{thought!r} is no value. Give true, false, a whole number or a name.")
    return thought
