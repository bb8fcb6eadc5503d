"""How each fact is shown: the number that picks its colour and pips, and its wires."""

from dataclasses import replace
from itertools import count

from goap_editor.compiler.domain import Domain
from goap_editor.compiler.mentioned_facts import fact_names
from goap_editor.model.project import Project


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


def set_wires(project: Project, fact: str, always: bool | None) -> Project:
    """None leaves it to the number of its links."""
    others = {name: each for name, each in project.wires.items() if name != fact}
    return replace(project, wires=others if always is None else {**others, fact: always})
