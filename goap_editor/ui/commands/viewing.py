"""Tabs, zoom and fit."""

from PySide6.QtWidgets import QWidget

from goap_editor.ui.canvas.camera import ZOOM_STEP
from goap_editor.ui.commands.group import CommandGroup, Keys
from goap_editor.ui.tabs import Tabs
from goap_editor.ui.workbench import Workbench


class ViewCommands(CommandGroup):
    def __init__(self, bench: Workbench, window: QWidget, tabs: Tabs) -> None:
        super().__init__(bench, window)

        def zoom(factor: float) -> None:
            tabs.camera.zoom_to(tabs.camera.zoom * factor)

        self.tabs = [
            self._command("&Dominoes", tabs.show_canvas, "F7"),
            self._command("&States", tabs.show_states, "Shift+F7"),
            self._command("&Explore", tabs.show_explore, "Shift+F8"),
            self._command("&Play", tabs.show_play, "F8"),
            self._command("A&gents", tabs.show_agents, "F9"),
        ]
        self.fit = self._command(
            "&Fit", lambda: tabs.camera.fit_all(), "Ctrl+0", picture="corners-out"
        )
        self.zooms = [
            self._command("Zoom &In", lambda: zoom(ZOOM_STEP), Keys.ZoomIn, "Ctrl+="),
            self._command("Zoom &Out", lambda: zoom(1 / ZOOM_STEP), Keys.ZoomOut),
            self._command("&Actual Size", lambda: tabs.camera.zoom_to(1), "Ctrl+1"),
        ]
