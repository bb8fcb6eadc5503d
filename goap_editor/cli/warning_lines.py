"""The warnings that could change an answer unnoticed, as lines to print."""

from goap_editor.analysis.findings.finding import sort_out
from goap_editor.analysis.findings.misreadings import misreadings
from goap_editor.compiler.domain import Domain
from goap_editor.model.project import Project

_MOST = 5


def warnings(project: Project, domain: Domain) -> list[str]:
    shown, _ = sort_out(project, misreadings(project, domain))
    lines = [f"Warning: {finding.message}" for finding in shown]
    return lines if len(lines) <= _MOST else [*lines[:_MOST], f"And {len(lines) - _MOST:,} more."]
