"""The list of completions under a field."""

from collections.abc import Sequence

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QListWidget, QWidget

_MOST_ROWS = 7


class Suggestions(QListWidget):
    """A part of the window, not a popup: a popup would swallow the next click, say on Plan."""

    def __init__(self, field: QWidget, words: Sequence[str]) -> None:
        super().__init__(field.window())
        self.setProperty("role", "suggestions")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.addItems(list(words))
        self.ensurePolished()
        self.resize(
            max(field.width(), self.sizeHintForColumn(0) + 28),
            self.sizeHintForRow(0) * min(len(words), _MOST_ROWS) + 4,
        )
        self.follow(field)
        self.show()

    @property
    def chosen(self) -> str | None:
        return self.currentItem().text() if self.currentRow() >= 0 else None

    def follow(self, field: QWidget) -> None:
        """Lies below the field, or above it at the foot of the window."""
        window = field.window()
        corner = field.mapTo(window, QPoint(0, 0))
        below = corner.y() + field.height()
        top = below if below + self.height() <= window.height() else corner.y() - self.height()
        self.move(max(0, min(corner.x(), window.width() - self.width())), top)

    def move_choice(self, rows: int) -> None:
        self.setCurrentRow(max(-1, min(self.currentRow() + rows, self.count() - 1)))
