"""Says so while the canvas shows only what matters to one goal."""

from PySide6.QtWidgets import QFrame, QWidget

from goap_editor.ui.state.workbench import Workbench
from goap_editor.ui.widgets.column import side_by_side
from goap_editor.ui.widgets.text import Text, button


class FocusBar(QFrame):
    def __init__(self, bench: Workbench, canvas: QWidget) -> None:
        super().__init__(canvas)
        self._bench = bench
        self._words = Text(wraps=False)
        row = side_by_side(self._words, button("Show all", bench.goal_focus.end, "link"))
        row.setContentsMargins(12, 2, 8, 2)
        self.setLayout(row)
        self.setProperty("role", "card")
        self.move(10, 10)
        self.hide()
        bench.document.changed.connect(self._refresh)

    def _refresh(self) -> None:
        document = self._bench.document
        self.setVisible(is_on := self._bench.goal_focus.goal is not None)
        if is_on:
            keys = {action.key for action in document.project.actions}
            shown = len(keys - document.hidden)
            self._words.setText(f"Actions that matter to the goal: {shown:,} of {len(keys):,}")
            self.adjustSize()
