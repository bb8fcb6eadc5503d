"""Which facts are numbers to tune, rather than state."""

from goap_editor.compiler.domain import Domain
from goap_editor.model.project import Project
from goap_editor.model.semantics import FactType


def tuning_constants(project: Project, domain: Domain) -> set[str]:
    """The counters that are not computed, and that no action, event, reset or game changes."""
    counters = {name for name, fact in domain.facts.items() if fact.type is FactType.COUNTER}
    changing = {fact.name for fact in domain.written | domain.unsteady}
    decided_elsewhere = {
        each.name
        for each in project.declarations
        if each.formula or each.sensed or each.queue is not None
    }
    return counters - changing - decided_elsewhere
