"""The facts that a project mentions, and the number of the mark that each one wears."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count

from goap_editor.model.language import try_parse_line
from goap_editor.model.project import Domino, Project, placed_lines


def facts_on(dominoes: Iterable[Domino]) -> list[str]:
    """In order of first mention."""
    statements = (
        try_parse_line(text, place.part)
        for domino in dominoes
        for place, text in placed_lines(domino)
    )
    return list(dict.fromkeys(statement.fact for statement in statements if statement))


def fact_names(project: Project, *, active: bool = False) -> list[str]:
    """Every fact in order of first mention; with `active`, not those of disabled actions alone."""
    used = facts_on(project.active_dominoes if active else project.dominoes)
    declared = (declaration.name for declaration in project.declarations)
    return list(dict.fromkeys([*used, *project.thoughts, *declared]))


def with_marks(project: Project) -> Project:
    """Gives each fact a number of its own. A fact keeps its number for as long as it exists."""
    names = fact_names(project)
    # Two people can hand out the same number on two branches; the first fact keeps it.
    owners = {project.marks[name]: name for name in reversed(names) if name in project.marks}
    marks = {name: number for number, name in owners.items()}
    free = (number for number in count() if number not in owners)
    marks |= {name: next(free) for name in names if name not in marks}
    return project if marks == project.marks else replace(project, marks=marks)
