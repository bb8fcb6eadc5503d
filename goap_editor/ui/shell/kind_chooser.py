"""Chooses the kind of agent whose Thoughts are edited, and for whom plans are made."""

from PySide6.QtWidgets import QCheckBox, QWidget

from goap_editor.ui.state.document import Document
from goap_editor.ui.widgets.column import side_by_side
from goap_editor.ui.widgets.text import Text
from goap_editor.ui.widgets.value_boxes import ChoiceBox


class KindChooser(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self.kinds, self.alone = ChoiceBox(), QCheckBox("Hide the others")
        self._document = document
        self.kinds.setAccessibleName("Kind of agent")
        self.kinds.setProperty("role", "compact")
        self.kinds.setMinimumWidth(130)
        self.kinds.setMaximumWidth(220)
        self.kinds.textActivated.connect(document.focus_on)
        self.alone.setToolTip("Show only this kind's dominoes. New ones are then for it alone.")
        self.alone.clicked.connect(lambda on: document.focus_on(document.project.kind, alone=on))
        self._parts = (Text("Kind", "muted", wraps=False), self.kinds, self.alone)
        row = side_by_side(*self._parts)
        row.setContentsMargins(0, 0, 10, 0)
        self.setLayout(row)
        document.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        project = self._document.project
        names = [kind.name for kind in project.agents]
        self.kinds.show_options(names, names.index(project.kind) if project.kind in names else -1)
        self.alone.setChecked(self._document.shows_one_kind)
        for part in self._parts:
            part.setVisible(len(names) > (part is self.alone))
