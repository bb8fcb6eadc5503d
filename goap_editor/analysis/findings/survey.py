"""All the warnings about a project: those that are seen at a glance, and those that take work."""

from collections.abc import Iterator, Sequence

from goap_editor.analysis.findings.beaten import always_beaten
from goap_editor.analysis.findings.finding import Doubt, Finding
from goap_editor.analysis.findings.free_loops import free_loops
from goap_editor.analysis.findings.lacking import lacking, never_true
from goap_editor.analysis.findings.logic import always_true, contradictions, unrequired_spending
from goap_editor.analysis.findings.mending import disabling
from goap_editor.analysis.findings.running import Prober
from goap_editor.analysis.findings.slips import slips
from goap_editor.analysis.findings.stale import stale_rules
from goap_editor.analysis.findings.typos import typos
from goap_editor.analysis.givers import Givers
from goap_editor.analysis.relevance import helpers_of
from goap_editor.compiler.compile import compile_project
from goap_editor.compiler.domain import Domain
from goap_editor.model.agent_kinds import focused
from goap_editor.model.project import Part, Place, Project, is_for


def further_findings(
    project: Project, domain: Domain, quick: Sequence[Finding]
) -> Iterator[Finding | None]:
    """None after each piece of work. A domino is in doubt only if it is for all its kinds."""
    if not project.agents:
        yield from _for_one_kind(project, domain, quick)
        return
    found: dict[object, dict[str, Finding]] = {}
    for kind in project.agents:
        its_domain = compile_project(its_project := focused(project, kind.name))
        for finding in _for_one_kind(its_project, its_domain, quick):
            if finding:
                is_of_a_domino = project.find(finding.place.owner) is not None
                identity = finding.doubt, finding.place, "" if is_of_a_domino else finding.message
                found.setdefault(identity, {})[kind.name] = finding
            yield None
    for by_kind in found.values():
        domino = project.find((finding := next(iter(by_kind.values()))).place.owner)
        if all(k.name in by_kind for k in project.agents if domino and is_for(domino, k.name)):
            yield finding


def _for_one_kind(
    project: Project, domain: Domain, quick: Sequence[Finding]
) -> Iterator[Finding | None]:
    """With a mistake, most would rest on half a domino."""
    givers = Givers(domain)
    yield from (not_given := [*lacking(givers), *never_true(givers)])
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
        unrequired_spending(givers),
        always_true(givers),
        stale_rules(project, domain),
    ):
        yield from findings
        yield None
    helpers = {action.name for action in helpers_of(domain, domain.goals)}
    yield from _helping_no_goal(project, domain, helpers)
    yield from always_beaten(project, domain, helpers)
    blocking = (*contradicting, *(each for each in not_given if each.doubt is Doubt.NOTHING_GIVES))
    prober = Prober(project, givers)
    yield from prober.findings({finding.place.owner for finding in blocking})
    yield from free_loops(domain, prober.witnesses)


def all_findings(project: Project, domain: Domain) -> list[Finding]:
    quick = slips(project, domain)
    return [*quick, *filter(None, further_findings(project, domain, quick))]


def _helping_no_goal(project: Project, domain: Domain, helpers: set[str]) -> Iterator[Finding]:
    if not any(goal.conditions for goal in domain.goals):
        return
    helping = {action.key for action in domain.actions if action.name in helpers}
    names = {action.key: action.name for action in project.actions}
    for key, action in {action.key: action for action in domain.actions}.items():
        if key not in helping:
            message, remedies = f'"{names[key]}" helps no goal.', (disabling(action),)
            yield Finding(Doubt.HELPS_NO_GOAL, Place(key, Part.NAME), message, remedies=remedies)
