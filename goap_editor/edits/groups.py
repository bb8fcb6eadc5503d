"""Edits to groups of dominoes."""

from collections.abc import Collection
from dataclasses import replace

from goap_editor.model.groups import folded_away, groups_of
from goap_editor.model.project import Key, Project


def set_group(project: Project, keys: Collection[Key], name: str) -> Project:
    """With no name, they leave their groups."""
    name = " ".join(name.split())
    actions = (replace(a, group=name) if a.key in keys else a for a in project.actions)
    goals = (replace(g, group=name) if g.key in keys else g for g in project.goals)
    return without_empty_groups(replace(project, actions=tuple(actions), goals=tuple(goals)))


def rename_group(project: Project, old: str, new: str) -> Project:
    """To another group's name, it merges the two."""
    new = " ".join(new.split()) or old
    renamed = set_group(project, groups_of(project).get(old, ()), new)
    return set_collapsed(renamed, [new], old in project.collapsed)


def set_collapsed(project: Project, names: Collection[str], collapsed: bool) -> Project:
    others = project.collapsed.difference(names)
    return without_empty_groups(
        replace(project, collapsed=others.union(names) if collapsed else others)
    )


def without_empty_groups(project: Project) -> Project:
    return replace(project, collapsed=frozenset(folded_away(project).values()))
