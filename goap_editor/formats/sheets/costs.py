"""Names the imported rows whose cost will not be what the sheet's reader would expect."""

import re
from collections.abc import Iterator

from goap_editor.compiler.domain import Domain
from goap_editor.formats.sheets.tables import Sheet
from goap_editor.language.expressions import readings
from goap_editor.model.project import Key, Part, Project

_DATE_OR_RANGE = re.compile(r"[0-9.]+ ?- ?[0-9.]+|[0-9]+([-/])[0-9]+\1[0-9]+")


def doubtful_costs(sheet: Sheet, project: Project, domain: Domain) -> Iterator[str]:
    """`project` is the one that the sheet was merged into. A word such as TBD reads as a fact."""
    causes = dict(_unknown_facts(project, domain))
    causes |= {m.place.owner: m.cause for m in domain.mistakes if m.place.part is Part.COST}
    in_any_case = {name.casefold(): place for name, place in sheet.places.items()}
    for action in project.actions:
        cause = causes.get(action.key)
        if not cause and _DATE_OR_RANGE.fullmatch(action.cost):
            cause = "It looks like a date or a range, but is worked out as a sum. Write one number."
        if cause and (
            place := sheet.places.get(action.name, in_any_case.get(action.name.casefold()))
        ):
            yield f'{place}: "{action.name}" costs "{action.cost}". {cause}'


def _unknown_facts(project: Project, domain: Domain) -> Iterator[tuple[Key | str | None, str]]:
    known = {*project.thoughts, *domain.computed}
    known.update(name for kind in project.agents for name in kind.thoughts)
    for place, formula in domain.calculations:
        for fact in (each.fact for each in readings(formula)) if place.part is Part.COST else ():
            if (
                fact.name not in known
                and fact not in domain.written
                and fact not in domain.unsteady
            ):
                counts = f'"{fact.name}" has no Thought, so it counts as {fact.spell(fact.blank)}.'
                yield place.owner, f"{counts} Write a number, or add that Thought."
