"""Who gives a fact, who needs it and who undoes it."""

from enum import StrEnum

from goap_editor.model.domain import Domain
from goap_editor.model.meaning import Comparison, Operation, Requisite
from goap_editor.model.project import Place


class Role(StrEnum):
    GIVES = "gives"
    NEEDS = "needs"
    UNDOES = "undoes"
    OPPOSES = "needs otherwise"


def roles_around_line(domain: Domain, place: Place) -> dict[Place, Role]:
    """Seen from one line: for `not alive`, it is dying that gives and reviving that undoes."""
    if place in domain.requisites:
        return _roles(domain, domain.requisites[place])
    if place in domain.effects:
        return _roles(domain, domain.effects[place].matching_requisite())
    return {}


def roles_around_fact(domain: Domain, name: str) -> dict[Place, Role]:
    """Seen from having it: true, any value but none, or more than the least."""
    fact = domain.facts.get(name)
    return _roles(domain, Requisite(fact, Comparison.GREATER, fact.low)) if fact else {}


def _roles(domain: Domain, wanted: Requisite) -> dict[Place, Role]:
    roles = {
        place: Role.NEEDS if requisite.agrees_with(wanted) else Role.OPPOSES
        for place, requisite in domain.requisites.items()
        if requisite.fact.name == wanted.fact.name
    }
    for place, effect in domain.effects.items():
        if effect.fact.name == wanted.fact.name:
            is_set = effect.operation is Operation.SET
            gives = wanted.accepts(effect.number) if is_set else effect.helps(wanted)
            roles[place] = Role.GIVES if gives else Role.UNDOES
    return roles
