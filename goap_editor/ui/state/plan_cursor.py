"""Where the designer stands in the highlighted plan."""

from PySide6.QtCore import QObject, QTimer, Signal

from goap_editor.model.project import Key
from goap_editor.ui.state.planner import Planner

_MILLISECONDS_A_STEP = 900


class PlanCursor(QObject):
    changed = Signal()

    def __init__(self, planner: Planner) -> None:
        super().__init__(planner)
        self.step = 0
        """How many steps are done."""
        self.timer = QTimer(self, interval=_MILLISECONDS_A_STEP)
        self.timer.timeout.connect(self._play_on)
        self._planner = planner
        planner.shown_changed.connect(self.first)

    @property
    def length(self) -> int:
        return len(self._planner.shown.plan.steps) if self._planner.shown else 0

    @property
    def current(self) -> Key | None:
        """The domino that was played last."""
        shown = self._planner.shown
        return (
            shown.plan.steps[self.step - 1].key if shown and 0 < self.step <= self.length else None
        )

    @property
    def is_playing(self) -> bool:
        return self.timer.isActive()

    def go_to(self, step: int) -> None:
        self.timer.stop()
        self.step = max(0, min(step, self.length))
        self.changed.emit()

    def first(self) -> None:
        self.go_to(0)

    def back(self) -> None:
        self.go_to(self.step - 1)

    def forward(self) -> None:
        self.go_to(self.step + 1)

    def last(self) -> None:
        self.go_to(self.length)

    def play_or_pause(self) -> None:
        if self.is_playing or not self.length:
            self.go_to(self.step)
        else:
            self.step %= self.length
            self.timer.start()
            self._play_on()

    def _play_on(self) -> None:
        self.step += 1
        if self.step >= self.length:
            self.timer.stop()
        self.changed.emit()
