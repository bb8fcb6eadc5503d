"""The strip of the plan, with the buttons that step through it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QToolButton, QWidget

from goap_editor.language.fixed_point import spell_cost
from goap_editor.ui.panels.plans.strip import Strip
from goap_editor.ui.state.workbench import Workbench
from goap_editor.ui.widgets.column import side_by_side, stack
from goap_editor.ui.widgets.text import Text
from goap_editor.wording import counted


class StepsPanel(QWidget):
    def __init__(self, bench: Workbench, commands: Sequence[QAction]) -> None:
        super().__init__()
        self.strip = Strip(bench)
        self.caption = Text(wraps=False)
        self.caption.setMinimumWidth(1)
        self._bench = bench
        controls = side_by_side(*map(self._button, commands), stretch=True)
        controls.insertWidget(len(commands), self.caption)
        controls.setContentsMargins(8, 0, 8, 0)
        layout = stack(self, spacing=0)
        layout.addLayout(controls)
        layout.addWidget(self.strip, 1)
        bench.plan_cursor.changed.connect(self._refresh)
        self._refresh()

    def _button(self, command: QAction) -> QToolButton:
        button = QToolButton()
        button.setDefaultAction(command)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.pressed.connect(self.strip.setFocus)  # From here on the arrow keys step.
        return button

    def _refresh(self) -> None:
        plan, step, length = (
            self._bench.planner.shown,
            self._bench.plan_cursor.step,
            self._bench.plan_cursor.length,
        )
        if plan is None:
            self.caption.show_text("Press Plan to lay the steps out here.", "muted")
            return
        where = f"Step {step} of {length}" if step else f"Start, {counted(length, 'step')} to go"
        cost = f"cost so far {spell_cost(plan.costs[step])} of {spell_cost(plan.plan.cost)}"
        self.caption.show_text(f"{where}  ·  {cost}", "")
