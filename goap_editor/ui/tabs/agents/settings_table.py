"""A table of things of one sort, a row for each and a column for each setting."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from goap_editor.model.project import Project
from goap_editor.ui.panels.setting_editors import Editors, Setting
from goap_editor.ui.state.document import Document
from goap_editor.ui.widgets.text import Text, button, discard


class SettingsTable(QWidget):
    """`field` is the project's list. `put` takes None for a thing that is removed."""

    def __init__(
        self,
        document: Document,
        field: str,
        columns: Sequence[tuple[Setting, int]],
        put: Callable[[Project, Any, Any], Project] | None = None,
    ) -> None:
        super().__init__()
        self._document = document
        self._field = field
        self._settings = [setting for setting, _ in columns]
        self._put = put or self._replace
        self._rows: dict[object, tuple[Editors, QWidget]] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(4)
        for column, (setting, share) in enumerate(columns):
            heading = Text(setting.caption, "muted", wraps=False)
            heading.setToolTip(setting.help)
            self._grid.addWidget(heading, 0, column)
            self._grid.setColumnStretch(column, share)

    def refresh(self) -> None:
        things = getattr(self._document.project, self._field)
        if [thing.key for thing in things] != list(self._rows):
            self._rebuild_rows([thing.key for thing in things])
        for thing in things:
            self._rows[thing.key][0].show(thing, thing.key)
        self.setVisible(bool(things))

    def _rebuild_rows(self, keys: Sequence[object]) -> None:
        for key, (editors, remover) in self._rows.items():
            for widget in (*editors.widgets.values(), remover):
                self._grid.removeWidget(widget)
                if key not in keys:
                    discard(widget)
        self._rows = {key: self._rows.get(key) or self._new_row(key) for key in keys}
        for row, (editors, remover) in enumerate(self._rows.values(), 1):
            for column, widget in enumerate((*editors.widgets.values(), remover)):
                self._grid.addWidget(widget, row, column, Qt.AlignmentFlag.AlignTop)

    def _new_row(self, key: object) -> tuple[Editors, QWidget]:
        remover = button("✕", partial(self._remove, key), "quiet")
        remover.setToolTip("Remove")
        return Editors(self._document, self._settings, self._put), remover

    def _remove(self, key: object) -> None:
        self._document.commit_typing()
        (thing,) = (
            each for each in getattr(self._document.project, self._field) if each.key == key
        )
        self._document.edit("Remove", lambda project: self._put(project, thing, None))

    def _replace(self, project: Project, old: Any, new: Any) -> Project:
        things = (new if each.key == old.key else each for each in getattr(project, self._field))
        changes: dict[str, Any] = {self._field: tuple(filter(None, things))}
        return replace(project, **changes)
