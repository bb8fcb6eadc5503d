"""Things that are allowed but probably not meant. They warn, and block nothing."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache

from goap_editor.analysis.slips import Finding, slips
from goap_editor.model.domain import Condition, Domain, Filling, Target
from goap_editor.model.errors import did_you_mean
from goap_editor.model.expressions import spell
from goap_editor.model.meaning import Effect, Kind, Requisite
from goap_editor.model.project import Part, Place, Project


def findings(project: Project, domain: Domain) -> list[Finding]:
    givers = _Givers(domain)
    # A computed fact is a sensor, and is meant to be false at times.
    sensed = (
        {
            place
            for place, facts in domain.readers.items()
            if any(
                each.name in domain.computed and not domain.computed[each.name].follows
                for each in facts
            )
        }
        if domain.computed
        else set()
    )
    lacking = [each for each in givers.lacking(domain.dominoes) if each.place not in sensed]
    return [*slips(project, domain), *lacking, *givers.never_true(), *_case_twins(domain)]


def missing_for(domain: Domain, goal: Target) -> list[Finding]:
    """The requisites that nothing gives, on the ways back from this goal.

    The way back ends at a requisite that holds from the start, or that can be reached.
    """
    givers = _Givers(domain)
    reachable = givers.reachable()
    blocked: set[Requisite] = set()
    owners: dict[str | None, Filling | Target] = {None: goal}
    pending = list(goal.conditions.values())
    while pending:
        condition = pending.pop()
        for test in () if _is_met(condition, reachable) else condition.tests:
            if test not in blocked and test not in reachable:
                blocked.add(test)
                for action in givers.of(test):
                    if owners.setdefault(action.name, action) is action:
                        pending += action.conditions.values()
    return givers.lacking([d for d in domain.dominoes if d is goal or owners.get(d.name) is d])


def explain_no_plan(domain: Domain, goal: Target) -> list[str]:
    """Sentences for a goal that is proved impossible."""
    if missing := missing_for(domain, goal):
        return [finding.message for finding in missing]
    reachable = _Givers(domain).reachable()
    if stuck := [c.text for c in goal.conditions.values() if not _is_met(c, reachable)]:
        return [
            f'Whatever gives "{requisite}" waits, in a circle, for something that cannot come '
            "first. A Thought can break the circle."
            for requisite in stuck
        ]
    return [
        "Something gives each requisite, but no order of actions makes all of the goal hold at "
        "once. Look for effects that undo what is needed, or counters that run out."
    ]


def _is_met(condition: Condition, reachable: set[Requisite]) -> bool:
    return any(map(reachable.issuperset, condition.cases))


class _Givers:
    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        self._writers: defaultdict[str, list[tuple[Filling, Effect]]] = defaultdict(list)
        for action in domain.actions:
            for _, effect in action.changes.values():
                self._writers[effect.fact.name].append((action, effect))
        self.of = cache(self._of)
        self._is_given = cache(self._can_be_had)

    def _of(self, requisite: Requisite) -> list[Filling]:
        writers = self._writers.get(requisite.fact.name, ())
        return [action for action, effect in writers if effect.helps(requisite)]

    def _can_be_had(self, test: Requisite) -> bool:
        writers = self._writers.get(test.fact.name, ())
        return test.holds(self._domain.start) or any(effect.helps(test) for _, effect in writers)

    def reachable(self) -> set[Requisite]:
        """The requisites that could be met if nothing were ever undone."""
        waiting = {test for tests in self._domain.requisites.values() for test in tests}
        met = {requisite for requisite in waiting if requisite.holds(self._domain.start)}
        while fresh := {
            requisite
            for requisite in waiting - met
            if any(
                all(_is_met(condition, met) for condition in action.conditions.values())
                for action in self.of(requisite)
            )
        }:
            met |= fresh
        return met

    def lacking(self, dominoes: Collection[Filling | Target]) -> list[Finding]:
        """A template's line is lacking only if it is so for all these fillings."""
        found: dict[Place, Finding] = {}
        served = set()
        advice = cache(self._advice)
        for domino in dominoes:
            for place, condition in domino.conditions.items():
                if any(all(map(self._is_given, case)) for case in condition.cases):
                    served.add(place)
                elif place not in found:
                    tests = [test for test in condition.tests if not self._is_given(test)]
                    needs = f'"{domino.name}" needs "{condition.text}", which nothing gives.'
                    found[place] = Finding(
                        place, needs + next(filter(None, map(advice, tests)), "")
                    )
        return [finding for place, finding in found.items() if place not in served]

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
        if computed := self._domain.computed.get(fact.name):
            return (
                f' Unless a Thought overrides it, it is computed from "{spell(computed.formula)}".'
            )
        for choice in self._domain.facts.values() if fact.kind is Kind.FLAG else ():
            if fact.name in choice.values and fact.name not in self._writers:
                return f' Did you mean "{choice.name} == {fact.name}"?'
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
