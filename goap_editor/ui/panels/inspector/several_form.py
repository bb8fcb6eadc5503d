"""The inspector's page for several dominoes. An edit changes them all, as one step of history."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from goap_editor.edits.completion import complete
from goap_editor.edits.dominoes import set_disabled
from goap_editor.edits.groups import set_group
from goap_editor.edits.many import put_dominoes, shared_lines, with_line
from goap_editor.model.project import Action, Domino, Part, Place, lines_of
from goap_editor.ui.panels.bound_field import BoundField
from goap_editor.ui.panels.form import Form
from goap_editor.ui.panels.inspector.line_fields import LineFields
from goap_editor.ui.panels.setting_editors import common
from goap_editor.ui.state.document import Document
from goap_editor.ui.state.typed_edits import mistake_if_typed, remarks
from goap_editor.ui.widgets.tick_box import TickBox


class SeveralForm(Form):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._dominoes: Sequence[Domino] = ()
        self._actions: Sequence[Action] = ()
        self._shared: dict[Part, list[str]] = {}
        self._cost = BoundField(document, Part.COST, self._write_cost)
        self._cost.field.complete = lambda *at: complete(document.domain, *at)
        self._halves = {
            half: LineFields(document, half, "add one to all", partial(self._write_line, half))
            for half in (Part.REQUISITES, Part.EFFECTS)
        }
        self._group = BoundField(document, "group", self._write_group)
        self._group.field.setPlaceholderText("such as Combat")
        self._enabled = TickBox("Use in plans")
        self._enabled.clicked.connect(self._enable)
        self.add_row("Cost", self._cost)
        self.add_row("Requisites", self._halves[Part.REQUISITES], "Those that they all have.")
        self.add_row("Effects", self._halves[Part.EFFECTS], "Those that all the actions have.")
        self.add_row("Group", self._group, "Dominoes of one group share a frame on the canvas.")
        self.add_row("", self._enabled)

    def show_dominoes(self, dominoes: Sequence[Domino]) -> None:
        self._dominoes = dominoes
        self._actions = actions = [each for each in dominoes if isinstance(each, Action)]
        self._show_half(Part.REQUISITES)
        if actions:
            self._show_half(Part.EFFECTS)
            cost = common(action.cost for action in actions)
            self._show(self._cost, cost, Place(actions[0].key, Part.COST))
            self._enabled.show_ticks(not action.disabled for action in actions)
        self._group.show_text(common(each.group for each in dominoes))
        for widget in (self._cost, self._halves[Part.EFFECTS], self._enabled):
            self.rows.setRowVisible(widget, bool(actions))
        self.chain_tabs()

    def _owners(self, half: Part) -> Sequence[Domino]:
        return self._actions if half is Part.EFFECTS else self._dominoes

    def _show_half(self, half: Part) -> None:
        first = self._owners(half)[0]
        shared = self._shared[half] = [*shared_lines(self._owners(half), half), ""]
        own = [*lines_of(first, half), ""]
        for line, field in self._halves[half].for_lines(len(shared) - 1):
            self._show(field, shared[line], Place(first.key, half, own.index(shared[line])))

    def _show(self, field: BoundField, text: str | None, place: Place) -> None:
        """The first domino stands for all, where the text has a mistake."""
        document = self._document
        mistake = remarks(document.domain, document.findings).get(place) if text else None
        field.show_text(text, mistake)
        field.validate = lambda typed: mistake_if_typed(document.project, place, typed)

    def _put(self, label: str, dominoes: Iterable[Domino]) -> None:
        self._document.edit(label, partial(put_dominoes, dominoes=dominoes))

    def _write_cost(self, typed: str) -> None:
        cost = " ".join(typed.splitlines()).strip() or "1"
        self._put("Edit Cost", (replace(action, cost=cost) for action in self._actions))

    def _write_line(self, half: Part, line: int, typed: str) -> None:
        old = self._shared[half][line]
        edited = (with_line(each, half, old, typed) for each in self._owners(half))
        self._put(f"Edit {half.title()}", edited)

    def _write_group(self, name: str) -> None:
        keys = {each.key for each in self._dominoes}
        self._document.edit("Group", lambda old: set_group(old, keys, name))

    def _enable(self, enabled: bool) -> None:
        keys, label = {each.key for each in self._actions}, "Enable" if enabled else "Disable"
        self._document.edit(label, lambda old: set_disabled(old, keys, not enabled))
