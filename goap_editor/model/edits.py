"""Edits to dominoes. Each is a pure function from one project to the next."""

import re
from collections.abc import Collection, Mapping
from dataclasses import replace
from itertools import count

from goap_editor.model.language import split_lines, try_parse_line
from goap_editor.model.project import (
    Action,
    Domino,
    Goal,
    Key,
    Part,
    Place,
    Point,
    Project,
    lines_of,
    new_key,
)
from goap_editor.model.renaming import rename_domino
from goap_editor.model.vocabulary import fact_names, facts_on


def new_project() -> Project:
    return add_domino(Project(), Goal("Goal"), Point(0, 0))


def free_name(project: Project, domino: Domino, wanted: str) -> str:
    """`wanted`, with a number added if another of its kind has that name."""
    peers = project.actions if isinstance(domino, Action) else project.goals
    return _numbered(wanted, {peer.name for peer in peers if peer.key != domino.key})


def add_domino(project: Project, domino: Domino, position: Point) -> Project:
    """The domino's name is numbered if the game could confuse it with another's name or id."""
    peers = project.actions if isinstance(domino, Action) else project.goals
    taken = {label for peer in peers for label in (peer.name, peer.id)}
    name = _numbered(domino.name, taken)
    project = move(project, {domino.key: position})
    if isinstance(domino, Action):
        return replace(project, actions=(*project.actions, replace(domino, name=name)))
    return replace(project, goals=(*project.goals, replace(domino, name=name)))


def put_domino(project: Project, domino: Domino) -> Project:
    """Replaces the domino that has the same key."""
    if isinstance(domino, Action):
        actions = tuple(domino if old.key == domino.key else old for old in project.actions)
        return replace(project, actions=actions)
    goals = tuple(domino if old.key == domino.key else old for old in project.goals)
    return replace(project, goals=goals)


def delete(project: Project, keys: Collection[Key]) -> Project:
    return replace(
        project,
        actions=tuple(action for action in project.actions if action.key not in keys),
        goals=tuple(goal for goal in project.goals if goal.key not in keys),
        positions={key: at for key, at in project.positions.items() if key not in keys},
    )


def move(project: Project, positions: Mapping[Key, Point]) -> Project:
    return replace(project, positions={**project.positions, **positions})


def shifted(project: Project, keys: Collection[Key], by: Point) -> dict[Key, Point]:
    """Positions for `move`."""
    return {
        key: Point(x + by.x, y + by.y) for key, (x, y) in project.positions.items() if key in keys
    }


def set_disabled(project: Project, keys: Collection[Key], disabled: bool) -> Project:
    actions = (replace(a, disabled=disabled) if a.key in keys else a for a in project.actions)
    return replace(project, actions=tuple(actions))


def type_at(project: Project, place: Place, text: str) -> Project:
    """Takes in what was typed. An emptied line goes, and a list of lines becomes several."""
    domino = project.find(place.owner)
    if domino is None:
        return project
    one_line = " ".join(text.splitlines()).strip()
    if place.part is Part.NAME:
        name = free_name(project, domino, one_line or domino.name)
        return put_domino(rename_domino(project, domino, name), replace(domino, name=name))
    if place.part is Part.ID:
        return put_domino(project, replace(domino, id=one_line))
    if place.part is Part.COST and isinstance(domino, Action):
        return put_domino(project, replace(domino, cost=one_line or "1"))
    old = lines_of(domino, place.part)
    lines = (*old[: place.line], *split_lines(text), *old[place.line + 1 :])
    if place.part is Part.EFFECTS and isinstance(domino, Action):
        return put_domino(project, replace(domino, effects=lines))
    return put_domino(project, replace(domino, requisites=lines))


def add_requisite(project: Project, key: Key, line: str) -> Project:
    """Adds nothing if the domino has that requisite already, however it is spelled."""
    domino = project.domino(key)
    present = [try_parse_line(text, Part.REQUISITES) for text in domino.requisites]
    if try_parse_line(line, Part.REQUISITES) in present:
        return project
    return put_domino(project, replace(domino, requisites=(*domino.requisites, line)))


def extract(project: Project, keys: Collection[Key]) -> Project:
    """The dominoes as a project of their own, with the pins of their facts: a clipping."""
    others = {domino.key for domino in project.dominoes} - set(keys)
    kept = delete(project, others)
    used = set(facts_on(kept.dominoes))
    return Project(
        declarations=tuple(each for each in project.declarations if each.name in used),
        actions=kept.actions,
        goals=kept.goals,
        positions=kept.positions,
    )


def paste(project: Project, clipping: Project, shift: Point) -> tuple[Project, list[Key]]:
    """Adds copies, which drop their ids, and returns their keys too."""
    known = set(fact_names(project))
    pins = tuple(replace(each, id="") for each in clipping.declarations if each.name not in known)
    project = replace(project, declarations=(*project.declarations, *pins))
    keys = []
    positions = shifted(clipping, clipping.positions, shift)
    for domino in clipping.dominoes:
        copy = replace(domino, key=new_key(), id="")
        project = add_domino(project, copy, positions[domino.key])
        keys.append(copy.key)
    return project, keys


def _numbered(name: str, taken: Collection[str]) -> str:
    if name not in taken:
        return name
    stem = re.sub(r" [0-9]+$", "", name)
    return next(f"{stem} {number}" for number in count(2) if f"{stem} {number}" not in taken)
