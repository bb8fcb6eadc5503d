"""Mistakes, which stop planning, and findings, which only warn. A click goes to the place."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from goap_editor.analysis.findings.finding import Finding, set_dismissed
from goap_editor.compiler.domain import UnknownKeyAt
from goap_editor.formats.project.unknown_keys import mend_unknown_key
from goap_editor.model.project import Place
from goap_editor.ui.canvas.placement import with_positions
from goap_editor.ui.state.typed_edits import try_edit
from goap_editor.ui.state.workbench import Workbench
from goap_editor.ui.widgets.column import Column, clear_layout, side_by_side, stack
from goap_editor.ui.widgets.text import Text, WrappingButton, button, link, unbroken

_MOST_SHOWN = 50
_WIDEST = 960
"""Any wider, and a fix would be far from its problem."""


class ProblemsPanel(Column):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(spacing=0)
        if body := self.widget():
            body.setMaximumWidth(_WIDEST)
        self._bench = bench
        self._shown: object = None
        self._shows_dismissed = False
        bench.checks.findings_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        mistakes = self._bench.document.domain.mistakes
        findings, dismissed = self._bench.checks.findings()
        total = len(mistakes) + len(findings)
        is_looking = not total and self._bench.checks.findings_task.is_running
        shown = (mistakes, findings, dismissed, self._shows_dismissed, is_looking)
        if shown == self._shown:
            return
        self._shown = shown
        clear_layout(self.rows)
        for mistake in mistakes[:_MOST_SHOWN]:
            fixes = self._key_fixes(mistake.unknown_key) if mistake.unknown_key else []
            self._add(mistake.place, Text(f"✕ {mistake}", "mistake"), *fixes)
        for finding in findings[: max(0, _MOST_SHOWN - len(mistakes))]:
            self._add_finding(finding)
        if not total:
            self.rows.addWidget(Text("Looking…" if is_looking else "No problems found.", "muted"))
        elif total > _MOST_SHOWN:
            self.rows.addWidget(Text(f"And {total - _MOST_SHOWN:,} more.", "muted"))
        if dismissed:
            self._list_dismissed(dismissed)

    def _add(
        self, place: Place, message: Text, *fixes: QWidget, end: QWidget | None = None
    ) -> None:
        """One row: the message, what would mend it, and at the `end` a way to be rid of it."""
        go_there = partial(self._bench.selection.go_to, place)
        opener = WrappingButton(message, on_click=go_there, role="flat", padding=3)
        row, beside = QHBoxLayout(), stack(spacing=0)
        for fix in fixes:
            beside.addWidget(fix)
        row.addWidget(opener, 3)
        if fixes or end:
            row.addLayout(beside, 2)
            beside.addStretch(1)
        if end:
            row.addWidget(end, 0, Qt.AlignmentFlag.AlignTop)
        self.rows.addLayout(row)

    def _add_finding(self, finding: Finding) -> None:
        message = Text(f"⚠ {unbroken(finding.message)}", "warning")
        links = [link(each.caption, partial(self._bench.apply, each)) for each in finding.remedies]
        dismiss = None
        if finding.can_be_dismissed:
            dismiss = button("Dismiss", partial(self._dismiss, finding, dismissed=True), "quiet")
            dismiss.setToolTip("It is meant. The project will not warn of this again.")
        self._add(finding.place, message, *links, end=dismiss)

    def _list_dismissed(self, dismissed: list[Finding]) -> None:
        caption = f"{'Hide' if self._shows_dismissed else 'Show'} {len(dismissed):,} dismissed"
        self.rows.addLayout(side_by_side(button(caption, self._toggle, "quiet"), stretch=True))
        for finding in dismissed[:_MOST_SHOWN] if self._shows_dismissed else ():
            warn = link("Warn again", partial(self._dismiss, finding, dismissed=False))
            self._add(finding.place, Text(unbroken(finding.message), "muted"), warn)

    def _toggle(self) -> None:
        self._shows_dismissed = not self._shows_dismissed
        self._refresh()

    def _dismiss(self, finding: Finding, *, dismissed: bool) -> None:
        change = partial(set_dismissed, finding=finding, dismissed=dismissed)
        self._bench.document.edit("Dismiss Warning" if dismissed else "Warn Again", change)

    def _key_fixes(self, at: UnknownKeyAt) -> list[QWidget]:
        fixes: list[QWidget] = [link("Remove key", partial(self._fix_key, at, respell=False))]
        if at.unknown.nearest:
            caption = f'Use "{at.unknown.nearest}"'
            fixes.insert(0, link(caption, partial(self._fix_key, at, respell=True)))
        return fixes

    def _fix_key(self, at: UnknownKeyAt, *, respell: bool) -> None:
        document = self._bench.document
        change = partial(mend_unknown_key, at=at, respell=respell)
        if refusal := try_edit(document, "Mend Key", lambda old: with_positions(change(old))):
            document.status_message.emit(refusal)
