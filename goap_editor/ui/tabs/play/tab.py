"""Puts the Play tab together, or says why there is nothing to play."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QWidget

from goap_editor.ui.state.workbench import Workbench
from goap_editor.ui.tabs.play.random_player import RandomPlayerPanel
from goap_editor.ui.tabs.play.table import MOST_SHOWN, Table
from goap_editor.ui.tabs.play.transcript import TranscriptPanel
from goap_editor.ui.widgets.column import stack
from goap_editor.ui.widgets.text import Text


class PlayTab(QWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.table = Table(bench)
        self.story = TranscriptPanel(bench)
        self.random_player = RandomPlayerPanel(bench)
        self._bench = bench
        self._notice = Text()
        self._notice.setContentsMargins(16, 10, 16, 10)
        self._notice.setAlignment(Qt.AlignmentFlag.AlignTop)
        side = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        side.addWidget(self.story)
        side.addWidget(self.random_player)
        side.setSizes([600, 330])
        side.setMinimumWidth(360)
        self._game = QSplitter(childrenCollapsible=False)
        self._game.addWidget(self.table)
        self._game.addWidget(side)
        self._game.setSizes([1000, 420])
        rows = stack(self, spacing=0)
        rows.addWidget(self._notice)
        rows.addWidget(self._game, 1)
        self.setFocusProxy(self.story)
        bench.player.restarted.connect(self._refresh)

    def _refresh(self) -> None:
        game, domain = self._bench.player.game, self._bench.document.domain
        self._game.setVisible(game is not None)
        if game:
            crowded = f"Of {len(domain.actions):,} actions, only some that can run now are shown."
            self._notice.show_text(crowded if len(domain.actions) > MOST_SHOWN else "", "muted")
        elif domain.mistakes:
            self._notice.show_text(f"Mend the mistakes to play.\n\n{domain.mistakes[0]}", "mistake")
        else:
            self._notice.show_text("Add a goal on the Dominoes tab, and then play for it.", "muted")
