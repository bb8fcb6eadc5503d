"""One outcome of an exploration: its share, its plan, its rule and its verdict."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout, QProgressBar

from goap_editor.analysis.explore.exploration import Group
from goap_editor.analysis.explore.report import Report, spell_outcome, spell_rule
from goap_editor.analysis.formula_values import spell_range
from goap_editor.analysis.scenarios.novelty import Novelty, Standing
from goap_editor.planning.search import Plan
from goap_editor.ui.panels.plans.badge import Badge, spell_news
from goap_editor.ui.theme.styling import set_role
from goap_editor.ui.widgets.column import clear_layout, stack
from goap_editor.ui.widgets.text import Text, WrappingButton, as_tooltip, unbroken
from goap_editor.wording import counted

_MOST_TIES = 3
_TIE_ROLES: dict[Standing | None, str] = {
    Standing.FORBIDDEN: "mistake",
    Standing.UNFORESEEN: "warning",
}
_LONGEST_RULE = 260
_LONGEST_TOOLTIP = 3000


class Row(QFrame):
    picked = Signal(object)
    """Carries the group, or one of its ties."""
    opened = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.group: Group | None = None
        self.steps, self.rule = Text(role="strong"), Text(role="muted")
        self.share, self.badge = Text(role="strong", wraps=False), Badge()
        self.news = Text(role="novel")
        self._size = Text(role="muted", wraps=False)
        self._cost = Text(role="muted", wraps=False)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setFixedWidth(86)
        self._ties = stack(spacing=0)
        self._tied: object = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        amount, words, verdict = stack(spacing=3), stack(spacing=3), stack(spacing=3)
        for column, widgets in (
            (amount, (self.share, self._bar, self._size)),
            (words, (self.steps, self.rule, self.news)),
            (verdict, (self.badge, self._cost)),
        ):
            for widget in widgets:
                column.addWidget(widget)
        words.addLayout(self._ties)
        layout = QHBoxLayout(self)
        layout.setSpacing(14)
        for column in (amount, words, verdict):
            column.addStretch(1)
            layout.addLayout(column, int(column is words))

    def show_group(
        self, group: Group, report: Report, novelties: Mapping[Group, Novelty | None]
    ) -> None:
        self.group = group
        self.share.setText(report.share(group))
        self._bar.setValue(round(100 * report.fraction(group)))
        self._size.setText(counted(len(group.members), "start"))
        is_plan = isinstance(group.outcome, Plan)
        self.steps.show_text(spell_outcome(group), "strong" if is_plan else "failed")
        self.setAccessibleName(spell_outcome(group))
        rule = spell_rule(group)
        self.rule.show_text(unbroken(_cut(rule, _LONGEST_RULE)))
        self.rule.setToolTip(as_tooltip(_cut(rule, _LONGEST_TOOLTIP) * (len(rule) > _LONGEST_RULE)))
        novelty = novelties.get(group)
        self.badge.show_standing(novelty.standing if novelty else None)
        self.news.show_text(spell_news(novelty) if novelty else "")
        self._cost.show_text(f"cost {spell_range(group.costs)}" if is_plan else "")
        self._show_ties([(tie, novelties.get(tie)) for tie in group.ties.values() if tie.rule])

    def choose(self, chosen: Group | None) -> None:
        is_ours = self.group is not None and chosen in (self.group, *self.group.ties.values())
        set_role(self, "chosen-card" if is_ours else "card")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.picked.emit(self.group)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.opened.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.picked.emit(self.group)
        else:
            event.ignore()

    def _show_ties(self, ties: list[tuple[Group, Novelty | None]]) -> None:
        if ties == self._tied:
            return
        self._tied = ties
        clear_layout(self._ties)
        standings = [(tie, novelty.standing if novelty else None) for tie, novelty in ties]
        standings.sort(key=lambda t: (t[1] is not Standing.FORBIDDEN, t[1] not in _TIE_ROLES))
        for tie, standing in standings[:_MOST_TIES]:
            text = f"Ties in {counted(len(tie.members), 'start')} with {spell_outcome(tie)}"
            role = _TIE_ROLES.get(standing, "muted")
            label = Text(f"{text} ({standing})" if standing else text, role)
            pick = partial(self.picked.emit, tie)
            tied = WrappingButton(label, on_click=pick, role="flat", padding=0)
            tied.setToolTip(as_tooltip(_cut(spell_rule(tie), _LONGEST_TOOLTIP)))
            self._ties.addWidget(tied)
        if rest := ties[_MOST_TIES:]:
            self._ties.addWidget(Text(f"And with {counted(len(rest), 'more plan')}.", "muted"))


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else f"{text[:longest].rpartition(' ')[0]} …"
