"""The goal read backward, as a tree: requisites, the actions that give them, and so on."""

from collections import deque
from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from goap_editor.analysis.queries import Reply
from goap_editor.analysis.states.backward import Backward, Subgoal
from goap_editor.analysis.walkthrough import spell_steps
from goap_editor.compiler.domain import CompiledGoal, Domain, GroundAction
from goap_editor.language.fixed_point import spell_cost
from goap_editor.planning.search import Status
from goap_editor.ui.state.sliced_task import SlicedTask
from goap_editor.ui.state.workbench import Workbench
from goap_editor.ui.theme.colours import COLOURS
from goap_editor.ui.widgets.text import as_tooltip
from goap_editor.work import Work

_MOST_OPENED = 60
"""Rows, up to which the cheapest chains open by themselves."""
_MOST_ACHIEVERS = 200
_MOST_PARTS = 12


class _Branch(QTreeWidgetItem):
    """A goal, a requisite, or an action that gives the requisite above it."""

    def __init__(self, subgoal: Subgoal | None, domino: GroundAction | CompiledGoal | None) -> None:
        name = domino.name if domino else f"needs {subgoal.text}" if subgoal else ""
        super().__init__([name, "…", ""])
        self.subgoal = subgoal
        self.domino = domino
        self.is_filled = False
        self.setToolTip(0, as_tooltip(name))
        self.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setForeground(0, QColor(COLOURS.text if domino else COLOURS.muted))

    def say(self, cost: str, words: str, colour: str) -> None:
        self.setText(1, cost)
        self.setText(2, f"  {words}")
        self.setToolTip(2, as_tooltip(words))
        for column in (1, 2):
            self.setForeground(column, QColor(colour))

    def is_below(self, name: str) -> bool:
        above = self.parent()
        if not isinstance(above, _Branch):
            return False
        return (
            isinstance(above.domino, GroundAction) and above.domino.name == name
        ) or above.is_below(name)


class BackwardView(QTreeWidget):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(columnCount=3)
        self.work = SlicedTask(self)
        self._bench = bench
        self._backward = Backward(bench.document.domain)
        self._waiting: deque[_Branch] = deque()
        self._count = 0
        self.setAccessibleName("The goal, read backward")
        self.setHeaderLabels(["What is needed, and who gives it", "Cost", "  The cheapest chain"])
        self.setIndentation(16)
        for column in (0, 1):
            self.header().setSectionResizeMode(column, QHeaderView.ResizeMode.ResizeToContents)
        self.header().setMaximumSectionSize(560)
        self.itemExpanded.connect(self._open)
        self.currentItemChanged.connect(self._select)

    def show_goal(self, domain: Domain, goal: CompiledGoal) -> None:
        self.work.stop()
        self._backward, self._count = Backward(domain), 0
        self._waiting.clear()
        self.clear()
        self._add(self.invisibleRootItem(), _Branch(None, goal))
        self.work.start(self._find_costs())

    def _add(self, parent: QTreeWidgetItem, branch: _Branch) -> None:
        parent.addChild(branch)
        self._waiting.append(branch)
        self._count += 1
        if self._children(branch):
            branch.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)

    def _children(self, branch: _Branch) -> list[tuple[Subgoal, GroundAction | None]]:
        if branch.domino:
            return [(subgoal, None) for subgoal in self._backward.wishes(branch.domino)]
        assert branch.subgoal
        return [
            (branch.subgoal, achiever)
            for achiever in self._backward.achievers(branch.subgoal)[:_MOST_ACHIEVERS]
        ]

    def _open(self, branch: QTreeWidgetItem) -> None:
        if isinstance(branch, _Branch) and not branch.is_filled:
            branch.is_filled = True
            for subgoal, achiever in self._children(branch):
                self._add(branch, _Branch(subgoal, achiever))
            if not self.work.is_running:
                self.work.start(self._find_costs())

    def _find_costs(self) -> Iterator[None]:
        while self._waiting:
            branch = self._waiting.popleft()
            is_worth_opening = yield from self._find_cost(branch)
            comes_again = branch.domino is not None and branch.is_below(branch.domino.name)
            if is_worth_opening and not comes_again and self._count < _MOST_OPENED:
                branch.setExpanded(True)
            yield None

    def _find_cost(self, branch: _Branch) -> Work[bool]:
        """Returns whether the branch is worth opening."""
        if branch.subgoal is None:
            assert isinstance(branch.domino, CompiledGoal)
            _say(branch, (yield from self._backward.whole(branch.domino)), COLOURS.accent_ink)
            return True
        best = yield from self._backward.chain(branch.subgoal)
        if isinstance(branch.domino, GroundAction):
            own = yield from self._backward.chain(branch.subgoal, branch.domino)
            is_best = bool(own.plan and best.plan and own.plan.weight == best.plan.weight)
            _say(branch, own, COLOURS.accent_ink if is_best else COLOURS.muted)
            return is_best or best.plan is None
        if best.status is Status.IMPOSSIBLE and not self._children(branch):
            branch.say("–", "nothing gives it", COLOURS.mistake)
        elif best.plan and best.plan.steps:
            branch.say(spell_cost(best.plan.cost), "", COLOURS.muted)
        else:
            _say(branch, best, COLOURS.glow)
        return not (best.plan and not best.plan.steps)

    def _select(self, branch: QTreeWidgetItem | None) -> None:
        if isinstance(branch, _Branch):
            owner = branch.domino or (branch.subgoal.owner if branch.subgoal else None)
            self._bench.selection.select([owner.key] if owner else [])


def _say(branch: _Branch, reply: Reply, colour: str) -> None:
    if reply.plan:
        steps = spell_steps(reply.plan.names, _MOST_PARTS) or "holds from the start"
        branch.say(spell_cost(reply.plan.cost), steps, colour)
    elif reply.status is Status.IMPOSSIBLE:
        branch.say("–", "impossible", COLOURS.mistake)
    else:
        branch.say(f"≥ {spell_cost(reply.least_cost)}", "the search gave up", COLOURS.warning)
