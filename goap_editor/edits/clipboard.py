"""Copying and pasting dominoes. What is copied is a small project of its own."""

from collections.abc import Collection
from dataclasses import replace

from goap_editor.compiler.compile import compile_project
from goap_editor.compiler.mentioned_facts import fact_names, facts_on
from goap_editor.edits.dominoes import add_domino, delete, numbered, shifted, write_note
from goap_editor.edits.groups import set_collapsed, set_group
from goap_editor.model.groups import groups_of
from goap_editor.model.project import (
    Key,
    Note,
    Part,
    Place,
    Point,
    Project,
    blanks_of,
    new_key,
)


def extract(project: Project, keys: Collection[Key]) -> Project:
    """A clipping: the dominoes as a project of their own, with their facts' pins and formulas."""
    others = {*(d.key for d in project.dominoes), *(n.key for n in project.notes)} - set(keys)
    torn = [key for each in groups_of(project).values() if not each <= set(keys) for key in each]
    kept = set_group(delete(project, others), set(torn), "")
    domain = compile_project(project)
    used = set(facts_on(kept.dominoes, domain.facts))
    used |= {blank.choice for domino in kept.dominoes for blank in blanks_of(domino)}
    for name in reversed(list(domain.computed)):
        if name in used:
            used |= {fact.name for fact in domain.readers.get(Place(name, Part.FORMULA), ())}
    return Project(
        declarations=tuple(each for each in project.declarations if each.name in used),
        actions=kept.actions,
        goals=kept.goals,
        notes=kept.notes,
        collapsed=kept.collapsed,
        positions=kept.positions,
    )


def paste(project: Project, clipping: Project, shift: Point) -> tuple[Project, list[Key]]:
    """Adds copies, which drop their ids, and returns their keys too."""
    known = {
        *fact_names(project, compile_project(project)),
        *(each.name for each in project.declarations),
    }
    pins = tuple(replace(each, id="") for each in clipping.declarations if each.name not in known)
    project = replace(project, declarations=(*project.declarations, *pins))
    keys = []
    positions = shifted(clipping, clipping.positions, shift)
    groups: dict[str, str] = {}
    for name in groups_of(clipping):
        groups[name] = numbered(name, {*groups_of(project), *groups.values()})
    for domino in clipping.dominoes:
        kinds = tuple(kind.name for kind in project.agents if kind.name in domino.kinds)
        copy = replace(
            domino, key=new_key(), id="", kinds=kinds, group=groups.get(domino.group, "")
        )
        project = add_domino(project, copy, positions[domino.key])
        keys.append(copy.key)
    for note in clipping.notes:
        project = write_note(project, twin := Note(note.text), positions[note.key])
        keys.append(twin.key)
    return set_collapsed(project, [groups[name] for name in clipping.collapsed], True), keys
