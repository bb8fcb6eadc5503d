"""Every fact in use, with the value that plans start from."""

from collections.abc import Set
from itertools import pairwise

from PySide6.QtWidgets import QLineEdit, QWidget

from goap_editor.edits.completion import complete
from goap_editor.edits.facts import add_thought
from goap_editor.errors import LineError, Span
from goap_editor.language.statements import parse_line
from goap_editor.model.project import Part, Place
from goap_editor.model.semantics import Fact
from goap_editor.ui.panels.thoughts.thought_row import ThoughtRow
from goap_editor.ui.state.change import Change
from goap_editor.ui.state.document import Document
from goap_editor.ui.state.typed_edits import remarks, try_edit
from goap_editor.ui.state.workbench import Workbench
from goap_editor.ui.theme.styling import icon, set_role
from goap_editor.ui.widgets.column import Column, stack
from goap_editor.ui.widgets.field import Field, Leave
from goap_editor.ui.widgets.text import Text, button, discard

_MOST_ROWS = 100
"""Each is several widgets, so a thousand would take seconds."""
_EXAMPLES = "Such as: has-gun, not alive, at = farm, ammo = 6. Or a formula: near = distance < 10"


def facts_in_order(document: Document) -> list[Fact]:
    """By their marks, so that a row stays where it is as facts are added and renamed."""
    return sorted(document.domain.facts.values(), key=lambda f: document.project.marks[f.name])


def _fault_in(typed: str) -> Span | None:
    try:
        parse_line(typed, Part.EFFECTS)
    except LineError as error:
        return error.span
    return None


class ThoughtsPanel(Column):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(spacing=4)
        self.thought_rows: dict[str, ThoughtRow] = {}
        self._bench = bench
        self._list = stack(spacing=0)
        self._empty = Text(
            "What is true at the start. Facts appear here as you type them on dominoes.",
            "muted",
        )
        self._entry = Field()
        self._entry.setAccessibleName("New Thought")
        self._entry.complete = lambda *at: complete(bench.document.domain, *at)
        self._entry.left.connect(self._leave_entry)
        self._remark = Text()
        self._add = button("Add Thought", self.begin_adding, "link")
        self._add.setIcon(icon("plus-bold", "accent"))
        self._filter, self._left_out = QLineEdit(), Text(role="muted")
        self._filter.setPlaceholderText("Find a fact")
        self._filter.setAccessibleName("Find a fact")
        self._filter.setClearButtonEnabled(True)
        self._filter.hide()
        self._filter.textChanged.connect(lambda: self._refresh())
        self.rows.addWidget(self._filter)
        self.rows.addLayout(self._list)
        for widget in (self._left_out, self._empty, self._entry, self._remark, self._add):
            self.rows.addWidget(widget)
        self._end_adding()
        self._refresh()
        bench.document.changed.connect(self._follow)
        bench.document.opened.connect(self._end_adding)
        bench.document.commit_requested.connect(self._commit)
        bench.selection.changed.connect(self._show_selection)
        bench.selection.reveal_requested.connect(self._reveal)

    def begin_adding(self) -> None:
        self._entry.show()
        self._entry.setFocus()
        self._remark.show_text(_EXAMPLES, "muted")
        self.scroll_to(self._remark)

    def _leave_entry(self, how: Leave) -> None:
        if how is Leave.ESCAPE or not self._entry.text().strip():
            self._end_adding()
        elif self._commit() and how is Leave.ENTER:
            self.begin_adding()

    def _commit(self) -> bool:
        """A line that is refused stays in the field, to be mended."""
        typed = self._entry.text()
        if not typed.strip():
            return False
        refusal = try_edit(self._bench.document, "Add Thought", lambda old: add_thought(old, typed))
        if refusal:
            self._remark.show_text(refusal, "mistake")
            self._entry.underline(_fault_in(typed))
        else:
            self._end_adding()
        return not refusal

    def _end_adding(self) -> None:
        self._entry.clear()
        self._entry.hide()
        self._remark.hide()

    def _follow(self, change: Change) -> None:
        if change.facts:
            self._refresh(change.facts)

    def _refresh(self, changed: Set[str] = frozenset()) -> None:
        """Fills the rows that are new, and those of the facts that have `changed`."""
        document, old_rows = self._bench.document, set(self.thought_rows.values())
        facts = self._facts_to_show()
        if [(f.name, f.type) for f in facts] != [
            (n, r.fact.type) for n, r in self.thought_rows.items()
        ]:
            self._rebuild_rows(facts)
        mistakes = {
            at.owner: each for at, each in remarks(document.domain, document.findings).items()
        }
        formulas = {each.name: each.formula for each in document.project.declarations}
        for fact in facts:
            row = self.thought_rows[fact.name]
            if fact.name in changed or row not in old_rows:
                row.show_thought(fact, formulas.get(fact.name, ""), mistakes.get(fact.name))
        self._empty.setVisible(not document.domain.facts)

    def _facts_to_show(self) -> list[Fact]:
        facts = facts_in_order(self._bench.document)
        self._filter.setVisible(is_long := len(facts) > _MOST_ROWS)
        wanted = self._filter.text().strip().casefold() * is_long
        found = [fact for fact in facts if wanted in fact.name.casefold()]
        shown = sorted(found, key=lambda fact: fact.name.casefold() != wanted)[:_MOST_ROWS]
        hidden = len(facts) - len(shown)
        self._left_out.show_text(f"{hidden:,} more. Find them by name, above." * bool(hidden))
        return shown

    def _rebuild_rows(self, facts: list[Fact]) -> None:
        kinds = {fact.name: fact.type for fact in facts}
        old = self.thought_rows
        for name in [name for name, row in old.items() if kinds.get(name) is not row.fact.type]:
            self._list.removeWidget(old[name])
            discard(old.pop(name))
        self.thought_rows = {f.name: old.get(f.name) or ThoughtRow(self._bench, f) for f in facts}
        for position, row in enumerate(self.thought_rows.values()):
            item = self._list.itemAt(position)
            if item is None or item.widget() is not row:
                self._list.insertWidget(position, row)
        stops: list[QWidget] = [
            w for row in self.thought_rows.values() for w in (row.control, row.more)
        ]
        for first, second in pairwise([*stops, self._entry, self._add]):
            QWidget.setTabOrder(first, second)

    def _show_selection(self) -> None:
        for name, row in self.thought_rows.items():
            if name == self._bench.selection.fact or row.property("role"):
                set_role(row, "chosen-row" if name == self._bench.selection.fact else "")

    def _reveal(self, place: Place) -> None:
        if place.owner in self._bench.document.domain.facts.keys() - self.thought_rows.keys():
            self._filter.setText(str(place.owner))
        if isinstance(place.owner, str) and place.owner in self.thought_rows:
            self.scroll_to(self.thought_rows[place.owner])
