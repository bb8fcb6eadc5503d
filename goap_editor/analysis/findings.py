"""Things that are allowed but probably not meant. They warn, and block nothing."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from goap_editor.model.domain import Domain, Step, Target
from goap_editor.model.errors import did_you_mean
from goap_editor.model.meaning import Effect, Kind, Requisite
from goap_editor.model.project import Part, Place


@dataclass(frozen=True, slots=True)
class Finding:
    place: Place
    message: str


def findings(domain: Domain) -> list[Finding]:
    givers = _Givers(domain)
    lacking = givers.lacking(set(domain.requisites.values()))
    return [*lacking, *givers.never_true(), *_case_twins(domain)]


def missing_for(domain: Domain, goal: Target) -> list[Finding]:
    """The requisites that nothing gives, on the ways back from this goal.

    The way back ends at a requisite that holds from the start, or that can be reached.
    """
    givers = _Givers(domain)
    reachable = givers.reachable()
    blocked: set[Requisite] = set()
    owners = {goal.key}
    pending = list(goal.requisites)
    while pending:
        requisite = pending.pop()
        if requisite not in blocked and requisite not in reachable:
            blocked.add(requisite)
            for action in givers.of(requisite):
                owners.add(action.key)
                pending += action.requisites
    return [each for each in givers.lacking(blocked) if each.place.owner in owners]


def explain_no_plan(domain: Domain, goal: Target) -> list[str]:
    """Sentences for a goal that is proved impossible."""
    if missing := missing_for(domain, goal):
        return [finding.message for finding in missing]
    reachable = _Givers(domain).reachable()
    if stuck := [requisite for requisite in goal.requisites if requisite not in reachable]:
        return [
            f'Whatever gives "{requisite}" waits, in a circle, for something that cannot come '
            "first. A Thought can break the circle."
            for requisite in stuck
        ]
    return [
        "Something gives each requisite, but no order of actions makes all of the goal hold at "
        "once. Look for effects that undo what is needed, or counters that run out."
    ]


class _Givers:
    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        self._writers: defaultdict[str, list[tuple[Step, Effect]]] = defaultdict(list)
        for action in domain.actions:
            for effect in action.effects:
                self._writers[effect.fact.name].append((action, effect))
        self.of = cache(self._of)

    def _of(self, requisite: Requisite) -> list[Step]:
        writers = self._writers.get(requisite.fact.name, ())
        return [action for action, effect in writers if effect.helps(requisite)]

    def reachable(self) -> set[Requisite]:
        """The requisites that could be met if nothing were ever undone."""
        waiting = set(self._domain.requisites.values())
        met = {requisite for requisite in waiting if requisite.holds(self._domain.start)}
        while fresh := {
            requisite
            for requisite in waiting - met
            if any(met.issuperset(action.requisites) for action in self.of(requisite))
        }:
            met |= fresh
        return met

    def lacking(self, among: set[Requisite]) -> Iterator[Finding]:
        domain = self._domain
        nodes: list[Step | Target] = [*domain.actions, *domain.goals]
        names: dict[object, str] = {node.key: node.name for node in nodes}
        advice = cache(self._advice)
        for place, requisite in domain.requisites.items():
            if requisite in among and not requisite.holds(domain.start) and not self.of(requisite):
                needs = f'"{names[place.owner]}" needs "{requisite}", which nothing gives.'
                yield Finding(place, needs + advice(requisite))

    def never_true(self) -> Iterator[Finding]:
        """A soldier who was never `alive` can blow himself up unnoticed."""
        for name, writers in self._writers.items():
            action, effect = writers[0]
            is_off = effect.fact.kind is Kind.FLAG and not self._domain.start[effect.fact.index]
            if is_off and not any(each.number for _, each in writers):
                yield Finding(
                    Place(name, Part.THOUGHT),
                    f'"{action.name}" gives "{effect}", but "{name}" is never true. '
                    "Should its Thought be on?",
                )

    def _advice(self, requisite: Requisite) -> str:
        fact = requisite.fact
        if fact.name not in self._writers:
            return did_you_mean(fact.name, self._writers)
        if fact.kind is Kind.CHOICE:
            given = [fact.spell(effect.number) for _, effect in self._writers[fact.name]]
            return did_you_mean(fact.spell(requisite.number), given)
        return ""


def _case_twins(domain: Domain) -> Iterator[Finding]:
    groups = [(None, "facts", tuple(domain.facts))]
    facts = domain.facts.values()
    named = [(fact.name, f'values of "{fact.name}"', fact.values) for fact in facts]
    for owner, what, names in (*groups, *named):
        seen: dict[str, str] = {}
        for name in names:
            twin = seen.setdefault(name.casefold(), name)
            if twin != name:
                message = f'"{twin}" and "{name}" are two {what}, but differ only in case.'
                yield Finding(Place(owner or name, Part.NAME), message)
