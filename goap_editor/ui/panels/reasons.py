"""An explanation, sentence by sentence as it is worked out. A click goes to the place."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QWidget

from goap_editor.analysis.why.reason import Reason
from goap_editor.ui.state.sliced_task import SlicedTask
from goap_editor.ui.state.workbench import Workbench
from goap_editor.ui.widgets.column import clear_layout, stack
from goap_editor.ui.widgets.text import Text, WrappingButton, link, unbroken


class Reasons(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.work = SlicedTask(self)
        self._bench = bench
        self._rows = stack(spacing=0)
        self._waiting = Text("Working it out…", "muted")
        layout = stack(self)
        layout.addLayout(self._rows)
        layout.addWidget(self._waiting)
        self.work.yielded.connect(self._add)
        self.work.advanced.connect(lambda: self._waiting.setVisible(self.work.is_running))
        self._waiting.hide()

    def show_reasons(self, reasons: Iterator[Reason | None]) -> None:
        clear_layout(self._rows)
        if self._bench.document.is_large:
            self.work.start_soon(reasons)
            self._waiting.show()
        else:
            self.work.start(reasons)

    def _add(self, reason: Reason) -> None:
        label = Text(unbroken(reason.text), "mistake" if reason.is_cause else "")
        if reason.place:
            go_there = partial(self._bench.selection.go_to, reason.place)
            self._rows.addWidget(WrappingButton(label, on_click=go_there, role="flat", padding=3))
        elif reason.text:
            label.setContentsMargins(6, 6, 6, 3)
            label.setProperty("role", "muted")
            self._rows.addWidget(label)
        if reason.remedy:
            apply = partial(self._bench.apply, reason.remedy)
            self._rows.addWidget(link(reason.remedy.caption, apply))
