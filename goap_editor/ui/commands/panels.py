"""Commands that show and hide the panels, and go from one to the next."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMainWindow, QTabWidget, QWidget

from goap_editor.ui.commands.command_group import CommandGroup
from goap_editor.ui.shell.docks import Docks
from goap_editor.ui.state.workbench import Workbench


class PanelCommands(CommandGroup):
    def __init__(self, bench: Workbench, window: QMainWindow, docks: Docks) -> None:
        super().__init__(bench, window)
        self._docks = docks
        self._parts = [part for part in (window.centralWidget(), *docks.all) if part]
        self.toggles = [self._command(d.name, partial(docks.toggle, d)) for d in docks.all]
        self.canvas_only = self._command("&Canvas Only", docks.toggle_canvas_only, "F11", "Ctrl+\\")
        self.reset = self._command("Reset &Layout", docks.reset)
        self.focus_moves = [
            self._command("&Next Panel", partial(self._move_focus, 1), "F4"),
            self._command("P&revious Panel", partial(self._move_focus, -1), "Shift+F4"),
        ]
        for action in (*self.toggles, self.canvas_only):
            action.setCheckable(True)
        self.canvas_only.triggered.connect(self._say_the_way_back)
        docks.changed.connect(self._refresh)

    def _refresh(self) -> None:
        self.canvas_only.setChecked(self._docks.is_canvas_only)
        for dock, action in zip(self._docks.all, self.toggles, strict=True):
            action.setChecked(not dock.isHidden())
            action.setEnabled(self._docks.has_content(dock))

    def _say_the_way_back(self) -> None:
        words = "F11 brings the panels back." if self._docks.is_canvas_only else ""
        self._bench.document.status_message.emit(words)

    def _move_focus(self, step: int) -> None:
        """Round the middle of the window, and the panels that have something to focus on."""
        stops = {part: stop for part in self._parts if (stop := _first_stop(part))}
        focused = self._window.focusWidget()
        at = next((n for n, part in enumerate(stops) if focused and part.isAncestorOf(focused)), 0)
        list(stops.values())[(at + step) % len(stops)].setFocus(Qt.FocusReason.TabFocusReason)


def _first_stop(part: QWidget) -> QWidget | None:
    """The highest widget that takes keys. Of tabs, it is their page."""
    stops = [
        each
        for each in part.findChildren(QWidget)
        if each.isVisible() and each.isEnabled() and each.focusPolicy() & Qt.FocusPolicy.TabFocus
    ]
    if tabs := next((each for each in stops if isinstance(each, QTabWidget)), None):
        return tabs.currentWidget()
    return min(stops, key=lambda each: each.mapTo(part, QPoint()).y(), default=None)
