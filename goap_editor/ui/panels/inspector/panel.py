"""Shows and edits whatever is selected: dominoes, a fact or a scenario."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from goap_editor.model.project import Domino, noun_for
from goap_editor.ui.panels.inspector.agent_forms import DominoAgentSection, FactAgentSection
from goap_editor.ui.panels.inspector.domino_form import DominoForm
from goap_editor.ui.panels.inspector.fact_form import FactForm
from goap_editor.ui.panels.inspector.scenario_form import ScenarioForm
from goap_editor.ui.panels.inspector.several_form import SeveralForm
from goap_editor.ui.state.change import Change
from goap_editor.ui.state.workbench import Workbench
from goap_editor.ui.widgets.column import Column
from goap_editor.ui.widgets.text import Text
from goap_editor.wording import counted


class Inspector(Column):
    heading_changed = Signal(str)

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.has_subject = False
        self._bench = bench
        self._advice = Text(role="muted")
        self._domino = DominoForm(bench)
        self._several = SeveralForm(bench.document)
        self._domino_agents = DominoAgentSection(bench.document)
        self._fact = FactForm(bench)
        self._fact_agents = FactAgentSection(bench.document)
        self._scenario = ScenarioForm(bench)
        self._pages: tuple[QWidget, ...] = (
            self._advice,
            self._domino,
            self._several,
            self._domino_agents,
            self._fact,
            self._fact_agents,
            self._scenario,
        )
        for page in self._pages:
            self.rows.addWidget(page)
        bench.document.changed.connect(self._follow)
        bench.selection.changed.connect(self._refresh)

    def focus_formula(self) -> None:
        self._fact.focus_formula()

    def _follow(self, change: Change) -> None:
        if not change.is_layout_only:
            self._refresh()

    def _refresh(self) -> None:
        heading, due = self._fill_pages()
        self.has_subject = bool(due)
        if due:  # Otherwise the whole panel is about to go.
            for page in sorted(self._pages, key=lambda page: page in due):
                page.setVisible(page in due)
            self.heading_changed.emit(f"Inspector: {heading}")

    def _fill_pages(self) -> tuple[str, list[QWidget]]:
        """Returns a word for what is selected, and the pages that show it."""
        selection, document = self._bench.selection, self._bench.document
        if fact := document.domain.facts.get(selection.fact or ""):
            self._fact.show_fact(fact)
            self._fact_agents.show_fact(fact)
            return "fact", [self._fact, self._fact_agents]
        if scenario := document.project.scenario(selection.scenario):
            self._scenario.show_scenario(scenario)
            return "scenario", [self._scenario]
        keys = selection.keys
        dominoes = [each for each in document.project.dominoes if each.key in keys] if keys else []
        if not dominoes:
            return "", []
        self._domino_agents.show_dominoes(dominoes)
        if len(dominoes) == 1:
            self._domino.show_domino(dominoes[0])
            return noun_for(dominoes[0]), [self._domino, self._domino_agents]
        self._several.show_dominoes(dominoes)
        self._advice.setText(_about_several(dominoes, selection.group))
        return f"{len(dominoes):,} dominoes", [self._advice, self._several, self._domino_agents]


def _about_several(dominoes: Sequence[Domino], group: str) -> str:
    nouns = Counter(map(noun_for, dominoes))
    which = " and ".join(counted(number, noun) for noun, number in nouns.items())
    keys = " On the canvas, Enter renames their group, and C collapses or expands it."
    return f"An edit here changes {which}." + (keys if group else "")
