"""Turns typed text into edits, alike for the canvas and the panels."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from goap_editor.analysis.findings.finding import Finding, sort_out
from goap_editor.analysis.findings.misreadings import misreadings
from goap_editor.compiler.compile import compile_project
from goap_editor.compiler.domain import Domain, Mistake
from goap_editor.edits.dominoes import type_at
from goap_editor.edits.facts import set_formula
from goap_editor.edits.rename import rename_fact
from goap_editor.errors import GoapError, Span
from goap_editor.language.statements import split_lines
from goap_editor.language.tokens import normal
from goap_editor.model.project import Part, Place, Project, text_at
from goap_editor.ui.state.document import Document
from goap_editor.ui.state.workbench import Workbench


def commit_text(document: Document, place: Place, text: str) -> None:
    before = document.project.find(place.owner)
    if before is None or text == text_at(before, place):
        return
    label = "Rename" if place.part is Part.NAME else f"Edit {place.part.title()}"
    document.edit(label, lambda project: type_at(project, place, text))
    name = document.project.domino(before.key).name
    if place.part is Part.NAME and text.strip() not in ("", name):
        document.status_message.emit(
            f'The name "{text.strip()}" is taken, so this one is "{name}".'
        )


def remarks(domain: Domain, findings: Iterable[Finding]) -> dict[Place, Mistake]:
    """What to say beside each field: its mistake, or else a warning about a part of its text."""
    doubts = {f.place: Mistake(f.place, "", f.message, span=f.span) for f in findings if f.span}
    return doubts | {mistake.place: mistake for mistake in domain.mistakes}


def _remark_at(project: Project, place: Place) -> Mistake | None:
    domain = compile_project(project)
    return remarks(domain, sort_out(project, misreadings(project, domain))[0]).get(place)


def mistake_if_typed(project: Project, place: Place, text: str) -> Mistake | None:
    """Several lines at once are checked once they have been split."""
    if place.part is Part.FORMULA:
        return _remark_at(set_formula(project, str(place.owner), text), place)
    if not text.strip() or (
        place.part in (Part.REQUISITES, Part.EFFECTS) and split_lines(text)[1:]
    ):
        return None
    mistake = _remark_at(type_at(project, place, text), place)
    if mistake and mistake.span:
        indent = len(text) - len(text.lstrip())
        return replace(mistake, span=Span(mistake.span.start + indent, mistake.span.end + indent))
    return mistake


def try_edit(document: Document, label: str, change: Callable[[Project], Project]) -> str:
    """Returns why the edit was refused, or nothing if it was made."""
    try:
        document.edit(label, change)
    except GoapError as error:
        return str(error)
    return ""


def try_rename_fact(bench: Workbench, old: str, typed: str) -> str:
    document, new = bench.document, normal(typed.strip())
    merges = new != old and new in document.project.marks
    problem = try_edit(document, "Rename Fact", lambda project: rename_fact(project, old, new))
    if not problem:
        bench.selection.select_fact(new)
        if merges:
            document.status_message.emit(f'"{old}" is merged into "{new}". Undo parts them again.')
    return problem
