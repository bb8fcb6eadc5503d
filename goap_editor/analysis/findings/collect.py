"""All the warnings about a project: those that are seen at a glance, and those that take work."""

from collections.abc import Iterator, Sequence

from goap_editor.analysis.achievers import Achievers
from goap_editor.analysis.findings.dominated import dominated
from goap_editor.analysis.findings.finding import Doubt, Finding
from goap_editor.analysis.findings.fixes import disabling
from goap_editor.analysis.findings.free_loops import free_gainers, free_loops
from goap_editor.analysis.findings.logic import always_true, contradictions, unrequired_spending
from goap_editor.analysis.findings.stale_scenarios import stale_rules
from goap_editor.analysis.findings.typos import typos
from goap_editor.analysis.findings.unachievable import lacking, never_true
from goap_editor.analysis.findings.unreachable import Prober
from goap_editor.analysis.findings.witnesses import Witnesses
from goap_editor.analysis.relevance import helpers_of
from goap_editor.compiler.compile import compile_project
from goap_editor.compiler.domain import Domain
from goap_editor.model.agent_kinds import focused
from goap_editor.model.project import Domino, Part, Place, Project, is_for


def further_findings(
    project: Project, domain: Domain, quick: Sequence[Finding]
) -> Iterator[Finding | None]:
    """None after each piece of work. A domino is in doubt only if it is for all its kinds."""
    if not project.agents:
        yield from _for_one_kind(project, domain, quick)
        return
    found: dict[object, dict[str, Finding]] = {}
    dominoes: dict[object, Domino] = {domino.key: domino for domino in project.dominoes}
    for kind in project.agents:
        its_domain = compile_project(its_project := focused(project, kind.name))
        for finding in _for_one_kind(its_project, its_domain, quick):
            if finding:
                is_of_a_domino = finding.place.owner in dominoes
                identity = finding.doubt, finding.place, "" if is_of_a_domino else finding.message
                found.setdefault(identity, {})[kind.name] = finding
            yield None
    for by_kind in found.values():
        domino = dominoes.get((finding := next(iter(by_kind.values()))).place.owner)
        if all(k.name in by_kind for k in project.agents if domino and is_for(domino, k.name)):
            yield finding


def _for_one_kind(
    project: Project, domain: Domain, quick: Sequence[Finding]
) -> Iterator[Finding | None]:
    """With a mistake, most would rest on half a domino."""
    achievers = Achievers(domain)
    yield from (not_given := [*lacking(achievers), *never_true(achievers)])
    yield None
    advised = {
        (name, r.caption) for f in (*quick, *not_given) for name in f.facts for r in f.remedies
    }
    for finding in typos(project, domain):
        if not any((finding.place.owner, each.caption) in advised for each in finding.remedies):
            yield finding
    yield None
    yield from (contradicting := list(contradictions(domain)))
    if domain.mistakes:
        return
    for findings in (
        unrequired_spending(achievers),
        always_true(achievers),
        stale_rules(project, domain),
    ):
        yield from findings
        yield None
    helpers = {action.name for action in helpers_of(domain, domain.goals)}
    yield from _helping_no_goal(project, domain, helpers)
    yield from dominated(project, domain, helpers)
    blocking = (*contradicting, *(each for each in not_given if each.doubt is Doubt.NOTHING_GIVES))
    witnesses = Witnesses(domain, {action.name for action in free_gainers(domain)})
    prober = Prober(project, achievers, witnesses)
    yield from prober.findings({finding.place.owner for finding in blocking})
    yield from free_loops(domain, witnesses.beliefs)


def _helping_no_goal(project: Project, domain: Domain, helpers: set[str]) -> Iterator[Finding]:
    if not any(goal.conditions for goal in domain.goals):
        return
    helping = {action.key for action in domain.actions if action.name in helpers}
    names = {action.key: action.name for action in project.actions}
    for key, action in {action.key: action for action in domain.actions}.items():
        if key not in helping:
            message, remedies = f'"{names[key]}" helps no goal.', (disabling(action),)
            yield Finding(Doubt.HELPS_NO_GOAL, Place(key, Part.NAME), message, remedies=remedies)
