"""Labelled rows of fields, for the inspector and the tabs."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from PySide6.QtWidgets import QFormLayout, QWidget

from goap_editor.ui.panels.bound_field import BoundField, Writer
from goap_editor.ui.widgets.column import stack
from goap_editor.ui.widgets.text import Text

_LEAST_LABEL_WIDTH = 64
"""So that the fields of several forms line up."""


class FieldList(QWidget):
    """Spare fields are hidden, not deleted: one of them may be handling a key just now."""

    def __init__(
        self,
        make_field: Callable[[Writer], BoundField],
        write: Callable[[int, str], str | None],
    ) -> None:
        super().__init__()
        self.fields: list[BoundField] = []
        self._make_field = make_field
        self._write = write
        self._rows = stack(self)

    def resized(self, count: int) -> list[BoundField]:
        while len(self.fields) < count:
            self._add_field()
        for row, field in enumerate(self.fields):
            field.setVisible(row < count)
        return self.fields[:count]

    def _add_field(self) -> None:
        field = self._make_field(lambda text: self._write_from(field, text))
        self.fields.append(field)
        self._rows.addWidget(field)

    def _write_from(self, field: BoundField, text: str) -> str | None:
        row = self.fields.index(field)
        if not text.strip():  # The field goes with its line, so that the others keep theirs.
            self.fields.append(self.fields.pop(row))
            self._rows.addWidget(field)
        return self._write(row, text)


class Form(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.rows = QFormLayout(self)
        self.rows.setContentsMargins(0, 0, 0, 0)
        self.rows.setVerticalSpacing(6)
        self.rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._editors: list[QWidget] = []

    def add_row(self, caption: str, editor: QWidget, help_text: str = "") -> None:
        label = Text(caption, "muted", wraps=False)
        label.setToolTip(help_text)
        label.setFixedHeight(label.fontMetrics().height() + 9)
        label.setMinimumWidth(max(label.sizeHint().width(), _LEAST_LABEL_WIDTH))
        self.rows.addRow(label, editor)
        self._editors.append(editor)

    def chain_tabs(self) -> None:
        """Qt's own order is that of creation, and lines are created as they are needed."""
        for first, second in pairwise(self._stops()):
            QWidget.setTabOrder(first, second)

    def _stops(self) -> Iterator[QWidget]:
        for editor in self._editors:
            for widget in editor.fields if isinstance(editor, FieldList) else [editor]:
                yield widget.focusProxy() or widget
