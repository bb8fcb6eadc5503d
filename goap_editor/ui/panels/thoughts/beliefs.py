"""The value of every fact at the present step of a plan or a game, with what has just changed."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from goap_editor.language.fixed_point import spell_cost
from goap_editor.model.semantics import Beliefs, Fact
from goap_editor.ui.dominoes.marks import MARK_SIZE, Mark, mark_picture
from goap_editor.ui.panels.thoughts.panel import facts_in_order
from goap_editor.ui.state.workbench import Workbench
from goap_editor.ui.theme.colours import COLOURS, faded
from goap_editor.ui.widgets.column import stack
from goap_editor.ui.widgets.text import Text, as_tooltip


class BeliefsPanel(QWidget):
    heading_changed = Signal(str)

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench = bench
        self.summary = Text(role="muted")
        self.summary.setContentsMargins(10, 4, 10, 0)
        self.summary.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.table = QTreeWidget(columnCount=2)
        self.table.setHeaderHidden(True)
        self.table.setRootIsDecorated(False)
        self.table.setAccessibleName("Beliefs")
        self.table.setIconSize(QSize(MARK_SIZE, MARK_SIZE))
        self.table.setSelectionMode(QTreeWidget.SelectionMode.NoSelection)
        self.table.setWordWrap(True)
        self.table.setMouseTracking(True)
        self.table.header().setStretchLastSection(False)
        self.table.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.table.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.table.itemEntered.connect(lambda row: bench.selection.point_at(row.text(0)))
        layout = stack(self)
        layout.addWidget(self.summary)
        layout.addWidget(self.table, 1)
        bench.plan_cursor.changed.connect(self._refresh)
        bench.player.changed.connect(self._refresh)
        self._refresh()

    def leaveEvent(self, event: QEvent) -> None:
        self._bench.selection.point_at(None)

    def _moment(self) -> tuple[Sequence[Beliefs], int, int] | None:
        """In the game or in the plan: the Beliefs at each step, the present step, and the cost."""
        if self._bench.player.is_active:
            game = self._bench.player.game
            is_current = game and game.domain == self._bench.document.domain
            return (game.history, len(game.steps), game.run.cost) if game and is_current else None
        plan, step = self._bench.planner.shown, self._bench.plan_cursor.step
        return (plan.beliefs, step, plan.costs[step]) if plan else None

    def _refresh(self) -> None:
        moment = self._moment()
        self.table.clear()
        self.table.setVisible(moment is not None)
        if moment is None:
            self.heading_changed.emit("Beliefs")
            self.summary.setText("Step through a plan, or play, to see how each fact changes.")
            return
        history, step, cost = moment
        self.heading_changed.emit(f"Beliefs after step {step}" if step else "Beliefs at the start")
        self.summary.setText(f"Cost so far: {spell_cost(cost)}")
        before, after = history[max(0, step - 1)], history[step]
        facts = facts_in_order(self._bench.document)
        rows = [self._row(fact, before[fact.index], after[fact.index]) for fact in facts]
        self.table.addTopLevelItems(rows)
        for fact, row in zip(reversed(facts), reversed(rows), strict=True):
            if before[fact.index] != after[fact.index]:
                self.table.scrollToItem(row)

    def _row(self, fact: Fact, before: int, after: int) -> QTreeWidgetItem:
        changed = before != after
        value = f"{fact.spell(before)} → {fact.spell(after)}" if changed else fact.spell(after)
        row = QTreeWidgetItem([fact.name, value])
        mark = Mark(self._bench.document.project.marks[fact.name], after > 0)
        row.setIcon(0, QIcon(mark_picture(mark, self.devicePixelRatioF())))
        row.setToolTip(0, as_tooltip(fact.name))
        row.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        row.setForeground(1, QColor(COLOURS.accent_ink if changed else COLOURS.muted))
        for column in (0, 1) if changed else ():
            row.setBackground(column, faded(COLOURS.accent, 0.16))
        return row
