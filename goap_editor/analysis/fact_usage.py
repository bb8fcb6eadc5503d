"""Who gives a fact, who needs it and who undoes it."""

from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum

from goap_editor.compiler.domain import Domain
from goap_editor.model.project import Place
from goap_editor.model.semantics import Comparison, Effect, Operation, Requisite, can_all_hold


class Role(StrEnum):
    GIVES = "gives"
    NEEDS = "needs"
    UNDOES = "undoes"
    READS = "reads"
    OPPOSES = "needs otherwise"


def roles_around_line(domain: Domain, place: Place) -> dict[Place, Role]:
    """Seen from one line: for `not alive`, it is dying that gives and reviving that undoes."""
    if place in domain.requisites:
        return _roles(domain, domain.requisites[place])
    if place in domain.effects:
        return _roles(domain, [effect.matching_requisite() for effect in domain.effects[place]])
    return {}


def roles_around_fact(domain: Domain, name: str) -> dict[Place, Role]:
    """Seen from having it: true, any value but none, or more than the least."""
    fact = domain.facts.get(name)
    if fact is None:
        return {}
    if name in domain.computed and domain.computed[name].follows:
        return _roles(domain, domain.computed[name].tests)
    return _roles(domain, [Requisite(fact, Comparison.GREATER, fact.low)])


def _roles(domain: Domain, tests: Iterable[Requisite]) -> dict[Place, Role]:
    wanted = defaultdict(list)
    for test in tests:
        wanted[test.fact].append(test)
    roles = {
        place: Role.READS
        for place, facts in domain.readers.items()
        if not wanted.keys().isdisjoint(facts)
    }
    for place, requisites in domain.requisites.items():
        if pairs := [(each, test) for each in requisites for test in wanted.get(each.fact, ())]:
            roles[place] = Role.NEEDS if any(map(can_all_hold, pairs)) else Role.OPPOSES
    for place, effects in domain.effects.items():
        if gives := [_gives(each, test) for each in effects for test in wanted.get(each.fact, ())]:
            roles[place] = Role.GIVES if any(gives) else Role.UNDOES
    return roles


def _gives(effect: Effect, test: Requisite) -> bool:
    return test.accepts(effect.number) if effect.operation is Operation.SET else effect.helps(test)
