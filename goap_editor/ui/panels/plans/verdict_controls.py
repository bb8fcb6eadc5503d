"""The buttons on a plan's card that expect or forbid it, and the ways to avoid a forbidden one."""

from collections.abc import Callable
from functools import partial
from itertools import islice

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from goap_editor.analysis.scenarios.novelty import Standing
from goap_editor.analysis.scenarios.remedies import remedies
from goap_editor.analysis.scenarios.verdict_edits import VerdictEditor
from goap_editor.analysis.scenarios.verdicts import Judgement, Verdict
from goap_editor.analysis.walkthrough import Walkthrough
from goap_editor.model.project import Project
from goap_editor.ui.state.appraisals import Appraisal
from goap_editor.ui.state.workbench import Workbench
from goap_editor.ui.widgets.column import clear_layout, side_by_side, stack
from goap_editor.ui.widgets.text import Text, WrappingButton, button, for_menu

_MOST_OFFERS = 40
_PROMPTS = {
    Standing.NO_VERDICT: "Is this what you meant?",
    Standing.NO_SURPRISE: "It is a part of a plan that you expected.",
}


class VerdictControls(QWidget):
    def __init__(self, bench: Workbench, plan: Walkthrough) -> None:
        super().__init__()
        self._bench = bench
        self._plan = plan
        self._shown: Appraisal | None = None
        self._rows = stack(self, spacing=6)

    def show_appraisal(self, appraisal: Appraisal) -> None:
        if appraisal == self._shown:
            return
        self._shown = judgement, novelty = appraisal
        if self.isAncestorOf(self.window().focusWidget()) and (card := self.parentWidget()):
            card.setFocus()
        clear_layout(self._rows)
        verdict = Verdict.UNFORESEEN if judgement.borrowed_from else judgement.verdict
        source = f'So says the scenario "{judgement.borrowed_from}", for other Thoughts.'
        if remark := source if judgement.borrowed_from else _PROMPTS.get(novelty.standing):
            self._rows.addWidget(Text(remark, "muted"))
        if verdict is Verdict.FORBIDDEN:
            self._offer_remedies(judgement)
        self._rows.addLayout(side_by_side(*self._buttons(verdict), stretch=True))

    def _buttons(self, verdict: Verdict) -> list[QPushButton]:
        if verdict is Verdict.UNFORESEEN:
            first = button("Expect", partial(self._edit, "Expect Plan", VerdictEditor.expect))
        else:
            take_back = partial(self._edit, "Take Back Verdict", VerdictEditor.take_back)
            first = button("Take back", take_back)
        if verdict is Verdict.FORBIDDEN:
            return [first]
        forbid = QPushButton("Forbid…")
        forbid.clicked.connect(lambda: self._open_forbid_menu(forbid))
        return [first, forbid]

    def _offer_remedies(self, judgement: Judgement) -> None:
        self._rows.addWidget(Text(self._why_forbidden(judgement), "warning"))
        for remedy in remedies(self._bench.document.domain, self._plan, judgement):
            caption, apply = Text(remedy.caption, "strong"), partial(self._bench.apply, remedy)
            self._rows.addWidget(WrappingButton(caption, on_click=apply))

    def _why_forbidden(self, judgement: Judgement) -> str:
        reason, planner = judgement.breaches and f"It {judgement.breaches}. ", self._bench.planner
        is_picked = planner.is_proved and self._plan is planner.plans[0]
        outlook = "still picks" if is_picked else "could still pick"
        return (
            f"{reason}The planner is unchanged: it {outlook} this plan until you edit the domain."
        )

    def _open_forbid_menu(self, below: QWidget) -> None:
        menu = QMenu(self.window())
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        def offer(caption: str, edit: Callable[[VerdictEditor], Project]) -> None:
            menu.addAction(for_menu(caption), partial(self._edit, "Forbid", edit))

        offer("This plan", VerdictEditor.forbid_plan)
        menu.addSeparator()
        outcomes = sorted(self._plan.outcomes, key=lambda each: each.is_stepping_stone)
        for line in (str(outcome.as_requisite()) for outcome in outcomes[:_MOST_OFFERS]):
            forbid = partial(VerdictEditor.forbid_ending, line=line)
            offer(f'Any plan that ends with "{line}"', forbid)
        menu.addSeparator()
        novel = self._bench.appraisals.of(self._plan).novelty.actions
        for name in islice(dict.fromkeys([*novel, *self._plan.plan.names]), _MOST_OFFERS):
            offer(f'Any plan that uses "{name}"', partial(VerdictEditor.forbid_action, name=name))
        menu.popup(below.mapToGlobal(below.rect().bottomLeft()))

    def _edit(self, label: str, edit: Callable[[VerdictEditor], Project]) -> None:
        document = self._bench.document
        if any(plan is self._plan for plan in self._bench.planner.plans):
            document.edit(label, lambda old: edit(VerdictEditor(old, document.domain, self._plan)))
