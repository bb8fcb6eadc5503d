"""The inspector's rows for what only running agents read: kinds, times, priorities and sharing."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QWidget

from goap_editor.edits.dominoes import put_domino
from goap_editor.edits.facts import share
from goap_editor.errors import GoapError
from goap_editor.model.project import (
    Action,
    Declaration,
    Domino,
    Key,
    Part,
    Project,
    Pursuit,
    Timing,
    is_for,
)
from goap_editor.model.semantics import Fact, FactType
from goap_editor.ui.panels.form import Form
from goap_editor.ui.panels.setting_editors import (
    Editors,
    Setting,
    choice,
    lines,
    number,
    text,
    within,
)
from goap_editor.ui.state.document import Document
from goap_editor.ui.widgets.column import clear_layout, stack
from goap_editor.ui.widgets.text import Text, for_menu

_TIMING = (
    number("duration", "Ticks", "How long it takes.", None, "as many as it costs"),
    number("fail_chance", "Fails, %", "How often it fails.", 0),
    number(
        "retry_after",
        "Retry after",
        "Ticks for which it is left out after it has failed.",
        Timing().retry_after,
    ),
    number("cooldown", "Cooldown", "Ticks for which it is left out after it has finished.", 0),
    choice(
        "interruptible",
        "If urgent",
        "When a more urgent goal comes up.",
        {True: "is interrupted", False: "finishes first"},
    ),
)
_ACTION = (
    *(within("timing", each) for each in _TIMING),
    lines(
        "passes",
        "Passes on",
        "Effects on an agent that this one took from a queue.",
        "such as treated",
        Part.PASSES,
    ),
)
_PURSUITS = {
    Pursuit.AGAIN: "again and again",
    Pursuit.ONCE: "once",
    Pursuit.LAST: "once, then leaves",
}
_GOAL = (
    text(
        "priority",
        "Priority",
        "A number, or a formula such as hunger * 2.",
        "1",
        Part.PRIORITY,
        "1",
    ),
    text("when", "When", "It applies only while this holds.", "always", Part.WHEN),
    choice("pursuit", "Pursued", "What follows when it is reached.", _PURSUITS),
    lines(
        "resets",
        "Resets",
        "Effects that follow when it is reached.",
        "such as not patrolled",
        Part.RESETS,
    ),
)
_SCOPES = _OWN, _SHARED, _THINGS, _AGENTS = (
    "each agent",
    "the world",
    "a queue of things",
    "a queue of agents",
)


def _scope(fact: Declaration) -> str:
    if fact.queue is None:
        return _SHARED if fact.shared else _OWN
    return _THINGS if fact.queue else _AGENTS


def _with_scope(fact: Declaration, scope: str) -> Declaration:
    queues = {_THINGS: fact.queue or (f"{fact.name} 1",), _AGENTS: ()}
    return replace(fact, shared=scope == _SHARED, queue=queues.get(scope))


def _with_things(fact: Declaration, typed: str) -> Declaration:
    if things := tuple(filter(None, map(str.strip, typed.split(",")))):
        return replace(fact, queue=things)
    raise GoapError("Name at least one thing.")


_FACT = _SCOPE, _QUEUE, _CHANCE = (
    Setting(
        "Belongs to", "Whether agents share it.", _scope, _with_scope, options=lambda _: _SCOPES
    ),
    Setting(
        "Things",
        "What the queue hands out, with commas.",
        lambda fact: ", ".join(fact.queue or ()),
        _with_things,
        part=Part.SHARING,
    ),
    number(
        "chance", "Comes true, %", "How often an effect on it does, where there is no game.", 100
    ),
)


class _Section(Form):
    def __init__(
        self,
        document: Document,
        settings: Sequence[Setting],
        put: Callable[[Project, Any, Any], Project],
    ) -> None:
        super().__init__()
        self.editors = Editors(document, settings, put)
        self.rows.setContentsMargins(0, 8, 0, 0)
        self.rows.addRow(Text("FOR RUNNING AGENTS", "heading"))
        for setting, widget in self.editors.widgets.items():
            self.add_row(setting.caption, widget, setting.help)


class DominoAgentSection(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._action, self._goal = (
            _Section(document, each, lambda project, _, new: put_domino(project, new))
            for each in (_ACTION, _GOAL)
        )
        self._kinds, self._boxes = Form(), QWidget()
        self._box_rows = stack(self._boxes)
        self._kinds.add_row("Kinds", self._boxes, "The kinds of agent that have it.")
        self._listed: object = None
        rows = stack(self)
        for widget in (self._kinds, self._action, self._goal):
            rows.addWidget(widget)

    def show_domino(self, domino: Domino) -> None:
        for section, is_due in (
            (self._action, isinstance(domino, Action)),
            (self._goal, not isinstance(domino, Action)),
        ):
            section.setVisible(is_due)
            if is_due:
                section.editors.show(domino, domino.key)
        names = list(
            dict.fromkeys([*(kind.name for kind in self._document.project.agents), *domino.kinds])
        )
        self._kinds.setVisible(len(names) > 1 or bool(domino.kinds))
        if (listed := (domino.key, domino.kinds, names)) != self._listed:
            self._listed = listed
            clear_layout(self._box_rows)
            for name in names:
                self._box_rows.addWidget(box := QCheckBox(for_menu(name)))
                box.setChecked(is_for(domino, name))
                box.clicked.connect(partial(self._toggle, domino.key, name, names))

    def _toggle(self, key: Key, name: str, names: Sequence[str], *_: object) -> None:
        domino = self._document.project.domino(key)
        kinds = tuple(each for each in names if is_for(domino, each) != (each == name))
        if not kinds:
            self._document.status_message.emit("With no kind ticked, all kinds have it.")
        everyone = {kind.name for kind in self._document.project.agents}
        edited = replace(domino, kinds=() if set(kinds) == everyone else kinds)
        self._listed = None
        self._document.edit("Edit Kinds", partial(put_domino, domino=edited))
        self.show_domino(self._document.project.domino(key))


class FactAgentSection(_Section):
    def __init__(self, document: Document) -> None:
        super().__init__(document, _FACT, self._put)
        self._document = document

    def show_fact(self, fact: Fact) -> None:
        declaration = self._document.project.declaration(fact.name)
        self.editors.show(declaration, fact.name)
        self.rows.setRowVisible(self.editors.widgets[_QUEUE], bool(declaration.queue))
        self.rows.setRowVisible(self.editors.widgets[_CHANCE], declaration.sensed)

    def _put(self, project: Project, _: Declaration, new: Declaration) -> Project:
        fact = self._document.domain.facts[new.name]
        if new.queue is not None and fact.type is not FactType.COUNTER:
            self.show_fact(fact)
            raise GoapError(f'Only a counter can be a queue, and "{fact.name}" is a {fact.type}.')
        return share(project, new)
