"""Which facts vary, and which starts are ruled out. Both are saved with the project."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from goap_editor.analysis.explore.report import spell_values
from goap_editor.analysis.explore.varied_facts import (
    Variety,
    facts_to_vary,
    variable_among,
    variety_of,
)
from goap_editor.analysis.relevance import facts_that_matter
from goap_editor.compiler.state_rules import rule_trouble
from goap_editor.edits.completion import complete
from goap_editor.edits.scenarios import set_vary
from goap_editor.model.semantics import FactType
from goap_editor.ui.panels.line_list import LineList
from goap_editor.ui.state.workbench import Workbench
from goap_editor.ui.theme.colours import COLOURS
from goap_editor.ui.widgets.column import side_by_side, stack
from goap_editor.ui.widgets.text import Text, as_tooltip, button

_NAME = Qt.ItemDataRole.UserRole


class Settings(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.facts = QListWidget()
        self.facts.setProperty("role", "checklist")
        self.facts.setAccessibleName("Facts to vary")
        self.facts.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.facts.itemChanged.connect(self._take_ticks, Qt.ConnectionType.QueuedConnection)
        self._bench = bench
        self._listed: object = None
        document = bench.document
        self._bans = LineList(
            document,
            "such as aimed and not loaded",
            self._ban,
            lambda *at: complete(document.domain, *at),
        )
        everything = button("All that matter", lambda: self._vary(None), "link")
        nothing = button("None", lambda: self._vary(()), "link")
        rows = stack(self, spacing=6)
        rows.setContentsMargins(10, 8, 10, 10)
        rows.addLayout(side_by_side(Text("VARY", "heading"), everything, nothing))
        rows.addWidget(self.facts, 1)
        rows.addWidget(Text("RULE OUT", "heading"))
        rows.addWidget(Text("Starts that your game never has.", "muted"))
        rows.addWidget(self._bans)

    def refresh(self, explored: Variety) -> None:
        project, domain = self._bench.document.project, self._bench.document.domain
        goal = self._bench.planner.goal
        self._bans.show_lines(project.never_starts, partial(rule_trouble, domain))
        chosen = facts_to_vary(project, domain, goal) if goal else []
        mattering = facts_that_matter(domain, goal, project.thoughts) if goal else []
        facts = variable_among(domain, [*(fact.name for fact in mattering), *domain.facts])
        self.facts.blockSignals(True)
        if self._listed != facts:
            self._listed = facts
            self.facts.clear()
            self.facts.addItems([""] * len(facts))
        ticked, matters = set(chosen), set(mattering)
        for row, (fact, values) in enumerate(variety_of(project, domain, facts).items()):
            item, tried = self.facts.item(row), spell_values(fact, explored.get(fact, values))
            item.setText(fact.name if fact.type is FactType.FLAG else f"{fact.name}: {tried}")
            item.setData(_NAME, fact.name)
            item.setCheckState(Qt.CheckState.Checked if fact in ticked else Qt.CheckState.Unchecked)
            _describe(
                item,
                f"{fact.name}: {tried}",
                is_idle=fact not in matters and fact.name not in domain.computed,
            )
        self.facts.blockSignals(False)
        self.facts.viewport().update()

    def _take_ticks(self) -> None:
        items = map(self.facts.item, range(self.facts.count()))
        self._vary([i.data(_NAME) for i in items if i.checkState() is Qt.CheckState.Checked])

    def _vary(self, names: Iterable[str] | None) -> None:
        if goal := self._bench.planner.goal:
            self._bench.document.edit("Vary", partial(set_vary, goal=goal.key, facts=names))

    def _ban(self, lines: tuple[str, ...]) -> None:
        self._bench.document.edit("Rule Out", lambda old: replace(old, never_starts=lines))


def _describe(item: QListWidgetItem, tried: str, *, is_idle: bool) -> None:
    item.setToolTip(as_tooltip(tried + "\nIt cannot matter to this goal." * is_idle))
    item.setForeground(QColor(COLOURS.faint if is_idle else COLOURS.text))
