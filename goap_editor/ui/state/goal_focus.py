"""Shows only what matters to the chosen goal."""

from PySide6.QtCore import QObject, Signal

from goap_editor.analysis.relevance import helpers_of
from goap_editor.model.project import Key, Place
from goap_editor.ui.state.document import Document
from goap_editor.ui.state.planner import Planner


class GoalFocus(QObject):
    """An edit may bring dominoes back, but hides none: one would vanish while it is typed on."""

    changed = Signal()

    def __init__(self, document: Document, planner: Planner) -> None:
        super().__init__(document)
        self.goal: Key | None = None
        self._document = document
        self._planner = planner
        document.domain_changed.connect(self._follow_domain)
        document.changed.connect(self._follow_goal)
        document.opened.connect(self.end)
        planner.goal_chosen.connect(self._follow_goal)

    def begin(self) -> None:
        self._document.commit_typing()
        goal = self._planner.goal
        self.goal = goal.key if goal else None
        everything = frozenset(domino.key for domino in self._document.project.dominoes if goal)
        self._document.hide_irrelevant(everything - self._that_matter())
        self.changed.emit()

    def end(self) -> None:
        if self.goal is not None:
            self.goal = None
            self._document.hide_irrelevant(frozenset())
            self.changed.emit()

    def end_if_it_hides(self, place: Place) -> None:
        if place.owner in self._document.irrelevant:
            self.end()

    def _that_matter(self) -> set[Key]:
        goal = self._planner.goal
        helpers = helpers_of(self._document.domain, [goal]) if goal else ()
        return {goal.key, *(action.key for action in helpers)} if goal else set()

    def _follow_domain(self) -> None:
        if self.goal is not None:
            # The document is mid-change, and announces this with the rest.
            self._document.irrelevant -= self._that_matter()

    def _follow_goal(self) -> None:
        goal = self._planner.goal
        if self.goal not in (None, goal and goal.key):
            self.begin()
