"""Commands that plan, and that step through the plan."""

from PySide6.QtWidgets import QWidget

from goap_editor.ui.commands.command_group import CommandGroup
from goap_editor.ui.state.planner import Phase
from goap_editor.ui.state.workbench import Workbench
from goap_editor.ui.theme.styling import icon


class PlanCommands(CommandGroup):
    def __init__(self, bench: Workbench, window: QWidget) -> None:
        super().__init__(bench, window)
        planner, plan_cursor, command = bench.planner, bench.plan_cursor, self._command
        self.plan = command("&Plan", planner.plan, "F5", "Ctrl+Return", picture="play-fill")
        self.live = command("&Live", lambda: planner.set_live(self.live.isChecked()), "Shift+F5")
        self.live.setCheckable(True)
        self.cancel = command("&Cancel Search", planner.cancel, "Ctrl+.")
        self.put_away = command("Put the Plan A&way", planner.put_away, "Ctrl+Shift+Return")
        self._first = command(
            "&First Step", plan_cursor.first, "Alt+Home", picture="caret-double-left-bold"
        )
        self._back = command("&Back", plan_cursor.back, "Alt+Left", picture="caret-left-bold")
        self._play = command("&Auto-play", plan_cursor.play_or_pause, "F6")
        self._next = command(
            "&Next Step", plan_cursor.forward, "Alt+Right", picture="caret-right-bold"
        )
        self._last = command(
            "Las&t Step", plan_cursor.last, "Alt+End", picture="caret-double-right-bold"
        )
        self.steps = [self._first, self._back, self._play, self._next, self._last]
        planner.changed.connect(self._refresh)
        plan_cursor.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        planner, plan_cursor = self._bench.planner, self._bench.plan_cursor
        self.cancel.setEnabled(planner.phase is Phase.SEARCHING)
        self.put_away.setEnabled(planner.phase is not Phase.UNASKED)
        for action in (self._first, self._back):
            action.setEnabled(plan_cursor.step > 0)
        for action in (self._next, self._last):
            action.setEnabled(plan_cursor.step < plan_cursor.length)
        self._play.setEnabled(plan_cursor.length > 0)
        self._play.setIcon(icon("pause-fill" if plan_cursor.is_playing else "play-fill"))
