"""Lets every layout finish before the window is painted.

A change of size climbs the widgets one level for each turn of the event loop, and Qt paints
between the turns. Such a frame has a card squeezed into its old height, with its lines cut,
and it stays on screen for as long as the program is then busy.
"""

from PySide6.QtCore import QCoreApplication, QEvent, QObject
from PySide6.QtWidgets import QWidget

_DEEPEST_NESTING = 10


class WholeFrames(QObject):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() is QEvent.Type.UpdateRequest:
            finish_layouts()
        return False


def finish_layouts() -> None:
    for _ in range(_DEEPEST_NESTING):
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
