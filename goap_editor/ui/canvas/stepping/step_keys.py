"""The plain keys that step, where no domino is there to take them."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from goap_editor.ui.state.plan_cursor import PlanCursor


def obey_step_key(plan_cursor: PlanCursor, event: QKeyEvent) -> None:
    moves = {
        Qt.Key.Key_Home: plan_cursor.first,
        Qt.Key.Key_Left: plan_cursor.back,
        Qt.Key.Key_Right: plan_cursor.forward,
        Qt.Key.Key_End: plan_cursor.last,
        Qt.Key.Key_Space: plan_cursor.play_or_pause,
    }
    moves.get(Qt.Key(event.key()), event.ignore)()
