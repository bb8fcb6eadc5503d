"""A line of typing, with completion. It behaves alike on a domino and in a panel."""

from collections.abc import Callable
from enum import Enum, auto

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QHideEvent,
    QKeyEvent,
    QKeySequence,
    QMoveEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QLineEdit, QWidget

from goap_editor.edits.completion import Completion
from goap_editor.errors import Span
from goap_editor.ui.theme.colours import COLOURS
from goap_editor.ui.widgets.squiggle import paint_squiggle
from goap_editor.ui.widgets.suggestions import Suggestions
from goap_editor.ui.widgets.text import discard


class Leave(Enum):
    """How the designer left a field."""

    ENTER = auto()
    TAB = auto()
    BACK = auto()
    ESCAPE = auto()
    ELSEWHERE = auto()


_KEYS: dict[int, Leave] = {
    Qt.Key.Key_Return: Leave.ENTER,
    Qt.Key.Key_Enter: Leave.ENTER,
    Qt.Key.Key_Tab: Leave.TAB,
    Qt.Key.Key_Backtab: Leave.BACK,
    Qt.Key.Key_Escape: Leave.ESCAPE,
}
_ARROWS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_PAUSE_MILLISECONDS = 700
TEMPORARY_FOCUS_LOSS = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)


class Field(QLineEdit):
    left = Signal(Leave)
    paused = Signal()
    """The designer has stopped typing for a moment."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.complete: Callable[[str, int], Completion] | None = None
        self.setMaxLength(2**31 - 1)  # The default would cut long text without a word.
        self.suggestions: Suggestions | None = None
        self.fault: Span | None = None
        self._offer = Completion(0, 0, [])
        self._pause = QTimer(self, interval=_PAUSE_MILLISECONDS, singleShot=True)
        self._pause.timeout.connect(self.paused)
        self.textChanged.connect(self._forget_fault)
        self.cursorPositionChanged.connect(self._drop_stale_suggestions)
        self.textEdited.connect(self._suggest)

    def underline(self, fault: Span | None) -> None:
        self.fault = fault
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.fault:
            advance, text = self.fontMetrics().horizontalAdvance, self.text()
            origin = self.cursorRect().center().x() + 1 - advance(self._before_cursor())
            left, right = (origin + advance(text[:at]) for at in self.fault)
            on_white = self.property("role") == "on-domino"
            with QPainter(self) as painter:
                y = min(self.cursorRect().bottom(), self.height() - 3)
                paint_squiggle(
                    painter, left, right, y, COLOURS.red_ink if on_white else COLOURS.mistake
                )

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            if event.type() == QEvent.Type.ShortcutOverride and self._is_for_the_window(event):
                return False
            if event.type() == QEvent.Type.KeyPress and self._handle(event):
                event.accept()
                return True
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._close_suggestions()
        if event.reason() not in TEMPORARY_FOCUS_LOSS:
            self.left.emit(Leave.ELSEWHERE)

    def moveEvent(self, event: QMoveEvent) -> None:
        if self.suggestions:
            self.suggestions.follow(self)

    def hideEvent(self, event: QHideEvent) -> None:
        self._close_suggestions()
        super().hideEvent(event)

    def _forget_fault(self) -> None:
        self.underline(None)
        if self.isModified():  # By typing, that is.
            self._pause.start()
        else:
            self._pause.stop()

    def _is_for_the_window(self, event: QKeyEvent) -> bool:
        """With no typing to undo, Undo means the project's."""
        keys = QKeySequence.StandardKey
        undo = event.matches(keys.Undo) and not self.isUndoAvailable()
        return undo or (event.matches(keys.Redo) and not self.isRedoAvailable())

    def _handle(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Down and not self.suggestions:
            self._suggest(asked=True)
            return True
        if event.key() in _ARROWS and self.suggestions:
            self.suggestions.move_choice(_ARROWS[event.key()])
            return True
        how = _KEYS.get(event.key())
        if how is None:
            return False
        if how is Leave.TAB and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            how = Leave.BACK
        chosen = self.suggestions.chosen if self.suggestions else None
        self._close_suggestions()
        if chosen and how is not Leave.ESCAPE:
            self._take(chosen)
        if not (chosen and how in (Leave.ENTER, Leave.ESCAPE)):
            self.left.emit(how)
        return True

    def _suggest(self, *_: object, asked: bool = False) -> None:
        """Nothing is chosen until an arrow key is pressed, so a new name is never replaced."""
        if self.complete is None:
            return
        self._close_suggestions()
        self._offer = self.complete(self.text(), len(self._before_cursor()))
        if self._offer.words and (asked or self.text().strip()):
            self.suggestions = Suggestions(self, self._offer.words)
            self.suggestions.itemClicked.connect(lambda item: self._take(item.text()))

    def _drop_stale_suggestions(self) -> None:
        if not self._offer.start <= len(self._before_cursor()) <= self._offer.end:
            self._close_suggestions()

    def _take(self, word: str) -> None:
        self._close_suggestions()
        text = self.text()
        head = text[: self._offer.start] + word
        self.setText(head + text[self._offer.end :])
        self.setCursorPosition(len(head.encode("utf-16-le")) // 2)

    def _before_cursor(self) -> str:
        units = self.text().encode("utf-16-le")[: 2 * self.cursorPosition()]
        return units.decode("utf-16-le", "ignore")

    def _close_suggestions(self) -> None:
        if self.suggestions:
            discard(self.suggestions)
            self.suggestions = None
