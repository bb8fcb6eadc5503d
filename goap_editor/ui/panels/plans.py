"""The plans as they are found, or why there are none."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QProgressBar, QWidget

from goap_editor.ui.panels.plan_card import PlanCard
from goap_editor.ui.plan_wording import explanation, headline, progress
from goap_editor.ui.planner import Phase
from goap_editor.ui.widgets.column import Column, side_by_side, stack
from goap_editor.ui.widgets.text import Text, button, discard
from goap_editor.ui.workbench import Workbench

_ARROWS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_GOING_ON = {
    Phase.LISTED: "More",
    Phase.CANCELLED: "Keep looking",
    Phase.OUT_OF_TIME: "Keep looking",
}


class PlansPanel(Column):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(spacing=8)
        self.cards: list[PlanCard] = []
        self._bench = bench
        planner = bench.planner
        self._headline = Text(role="strong")
        self._card_rows = stack(spacing=8)
        self._explanation = Text()
        self._progress = Text(role="muted")
        self._busy = QWidget()
        cancel = button("Cancel", planner.cancel)
        busy_rows = stack(self._busy)
        busy_rows.addWidget(QProgressBar(maximum=0, textVisible=False))
        busy_rows.addLayout(side_by_side(self._progress, cancel))
        self._go_on = button("", planner.find_more)
        for vanishing in (cancel, self._go_on):  # With the focus, it would pass it to some field.
            vanishing.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.rows.addWidget(self._headline)
        self.rows.addLayout(self._card_rows)
        for widget in (self._explanation, self._busy, self._go_on):
            self.rows.addWidget(widget)
        planner.changed.connect(self._refresh)
        planner.shown_changed.connect(self._refresh_cards)
        planner.progressed.connect(self._show_progress)
        bench.document.changed.connect(self._refresh_cards)
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        planner = self._bench.planner
        rows = [row for row, card in enumerate(self.cards) if card.plan is planner.shown]
        if event.key() not in _ARROWS or not rows:
            super().keyPressEvent(event)
            return
        card = self.cards[max(0, min(rows[0] + _ARROWS[event.key()], len(self.cards) - 1))]
        card.setFocus()
        planner.show_plan(card.plan)
        self.scroll_to(card)

    def _refresh(self) -> None:
        planner = self._bench.planner
        self._refresh_cards()
        self._headline.show_text("" if planner.plans else headline(planner))
        troubled = not planner.plans and planner.phase in (Phase.MISTAKES, Phase.COMPLETE)
        text = explanation(planner, self._bench.document)
        self._explanation.show_text(text, "mistake" if troubled else "muted")
        self._busy.setVisible(planner.phase is Phase.SEARCHING)
        self._go_on.setText(_GOING_ON.get(planner.phase, ""))
        self._go_on.setVisible(planner.phase in _GOING_ON)

    def _refresh_cards(self) -> None:
        plans = self._bench.planner.plans
        if self.cards and not (plans and plans[0] is self.cards[0].plan):
            for card in self.cards:
                self._card_rows.removeWidget(card)
                discard(card)
            self.cards = []
        for plan in plans[len(self.cards) :]:
            self.cards.append(PlanCard(self._bench, plan))
            self._card_rows.addWidget(self.cards[-1])
        for card in self.cards:
            card.refresh()

    def _show_progress(self) -> None:
        self._progress.setText(progress(self._bench.planner))
