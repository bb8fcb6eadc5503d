"""What has been said so far, the line to type on, and the commands as buttons."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QLineEdit, QTextEdit, QWidget

from goap_editor.analysis.play.adventure import Remark, Tone
from goap_editor.analysis.play.command_parser import Command
from goap_editor.ui.state.workbench import Workbench
from goap_editor.ui.theme.colours import COLOURS
from goap_editor.ui.widgets.column import side_by_side, stack
from goap_editor.ui.widgets.text import Text, button

_MOST_REMARKS = 2000
_INKS = {
    Tone.PLAIN: "text",
    Tone.ORDER: "accent_ink",
    Tone.GOOD: "glow",
    Tone.BAD: "mistake",
}
_COMMANDS = {
    Command.UNDO: "Undo step",
    Command.RESET: "Reset",
    Command.LOOK: "Look",
    Command.HINT: "Hint",
}


class TranscriptPanel(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._player = player = bench.player
        self.transcript = QTextEdit(readOnly=True)
        self.transcript.setAccessibleName("Story")
        self.transcript.document().setMaximumBlockCount(_MOST_REMARKS)
        self.entry = QLineEdit(placeholderText="Click a domino, or type its name here")
        self.entry.setAccessibleName("Order")
        self.entry.returnPressed.connect(self._send)
        self._thinking = Text("Looking ahead…", "muted")
        self._buttons = {
            command: button(caption, partial(player.command, command), "compact")
            for command, caption in _COMMANDS.items()
        }
        self._keep = button("Keep as an expected plan", player.keep, "primary")
        for each in (*self._buttons.values(), self._keep):
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # After a click, typing goes on.
        rows = stack(self, spacing=6)
        rows.setContentsMargins(10, 8, 10, 8)
        rows.addWidget(self.transcript, 1)
        for widget in (self._thinking, self._keep, self.entry):
            rows.addWidget(widget)
        rows.addLayout(side_by_side(*self._buttons.values(), stretch=True))
        self.setFocusProxy(self.entry)
        player.restarted.connect(self.transcript.clear)
        player.remarked.connect(self._add)
        player.narration.advanced.connect(self._refresh)
        self._refresh()

    def _send(self) -> None:
        if typed := self.entry.text().strip():
            self.entry.clear()
            self._player.obey(typed)

    def _add(self, remark: Remark) -> None:
        cursor, block, ink = (
            QTextCursor(self.transcript.document()),
            QTextBlockFormat(),
            QTextCharFormat(),
        )
        block.setTopMargin(10 if remark.tone is Tone.ORDER else 3)
        ink.setForeground(QColor(getattr(COLOURS, _INKS[remark.tone])))
        cursor.movePosition(QTextCursor.MoveOperation.End)
        if cursor.position():
            cursor.insertBlock(block)
        cursor.insertText(remark.text, ink)
        self.transcript.setTextCursor(cursor)

    def _refresh(self) -> None:
        game = self._player.game
        self._thinking.setVisible(self._player.narration.is_running)
        self._keep.setVisible(bool(game and game.is_won))
        for command in (Command.UNDO, Command.RESET):
            self._buttons[command].setEnabled(bool(game and game.steps))
        self.transcript.ensureCursorVisible()
