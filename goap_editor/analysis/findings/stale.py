"""Scenarios and rules that speak of something that is gone, and so test less than they seem to."""

from collections.abc import Iterator

from goap_editor.analysis.findings.finding import Doubt, Finding
from goap_editor.analysis.scenarios.verdicts import titles
from goap_editor.model.domain import Domain
from goap_editor.model.errors import GoapError, did_you_mean
from goap_editor.model.project import Part, Place, Project, Scenario
from goap_editor.model.rules import read_rule
from goap_editor.model.templates import fill
from goap_editor.model.vocabulary import fact_names, ways_to_fill


def stale_rules(project: Project, domain: Domain) -> Iterator[Finding]:
    for row, line in enumerate(project.never_starts):
        if cause := rule_trouble(domain, line):
            message = f'The start "{line}" is not ruled out. {cause}'
            yield Finding(Doubt.STALE_RULE, Place(None, Part.NEVER_STARTS, row), message)
    if not project.scenarios:
        return
    off = (action for action in project.actions if action.disabled)
    actions = {action.name for action in domain.actions}
    actions |= {
        fill(a.name, way) for a in off for way in ways_to_fill(a.name, a.blanks, domain.facts)
    }
    dormant = set(fact_names(project, domain)) - set(domain.facts)
    for scenario, title in zip(project.scenarios, titles(project).values(), strict=True):
        for cause in _causes(scenario, domain, actions, dormant):
            message = f'Scenario "{title}": {cause}'
            yield Finding(Doubt.STALE_RULE, Place(scenario.key, Part.SCENARIO), message)


def rule_trouble(domain: Domain, line: str) -> str:
    try:
        read_rule(domain, line)
    except GoapError as error:
        return str(error)
    return ""


def _causes(
    scenario: Scenario, domain: Domain, actions: set[str], dormant: set[str]
) -> Iterator[str]:
    """What only a disabled action has is not gone."""
    plans = (*scenario.expected, *scenario.forbidden, scenario.never_uses)
    for name in sorted({name for plan in plans for name in plan} - actions):
        yield f'There is no action "{name}".{did_you_mean(name, actions)}'
    for name in sorted({*scenario.thoughts, *scenario.vary} - dormant - set(domain.facts)):
        yield f'There is no fact "{name}".{did_you_mean(name, domain.facts)}'
    for line in scenario.never_ends_with:
        if cause := rule_trouble(domain, line):
            yield f'No plan can end with "{line}". {cause}'
