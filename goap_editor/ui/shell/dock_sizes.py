"""How much room each panel takes, so that it has the same again after it was hidden.

Left to itself, Qt shares a column out anew each time that one of its panels comes or goes.
"""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMainWindow

from goap_editor.ui.shell.dock import Dock

_Area = Qt.DockWidgetArea
_LEFT, _RIGHT, _BOTTOM = "left", "right", "bottom"
_AREAS = {
    _LEFT: _Area.LeftDockWidgetArea,
    _RIGHT: _Area.RightDockWidgetArea,
    _BOTTOM: _Area.BottomDockWidgetArea,
}
_USUAL_PIXELS = {_LEFT: 252, _RIGHT: 240, _BOTTOM: 190}
"""How far each area reaches into the window."""
_USUAL_SHARES = {"Inspector": 0.56, "Why?": 0.17}
"""Of the column's height. The panel above takes the rest."""


class DockSizes:
    def __init__(self, window: QMainWindow, docks: Sequence[Dock]) -> None:
        self.sizes: dict[str, float] = {}
        """In pixels for an area, and as a share for a panel."""
        self._window = window
        self._docks = docks
        self.reset()

    def reset(self, saved: Mapping[str, object] | None = None) -> None:
        self.sizes = {**_USUAL_PIXELS, **_USUAL_SHARES}
        for name, size in (saved or {}).items():
            if name in self.sizes and isinstance(size, int | float) and 0 < size < 10_000:
                self.sizes[name] = size

    def measure(self) -> None:
        """Takes in what the designer has dragged."""
        for name in _AREAS:
            if docks := self._on_show(name):
                self.sizes[name] = docks[0].height() if name == _BOTTOM else docks[0].width()
        for column in map(self._on_show, (_LEFT, _RIGHT)):
            for dock in _with_shares(column):
                self.sizes[dock.name] = dock.height() / sum(each.height() for each in column)

    def apply(self) -> None:
        self._settle()
        for name in _AREAS:
            if docks := self._on_show(name):
                across = Qt.Orientation.Vertical if name == _BOTTOM else Qt.Orientation.Horizontal
                self._window.resizeDocks(docks, [round(self.sizes[name])] * len(docks), across)
        for column in map(self._on_show, (_LEFT, _RIGHT)):
            self._share_out(column)
        if (row := self._on_show(_BOTTOM))[1:]:
            width = sum(dock.width() for dock in row) // len(row)
            self._window.resizeDocks(row, [width] * len(row), Qt.Orientation.Horizontal)
        self._settle()

    def _share_out(self, column: list[Dock]) -> None:
        height = sum(dock.height() for dock in column)
        if fixed := {dock: round(self.sizes[dock.name] * height) for dock in _with_shares(column)}:
            rest = max(1, (height - sum(fixed.values())) // (len(column) - len(fixed)))
            heights = [fixed.get(dock, rest) for dock in column]
            self._window.resizeDocks(column, heights, Qt.Orientation.Vertical)

    def _on_show(self, area: str) -> list[Dock]:
        shown = (dock for dock in self._docks if not dock.isHidden())
        return [dock for dock in shown if self._window.dockWidgetArea(dock) == _AREAS[area]]

    def _settle(self) -> None:
        if layout := self._window.layout():
            layout.activate()


def _with_shares(column: Sequence[Dock]) -> list[Dock]:
    """None, unless there is another panel to take the rest."""
    found = [dock for dock in column if dock.name in _USUAL_SHARES]
    return found if len(found) < len(column) else []
