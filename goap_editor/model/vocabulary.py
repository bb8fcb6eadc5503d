"""The facts that a project mentions, and the number of the mark that each one wears."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import count, islice, product

from goap_editor.language.statements import try_parse_line
from goap_editor.model.binding import Mention, mentions
from goap_editor.model.domain import Domain
from goap_editor.model.meaning import Fact, Kind
from goap_editor.model.project import Blank, Domino, Part, Project, blanks_of, placed_expressions
from goap_editor.model.templates import MOST_ACTIONS, Arguments, blanks_in, fill


def kinds_of(facts: Mapping[str, Fact]) -> dict[str, Kind]:
    return {name: fact.kind for name, fact in facts.items()}


def ways_to_fill(
    text: str, blanks: Iterable[Blank], facts: Mapping[str, Fact]
) -> Iterator[Arguments]:
    """Over the blanks that the text has. Unlike checking, it puts up with mistakes."""
    ranges = {
        blank.name: facts[blank.choice].values[1:] if blank.choice in facts else blank.values
        for blank in blanks
    }
    used = blanks_in(text)
    for values in islice(product(*(ranges.get(name, ()) for name in used)), MOST_ACTIONS):
        yield dict(zip(used, values, strict=True))


def facts_on(dominoes: Iterable[Domino], facts: Mapping[str, Fact]) -> list[str]:
    """In order of first mention. Disabled dominoes count too."""
    kinds = kinds_of(facts)
    return list(
        dict.fromkeys(
            fill(mention.name.text, arguments)
            for domino in dominoes
            for place, text in placed_expressions(domino)
            for mention in _facts_in(text, place.part, kinds)
            for arguments in ways_to_fill(mention.name.text, blanks_of(domino), facts)
        )
    )


def fact_names(project: Project, domain: Domain) -> list[str]:
    """Every fact, those of disabled actions included, in order of first mention."""
    off = set(facts_on((a for a in project.actions if a.disabled), domain.facts))
    used = (n for n in facts_on(project.dominoes, domain.facts) if n in domain.facts or n in off)
    thought = (name for name in project.thoughts if name in domain.facts)
    return list(dict.fromkeys([*used, *thought, *domain.facts]))


def with_marks(project: Project, domain: Domain) -> Project:
    """Gives each fact a number of its own. A fact keeps its number for as long as it exists."""
    is_numbered = len(set(project.marks.values())) == len(project.marks)
    has_disabled = any(action.disabled for action in project.actions)
    names = [*domain.facts]
    if has_disabled or not is_numbered or len(domain.facts.keys() - project.marks.keys()) > 1:
        names = fact_names(project, domain)  # Slow, and only its order or its extras are wanted.
    # Two people can hand out the same number on two branches; the first fact keeps it.
    owners = {project.marks[name]: name for name in reversed(names) if name in project.marks}
    marks = {name: number for number, name in owners.items()}
    free = (number for number in count() if number not in owners)
    marks |= {name: next(free) for name in names if name not in marks}
    return project if marks == project.marks else replace(project, marks=marks)


def _facts_in(text: str, part: Part, kinds: Mapping[str, Kind]) -> list[Mention]:
    syntax = try_parse_line(text, part)
    return [m for m in mentions(syntax, part, kinds) if m.choice is None] if syntax else []
