"""The panels, and where they start out."""

from collections.abc import Sequence

from PySide6.QtCore import QByteArray, QPoint, QSettings, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget, QToolButton, QWidget

from goap_editor.ui.panels.inspector.panel import Inspector
from goap_editor.ui.panels.plans.panel import PlansPanel
from goap_editor.ui.panels.plans.steps import StepsPanel
from goap_editor.ui.panels.problems import ProblemsPanel
from goap_editor.ui.panels.scenarios import ScenariosPanel
from goap_editor.ui.panels.thoughts.beliefs import BeliefsPanel
from goap_editor.ui.panels.thoughts.panel import ThoughtsPanel
from goap_editor.ui.panels.why import WhyPanel
from goap_editor.ui.state.workbench import Workbench
from goap_editor.ui.theme.styling import icon
from goap_editor.ui.widgets.column import side_by_side
from goap_editor.ui.widgets.text import Text

_Area = Qt.DockWidgetArea
_IDLE_INSPECTOR_HEIGHT = 100
_LONGEST_KIND = 14
_LEAST_PLANS_HEIGHT = 200


class Dock(QDockWidget):
    """Its heading may change; its name in the View menu does not."""

    def __init__(self, name: str, panel: QWidget) -> None:
        super().__init__(name)
        self.setObjectName(name)
        self.setWidget(panel)
        features = QDockWidget.DockWidgetFeature
        self.setFeatures(features.DockWidgetMovable | features.DockWidgetClosable)
        self._heading = Text(name.upper(), "heading", wraps=False)
        closer = QToolButton()
        closer.setIcon(icon("x", "faint"))
        closer.setAccessibleName(f"Hide {name}")
        closer.setToolTip("Hide. The View menu brings it back.")
        closer.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        closer.setFixedSize(22, 22)
        closer.clicked.connect(self.close)
        title_bar, row = QWidget(), side_by_side(self._heading, closer)
        row.setContentsMargins(10, 5, 6, 1)
        title_bar.setLayout(row)
        self.setTitleBarWidget(title_bar)

    def set_heading(self, heading: str) -> None:
        self._heading.setText(heading.upper())


class Docks:
    def __init__(self, bench: Workbench, window: QMainWindow, steps: Sequence[QAction]) -> None:
        self.thoughts = ThoughtsPanel(bench)
        self.beliefs = BeliefsPanel(bench)
        self.plans = PlansPanel(bench)
        self.inspector = Inspector(bench)
        self.problems = ProblemsPanel(bench)
        self.steps = StepsPanel(bench, steps)
        self.scenarios = ScenariosPanel(bench)
        self.why = WhyPanel(bench)
        self._window = window
        self._left = [
            Dock("Thoughts", self.thoughts),
            Dock("Beliefs", self.beliefs),
            Dock("Scenarios", self.scenarios),
        ]
        self._right = [
            Dock("Plans", self.plans),
            Dock("Inspector", self.inspector),
            Dock("Problems", self.problems),
        ]
        self._bottom = [Dock("Steps", self.steps), Dock("Why?", self.why)]
        self.all = [*self._left, *self._right, *self._bottom]
        self.beliefs.heading_changed.connect(self._left[1].set_heading)
        self.inspector.heading_changed.connect(self._right[1].set_heading)
        self.scenarios.heading_changed.connect(self._left[2].set_heading)
        self.problems.heading_changed.connect(self._right[2].set_heading)
        self.problems.heading_changed.connect(
            lambda: QTimer.singleShot(50, window, self._fit_problems)
        )
        self.inspector.show_requested.connect(self._right[1].show)
        self._inspector_height = 0
        self._selection = bench.selection
        bench.selection.changed.connect(self._fit_inspector)
        self._bench = bench
        self._spared: list[Dock] | None = None
        self._before = QByteArray()
        bench.player.changed.connect(self._make_way)
        bench.run.changed.connect(self._make_way)
        bench.document.changed.connect(self._name_the_kind)
        window.setCorner(Qt.Corner.BottomLeftCorner, _Area.LeftDockWidgetArea)
        window.setCorner(Qt.Corner.BottomRightCorner, _Area.RightDockWidgetArea)
        for area, docks in (
            (_Area.LeftDockWidgetArea, self._left),
            (_Area.RightDockWidgetArea, self._right),
            (_Area.BottomDockWidgetArea, self._bottom),
        ):
            for dock in docks:
                window.addDockWidget(area, dock)
                dock.hide()

    def reveal(self) -> None:
        for dock in self.all:
            dock.show()
        resize, height = self._window.resizeDocks, self._window.height()
        resize([self._left[0], self._right[0]], [262, 300], Qt.Orientation.Horizontal)
        shares = (0.43, 0.27, 0.17, 0.32, 0.39, 0.16)
        sides = [*self._left, *self._right]
        resize(sides, [round(height * share) for share in shares], Qt.Orientation.Vertical)
        resize(self._bottom, [min(190, height // 5)] * 2, Qt.Orientation.Vertical)
        middle = self._window.width() - 562
        resize(self._bottom, [middle * 2 // 3, middle // 3], Qt.Orientation.Horizontal)
        self._restore()
        if layout := self._window.layout():
            layout.activate()  # The canvas needs its size before it can fit the project.
        self._fit_inspector()

    def remember(self) -> None:
        """As they are on the canvas, even if a tab has sent some away."""
        state = self._window.saveState() if self._spared is None else self._before
        QSettings().setValue("docks/state", state)
        QSettings().setValue("docks/inspector", self._inspector_height)

    def _restore(self) -> None:
        state, height = (
            QSettings().value("docks/state"),
            QSettings().value("docks/inspector", 0, int),
        )
        if isinstance(state, QByteArray) and self._window.restoreState(state):
            self._inspector_height = height if isinstance(height, int) else 0

    def _fit_inspector(self) -> None:
        """With nothing to inspect, it lends its room to the plans."""
        plans, inspector, _ = self._right
        is_idle = not (self._selection.domino or self._selection.fact or self._selection.scenario)
        if is_idle == bool(self._inspector_height) or not (
            plans.isVisible() and inspector.isVisible()
        ):
            return
        height = _IDLE_INSPECTOR_HEIGHT if is_idle else self._inspector_height
        self._inspector_height = inspector.height() if is_idle else 0
        heights = [plans.height() + inspector.height() - height, height]
        self._window.resizeDocks([plans, inspector], heights, Qt.Orientation.Vertical)

    def _fit_problems(self) -> None:
        """They borrow room from the plans, while there are none."""
        plans, _, problems = self._right
        body = self.problems.widget()
        if body and not self.plans.cards and plans.isVisible() and problems.isVisible():
            lack = body.heightForWidth(body.width()) - self.problems.height()
            if (
                more := min(
                    lack,
                    plans.height() - _LEAST_PLANS_HEIGHT,
                    self._window.height() // 3 - problems.height(),
                )
            ) > 0:
                heights = [plans.height() - more, problems.height() + more]
                self._window.resizeDocks([plans, problems], heights, Qt.Orientation.Vertical)

    def _make_way(self) -> None:
        """Playing needs only the Thoughts and the Beliefs, and watching agents needs no panel."""
        spared = (
            self._left[:2]
            if self._bench.player.is_active
            else []
            if self._bench.run.is_active
            else None
        )
        if spared == self._spared:
            return
        if self._spared is not None:
            self._window.restoreState(self._before)
        self._spared, self._before = spared, self._window.saveState()
        for dock in () if spared is None else (dock for dock in self.all if dock not in spared):
            dock.hide()

    def _name_the_kind(self) -> None:
        kind = self._bench.document.project.kind
        self._left[0].set_heading(f"Thoughts: {kind[:_LONGEST_KIND]}" if kind else "Thoughts")

    def move_focus(self, step: int) -> None:
        """Round the middle of the window, and the panels that have something to focus on."""
        parts = [self._window.centralWidget(), *self.all]
        stops = {part: stop for part in parts if part and (stop := _first_stop(part))}
        focused = self._window.focusWidget()
        at = next((n for n, part in enumerate(stops) if focused and part.isAncestorOf(focused)), 0)
        list(stops.values())[(at + step) % len(stops)].setFocus(Qt.FocusReason.TabFocusReason)

    def add_thought(self) -> None:
        self._left[0].show()
        self.thoughts.begin_adding()

    def show_plans(self) -> None:
        self._right[0].show()
        self._right[0].raise_()


def _first_stop(part: QWidget) -> QWidget | None:
    """The highest widget that takes keys. Of tabs, it is their page."""
    stops = [
        each
        for each in part.findChildren(QWidget)
        if each.isVisible() and each.isEnabled() and each.focusPolicy() & Qt.FocusPolicy.TabFocus
    ]
    if tabs := next((each for each in stops if isinstance(each, QTabWidget)), None):
        return tabs.currentWidget()
    return min(stops, key=lambda each: each.mapTo(part, QPoint()).y(), default=None)
