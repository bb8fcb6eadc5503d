"""Groups of dominoes. A group exists for as long as a domino names it."""

from collections import defaultdict

from goap_editor.model.project import Key, Project


def groups_of(project: Project) -> dict[str, frozenset[Key]]:
    members = defaultdict(set)
    for domino in project.dominoes:
        if domino.group:
            members[domino.group].add(domino.key)
    return {name: frozenset(keys) for name, keys in members.items()}


def folded_away(project: Project) -> dict[Key, str]:
    """Each member of a collapsed group, with the group's name."""
    dominoes = project.dominoes if project.collapsed else ()
    return {domino.key: domino.group for domino in dominoes if domino.group in project.collapsed}
