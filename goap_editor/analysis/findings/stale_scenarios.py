"""Scenarios and rules that speak of something that is gone, and so test less than they seem to."""

from collections.abc import Iterator

from goap_editor.analysis.findings.finding import Doubt, Finding
from goap_editor.analysis.scenarios.names import Names
from goap_editor.analysis.scenarios.verdicts import titles
from goap_editor.compiler.domain import Domain
from goap_editor.compiler.state_rules import rule_trouble
from goap_editor.model.project import Part, Place, Project


def stale_rules(project: Project, domain: Domain) -> Iterator[Finding]:
    for row, line in enumerate(project.never_starts):
        if cause := rule_trouble(domain, line):
            message = f'The start "{line}" is not ruled out. {cause}'
            yield Finding(Doubt.STALE_RULE, Place(None, Part.NEVER_STARTS, row), message)
    names = Names(project, domain)
    for scenario, title in zip(project.scenarios, titles(project).values(), strict=True):
        for cause in names.leftovers(scenario):
            message = f'Scenario "{title}": {cause}'
            yield Finding(Doubt.STALE_RULE, Place(scenario.key, Part.SCENARIO), message)
