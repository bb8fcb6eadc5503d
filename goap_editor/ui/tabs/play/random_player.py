"""The random player: its settings, its report, and its runs to replay."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QProgressBar

from goap_editor.analysis.play.random_player import WANDER_DEFAULTS, RandomPlayer, describe_best
from goap_editor.analysis.walkthrough import spell_steps
from goap_editor.planning.search import Plan
from goap_editor.ui.state.sliced_task import SlicedTask
from goap_editor.ui.state.workbench import Workbench
from goap_editor.ui.widgets.column import Column, clear_layout, stack
from goap_editor.ui.widgets.text import Text, WrappingButton, button
from goap_editor.ui.widgets.value_boxes import NumberBox

_RANGES = {"trials": (1, 1_000_000), "length": (1, 100_000), "seed": (0, 999_999_999)}
_PLACEHOLDER = (
    "Let a random player try, to see how often it stumbles on the goal or into a dead end."
)
_MOST_PARTS = 12


class RandomPlayerPanel(Column):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.work = SlicedTask(self)
        self.boxes = {name: NumberBox() for name in _RANGES}
        self._bench = bench
        self._player: RandomPlayer | None = None
        self._start = button("Wander", self._start_or_stop)
        self._progress = QProgressBar(textVisible=False)
        self._summary = Text(_PLACEHOLDER, "muted")
        self._runs = stack()
        settings = QGridLayout()
        for column, (name, box) in enumerate(self.boxes.items()):
            box.setRange(*_RANGES[name])
            box.setValue(WANDER_DEFAULTS[name])
            box.setAccessibleName(name)
            box.setMinimumWidth(66)
            settings.addWidget(Text(name.capitalize(), "muted", wraps=False), 0, column)
            settings.addWidget(box, 1, column)
        settings.addWidget(self._start, 1, len(self.boxes))
        self.rows.addLayout(settings)
        self.rows.addWidget(self._progress)
        self.rows.addWidget(self._summary)
        self.rows.addLayout(self._runs)
        self.work.advanced.connect(self._refresh)
        bench.player.restarted.connect(self._forget)
        self._refresh()

    def _start_or_stop(self) -> None:
        self._bench.document.commit_typing()
        game = self._bench.player.game
        if game is None or self.work.is_running:
            self.work.stop()
            return
        for box in self.boxes.values():
            box.commit()
        settings = {name: box.value() for name, box in self.boxes.items()}
        self._player = RandomPlayer(game.domain, game.goal, **settings)
        self._progress.setMaximum(self._player.trials)
        self.work.start(self._player.run())

    def _forget(self) -> None:
        self._player = None
        self.work.stop()

    def _refresh(self) -> None:
        player, running = self._player, self.work.is_running
        self._start.setText("Stop" if running else "Wander")
        self._progress.setVisible(running)
        clear_layout(self._runs)
        if player is None:
            self._summary.show_text(_PLACEHOLDER, "muted")
            return
        self._progress.setValue(player.done)
        self._summary.show_text(" ".join(player.summary()), "")
        if running:
            return
        if player.best:
            self._offer(describe_best(player.best), player.best)
        for end in player.dead_ends:
            self._offer(f"Dead end: {end}", end.run)

    def _offer(self, caption: str, run: Plan) -> None:
        labels = (
            Text(caption, "strong"),
            Text(f"Replay: {spell_steps(run.names, _MOST_PARTS)}", "muted"),
        )
        replay = partial(self._bench.player.replay, caption, run.names)
        self._runs.addWidget(WrappingButton(*labels, on_click=replay, role="tile"))
