"""Shows and edits whatever is selected: a domino, a fact, or else the project."""

from dataclasses import replace

from PySide6.QtCore import Signal

from goap_editor.model.project import Part, Place, Project, noun_for
from goap_editor.ui.panels.bound_field import BoundField
from goap_editor.ui.panels.form import Form
from goap_editor.ui.panels.inspector.agent_forms import DominoAgentSection, FactAgentSection
from goap_editor.ui.panels.inspector.domino_form import DominoForm
from goap_editor.ui.panels.inspector.fact_form import FactForm
from goap_editor.ui.panels.inspector.scenario_form import ScenarioForm
from goap_editor.ui.state.selection import Selection
from goap_editor.ui.state.workbench import Workbench
from goap_editor.ui.widgets.column import Column
from goap_editor.ui.widgets.text import Text


class Inspector(Column):
    heading_changed = Signal(str)
    show_requested = Signal()

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self._domino = DominoForm(bench)
        self._fact = FactForm(bench)
        self._domino_agent_section = DominoAgentSection(bench.document)
        self._fact_agent_section = FactAgentSection(bench.document)
        self._scenario = ScenarioForm(bench)
        self._project = Form()
        self._project_name = BoundField(bench.document, "project name", self._rename_project)
        self._project.add_row("Project", self._project_name)
        self._advice = Text(role="muted")
        pages = (
            self._domino,
            self._domino_agent_section,
            self._fact,
            self._fact_agent_section,
            self._scenario,
        )
        for page in (*pages, self._project, self._advice):
            self.rows.addWidget(page)
        bench.document.changed.connect(self._refresh)
        bench.selection.changed.connect(self._refresh)
        bench.selection.reveal_requested.connect(self._reveal)
        self._refresh()

    def _reveal(self, place: Place) -> None:
        if place.part in (Part.FORMULA, Part.SCENARIO):
            self.show_requested.emit()
        if place.part is Part.FORMULA:
            self._fact.focus_formula()

    def _refresh(self) -> None:
        selection, document = self._bench.selection, self._bench.document
        domino, fact = selection.domino, document.domain.facts.get(selection.fact or "")
        scenario = document.project.scenario(selection.scenario)
        heading, advice = "Inspector", ""
        if domino:
            self._domino.show_domino(domino)
            self._domino_agent_section.show_domino(domino)
            heading = f"Inspector: {noun_for(domino)}"
        elif fact:
            self._fact.show_fact(fact)
            self._fact_agent_section.show_fact(fact)
            heading = "Inspector: fact"
        elif scenario:
            self._scenario.show_scenario(scenario)
            heading = "Inspector: scenario"
        elif selection.keys:
            advice = _about_several(selection, document.project)
        else:
            self._project_name.show_text(document.project.name)
            advice = "Select a domino, a Thought or a scenario to edit it here."
        self._domino.setVisible(domino is not None)
        self._domino_agent_section.setVisible(domino is not None)
        self._fact_agent_section.setVisible(fact is not None)
        self._fact.setVisible(fact is not None)
        self._scenario.setVisible(scenario is not None)
        self._project.setVisible(not (fact or scenario or selection.keys))
        self._advice.show_text(advice)
        self.heading_changed.emit(heading)

    def _rename_project(self, name: str) -> None:
        self._bench.document.edit("Rename Project", lambda old: replace(old, name=name.strip()))


def _about_several(selection: Selection, project: Project) -> str:
    if selection.group:
        return f'The group "{selection.group}". Enter renames it. C collapses or expands it.'
    if selection.keys <= {note.key for note in project.notes}:
        return "Double-click a note to write on it."
    return f"{len(selection.keys):,} are selected. Ctrl+G groups them. Select one to edit it here."
