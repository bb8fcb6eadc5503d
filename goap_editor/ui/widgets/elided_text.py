"""One line of text that gives way where room is short."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent

from goap_editor.ui.widgets.text import Text, as_tooltip


class ElidedText(Text):
    """It ends in "…" rather than being clipped, and its tooltip has the whole."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__(text, role, wraps=False)

    def setText(self, text: str) -> None:
        super().setText(text)
        self.setToolTip(as_tooltip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        # The metrics round down, and would elide a text that was given just its own width.
        room = area.width() + 1
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, room)
        with QPainter(self) as painter:
            painter.drawText(area, self.alignment(), shown)
