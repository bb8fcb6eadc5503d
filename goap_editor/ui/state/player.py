"""The game in the Play tab. It follows the project, the chosen goal and the Thoughts."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QObject, Signal

from goap_editor.analysis.play.adventure import Adventure, Remark, Telling, Tone
from goap_editor.analysis.play.command_parser import Command
from goap_editor.analysis.play.game import Game
from goap_editor.analysis.scenarios.verdict_edits import VerdictEditor
from goap_editor.analysis.scenarios.verdicts import Verdict
from goap_editor.analysis.walkthrough import walk_through
from goap_editor.ui.state.document import Document
from goap_editor.ui.state.planner import Planner
from goap_editor.ui.state.sliced_task import SlicedTask


class Player(QObject):
    restarted = Signal()
    """There is another game, or none. What was said before is void."""
    remarked = Signal(object)
    """Carries a Remark."""
    changed = Signal()

    def __init__(self, document: Document, planner: Planner) -> None:
        super().__init__(document)
        self.is_active = False
        self.adventure: Adventure | None = None
        self.narration = SlicedTask(self)
        self._document = document
        self._planner = planner
        self._played: Sequence[str] = ()
        """As of the last order. An edit that blocks a step does not shorten it."""
        self._seen: object = None
        self.narration.yielded.connect(self.remarked)
        self.narration.advanced.connect(self._notice_change)
        planner.changed.connect(self._follow)
        document.opened.connect(self._start_afresh)

    @property
    def game(self) -> Game | None:
        return self.adventure.game if self.adventure else None

    def set_active(self, active: bool) -> None:
        self.is_active = active
        self._follow()
        self.changed.emit()

    def obey(self, typed: str) -> None:
        self._order(typed, lambda adventure: adventure.obey(typed))

    def command(self, command: Command) -> None:
        self._order(command, lambda adventure: adventure.command(command))

    def replay(self, caption: str, names: Sequence[str]) -> None:
        self._order(caption, lambda adventure: adventure.replay(names))

    def keep(self) -> None:
        game = self.game
        if game is None or not game.is_won:
            return
        run = walk_through(game.domain, game.goal, game.run)
        self._document.edit(
            "Expect Plan", lambda old: VerdictEditor(old, game.domain, run).expect()
        )
        verdict = VerdictEditor(self._document.project, game.domain, run).judgement().verdict
        caveat = (
            "" if verdict is Verdict.EXPECTED else " You have also forbidden it, which counts more."
        )
        self.remarked.emit(Remark(f"Kept this run as an expected plan.{caveat}", Tone.GOOD))

    def _order(self, caption: str, tell: Callable[[Adventure], Telling]) -> None:
        self._document.commit_typing()
        if self.adventure:
            self.remarked.emit(Remark(f"> {caption}", Tone.ORDER))
            self.narration.start(tell(self.adventure))
            self._played = self.adventure.game.run.names

    def _start_afresh(self) -> None:
        self.adventure, self._played = None, ()
        self._follow()

    def _follow(self) -> None:
        """After an edit the same steps are played again, for as long as they still can be."""
        domain, goal, game = self._document.domain, self._planner.goal, self.game
        if game and (game.domain, game.goal) == (domain, goal):
            return
        self.adventure = None
        if self.is_active and goal and not domain.mistakes:
            self.adventure = Adventure(Game(domain, goal), self._planner.time_limit)
        self.restarted.emit()
        self.narration.start(self.adventure.opening(self._played) if self.adventure else iter(()))

    def _notice_change(self) -> None:
        adventure = self.adventure
        seen = adventure and (adventure, adventure.game.run, adventure.hinted, adventure.is_over)
        if seen != self._seen:
            self._seen = seen
            self.changed.emit()
