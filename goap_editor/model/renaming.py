"""Renames a fact, a value or a domino everywhere: lines, Thoughts, pins and scenarios."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeAlias, TypeVar

from goap_editor.model.errors import GoapError
from goap_editor.model.project import Action, Declaration, Domino, Project, Scenario, Thought
from goap_editor.model.tokens import Token, TokenKind, name_problem, normal, tokenize

_Content = TypeVar("_Content")
_Thoughts: TypeAlias = Mapping[str, Thought]


def rename_fact(project: Project, old: str, new: str) -> Project:
    """Renaming onto another fact merges the two; that one keeps its Thought, pins and mark."""
    new = _valid(new)
    if new == old:
        return project

    def in_line(line: str) -> str:
        names = _names_in(line)
        return _respell(line, names[0], new) if names and names[0].text == old else line

    merged = any(each.name == new for each in project.declarations)
    declarations = tuple(
        replace(each, name=new) if each.name == old else each
        for each in project.declarations
        if not (merged and each.name == old)
    )
    project = _rewrite(project, in_line, lambda thoughts: _rekey(thoughts, old, new))
    return replace(project, declarations=declarations, marks=_rekey(project.marks, old, new))


def rename_values(project: Project, fact: str, typed: Mapping[str, str]) -> Project:
    """All at once, so two values can swap names. Other facts' values are left alone."""
    renames = {old: _valid(new) for old, new in typed.items()}

    def in_line(line: str) -> str:
        match _names_in(line):
            case [left, value, *_] if left.text == fact and value.text in renames:
                return _respell(line, value, renames[value.text])
        return line

    def in_thoughts(thoughts: _Thoughts) -> _Thoughts:
        thought = thoughts.get(fact)
        new = renames.get(normal(thought.strip())) if isinstance(thought, str) else None
        return {**thoughts, fact: new} if new else thoughts

    def in_pins(declaration: Declaration) -> Declaration:
        if declaration.name != fact or declaration.values is None:
            return declaration
        values = dict.fromkeys(renames.get(value, value) for value in declaration.values)
        return replace(declaration, values=tuple(values))

    project = _rewrite(project, in_line, in_thoughts)
    return replace(project, declarations=tuple(map(in_pins, project.declarations)))


def rename_domino(project: Project, domino: Domino, new: str) -> Project:
    """Updates the scenarios that refer to it, unless a namesake is left to answer to them."""
    peers = project.actions if isinstance(domino, Action) else project.goals
    if sum(peer.name == domino.name for peer in peers) > 1:
        return project

    def renamed(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(new if name == domino.name else name for name in names)

    def in_scenario(scenario: Scenario) -> Scenario:
        if not isinstance(domino, Action):
            return replace(scenario, goal=new) if scenario.goal == domino.name else scenario
        return replace(
            scenario,
            expected=tuple(map(renamed, scenario.expected)),
            forbidden=tuple(map(renamed, scenario.forbidden)),
            never_uses=renamed(scenario.never_uses),
        )

    return replace(project, scenarios=tuple(map(in_scenario, project.scenarios)))


def _valid(name: str) -> str:
    name = normal(name.strip())
    if problem := name_problem(name):
        raise GoapError(problem)
    return name


def _names_in(line: str) -> list[Token]:
    # Tokens, not a parse, so that a line with a mistake further on is renamed too.
    return [token for token in tokenize(line) if token.kind is TokenKind.NAME]


def _respell(line: str, token: Token, new: str) -> str:
    rest = line[token.end :]
    gap = " " if new.endswith("-") and rest.startswith("=") else ""
    return line[: token.start] + new + gap + rest


def _rekey(mapping: Mapping[str, _Content], old: str, new: str) -> dict[str, _Content]:
    if new in mapping:
        return {name: content for name, content in mapping.items() if name != old}
    return {new if name == old else name: content for name, content in mapping.items()}


def _rewrite(
    project: Project, in_line: Callable[[str], str], in_thoughts: Callable[[_Thoughts], _Thoughts]
) -> Project:
    def lines(old: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(map(in_line, old))

    return replace(
        project,
        thoughts=in_thoughts(project.thoughts),
        actions=tuple(
            replace(action, requisites=lines(action.requisites), effects=lines(action.effects))
            for action in project.actions
        ),
        goals=tuple(replace(goal, requisites=lines(goal.requisites)) for goal in project.goals),
        scenarios=tuple(
            replace(
                each,
                thoughts=in_thoughts(each.thoughts),
                never_ends_with=lines(each.never_ends_with),
            )
            for each in project.scenarios
        ),
    )
