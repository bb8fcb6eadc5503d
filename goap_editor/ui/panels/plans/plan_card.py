"""One plan in the Plans panel, with its verdict and the means to change that."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QFrame, QMenu, QPushButton, QVBoxLayout, QWidget

from goap_editor.analysis.scenarios.remedies import remedies
from goap_editor.analysis.scenarios.verdict_edits import VerdictEditor
from goap_editor.analysis.scenarios.verdicts import Judgement, Verdict
from goap_editor.analysis.walkthrough import SIDE_EFFECTS, Walkthrough, spell_steps
from goap_editor.language.fixed_point import spell_cost
from goap_editor.model.project import Project
from goap_editor.ui.state.workbench import Workbench
from goap_editor.ui.theme.styling import set_role
from goap_editor.ui.widgets.column import clear_layout, side_by_side, stack
from goap_editor.ui.widgets.text import Text, WrappingButton, button, for_menu, unbroken

_NOTHING_TO_DO = "The goal holds already, so there is nothing to do. Are the Thoughts right?"
_EMPTY_GOAL = "The goal asks for nothing yet. Type on it what must hold at the end."
_MOST_PARTS = 40
_MEANINGS = {
    Verdict.UNFORESEEN: "You have neither expected nor forbidden this plan.",
    Verdict.EXPECTED: "You meant this plan to be possible.",
    Verdict.FORBIDDEN: "You do not want this plan.",
}


class PlanCard(QFrame):
    def __init__(self, bench: Workbench, plan: Walkthrough) -> None:
        super().__init__()
        self.plan = plan
        self.badge = Text(role=Verdict.UNFORESEEN, wraps=False)
        self._bench = bench
        self._judgement: Judgement | None = None
        self._tie = Text("It ties with another plan, so a game may pick either.", "warning")
        self._controls = QWidget()
        self._control_rows = stack(self._controls, spacing=6)
        steps = spell_steps(plan.plan.names, _MOST_PARTS) or (
            _NOTHING_TO_DO if plan.goal.conditions else _EMPTY_GOAL
        )
        self.setAccessibleName(steps)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        layout = QVBoxLayout(self)
        layout.addLayout(side_by_side(Text(self._heading(), "strong"), self.badge))
        layout.addWidget(Text(steps))
        for caption, changes in plan.changes_in_words().items():
            role = "mistake" if caption == SIDE_EFFECTS else "muted"
            layout.addWidget(Text(unbroken(f"{caption}: {changes}"), role))
        layout.addWidget(self._tie)
        layout.addWidget(self._controls)

    def refresh(self) -> None:
        chosen = self._bench.planner.shown is self.plan
        set_role(self, "chosen-card" if chosen else "card")
        self._controls.setVisible(chosen)
        weights = [each.plan.weight for each in self._bench.planner.plans]
        self._tie.setVisible(weights[:2] == [self.plan.plan.weight] * 2)
        judgement = self._verdict_editor().judgement()
        if judgement != self._judgement:
            self._judgement = judgement
            self.badge.show_text(judgement.verdict, judgement.verdict)
            self.badge.setToolTip(_MEANINGS[judgement.verdict])
            self._rebuild_controls(judgement)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._bench.planner.show_plan(self.plan)

    def _heading(self) -> str:
        best = self._bench.planner.plans[0]
        cost, extra = spell_cost(self.plan.plan.cost), self.plan.plan.cost - best.plan.cost
        if self.plan is best:
            return f"Cost {cost} · {'cheapest' if self._bench.planner.is_proved else 'not proved'}"
        return f"Cost {cost} (+{spell_cost(extra)})" if extra else f"Cost {cost} · as cheap"

    def _verdict_editor(self) -> VerdictEditor:
        document = self._bench.document
        return VerdictEditor(document.project, document.domain, self.plan)

    def _rebuild_controls(self, judgement: Judgement) -> None:
        rows = self._control_rows
        if self._controls.isAncestorOf(self.focusWidget()):
            self.setFocus()
        clear_layout(rows)
        take_back = partial(self._edit_verdict, "Take Back Verdict", VerdictEditor.take_back)
        verdict = Verdict.UNFORESEEN if judgement.borrowed_from else judgement.verdict
        if judgement.borrowed_from:
            source = f'So says the scenario "{judgement.borrowed_from}", for other Thoughts.'
            rows.addWidget(Text(source, "muted"))
        if verdict is Verdict.FORBIDDEN:
            rows.addWidget(Text(self._why_forbidden(judgement), "warning"))
            for remedy in remedies(self._bench.document.domain, self.plan, judgement):
                caption = Text(remedy.caption, "strong")
                rows.addWidget(WrappingButton(caption, on_click=partial(self._bench.apply, remedy)))
            rows.addLayout(side_by_side(button("Take back", take_back), stretch=True))
            return
        first = button("Take back", take_back) if verdict is Verdict.EXPECTED else None
        first = first or button(
            "Expect", partial(self._edit_verdict, "Expect Plan", VerdictEditor.expect)
        )
        forbid = QPushButton("Forbid…")
        forbid.clicked.connect(lambda: self._open_forbid_menu(forbid))
        rows.addLayout(side_by_side(first, forbid, stretch=True))

    def _why_forbidden(self, judgement: Judgement) -> str:
        reason = judgement.breaches and f"It {judgement.breaches}. "
        planner = self._bench.planner
        outlook = (
            "still picks"
            if planner.is_proved and self.plan is planner.plans[0]
            else "could still pick"
        )
        return (
            f"{reason}The planner is unchanged: it {outlook} this plan until you edit the domain."
        )

    def _open_forbid_menu(self, below: QWidget) -> None:
        menu = QMenu(self.window())
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        def offer(caption: str, edit: Callable[[VerdictEditor], Project]) -> None:
            menu.addAction(for_menu(caption), partial(self._edit_verdict, "Forbid", edit))

        offer("This plan", VerdictEditor.forbid_plan)
        menu.addSeparator()
        for outcome in sorted(self.plan.outcomes, key=lambda each: each.is_stepping_stone):
            line = str(outcome.as_requisite())
            offer(
                f'Any plan that ends with "{line}"', partial(VerdictEditor.forbid_ending, line=line)
            )
        menu.addSeparator()
        for name in dict.fromkeys(self.plan.plan.names):
            offer(f'Any plan that uses "{name}"', partial(VerdictEditor.forbid_action, name=name))
        menu.popup(below.mapToGlobal(below.rect().bottomLeft()))

    def _edit_verdict(self, label: str, edit: Callable[[VerdictEditor], Project]) -> None:
        if any(plan is self.plan for plan in self._bench.planner.plans):
            self._bench.document.edit(label, lambda _: edit(self._verdict_editor()))
