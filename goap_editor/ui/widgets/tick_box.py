"""A check box for a setting of several things, which may differ among them."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox


class TickBox(QCheckBox):
    def show_ticks(self, ticks: Iterable[bool]) -> None:
        found = set(ticks)
        if len(found) > 1:
            self.setCheckState(Qt.CheckState.PartiallyChecked)
        else:
            self.setCheckState(Qt.CheckState.Checked if True in found else Qt.CheckState.Unchecked)

    def nextCheckState(self) -> None:
        """A click never makes it mixed."""
        self.show_ticks([self.checkState() is not Qt.CheckState.Checked])
