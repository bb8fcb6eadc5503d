"""Edits to several dominoes at once."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from goap_editor.language.statements import split_lines, try_parse_line
from goap_editor.model.project import Action, Domino, Part, Project, is_for, lines_of

_Domino = TypeVar("_Domino", bound=Domino)


def put_dominoes(project: Project, dominoes: Iterable[Domino]) -> Project:
    """Replaces those that have the same keys."""
    edited = list(dominoes)
    actions = {each.key: each for each in edited if isinstance(each, Action)}
    goals = {each.key: each for each in edited if not isinstance(each, Action)}
    return replace(
        project,
        actions=tuple(actions.get(old.key, old) for old in project.actions),
        goals=tuple(goals.get(old.key, old) for old in project.goals),
    )


def shared_lines(dominoes: Sequence[Domino], half: Part) -> list[str]:
    """The lines that they all have, however each spells them. They are as on the first."""
    shared = {_meaning(line, half): line for line in lines_of(dominoes[0], half)}
    for domino in dominoes[1:]:
        if not shared:
            break
        own = {_meaning(line, half) for line in lines_of(domino, half)}
        shared = {meaning: line for meaning, line in shared.items() if meaning in own}
    return list(shared.values())


def with_line(domino: _Domino, half: Part, old: str, typed: str) -> _Domino:
    """What was typed takes the place of the `old` line, or with none comes last.

    A line that the domino has already is not added again.
    """
    lines = lines_of(domino, half)
    meanings, gone = [_meaning(line, half) for line in lines], _meaning(old, half) if old else None
    at = meanings.index(gone) if gone in meanings else len(lines)
    kept = [line for line, meaning in zip(lines, meanings, strict=True) if meaning != gone]
    typed_lines = {_meaning(line, half): line for line in split_lines(typed)}
    new = [line for m, line in typed_lines.items() if m == gone or m not in meanings]
    edited = (*kept[:at], *new, *kept[at:])
    if half is Part.EFFECTS and isinstance(domino, Action):
        return replace(domino, effects=edited)
    return replace(domino, requisites=edited)


def with_kind(domino: _Domino, kind: str, has_it: bool, kinds: Sequence[str]) -> _Domino:
    """A domino that is left with all of the project's `kinds`, or with none, names none."""
    if is_for(domino, kind) == has_it:
        return domino
    own = set(domino.kinds or kinds)
    own = own | {kind} if has_it else own - {kind}
    in_order = (name for name in dict.fromkeys([*kinds, *domino.kinds, kind]) if name in own)
    return replace(domino, kinds=() if own == set(kinds) else tuple(in_order))


def _meaning(line: str, half: Part) -> object:
    syntax = try_parse_line(line, half)
    return line if syntax is None else syntax
