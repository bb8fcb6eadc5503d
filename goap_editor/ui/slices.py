"""Runs a generator in short slices from the event loop, so that the window never freezes."""

from collections.abc import Iterator
from time import monotonic

from PySide6.QtCore import QObject, QTimer, Signal

SLICE_SECONDS = 0.008
_PAUSE_MILLISECONDS = 120


class Slices(QObject):
    yielded = Signal(object)
    """Carries whatever is yielded, but None."""
    advanced = Signal()
    finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._work: Iterator[object] = iter(())
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._advance)

    @property
    def is_running(self) -> bool:
        return self._timer.isActive()

    def start(self, work: Iterator[object]) -> None:
        """Drops what was running. The first slice is done at once."""
        self._work = work
        self._advance()

    def start_soon(self, work: Iterator[object]) -> None:
        """Waits for a pause in the edits, so that typing and dragging stay smooth."""
        self._work = work
        self._timer.start(_PAUSE_MILLISECONDS)

    def pause(self) -> None:
        self._timer.stop()

    def resume(self) -> None:
        self._timer.start(0)

    def stop(self) -> None:
        self.start(iter(()))

    def _advance(self) -> None:
        self._timer.start(0)
        deadline = monotonic() + SLICE_SECONDS
        for item in self._work:
            if item is not None:
                self.yielded.emit(item)
            elif monotonic() > deadline:
                break
        else:
            self._timer.stop()
            self.finished.emit()
        self.advanced.emit()
