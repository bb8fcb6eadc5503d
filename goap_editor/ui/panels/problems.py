"""Mistakes, which stop planning, and findings, which only warn. A click goes to the place."""

from functools import partial

from goap_editor.formats.unknown_keys import mend_unknown_key
from goap_editor.model.domain import UnknownKeyAt
from goap_editor.model.project import Place
from goap_editor.ui.arranging import with_positions
from goap_editor.ui.typed_edits import try_edit
from goap_editor.ui.widgets.column import Column, empty_out, side_by_side
from goap_editor.ui.widgets.text import Text, WrappingButton, button
from goap_editor.ui.workbench import Workbench

_MOST_SHOWN = 50


class ProblemsPanel(Column):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(spacing=0)
        self._bench = bench
        self._shown: object = None
        bench.document.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        mistakes, findings = self._bench.document.domain.mistakes, self._bench.document.findings
        if self._shown == (mistakes, findings):
            return
        self._shown = (mistakes, findings)
        empty_out(self.rows)
        for mistake in mistakes[:_MOST_SHOWN]:
            self._add(mistake.place, Text(f"✕ {mistake}", "mistake"))
            if mistake.unknown_key:
                self._offer_mends(mistake.unknown_key)
        for finding in findings[: max(0, _MOST_SHOWN - len(mistakes))]:
            self._add(finding.place, Text(f"⚠ {finding.message}", "warning"))
        total = len(mistakes) + len(findings)
        if not total:
            self.rows.addWidget(Text("No problems found.", "muted"))
        elif total > _MOST_SHOWN:
            self.rows.addWidget(Text(f"And {total - _MOST_SHOWN:,} more.", "muted"))

    def _add(self, place: Place, message: Text) -> None:
        go_there = partial(self._bench.selection.go_to, place)
        self.rows.addWidget(WrappingButton(message, on_click=go_there, role="flat", padding=3))

    def _offer_mends(self, at: UnknownKeyAt) -> None:
        mends = [button("Remove key", partial(self._mend, at, respell=False), "link")]
        if at.unknown.nearest:
            caption = f'Use "{at.unknown.nearest}"'
            mends.insert(0, button(caption, partial(self._mend, at, respell=True), "link"))
        self.rows.addLayout(side_by_side(*mends, stretch=True))

    def _mend(self, at: UnknownKeyAt, *, respell: bool) -> None:
        document = self._bench.document
        change = partial(mend_unknown_key, at=at, respell=respell)
        if refusal := try_edit(document, "Mend Key", lambda old: with_positions(change(old))):
            document.said.emit(refusal)
