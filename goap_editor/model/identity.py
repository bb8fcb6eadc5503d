"""Mistakes in what things are called: names, ids and the keys of the file."""

from collections.abc import Iterator, Sequence

from goap_editor.model.domain import Mistake, UnknownKeyAt
from goap_editor.model.project import (
    Domino,
    Key,
    Part,
    Place,
    Project,
    UnknownKey,
    is_disabled,
    noun_for,
)
from goap_editor.model.vocabulary import fact_names


def describe(domino: Domino) -> str:
    return f'{noun_for(domino)} "{domino.name}"'


def identity_mistakes(project: Project) -> Iterator[Mistake]:
    yield from _unknown_keys(project)
    for noun, dominoes in (("action", project.actions), ("goal", project.goals)):
        active = [domino for domino in dominoes if not is_disabled(domino)]
        yield from _unusable_names(active)
        yield from _repeats(noun, [(domino.key, domino.name, domino.id) for domino in active])
    declared = [(each.name, each.name, each.id) for each in project.declarations]
    names = {name for name, _, _ in declared}
    others = [(name, name, "") for name in fact_names(project, active=True) if name not in names]
    yield from _repeats("fact", [*declared, *others])


def _unusable_names(dominoes: Sequence[Domino]) -> Iterator[Mistake]:
    for number, domino in enumerate(dominoes, 1):
        if not domino.name.strip() or domino.name.splitlines() != [domino.name]:
            where = f"{noun_for(domino).capitalize()} number {number}"
            yield Mistake(Place(domino.key, Part.NAME), where, "Give it a name of one line.")


def _repeats(noun: str, things: Sequence[tuple[Key | str, str, str]]) -> Iterator[Mistake]:
    """Each thing is an owner, its name, and its id if it was given one."""
    names: set[str] = set()
    name_by_id: dict[str, str] = {}
    for owner, name, given_id in things:
        where = f'{noun.capitalize()} "{name}"'
        game_id = given_id or name
        if name in names:
            yield Mistake(Place(owner, Part.NAME), where, f"Another {noun} has the same name.")
        elif game_id in name_by_id:
            cause = (
                f'Its id, "{game_id}", is also the id of "{name_by_id[game_id]}". '
                "Give one of them another id, so that the game can tell them apart."
            )
            yield Mistake(Place(owner, Part.ID), where, cause)
        names.add(name)
        name_by_id.setdefault(game_id, name)


def _unknown_keys(project: Project) -> Iterator[Mistake]:
    yield from _unknown("The project", None, None, 0, project.unknown_keys)
    for index, fact in enumerate(project.declarations):
        yield from _unknown(f'Fact "{fact.name}"', fact.name, "facts", index, fact.unknown_keys)
    numbered: list[tuple[int, Domino]] = [*enumerate(project.actions), *enumerate(project.goals)]
    for index, domino in numbered:
        if domino.unknown_keys and not is_disabled(domino):
            noun = noun_for(domino)
            where = f'{noun.capitalize()} "{domino.name}"'
            yield from _unknown(where, domino.key, f"{noun}s", index, domino.unknown_keys)
    for index, scenario in enumerate(project.scenarios):
        where = f'The scenario for "{scenario.goal}"'
        yield from _unknown(where, None, "scenarios", index, scenario.unknown_keys)


def _unknown(
    where: str,
    owner: Key | str | None,
    section: str | None,
    index: int,
    keys: Sequence[UnknownKey],
) -> Iterator[Mistake]:
    for unknown in keys:
        advice = f' Did you mean "{unknown.nearest}"?' if unknown.nearest else ""
        yield Mistake(
            Place(owner, Part.UNKNOWN_KEY),
            where,
            f'The key "{unknown.key}" is unknown.{advice}',
            UnknownKeyAt(section, index, unknown),
        )
